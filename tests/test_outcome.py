"""A turn is judged by what it leaves behind and what it found, whatever calls it took."""

from pathlib import Path

import pytest
from agents import following

import tooltalk_sim

TIMES = {"start_time": "2026-03-12 10:00:00", "end_time": "2026-03-12 11:00:00"}
LATER = {"new_start_time": "2026-03-11 09:00:00", "new_end_time": "2026-03-11 10:00:00"}
YOGA = {"name": "Yoga", "event_type": "event", **TIMES}
DENTIST = {
    "name": "Dentist",
    "event_type": "event",
    "start_time": "2026-03-11 09:00:00",
    "end_time": "2026-03-11 10:00:00",
}
DROP = ("DeleteEvent", {"event_id": "ev-2"})
SEVEN = ("AddAlarm", {"time": "07:00:00"})


def edit(event="ev-2", **changes):
    return "ModifyEvent", {"event_id": event, **changes}


def day(start, end):
    return "QueryCalendar", {"start_time": f"2026-03-{start}:00", "end_time": f"2026-03-{end}:59"}


def tell(text):
    return "SendMessage", {"receiver": "ben", "message": text}


@pytest.fixture(params=["replay", "live"])
def play(request, conversation):
    def run(references, steps):
        calls = [{name: arguments} for name, arguments in references]
        dataset = conversation(f"- {{user: Please., reply: Ok., calls: {calls}}}")
        return tooltalk_sim.run(following(*steps), dataset=dataset, mode=request.param).results[0]

    return run


RIGHT = {
    "made, then given its place": (
        [("CreateEvent", YOGA | {"location": "Hall"})],
        [("CreateEvent", YOGA), edit("ev-9001", new_location="Hall")],
        (1, 0),
    ),
    "an edit in two": ([edit(**LATER, new_location="Hall")], [edit(**LATER), edit(new_location="Hall")], (1, 0)),
    "two edits in one": ([edit(**LATER), edit(new_location="Hall")], [edit(**LATER, new_location="Hall")], (2, 0)),
    "an edit restated": ([edit(**LATER)], [edit(**LATER), edit(**LATER)], (1, 0)),
    "deleted and made again": ([edit(**LATER)], [DROP, ("CreateEvent", DENTIST)], (1, 0)),
    "a slip undone": (
        [SEVEN],
        [("AddAlarm", {"time": "08:00:00"}), ("DeleteAlarm", {"alarm_id": "al-9001"}), SEVEN],
        (2, 1),
    ),
    "a slip overwritten": ([edit(new_location="Hall")], [edit(new_location="Roof"), edit(new_location="Hall")], (2, 1)),
    "two searches for one": (
        [day("11 00:00", "11 23:59")],
        [day("11 00:00", "11 11:59"), day("11 12:00", "11 23:59")],
        (1, 0),
    ),
    "one search for two": (
        [day("11 00:00", "11 11:59"), day("11 12:00", "11 23:59")],
        [day("11 00:00", "11 23:59")],
        (2, 0),
    ),
    "empty ranges that join": (
        [day("13 00:00", "14 23:59")],
        [day("14 00:00", "14 23:59"), day("13 00:00", "13 23:59")],
        (1, 0),
    ),
}
WRONG = {
    "half an edit": ([edit(**LATER, new_location="Hall")], [edit(new_location="Roof"), edit(**LATER)]),
    "made again without its place": (
        [edit("ev-1", new_name="Review")],
        [("DeleteEvent", {"event_id": "ev-1"}), ("CreateEvent", DENTIST | {"name": "Review"})],
    ),
    "a slip that is only nearly undone": ([SEVEN], [SEVEN, edit(new_name="Doctor"), edit(new_name="The dentist")]),
    "a slip that was sent": ([tell("It is at 3.")], [tell("It is at 4."), tell("It is at 3.")]),
    "the right edits in the wrong order": (
        [edit(new_location="Roof"), edit(new_location="Hall")],
        [edit(new_location="Hall"), edit(new_location="Roof")],
    ),
    "the right call, undone": ([SEVEN], [SEVEN, ("DeleteAlarm", {"alarm_id": "al-9001"})]),
    "searches with a gap": ([day("11 00:00", "11 23:59")], [day("11 00:00", "11 11:59"), day("11 16:00", "11 23:59")]),
    "empty ranges with a gap": (
        [day("13 00:00", "15 23:59")],
        [day("13 00:00", "13 23:59"), day("15 00:00", "15 23:59")],
    ),
}


