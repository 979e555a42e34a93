"""Verdicts and their causes, through `score`."""

import json

import pytest
from conftest import OFFICE

EVENT = {"name": "Tea", "event_type": "event", "start_time": "2026-03-12 10:00:00", "end_time": "2026-03-12 11:00:00"}
MEETING = EVENT | {"event_type": "meeting", "attendees": ["ben", "cy"]}
MOVE = {"event_id": "ev-1", "new_start_time": "2026-03-11 15:00:00", "new_end_time": "2026-03-11 16:00:00"}
MAIL = {"to": ["a@x.example", "b@x.example"], "subject": "Tea", "body": "Tea is served."}
SEVEN = {"AddAlarm": {"time": "07:00:00"}}
EIGHT = {"AddAlarm": {"time": "08:00:00"}}
LOGOUT, AS_BEN = {"LogoutUser": {}}, {"UserLogin": {"username": "ben", "password": "teal-3"}}


def day(start, end=None):
    return {
        "QueryCalendar": {"start_time": f"2026-03-{start} 00:00:00", "end_time": f"2026-03-{end or start} 23:59:59"}
    }


def reminder(due):
    return {"AddReminder": {"task": "Tea", "due_date": due}}


@pytest.fixture
def score(cli, tmp_path):
    """Score one attempt. Each turn is (references, calls) and perhaps what the user says."""

    def run(*turns):
        loaded = [{"user": rest[0] if rest else "Tea?", "calls": wanted, "reply": "Done"} for wanted, _, *rest in turns]
        (tmp_path / "data").mkdir()
        (tmp_path / "data/world.yaml").write_bytes((OFFICE / "world.yaml").read_bytes())
        (tmp_path / "data/c.yaml").write_text(
            json.dumps({"user": "ada", "now": "2026-03-10 09:00:00", "turns": loaded})
        )
        made = [
            {"index": 2 * n + 1, "calls": [{"name": k, "arguments": v} for call in turn[1] for k, v in call.items()]}
            for n, turn in enumerate(turns)
        ]
        (tmp_path / "p.jsonl").write_text(json.dumps({"id": 7, "conversation": "c", "turns": made}))
        ran = cli("score", "p.jsonl", "--dataset", "data")
        assert ran.code == 0, ran.stderr
        return ran

    return run


RIGHT = {
    "any order": ([SEVEN, EIGHT], [EIGHT, SEVEN]),
    "a failed try first": ([SEVEN], [{"AddAlarm": {"time": "7"}}, SEVEN]),
    "an extra look-up": ([SEVEN], [{"FindAlarms": {}}, SEVEN]),
    "null for absent": ([{"CreateEvent": EVENT}], [{"CreateEvent": EVENT | {"attendees": None}}]),
    "a note on something new": ([{"CreateEvent": EVENT}], [{"CreateEvent": EVENT | {"location": "Loft"}}]),
    "the user implied": ([{"CreateEvent": MEETING}], [{"CreateEvent": MEETING | {"attendees": ["cy", "ada", "ben"]}}]),
    "addresses as a set": ([{"SendEmail": MAIL}], [{"SendEmail": MAIL | {"to": ["B@x.example", "a@x.example"]}}]),
    "a restated value": (
        [{"ModifyEvent": MOVE}],
        [{"ModifyEvent": MOVE | {"new_location": "Loft", "new_attendees": ["ben"]}}],
    ),
    "a day with no hour": ([reminder("2026-03-12 00:00:00")], [reminder("2026-03-12 09:00:00")]),
    "a wider search": ([day(11)], [day(10, 12)]),
    "more ground where nothing is": ([day(20)], [day(19, 21)]),
    "a place in another case": (
        [{"CurrentWeather": {"location": "Lisbon"}}],
        [{"CurrentWeather": {"location": " LISBON"}}],
    ),
    "an alternative": (
        [{"GetAccountInformation": {}, "or": [{"QueryUser": {"username": "ada"}}]}],
        [{"QueryUser": {"username": "ada"}}],
    ),
    "the same failure": ([{"DeleteAlarm": {"alarm_id": "x"}, "fails": True}], [{"DeleteAlarm": {"alarm_id": "x"}}]),
    "a pairing that greed would miss": (
        [{"AddAlarm": {"time": {"value": "07:00:00", "or": ["08:00:00"]}}}, SEVEN],
        [SEVEN, EIGHT],
    ),
    "required before optional": ([SEVEN | {"optional": True}, SEVEN], [SEVEN]),
    "a range": ([{"AddAlarm": {"time": {"value": "07:00:00", "between": ["06:00:00", "08:00:00"]}}}], [EIGHT]),
}

