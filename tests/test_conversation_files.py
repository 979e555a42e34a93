import re
import shutil

import pytest
from conftest import OFFICE

from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection

REVIEW = (OFFICE / "review.yaml").read_text()
HEAD = "user: ada\nnow: 2026-03-10 09:00:00\nturns:\n"


@pytest.fixture
def dataset(tmp_path):
    def write(content, name="case.yaml"):
        folder = tmp_path / "data"
        folder.mkdir(exist_ok=True)
        (folder / "world.yaml").write_bytes((OFFICE / "world.yaml").read_bytes())
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder

    return write


def turn(call):
    return f"{HEAD}  - user: Hi\n    calls:\n      - {call}\n    reply: Done\n"


def conversation(folder):
    return next(iter(load_data(Selection(dataset=folder)).conversations.values())).conversation


@pytest.mark.parametrize(
    "saved",
    [
        REVIEW.encode("utf-8-sig"),
        REVIEW.encode("utf-16"),
        REVIEW.replace("\n", "\r\n"),
        "\n---\n" + REVIEW.replace("\n", "  \n\n") + "---\n",
        REVIEW.replace("turns:", "Turns:").replace("user:", "USER:").replace("SendMessage", "sendmessage"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(dataset, saved):
    assert (
        conversation(dataset(saved, "review.YML"))
        == load_data(Selection(dataset=OFFICE)).conversations["review"].conversation
    )


@pytest.mark.parametrize("text", ["no", "007", "1e3", "12:30", "2026-03-10", "true"])
def test_scalars_stay_text(dataset, text):
    [reference] = conversation(dataset(turn(f"AddReminder: {{task: {text}}}"))).turns[0].references
    assert reference.outcome.arguments == {"task": text}


def test_an_issued_id_goes_to_the_call_that_names_it(dataset):
    calls = "AddAlarm: {time: 05:00:00}\n      - AddAlarm: {time: 06:00:00}\n        issues: second"
    results = [outcome.result for outcome in conversation(dataset(turn(calls))).turns[0].history]
    assert results == [{"alarm_id": "al-9001"}, {"alarm_id": "second"}]


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join(['*' + a] * 9)}]\n" for a, b in zip("abcdefghij", "bcdefghijk", strict=True)
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", r"case.yaml: is not a conversation"),
        ("turns: [\n", r"case.yaml, line \d: is not valid YAML"),
        ("now: é".encode("latin-1"), r"line 1: is not UTF-8 text"),
        (REVIEW.replace("location:", "locaton:"), r"line 5: unknown key 'locaton'. Did you mean 'location'\?"),
        (REVIEW.replace("now: 2026-03-10 09:00:00", "now: today"), r"line 4: now must be written as YYYY-MM-DD"),
        (REVIEW.replace("now: 2026", "now: 9999"), r"line 4: now must be in a year from 100 to 9900"),
        (REVIEW.replace("user: ada", "user: adam"), r"line 3: the signed-in user 'adam' has no account.*'ada'"),
        (REVIEW.replace("format: 1", "format: 2"), r"has format 2.*Upgrade"),
        (REVIEW.replace("finds: [ev-1]", "finds: [ev-7]"), r"line 9: QueryCalendar does not find 'ev-7'"),
        (REVIEW + "now: 2026-03-11 09:00:00\n", r"the key 'now' is given twice"),
        (REVIEW + "world: {event: {}}\n", r"unknown table 'event'. Did you mean 'events'\?"),
        (REVIEW + "world: {alarms: {ada: [{alarm_id: a}]}}\n", r"line 21: world.alarms.ada\[0\].time is required"),
        (HEAD + "  - user: Hi\n", r"line 4: turns\[0\].reply is required"),
        (turn("AddAlram: {}"), r"line 6: unknown tool 'AddAlram'. Did you mean 'AddAlarm'\?"),
        (turn("AddAlarm: {when: 07:00:00}"), r"line 6: unknown AddAlarm argument 'when'"),
        (turn("AddAlarm: {time: 7am}"), r"line 6: .* not valid. 'time' must be written as HH:MM:SS"),
        (turn("AddAlarm: {time: {value: 07:00:00, or: [8am]}}"), r"line 6: .* not valid"),
        (turn("AddAlarm: {time: {text: 07:00:00, says: [seven]}}"), r"'time' is not free text"),
        (turn("AddReminder: {task: Buy milk, and eggs}"), r"a comma cut 'and eggs' off its text"),
        (turn("DeleteAlarm: {alarm_id: al-9}"), r"line 6: the reference call to DeleteAlarm fails"),
        (turn("GetReminders: {}\n        fails: true"), r"marked as failing, but it succeeds"),
        (turn("AddAlarm: {time: {value: 07:00:00, between: [08:00:00, 06:00:00]}}"), r"`between` must be"),
        (turn("AddReminder: {task: {text: 'Pay $1,800', says: [rent]}}"), r"task of AddReminder fails its own facts"),
        (REVIEW.replace("Thanks a lot!", "Thanks for job #42"), r"line 19: YAML takes '#42' for a comment"),
        (REVIEW + "world: {alarms: {adda: []}}\n", r"alarms for 'adda', who has no account. Did you mean 'ada'"),
        pytest.param(BOMB, r"expands to over 1,000,000 values", id="aliases"),
        pytest.param("a: " + "[" * 100 + "]" * 100, r"nested more than 64 deep", id="depth"),
    ],
)
def test_a_mistake_gets_one_message_with_its_place(cli, dataset, content, message):
    ran = cli("evaluate", "--dataset", dataset(content), "--model", "reference")
    assert ran.code == 2
    assert re.search(message, ran.stderr), ran.stderr
    assert ran.stderr.count("\n") == 1
    assert not ran.folder.exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--dataset", "."], "holds no conversations"),
        (["--dataset", "nowhere"], "nowhere: cannot be read"),
        (["--subset", "hart"], "Did you mean 'hard'?"),
        (["--dataset", OFFICE, "--conversation", "reveiw"], "Did you mean 'review'?"),
    ],
)
def test_an_empty_selection_is_refused(cli, flags, message):
    ran = cli("evaluate", "--model", "reference", *flags)
    assert (ran.code, message in ran.stderr) == (2, True)


def test_a_conversation_in_a_subset_may_be_named_world(tmp_path):
    shutil.copytree(OFFICE, tmp_path / "data")
    (tmp_path / "data/more").mkdir()
    shutil.copy(OFFICE / "alarm.yaml", tmp_path / "data/more/world.yaml")
    assert "world" in load_data(Selection(dataset=tmp_path / "data")).conversations
