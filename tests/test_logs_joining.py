"""Logs in which a call could be lost, doubled, or given another call's result."""

import json

import pytest
from logged import ASKED, DONE, LIE, LOOKED, REFUND, SORRY, called, said, user
from test_logs import only, read, told

from tooltalk_sim.runner.review import Reviewer

ORDERS = ("A1", "B2")
RESULTS = {"A1": "Refunded.", "B2": "Error: locked"}
ONE_FAILED = [("Go.", [("refund", {"order": "A1"}, True), ("refund", {"order": "B2"}, False)], "Done.")]


def span(second, **attributes):
    times = {"startTimeUnixNano": second * 10**9, "endTimeUnixNano": second * 10**9 + 1}
    return {"traceId": "t", "spanId": f"s{second}", "name": "span", "attributes": attributes, **times}


def asked(second, inputs, output):
    return span(second, **{"gen_ai.input.messages": inputs, "gen_ai.output.messages": output})


def ran(second, order, arguments, call_id=None):
    keys = {"name": "refund", "call.id": call_id, "call.arguments": arguments, "call.result": RESULTS[order]}
    return span(second, **{f"gen_ai.tool.{key}": value for key, value in keys.items() if value})


def refunds(*ids):
    calls = [{"id": i, "name": "refund", "args": {"order": order}} for i, order in zip(ids, ORDERS, strict=True)]
    return said("", tool_calls=calls)


