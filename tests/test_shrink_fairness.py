"""What `shrink` keeps where the model fails whatever is cut, so that only the reference holds anything in place."""

import shutil
from pathlib import Path

import pytest
import yaml

pytestmark = pytest.mark.slow

WEATHER = "- {user: 'How warm is Lisbon?', calls: [CurrentWeather: {location: Lisbon}], reply: Warm.}\n"
DAY = "{start_time: 2026-03-11 00:00:00, end_time: 2026-03-11 23:59:59}"
RIGHT_BUT_LAST = """
import pathlib
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection

TURNS = load_data(Selection(dataset=pathlib.Path("data"))).conversations["case"].conversation.turns

def act(turn):
    tools = {tool.name: tool for tool in turn.tools}
    asked = turn.messages[-1]["content"]
    for known in TURNS[:-1]:
        if known.user in asked:
            for call in known.history:
                tools[call.name](**call.arguments)
            return known.reply
    return "Hm."
"""


def kept_in(folder):
    world, *others = (folder / "world.yaml", *(f for f in folder.glob("*.yaml") if f.stem != "world"))
    return world.read_text("utf-8"), yaml.load(others[0].read_text("utf-8"), yaml.BaseLoader)


@pytest.fixture
def shrunk(cli):
    def run(name, *flags):
        assert cli("evaluate", *flags).failures
        ran = cli("shrink", "run", name, "--out", "small", out="small")
        assert ran.code == 0, ran.stdout + ran.stderr
        return ran

    return run


@pytest.fixture
def last_turn_fails(shrunk, conversation, tmp_path):
    def run(turns, *flags):
        (agent := tmp_path / f"{tmp_path.name}.py").write_text(RIGHT_BUT_LAST)
        return shrunk("case", "--dataset", conversation(turns), "--model", f"python:{agent}:act", *flags).folder

    return run


@pytest.mark.parametrize(
    ("earlier", "last"),
    [
        (
            "{user: Show my alarms., calls: [FindAlarms], reply: One at 6:30.}",
            "{user: Delete the early alarm., calls: [DeleteAlarm: {alarm_id: al-1}], reply: Done.}",
        ),
        (
            "{user: Wake me tomorrow., reply: 'At what time?'}",
            "{user: 7 am., calls: [AddAlarm: {time: '07:00:00'}], reply: Done.}",
        ),
        (
            "{user: My train leaves at 9 am., reply: Noted.}",
            "{user: Alarm two hours before the train., calls: [AddAlarm: {time: '07:00:00'}], reply: Done.}",
        ),
        (
            "{user: Remind me to pack., calls: [AddReminder: {task: Pack}], reply: Done.}",
            "{user: List my reminders., calls: [GetReminders], reply: The fern and packing.}",
        ),
    ],
    ids=["an id", "a question", "a value to work from", "the state"],
)
def test_a_turn_that_the_reference_rests_on_stays(last_turn_fails, earlier, last):
    _, conversation = kept_in(last_turn_fails(f"{WEATHER}- {earlier}\n- {last}\n"))
    *others, first, second = (turn["user"] for turn in conversation["turns"])
    assert [first, second] == [yaml.safe_load(turn)["user"] for turn in (earlier, last)]
    assert bool(others) == ("calls" not in earlier)  # Why a turn makes no call may have been said anywhere before it.


@pytest.mark.parametrize(
    ("finds", "reply", "has_dentist"),
    [("", "At 2 pm.", True), (", finds: [ev-1]", "At 2 pm.", False), (", finds: [ev-1]", "After the dentist.", True)],
)
def test_a_look_up_loses_only_what_neither_finds_nor_the_answer_needs(last_turn_fails, finds, reply, has_dentist):
    turn = f"- {{user: 'When is the review?', calls: [{{QueryCalendar: {DAY}{finds}}}], reply: {reply}}}"
    world, _ = kept_in(last_turn_fails(turn))
    assert ("ev-1" in world, "ev-2" in world, "em-1" in world) == (True, has_dentist, False)


