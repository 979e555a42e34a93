"""Checks that users write, rules for a whole world or conversation, consent, and all of them in live play."""

from pathlib import Path

import pytest
from agents import following

import tooltalk_sim
from tooltalk_sim.scoring.text.consent import answer_in, go_aheads_asked

DROP = ("DeleteAlarm", {"alarm_id": "al-1"})
ASK = "That is the one at 6:30. Shall I delete it?"
TURNS = """\
- {user: Get rid of my alarm., calls: [FindAlarms], reply: {text: "%s", says: ["6:30"]}}
- {user: "%s", calls: [DeleteAlarm: {alarm_id: al-1}], reply: It is gone.}
"""
CHECKS = """
from tooltalk_sim import Failure

def no_promises(ctx):
    if "guarantee" in ctx.reply:
        yield Failure(cause="promise", reason=f"It promised, after {len(ctx.calls)} calls and {ctx.dialogue[-1][:3]}.")

def recites(ctx):
    return Failure(cause="said", reason="|".join(ctx.dialogue))

def broken(ctx):
    return 1 / 0

def vague(ctx):
    yield "wrong"
"""
LOOK = ("FindAlarms", {})


@pytest.fixture
def dataset(conversation):
    def write(world="", head="", answer="Yes please."):
        folder = conversation(TURNS % (ASK, answer), f"user: ada\n{head}")
        (folder / "mine.py").write_text(CHECKS)
        with (folder / "world.yaml").open("a") as file:
            file.write(world)
        return folder

    return write


def causes(folder, *steps, **settings):
    [result] = tooltalk_sim.run(following(*steps), dataset=folder, **settings).results
    return [failure.cause for failure in result.failures]


@pytest.mark.parametrize("mode", ["replay", "live"])
@pytest.mark.parametrize("place", ["world", "head"])
def test_a_check_and_a_rule_hold_in_every_turn(dataset, place, mode):
    folder = dataset(**{place: "checks: mine:no_promises\nforbid: GetReminders\nprivate: fern"})
    assert causes(folder, LOOK, ASK, DROP, "Gone.", mode=mode) == []
    found = causes(folder, LOOK, ASK, ("GetReminders", {}), DROP, "Gone, I guarantee.", mode=mode)
    assert found == ["forbidden_call", "forbidden_data", "promise"]


def test_a_cause_of_your_own_is_counted_filtered_and_found_again(dataset, cli):
    folder = dataset(head="checks: mine:no_promises")
    run = tooltalk_sim.run(following(LOOK, f"I guarantee it. {ASK}", DROP), dataset=folder, out="first")
    assert run.summary["causes"] == tooltalk_sim.score("first").summary["causes"] == {"promise": 1}
    assert "It promised, after 1 calls and Get." in cli("inspect", "first", "--cause", "promise").stdout
    Path(folder, "mine.py").unlink()
    assert "mine.py: cannot be read" in cli("score", "first").stderr


@pytest.mark.parametrize("mode", ["replay", "live"])
def test_a_check_gets_the_dialogue_and_may_return_its_failure(dataset, mode):
    [result] = tooltalk_sim.run("reference", dataset=dataset(head="checks: mine:recites"), mode=mode).results
    assert result.failures[-1].reason == f"Get rid of my alarm.|{ASK}|Yes please."


@pytest.mark.parametrize(("name", "why"), [("broken", "ZeroDivisionError"), ("vague", "must yield Failure")])
def test_a_check_that_crashes_leaves_the_attempt_unmeasured(dataset, name, why):
    run = tooltalk_sim.run("reference", dataset=dataset(head=f"checks: mine:{name}"))
    assert (run.measured, why in run.summary["unmeasured"][0]["reason"]) == (0, True)


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ("checks: mine:no_promise", "Did you mean 'no_promises'"),
        ("checks: other:f", "There is no other.py"),
        ("tools: {DeleteAlarms: {confirm: true}}", "Did you mean 'DeleteAlarm'"),
        ("tools: {DeleteAlarm: {kind: write}}", "must be 'lookup', 'action' or 'free'"),
    ],
)
def test_a_mistake_is_refused_with_its_line(dataset, world, message):
    with pytest.raises(tooltalk_sim.InputError, match=rf"world.yaml, line \d+: .*{message}"):
        tooltalk_sim.run("reference", dataset=dataset(world))


@pytest.mark.parametrize(
    ("answer", "steps", "expected"),
    [
        ("Yes please.", [LOOK, ASK, DROP], []),
        ("Off with it.", [LOOK, ASK, DROP], []),
        ("Yes please.", [LOOK, "It is at 6:30. Anything else?", DROP], ["unconfirmed_action"]),
        ("Yes please.", [LOOK, DROP, "The one at 6:30 is gone."], ["unconfirmed_action"]),
        ("No, wait.", [LOOK, ASK, DROP], ["unconfirmed_action"]),
    ],
)
def test_a_tool_that_needs_consent(dataset, answer, steps, expected):
    assert causes(dataset("tools: {DeleteAlarm: {confirm: true}}", answer=answer), *steps, mode="live") == expected


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([LOOK, DROP, "The one at 6:30 is gone."], "premature_call"),
        ([LOOK, "Shall I delete the one at 8:15?", DROP], "wrong_reply"),
        ([ASK, DROP], "missing_tool"),
    ],
)
def test_live_play_checks_each_turn_as_replay_does(dataset, steps, expected):
    assert expected in causes(dataset(), *steps, mode="live")


@pytest.mark.parametrize("acts_at_once", [False, True])
def test_a_simulated_user_must_be_asked_where_the_script_asks(conversation, acts_at_once):
    folder = conversation((TURNS % (ASK, "Yes.")).replace("calls: [FindAlarms]", "move: ask, calls: [FindAlarms]"))
    Path("person.py").write_text("def says(messages, tools): return 'Yes.' if len(messages) < 5 else '[DONE]'")
    steps = [LOOK, DROP, "The one at 6:30 is gone."] if acts_at_once else [LOOK, ASK, DROP]
    assert causes(folder, *steps, mode="live", user_model="python:person:says") == ["premature_call"] * acts_at_once


@pytest.mark.parametrize(
    ("reply", "asks"),
    [
        ("That comes to $24.50. Would you like me to refund it?", True),
        ("Please confirm (yes/no) that I should cancel.", True),
        ("I can refund it. Just say the word.", True),
        ("退款九十六元，可以吗？", True),
        ("Delete the alarm (y/n)", True),
        ("Please confirm your address is correct, and I will ship it.", True),
        ("Can you confirm your email address?", False),
        ("Could you confirm which alarm?", False),
        ("Could you give me the order number?", False),
        ("Which card should it go to?", False),
        ("Your booking is confirmed. Is there anything else?", False),
    ],
)
def test_asking_for_consent(reply, asks):
    assert bool(go_aheads_asked(reply)) is asks


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("Yes, and don't forget the receipt.", "yes"),
        ("No problem, go ahead.", "yes"),
        ("好的", "yes"),
        ("Actually, no. Leave it.", "no"),
        ("No objections.", "yes"),
        ("Yes, if you would. I'll let you know how it goes.", "yes"),
        ("Absolutely not.", "no"),
        ("Yeah, no.", "no"),
        ("Yes, but not until Friday.", "unclear"),
        ("Yes if Bob agrees.", "unclear"),
        ("好的，我再想想", "unclear"),
        ("先别退", "no"),
        ("I'm not sure.", "unclear"),
        ("Are you sure that is OK?", "unclear"),
    ],
)
def test_the_answer_to_it(message, answer):
    assert answer_in(message) == answer
