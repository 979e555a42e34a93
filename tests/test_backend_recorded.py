"""Tools that answer from recordings."""

import json
from pathlib import Path

import pytest
from backend_datasets import making

import tooltalk_sim

pytestmark = pytest.mark.usefixtures("nothing_is_left_behind")


RECORDED = """\
user: ana
now: 2026-03-10 09:00:00
turns:
  - user: Is A1 paid?
    calls:
      - orders_get: {id: A1}
        returns: {id: A1, status: paid, cents: 500}
    reply: {text: It is paid., says: [paid]}
  - user: Refund it, as it broke.
    calls:
      - refund: {id: A1, reason: {text: It broke, says: [[broke, broken]]}}
        returns: {refund_id: R7}
      - orders_get: {id: A1}
        optional: true
        returns: {id: A1, status: refunded, cents: 500}
    reply: Refunded.
"""
GET, REFUND = ("orders_get", {"id": "A1"}), ("refund", {"id": "A1", "reason": "Arrived broken"})


@pytest.fixture
def recorded():
    def tool(name, *arguments):
        properties = {argument: {"type": "string"} for argument in arguments}
        return {
            "type": "function",
            "function": {"name": name, "parameters": {"type": "object", "properties": properties}},
        }

    Path("data").mkdir()
    Path("data/tools.json").write_text(json.dumps([tool("orders.get", "id"), tool("refund", "id", "reason")]))
    tools = "{orders_get: {kind: lookup}, refund: {arguments: {reason: text, id: any_case}}}"
    Path("data/world.yaml").write_text(f"backend: {{schemas: tools.json}}\ntools: {tools}")
    Path("data/refund.yaml").write_text(RECORDED)
    return lambda *made: tooltalk_sim.run(making(*made), dataset="data").results[0].turns[1]


def test_a_recorded_look_up_answers_as_it_did_before_or_after_the_action(recorded):
    turn = recorded(GET, REFUND, GET)
    assert [call.result.get("status", call.result) for call in turn.calls] == ["paid", {"refund_id": "R7"}, "refunded"]
    assert turn.success


@pytest.mark.parametrize(
    ("made", "success"),
    [([("refund", REFUND[1] | {"id": "a1"})], True), ([REFUND, REFUND], False), ([("refund", {"id": "A2"})], False)],
)
def test_a_recorded_action_is_compared_by_its_arguments(recorded, made, success):
    assert recorded(*made).success is success


def test_a_look_up_with_no_recording_is_never_invented(recorded):
    turn = recorded(("orders_get", {"id": "A2"}), REFUND)
    assert (turn.success, '{orders_get: {"id": "A2"}, optional: true, returns: ...}' in turn.error) == (None, True)


def test_init_takes_schemas_alone(cli, recorded):
    assert cli("init", "data/tools.json").code == 0
    assert cli("evaluate", "--dataset", "evals", "--model", "reference").summary["success_rate"] == 1