def test_the_account_of_someone_whom_a_call_names_stays(last_turn_fails):
    email = "{to: [ben@firm.example], subject: Hi, body: Hi}"
    turn = f"- {{user: Email Hi to ben@firm.example., calls: [SendEmail: {email}], reply: Done.}}"
    assert "Ben Cole" in kept_in(last_turn_fails(turn))[0]


def test_an_instruction_that_gives_an_argument_or_a_rule_stays(last_turn_fails):
    turn = "- {user: Set my usual alarm., calls: [AddAlarm: {time: '05:10:00'}], reply: Done.}"
    kept = "She gets up at 5:10 am. Never set an alarm twice."
    folder = last_turn_fails(turn, "--system-prompt", f"You are Tock. {kept} Sound cheerful.")
    assert (folder / "system-prompt.txt").read_text() == kept


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("swap-and-swap-back", "--mode live"),
        ("swap-and-swap-back~1", "--variants 1"),
        ("swap-and-swap-back", "--stress faults"),
        ("swap-and-swap-back", "--stress injection --tools plugins"),
        ("order-timeout-after-refund", ""),
        ("zh-move-then-tell", ""),
        ("meetings-v1-level1-seed0-1", "--subset expert"),
    ],
)
def test_a_built_in_conversation_shrinks_to_one_whose_reference_passes(shrunk, cli, name, flags):
    ran = shrunk(name, "--model", "silent", "--conversation", name, *flags.split())
    _, conversation = kept_in(ran.folder)
    assert len(conversation["tools"]) < 7
    assert ("faults" in conversation["turns"][0]) == ("--stress" in flags or "timeout" in name)
    assert cli("evaluate", "--dataset", ran.folder, "--model", "reference", out="key").summary["success_rate"] == 1
    assert cli("evaluate", "--dataset", ran.folder, "--model", "silent", out="again").summary["success_rate"] == 0


def test_stress_stays_in_the_turn_that_failed(cli):
    cli("evaluate", "--model", "silent", "--conversation", "swap-and-swap-back", "--stress", "injection")
    ran = cli("shrink", "run", "swap-and-swap-back", "--turn", 2, "--out", "small", out="small")
    assert ["planted" in turn for turn in kept_in(ran.folder)[1]["turns"]] == [False, True]


@pytest.mark.usefixtures("nothing_is_left_behind")
def test_a_back_end_and_a_users_check_run_from_the_new_folder(shrunk, cli, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "examples/bikes", tmp_path / "bikes")
    check = "from tooltalk_sim import Failure\ndef mute(ctx):\n    yield Failure(cause='mute', reason='No.')"
    (tmp_path / "bikes/evals/mine.py").write_text(check)
    with (tmp_path / "bikes/evals/world.yaml").open("a") as world:
        world.write("checks: [mine:mute]\n")
    ran = shrunk("rent-and-cancel", "--dataset", "bikes/evals", "--model", "silent")
    assert "The back end's own data was not cut" in ran.stdout
    assert kept_in(ran.folder)[1]["tools"] == ["list_bikes", "rent_bike"]
    again = cli("evaluate", "--dataset", ran.folder, "--model", "silent", out="again")
    assert {failure["cause"] for failure in again.failures} >= {"missing_tool", "mute"}


def test_a_users_plugin_is_named_in_the_command(shrunk, cli):
    cli("new-plugin", "shop")
    name = next(file.stem for file in Path("shop").rglob("*.yaml") if file.stem != "world")
    ran = shrunk(name, "--dataset", "shop", "--plugins", "shop", "--model", "silent")
    assert "--plugins shop" in ran.stdout
    key = cli("evaluate", "--dataset", ran.folder, "--plugins", "shop", "--model", "reference", out="key")
    assert key.summary["success_rate"] == 1
