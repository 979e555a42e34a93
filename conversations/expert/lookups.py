"""Writes the reference's look-ups. All are optional, since other searches find the same."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta

from .absences import Covering
from .entries import stamp
from .family import Family, Json
from .notes import PAGE, Note


def searches(senders: Iterable[str], wanted: Iterable[Note], mail: Sequence[Note], now: datetime) -> Iterator[Json]:
    """For all that `senders` have sent, and then for each `wanted` note that this leaves unseen."""
    searched = list(senders)
    for sender in searched:
        yield from _pages(sender, mail, now)
    for note in wanted:
        match note.facts:
            case [Covering(who)]:
                yield _search(note.sender, query=who)
            case _ if note.sender not in searched:
                searched.append(note.sender)
                yield from _pages(note.sender, mail, now)


def searches_since(senders: Iterable[str], since: datetime) -> list[Json]:
    return [_search(sender, sender=sender, start_date=str(since)) for sender in senders]


def listings(task: Family) -> list[Json]:
    setting = task.setting
    weeks = {"start_time": stamp(setting.today, 0), "end_time": stamp(setting.monday + timedelta(14), 0)}
    by_table: Json = {
        "events": {"QueryCalendar": weeks},
        "reminders": {"GetReminders": {}},
        "orders": {"ListOrders": {}},
    }
    return [{**call, "optional": True} for table, call in by_table.items() if table in task.records]


def _pages(sender: str, mail: Sequence[Note], now: datetime) -> Iterator[Json]:
    yield _search(sender, sender=sender)
    moments = sorted((note.sent for note in mail if note.sender == sender and note.sent <= now), reverse=True)
    for oldest_seen in moments[PAGE - 1 :: PAGE]:
        yield _search(sender, sender=sender, end_date=str(oldest_seen - timedelta(seconds=1)))


def _search(sender: str, /, **filters: str) -> Json:
    """Of the kind of note that `sender` sends."""
    return {"SearchInbox" if "@" in sender else "SearchMessages": filters, "optional": True}
