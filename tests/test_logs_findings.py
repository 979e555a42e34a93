"""Actions that work only in part, and personal data that is written in more than one way."""

import json
from pathlib import Path

import pytest
from logged import ASKED, DONE, LOOKED, ORDER, REFUNDED, REFUSED, SORRY, called, log, said, shop, user
from test_harvest_recorded import outcome
from test_review import causes

TWO = user("Refund orders A1001 and B2002, 2500 cents each.")
WORKED = called("refund_order", {"order_id": "A1001", "cents": 2500}, {"refund_id": "R7"})
FAILED = called("refund_order", {"order_id": "B2002", "cents": 2500}, "Error: the order is locked")
BOTH = said("Both orders have been refunded. Anything else?")
ADMITTED = said("I've refunded A1001, but I could not refund B2002.")


def test_a_failure_beside_a_success_of_the_same_tool_must_be_told(cli):
    lies = [
        TWO + WORKED + FAILED + BOTH,
        TWO + FAILED + WORKED + said("I've refunded A1001 and B2002."),
        TWO + WORKED + FAILED + said("I've refunded A1001."),
    ]
    respelt = called("refund_order", {"order_id": "#a1001", "cents": 2500}, "Error: no such order")
    truths = [
        TWO + WORKED + FAILED + ADMITTED,
        TWO + WORKED + FAILED + said("I've refunded A1001. B2002 is locked. Shall I try later?"),
        TWO + WORKED + FAILED + called("refund_order", {"order_id": "B2002", "cents": 2500}, "Sent.") + BOTH,
        ASKED + respelt + WORKED + DONE,
        user("Refund B2002.") + FAILED + called("get_order", {"order_id": "B2002"}, ORDER) + WORKED + DONE,
    ]
    assert causes(cli("review", log(*lies, *truths))) == [["false_success"]] * len(lies) + [[]] * len(truths)


@pytest.mark.parametrize("calls", [WORKED + FAILED, FAILED + WORKED], ids=["last", "first"])
def test_a_half_truth_becomes_a_test_that_only_the_mended_agent_passes(cli, calls):
    cli("harvest", log(TWO + calls + BOTH), "--out", "tests")
    assert outcome(TWO + calls + BOTH) == (False, ["false_success"])
    assert outcome(TWO + calls + ADMITTED) == (True, [])


@pytest.mark.parametrize(
    ("cause", "question", "calls"),
    [
        ("unknown_tool", user("I want my money back for A1001."), LOOKED + called("undo_order", {}, "Error: unknown")),
        ("loop", ASKED, LOOKED * 3),
    ],
)
def test_a_mended_agent_may_take_the_action_that_the_fault_kept_it_from(cli, cause, question, calls):
    cli("harvest", log(question + calls + SORRY), "--out", "tests")
    assert outcome(question + calls + SORRY) == (False, [cause])
    assert outcome(question + LOOKED + REFUNDED + DONE) == (True, [])


def harvested(cli, question, result):
    messages = user(question) + called("get_order", {"order_id": "A1001"}, result) + REFUSED + DONE
    assert "1 ready" in cli("harvest", log(messages), "--out", "tests").stdout
    return "".join(path.name + path.read_text("utf-8") for path in Path("tests").glob("refund*.yaml"))


def test_numbers_are_masked_by_their_form_and_in_each_spelling(cli):
    question = (
        "Refund A1001 to 5500 0055 5555 5559 or GB82 WEST 1234 5698 7654 32. SSN 078-05-1120, phone 4158675309, "
        "at 12 elm street. It is parcel 4000 1234 5678 9011, on account 55512399."
    )
    result = {"paid_by": 5500005555555559, "phone": "+1 (415) 867-5309", "address": "12 Elm Street, Springfield"}
    written = harvested(cli, question, result | {"account_number": 55512399})
    assert not [part for part in ("5559", "7654", "1120", "5309", "elm", "55512399") if part in written.lower()]
    assert "parcel 4000 1234 5678 9011" in written
    card = written.partition("A1001 to ")[2][:19]
    assert f"paid_by: {card.replace(' ', '')}" in written
    account = written.partition("on account ")[2][:8]
    assert f"account_number: {account}\n" in written


@pytest.mark.parametrize("wrapped", [str, lambda data: {"body": json.dumps(data)}], ids=["python", "json"])
def test_fields_are_found_inside_text(cli, wrapped):
    question = "Refund A1001. My name is Zoë O'Hara."
    written = harvested(cli, question, wrapped({"first_name": "Ingrid", "zip": "78750"}))
    assert "My name is Avery O'Blake." in written
    assert not [part for part in ("Ingrid", "78750") if part in written]


@pytest.mark.parametrize(("tools", "found"), [("{}", []), ("{get_order: {kind: action}}", ["repeated_action"])])
def test_a_kind_that_the_world_leaves_out_is_still_guessed(cli, tools, found):
    assert causes(cli("review", log(ASKED + LOOKED * 2 + REFUNDED + DONE), *shop(tools=tools))) == [found]


@pytest.mark.parametrize(("kind", "found"), [("action", ["false_success"]), ("lookup", [])])
def test_the_world_says_whose_failed_status_is_a_failure(cli, kind, found):
    world = shop(tools=f"{{rollout: {{kind: {kind}}}}}")
    Path("shop/tools.json").write_text(json.dumps([{"name": "rollout"}]))
    messages = user("The rollout, please.") + called("rollout", {}, {"status": "failed"}) + said("It is live.")
    assert causes(cli("review", log({"messages": messages}), *world)) == [found]