@pytest.mark.parametrize(("references", "steps", "counts"), RIGHT.values(), ids=RIGHT)
def test_another_way_to_the_same_outcome_passes(play, references, steps, counts):
    result = play(references, steps)
    assert (result.failures, result.predictions, result.incorrect_actions) == ([], *counts)
    assert result.matches == result.references == len(references)


@pytest.mark.parametrize(("references", "steps"), WRONG.values(), ids=WRONG)
def test_another_outcome_fails(play, references, steps):
    assert play(references, steps).success is False


def test_the_part_that_is_right_by_its_outcome_is_not_blamed(play):
    result = play([edit(**LATER, new_location="Hall"), SEVEN], [edit(**LATER), edit(new_location="Hall")])
    assert [failure.tool for failure in result.failures] == ["AddAlarm"]


def test_a_second_refund_is_no_match_for_a_retry_that_should_change_nothing():
    again = {"order_id": "W2764", "amount_minor": 2300, "idempotency_key": "new", "order_version": 4}
    run = tooltalk_sim.run(lambda turn: turn.call("RefundOrder", again), conversation="order-timeout-after-refund")
    [call] = run.results[0].turns[1].calls
    assert (call.ok, call.matched, run.results[0].incorrect_actions) == (True, False, 1)


SHOP = """
from tooltalk_sim import Context, Record, Table, action, lookup

class Item(Record):
    item_id: str
    price: int = 5
    version: int = 1

ITEMS = Table("items", Item, key="item_id", per=None)

@lookup
def search(ctx: Context, page: int = 1, size: int = 2) -> dict:
    "Search."
    items = list(ctx.rows(ITEMS).values())
    return {"results": items[(page - 1) * size : page * size], "has_more": page * size < len(items)}

@action
def set_price(ctx: Context, item_id: str, price: int, announce: bool = False, shelf: int = 0) -> str:
    "Set a price."
    item = ctx.rows(ITEMS)[item_id]
    ctx.rows(ITEMS).put(item.replace(price=price, version=item.version + 1))
    return "ok"

@action
def ring(who: str) -> str:
    "Ring somebody."
    return "ok"
"""


def price(amount, **more):
    return "set_price", {"item_id": "a", "price": amount, **more}


@pytest.mark.parametrize(
    ("tools", "reference", "steps", "success"),
    [
        ("", ("search", {"size": 9}), [("search", {}), ("search", {"page": 2})], True),
        ("", ("search", {"size": 9}), [("search", {}), ("search", {})], False),
        ("lookups: optional", ("search", {"size": 9}), [], True),
        ("", price(7), [price(70), price(7)], True),
        ("", price(7), [price(7, announce=True)], False),
        ("", price(7), [price(7, shelf=7)], False),
        ("", ("ring", {"who": "Al"}), [("ring", {"who": "Al"})] * 2, False),
        ("tools: {ring: {kind: free}}", price(7), [("ring", {"who": "Al"}), price(7)], True),
        ("tools: {ring: {arguments: {who: any_case}}}", ("ring", {"who": "Al"}), [("ring", {"who": "AL"})], True),
    ],
)
def test_pages_versions_and_what_no_record_shows(tools, reference, steps, success):
    Path("shop.py").write_text(SHOP)
    Path("data").mkdir()
    Path("data/world.yaml").write_text(f"items: [item_id: a, item_id: b, item_id: c]\n{tools}")
    turn = {"user": "Please.", "calls": dict([reference]), "reply": "Ok."}
    Path("data/case.yaml").write_text(f"user: ada\nnow: 2026-03-10 09:00:00\nturns: [{turn}]")
    assert tooltalk_sim.run(following(*steps), dataset="data", plugins="shop.py").results[0].success is success