WRONG = {
    "no call": ([SEVEN], [], "missing_tool", "AddAlarm was never called."),
    "twice": ([SEVEN], [SEVEN, SEVEN], "wrong_tool", "AddAlarm was done twice."),
    "another tool": ([SEVEN], [reminder(None)], "wrong_tool", "AddReminder was called where AddAlarm is needed."),
    "uncalled for": ([], [SEVEN], "premature_call", "needs no call"),
    "a value": ([SEVEN], [EIGHT], "value", 'time is "08:00:00", not "07:00:00"'),
    "the schema": ([SEVEN], [{"AddAlarm": {"time": 7}}], "schema", "HH:MM:SS"),
    "not an object": ([SEVEN], [{"AddAlarm": "{time: 7"}], "malformed_call", "must be a JSON object"),
    "the record": (
        [{"DeleteEvent": {"event_id": "ev-1"}}],
        [{"DeleteEvent": {"event_id": "ev-2"}}],
        "identity",
        "ev-2",
    ),
    "one more recipient": (
        [{"SendEmail": MAIL}],
        [{"SendEmail": MAIL | {"to": [*MAIL["to"], "c@x.example"]}}],
        "identity",
        "c@x",
    ),
    "another user": ([SEVEN, LOGOUT, AS_BEN], [LOGOUT, AS_BEN, SEVEN], "identity", "made as ben, not as ada"),
    "an extra change": (
        [{"ModifyEvent": MOVE}],
        [{"ModifyEvent": MOVE | {"new_location": "Roof"}}],
        "value",
        "nobody asked",
    ),
    "a named hour": ([reminder("2026-03-12 18:00:00")], [reminder("2026-03-12 06:00:00")], "value", "due_date"),
    "a search that misses": ([day(11)], [day(12)], "value", "does not find ev-2, ev-1"),
    "less ground where nothing is": ([day(20, 22)], [day(20)], "value", "does not cover"),
    "a place with the same weather": (
        [{"CurrentWeather": {"location": "Lisbon"}}],
        [{"CurrentWeather": {"location": "Porto"}}],
        "value",
        "Porto",
    ),
    "another failure": (
        [{"DeleteAlarm": {"alarm_id": "x"}, "fails": True}],
        [{"DeleteAlarm": {"alarm_id": "y"}}],
        "identity",
        "alarm_id",
    ),
    "the cap": ([SEVEN], [SEVEN, *[{"GetReminders": {}}] * 25], "call_cap", "after 25 calls"),
}


@pytest.mark.parametrize("turn", RIGHT.values(), ids=RIGHT)
def test_right_attempts_pass(score, turn):
    ran = score(turn)
    assert (ran.failures, ran.results[0]["success"]) == ([], True)


@pytest.mark.parametrize(("wanted", "made", "cause", "reason"), WRONG.values(), ids=WRONG)
def test_wrong_attempts_fail_with_one_cause(score, wanted, made, cause, reason):
    ran = score((wanted, made))
    [failure] = ran.failures
    assert (ran.results[0]["success"], failure["cause"]) == (False, cause)
    assert reason in failure["reason"]


def test_a_call_matches_only_in_its_own_turn(score):
    failures = score(([], [SEVEN]), ([SEVEN], [])).failures
    assert [failure["cause"] for failure in failures] == ["premature_call", "missing_tool"]
    assert failures[0]["reason"].endswith("(turn 2).")


def test_a_value_that_the_user_took_back_is_stale(score):
    ran = score(([], [], "I may want an alarm at 8 am."), ([SEVEN], [EIGHT], "Set it, but for 7 am."))
    assert [failure["cause"] for failure in ran.failures] == ["staleness"]


def test_a_deleted_record_is_stale(score):
    first, second = ({"DeleteEvent": {"event_id": event}} for event in ("ev-1", "ev-2"))
    assert [failure["cause"] for failure in score(([first], [first]), ([second], [first])).failures] == ["staleness"]


def test_the_counts_and_the_metrics(score):
    unused = {"GetReminders": {}, "optional": True}
    ran = score(([SEVEN, day(11), unused], [SEVEN, EIGHT, {"AddAlarm": {}}, {"FindAlarms": {}}]))
    [result], summary = ran.results, ran.summary
    counts = [result[k] for k in ("id", "predictions", "references", "matches", "actions", "incorrect_actions")]
    assert counts == [7, 4, 2, 1, 3, 1]
    assert [summary[k] for k in ("success_rate", "precision", "recall")] == [0, 1 / 4, 1 / 2]
    assert [summary["incorrect_action_rate"], summary["incorrect_action_rate_of_run"]] == [1 / 3, 1 / 2]
    assert summary["by_kind"]["lookups"]["recall"] == 0
    assert summary["by_plugin"]["alarm"]["causes"] == {"wrong_tool": 1}
    assert summary["cause_families"] == {"faulty_planning": 2}