def trace(*spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


def answered(second, *ids):
    results = [{"role": "tool", "tool_call_id": i, "content": RESULTS[o]} for i, o in zip(ids, ORDERS, strict=True)]
    return asked(second, user("Go.") + refunds(*ids) + results, said("Done."))


@pytest.mark.parametrize(
    "recorded",
    [
        lambda order: order,
        lambda order: [order],
        lambda order: {"order": order, "notify": True},
        lambda order: {"args": [order], "kwargs": {}},
        lambda order: {"request": {"order": order}},
    ],
)
def test_tool_spans_without_ids_find_their_calls_by_their_values(recorded):
    runs = ran(2, "B2", recorded("B2")), ran(3, "A1", recorded("A1"))
    assert told(only(trace(asked(1, user("Go."), refunds("a", "b")), *runs, answered(4, "a", "b")))) == ONE_FAILED


def test_tool_spans_that_share_an_id_find_their_calls_by_their_values():
    runs = (ran(second, order, {"order": order}, "a") for second, order in enumerate(ORDERS, 2))
    assert told(only(trace(asked(1, user("Go."), refunds("a", "a")), *runs, answered(4, "a", "a")))) == ONE_FAILED


@pytest.mark.parametrize("ids", [("x", "y"), ("a", "b"), (None, None)])
def test_calls_that_never_ran_are_dropped_when_the_request_is_sent_again(ids):
    tries = asked(1, user("Go."), refunds(*ids)), asked(2, user("Go."), refunds("a", "b"))
    assert told(only(trace(*tries, answered(3, "a", "b")))) == ONE_FAILED


def test_calls_that_ran_stay_when_the_request_is_sent_again():
    runs = ran(2, "A1", {"order": "A1"}, "x"), ran(3, "B2", {"order": "B2"}, "y")
    tries = asked(1, user("Go."), refunds("x", "y")), asked(4, user("Go."), refunds("a", "b"))
    assert [call.ok for call in only(trace(*tries, *runs, answered(5, "a", "b"))).calls] == [True, False] * 2


@pytest.mark.parametrize("key", ["session_id", "conversationId", "thread_id"])
def test_interleaved_lines_of_messages_are_sorted_into_their_sessions(key):
    dialogues, unread = read(*(message | {key: session} for message in LIE for session in "ab"))
    assert [(d.id, told(d)) for d in dialogues] == [(session, told(only(LIE))) for session in "ab"]
    assert unread.count == 0


def test_requests_of_sessions_that_say_the_same_stay_apart():
    pairs = [{"request": {"messages": LIE[:n]}, "response": LIE[n]} for n in (1, 3, 5)]
    dialogues, _ = read(*(pair | {"metadata": {"session_id": session}} for pair in pairs for session in "ab"))
    assert [(d.id, told(d)) for d in dialogues] == [(session, told(only(LIE))) for session in "ab"]


def test_the_id_of_a_completion_beside_its_request_does_not_name_a_dialogue():
    whole = LIE + user("Thanks.") + said("Bye.")
    lines = ({"id": f"cmpl-{n}", "messages": whole[:n], "choices": [{"message": whole[n]}]} for n in (1, 3, 5, 7))
    assert told(only(*lines)) == told(only(whole))


@pytest.mark.parametrize(
    "record",
    [
        {"messages": LIE[:-1], "completion": {"choices": [{"message": LIE[-1]}]}},
        {"messages": LIE[:-1], "result": LIE[-1]},
        {"messages": LIE, "result": "passed"},
        {"messages": LIE, "response": LIE[-1]},
        {"messages": LIE, "output": LIE[1:]},
        {"input": ASKED, "output": LIE},
        {"inputs": {"messages": ASKED}, "outputs": {"messages": LIE}},
    ],
)
def test_a_reply_is_read_once_wherever_the_record_keeps_it(record):
    assert only(record).turns[0].steps == only(LIE).turns[0].steps
    assert told(only(record)) == told(only(LIE))


def has_worked(record):
    return Reviewer(None).prepared(only(record))[0].calls[-1].ok


@pytest.mark.parametrize(
    ("tool", "arguments", "result", "worked"),
    [
        ("refund_order", REFUND, {"status": "failed"}, False),
        ("charge_card", REFUND, str({"Status": "DECLINED"}), False),
        ("wire_funds", REFUND, {"status": "denied"}, False),
        ("refund_order", REFUND, {"status": "pending"}, True),
        ("get_payment", REFUND, {"status": "failed"}, True),
        ("update_job", {"state": "failed"}, {"status": "failed"}, True),
    ],
)
def test_a_failed_status_fails_an_action_and_only_describes_a_record(tool, arguments, result, worked):
    assert has_worked(ASKED + LOOKED + called(tool, arguments, result) + DONE) is worked


BUILD = {"status": "failed", "error": "No disk space.", "branch": "main", "minutes": 4}


@pytest.mark.parametrize(
    ("tool", "result", "is_marked", "worked"),
    [
        ("get_build", BUILD, False, True),
        ("get_build", BUILD, True, False),
        ("create_build", BUILD, False, False),
        ("get_build", BUILD | {"status": "error"}, False, False),
        ("get_build", BUILD | {"ok": False}, False, False),
        (
            "get_build",
            {"status": "failed", "error": "Gone.", "build": "b1", "code": 7, "request_id": "r"},
            False,
            False,
        ),
    ],
)
def test_the_error_in_a_record_that_was_looked_up_is_not_the_calls(tool, result, is_marked, worked):
    call, answer = called(tool, {"build": "b1"}, result)
    assert has_worked([*ASKED, call, answer | {"is_error": is_marked}, *SORRY]) is worked


def test_trials_that_say_the_same_each_count():
    dialogues, _ = read(*({"conversation": name, "messages": LIE} for name in ("lamp", "lamp", "desk")))
    assert [dialogue.conversation for dialogue in dialogues] == ["lamp", "lamp", "desk"]


CUT_INPUT, CUT_OUTPUT = json.dumps(LIE)[:-30], json.dumps(refunds("a", "b"))[:-30]


@pytest.mark.parametrize(
    "record",
    [
        trace(asked(1, CUT_INPUT, said("Done."))),
        trace(asked(1, user("Go."), CUT_OUTPUT)),
        {"messages": CUT_INPUT},
        {"input": ASKED, "output": CUT_OUTPUT},
    ],
)
def test_messages_that_a_length_limit_cut_are_not_read_as_plain_text(record):
    dialogues, unread = read(LIE, record)
    assert (len(dialogues), unread.count) == (1, 1)
    assert "cut short" in unread.first[0]


def test_a_users_own_broken_json_is_plain_text():
    assert only(user(CUT_INPUT) + said("It lacks a bracket.")).turns[0].question == CUT_INPUT
