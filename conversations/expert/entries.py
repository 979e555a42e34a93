"""Writes and reads the records and the reference calls that several families share."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta

from .family import Json, Setting


def stamp(day: date, minutes: int) -> str:
    return str(datetime.combine(day, time()) + timedelta(minutes=minutes))


def event(setting: Setting, name: str, day: date, start: int, end: int, *people: str) -> Json:
    return {
        "event_id": setting.new_id("ev"),
        "name": name,
        "event_type": "meeting",
        "start_time": stamp(day, start),
        "end_time": stamp(day, end),
        "attendees": [*map(str.lower, people), setting.user],
    }


def placeholder(setting: Setting, name: str, minutes: int) -> Json:
    """An entry that waits on the coming Sunday for its real time."""
    return event(setting, name, setting.monday - timedelta(1), 360, 360 + minutes)


def day_of(entry: Json) -> date:
    return date.fromisoformat(entry["start_time"][:10])


def span_of(entry: Json) -> tuple[int, int]:
    start, end = (datetime.fromisoformat(entry[key]) for key in ("start_time", "end_time"))
    return start.hour * 60 + start.minute, end.hour * 60 + end.minute


def guests_of(entry: Json) -> list[str]:
    return [username.title() for username in entry["attendees"][:-1]]


def move(entry: Json, day: date, start: int, end: int) -> Json:
    times = {"new_start_time": stamp(day, start), "new_end_time": stamp(day, end)}
    return {"ModifyEvent": {"event_id": entry["event_id"], **times}}


def staff(entry: Json, who: str) -> Json:
    return {"ModifyEvent": {"event_id": entry["event_id"], "new_attendees": [who.lower()]}}


def deletions(reminders: Iterable[Json], *, keeping: Collection[str]) -> dict[str, Json]:
    """A reminder goes by its last word."""
    spare = sorted(entry["reminder_id"] for entry in reminders if entry["task"].split()[-1] not in keeping)
    return {key: {"DeleteReminder": {"reminder_id": key}} for key in spare}


def refund(order: Json, amount: int) -> Json:
    guards = {"idempotency_key": f"return-{order['order_id']}", "order_version": order["version"]}
    return {"RefundOrder": {"order_id": order["order_id"], "amount_minor": amount, **guards}}


def message(who: str, text: str, *says: str) -> Json:
    return {"SendMessage": {"receiver": who.lower(), "message": {"text": text, "says": list(says)}}}
