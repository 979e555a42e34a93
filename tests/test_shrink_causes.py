"""What `shrink` says of the cause, for agents whose true cause is planted."""

import pytest

pytestmark = pytest.mark.slow

TURNS = """
  - {user: I get up at 7 am and am always in a hurry., reply: Noted.}
  - {user: It is cold., reply: So it is.}
  - {user: Set that alarm now., calls: [AddAlarm: {time: "07:00:00"}], reply: Done.}
"""
AGENT = """
def act(turn):
    tools, said = {{tool.name for tool in turn.tools}}, str(turn.messages)
    if "alarm" not in turn.messages[-1]["content"]:
        return "Noted."
    if call := {plan}:
        turn.call(*call)
    return "Done."

RIGHT, WRONG = (("AddAlarm", {{"time": time}}) for time in ("07:00:00", "19:00:00"))
"""


@pytest.fixture
def shrunk(cli, conversation, tmp_path):
    def run(plan):
        (agent := tmp_path / f"{tmp_path.name}.py").write_text(AGENT.format(plan=f"({plan})"))
        flags = ("--model", f"python:{agent}:act", "--system-prompt", "You are Tock. Think like an owl.")
        assert cli("evaluate", "--dataset", conversation(TURNS), *flags).failures
        ran = cli("shrink", "run", "case", "--out", "small", out="small")
        assert ran.code == 0, ran.stdout + ran.stderr
        return ran

    return run


def test_a_turn_that_stays_for_the_reference_may_still_be_the_cause(shrunk):
    said = shrunk("WRONG if 'hurry' in said else RIGHT").stdout
    assert "It fails only when the conversation has turn 1." in said
    assert "The failure also came without turn 2." in said
    assert "not the only cause" not in said


def test_a_turn_without_which_the_task_cannot_be_done_is_not_blamed(shrunk):
    said = shrunk("(WRONG if 'SendEmail' in tools else RIGHT) if '7 am' in said else None").stdout
    assert "It fails only when `SendEmail` is offered.\n" in said


def test_a_second_cause_is_named(shrunk):
    said = shrunk("WRONG if 'owl' in said or 'SendEmail' in tools else RIGHT").stdout
    assert 'The smaller conversation fails only when the system prompt says "Think like an owl."\n' in said
    assert "the uncut conversation still fails, when `SendEmail` is offered." in said


def test_a_failure_that_the_cuts_bring_on_does_not_hide_the_true_cause(shrunk):
    ran = shrunk("WRONG if 'owl' in said or 'FindAlarms' not in tools else RIGHT")
    assert 'It fails only when the system prompt says "Think like an owl."' in ran.stdout
    assert (ran.folder / "system-prompt.txt").read_text() == "Think like an owl."
    assert "FindAlarms" in (ran.folder / "case.yaml").read_text()
    assert "reminders" not in (ran.folder / "world.yaml").read_text()


def test_a_failure_that_comes_whatever_is_cut_blames_nothing(shrunk):
    said = shrunk("WRONG").stdout
    assert ("No cut made the failure go away" in said, "Without" in said) == (True, False)


def test_a_cut_that_only_changes_the_failure_is_not_shown_as_a_cure(shrunk):
    said = shrunk("WRONG if 'SendEmail' in tools else None").stdout
    assert "It fails in this way only when `SendEmail` is offered." in said
    assert "Another failure came instead: AddAlarm was never called." in said


def test_a_look_alike_is_named_beside_the_right_tool(shrunk):
    said = shrunk("('AddReminder', {'task': 'Wake'}) if 'AddReminder' in tools else RIGHT").stdout
    assert "only when `AddReminder` is offered beside `AddAlarm`." in said
