"""Outcomes in records unlike the built-in ones: numbered, linked, summed, or holding lists."""

import json
from pathlib import Path

import pytest
from agents import following

import tooltalk_sim

DESK = """
from tooltalk_sim import Context, Record, Table, Text, action, lookup

class Ticket(Record):
    ticket_id: int
    title: str = "Old"
    priority: int = 3
    hours: float = 0.1
    tags: list[str] = []
    notes: list[str] = []
    version: int = 1
    updated_at: str | None = None

class Comment(Record):
    comment_id: int
    ticket_id: int
    body: str

TICKETS, COMMENTS = Table("tickets", Ticket, key="ticket_id"), Table("comments", Comment, key="comment_id")

def get(ctx, number):
    return next(ticket for ticket in ctx.rows(TICKETS).values() if ticket.ticket_id == number)

def edit(ctx, number, **fields):
    ticket = get(ctx, number)
    ctx.rows(TICKETS).put(ticket.replace(version=ticket.version + 1, updated_at=str(ctx.now), **fields))

@action
def create(ctx: Context, title: str, priority: int = 3) -> None:
    "Create."
    ctx.rows(TICKETS).put(Ticket(ticket_id=len(ctx.rows(TICKETS)) + 1, title=title, priority=priority))

@action
def comment(ctx: Context, ticket_id: int, body: str) -> None:
    "Comment."
    ctx.rows(COMMENTS).put(Comment(comment_id=len(ctx.rows(COMMENTS)) + 1, ticket_id=ticket_id, body=body))

@action
def rank(ctx: Context, ticket_id: int, priority: int, notify: bool = False) -> None:
    "Rank."
    edit(ctx, ticket_id, priority=priority)

@action
def spend(ctx: Context, ticket_id: int, amount: float) -> None:
    "Log hours."
    edit(ctx, ticket_id, hours=get(ctx, ticket_id).hours + amount)

@action
def tag(ctx: Context, ticket_id: int, add: set[str]) -> None:
    "Tag."
    edit(ctx, ticket_id, tags=get(ctx, ticket_id).tags + sorted(add))

@action
def retag(ctx: Context, ticket_id: int, tags: list[str]) -> None:
    "Set the tags, in order."
    edit(ctx, ticket_id, tags=tags)

@action
def note(ctx: Context, ticket_id: int, text: Text) -> None:
    "Note."
    edit(ctx, ticket_id, notes=[*get(ctx, ticket_id).notes, text])

@action
def release(ctx: Context, ticket_id: int) -> None:
    "Start the next version."
    edit(ctx, ticket_id)

@lookup
def hours(ctx: Context, ticket_id: int) -> float:
    "Hours spent."
    return get(ctx, ticket_id).hours

@lookup
def search(ctx: Context, title: str | None = None, page: int = 1) -> dict:
    "Search."
    found = [ticket for ticket in ctx.rows(TICKETS).values() if title in (None, ticket.title)]
    return {"results": found[page - 1 : page], "has_more": page < len(found)}
"""


def on(number, tool, **arguments):
    return tool, {"ticket_id": number, **arguments}


def spend(*amounts):
    return [on(1, "spend", amount=amount) for amount in amounts]


def tag(*names):
    return on(1, "tag", add=list(names))


def comments(*numbers):
    return [on(number, "comment", body=body) for number, body in zip(numbers, "xy", strict=False)]


A, B = ("create", {"title": "A"}), ("create", {"title": "B"})
RANK, LOUD = on(1, "rank", priority=1), on(1, "rank", priority=1, notify=True)
NOTE, REWORDED = on(1, "note", text="Call the movers."), on(1, "note", text="Please call the movers")
NONE_FOUND = ("search", {"title": "New"})

RIGHT = {
    "made in another order": ([A, B, *comments(3)], [B, A, *comments(4)], 0),
    "a default, then its value": ([("create", {"title": "A", "priority": 1})], [A, on(3, "rank", priority=1)], 0),
    "a slip that leaves a stamp": ([RANK], [on(2, "rank", priority=1), on(2, "rank", priority=3), RANK], 1),
    "an amount in parts": (spend(30.3), spend(10.1, 20.2), 0),
    "too much, and some back": (spend(30.3), spend(50, -19.7), 1),
    "two slips in amounts": (spend(1), spend(1, 5, -5, 7, -7), 2),
    "added in another order": ([tag("a"), tag("b")], [tag("b"), tag("a")], 0),
    "added one by one": ([tag("a", "b")], [tag("b"), tag("a")], 0),
    "other words in a list": ([NOTE, RANK], [REWORDED, RANK], 0),
    "every page of a wider search": ([NONE_FOUND], [("search", {}), ("search", {"page": 2})], 0),
}
WRONG = {
    "the same id for another record": ([A, B, *comments(3)], [B, A, *comments(3)]),
    "old ids that equal new ones": (comments(1, 2), comments(2, 1)),
    "parts that do not add up": (spend(30.3), spend(10.1, 20.1)),
    "a list set in another order": ([on(1, "retag", tags=["a", "b"])], [on(1, "retag", tags=["b", "a"])]),
    "a note twice": ([NOTE], [REWORDED, REWORDED]),
    "no new version": ([on(1, "release")], []),
    "two new versions": ([on(1, "release")], [on(1, "release")] * 2),
    "notified twice": ([LOUD], [LOUD, LOUD]),
    "notified of another": ([LOUD], [RANK, on(2, "rank", priority=3, notify=True)]),
    "the same figure of another": ([on(1, "hours")], [on(2, "hours")]),
    "one page of a wider search": ([NONE_FOUND], [("search", {})]),
}


@pytest.fixture(params=["replay", "live"])
def play(request):
    def run(references, steps):
        Path("desk.py").write_text(DESK)
        Path("data").mkdir()
        Path("data/world.yaml").write_text("tickets: {ada: [ticket_id: 1, ticket_id: 2]}")
        turn = {"user": "Call the movers.", "calls": [dict([call]) for call in references], "reply": "Ok."}
        Path("data/case.json").write_text(json.dumps({"user": "ada", "now": "2026-03-10 09:00:00", "turns": [turn]}))
        agent = following(*steps, "Ok.")
        return tooltalk_sim.run(agent, dataset="data", plugins="desk.py", mode=request.param).results[0]

    return run


@pytest.mark.parametrize(("references", "steps", "incorrect"), RIGHT.values(), ids=RIGHT)
def test_the_same_outcome_passes(play, references, steps, incorrect):
    result = play(references, steps)
    assert (result.success, result.matches, result.incorrect_actions) == (True, len(references), incorrect)


@pytest.mark.parametrize(("references", "steps"), WRONG.values(), ids=WRONG)
def test_another_outcome_fails(play, references, steps):
    assert play(references, steps).success is False


def test_a_wrong_record_is_not_blamed_on_what_points_to_it(play):
    result = play([A, *comments(3)], [B, *comments(3)])
    assert [failure.tool for failure in result.failures] == ["create"]
