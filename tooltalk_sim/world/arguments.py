"""Argument types. Each says how a value is validated, and how it is compared with a reference."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from tooltalk_sim.files import IN_A_FILE
from tooltalk_sim.jsontext import dumps

_Moment = TypeVar("_Moment", datetime, time)
_AS_TYPED = re.compile(r"((?P<day>[\d-]{10})(T| +))?(?P<hour>\d\d?):(?P<minute>\d\d)(:(?P<second>\d\d)(\.\d+)?)?")


@dataclass(frozen=True)
class Compare:
    """Says how an argument is compared with a reference. Put it in `Annotated`; several on one argument add up.

    >>> class TagOrder(Action):
    ...     tags: Annotated[list[str], Compare(any_order=True, any_case=True)]
    """

    text: bool = False
    """Free text, judged by the facts that it states."""
    note: bool = False
    """Only annotates something new, so a model may add it unasked."""
    together: bool = False
    """Free text that is read as one with the call's other such arguments, as a subject is with a body."""
    identity: bool = False
    """Names a record or a person."""
    any_case: bool = False
    """Letter case and surrounding spaces do not matter."""
    any_order: bool = False
    """A list that is really a set."""
    user_implied: bool = False
    """A list of people in which the signed-in user goes without saying."""
    day_or_time: bool = False
    """A timestamp that names only a day when the reference has 00:00:00 or 23:59:59."""
    ignored: bool = False
    """The caller makes it up or only the tool can check it, as with an idempotency key, so it is not compared."""
    secret: bool = False
    """Its value is masked in audit logs."""
    search: Literal["subject", "from", "to", "words", "mode"] | None = None
    """Its part in a look-up: what is asked about, an end of a range, keywords, or how they combine."""

    def canonical(self, value: Any, user: str | None) -> Any:
        """The one spelling of a JSON value among all that have the same effect."""
        if isinstance(value, str):
            return value.strip().casefold() if self.any_case else value
        if not isinstance(value, list):
            return value
        items = [self.canonical(item, user) for item in value if not (self.user_implied and item == user)]
        if self.any_order:
            return [item for _, item in sorted({dumps(item): item for item in items}.items())]
        return items


def _spelled(kind: type[_Moment], layout: str) -> Callable[[object, ValidationInfo], _Moment]:
    pattern = re.compile(re.sub("[A-Z]", "[0-9]", layout))

    def parse(value: object, info: ValidationInfo) -> _Moment:
        if isinstance(value, kind):
            return value
        if info.context is IN_A_FILE and isinstance(value, str) and (typed := _AS_TYPED.fullmatch(value.strip())):
            value = f"{typed['day'] or ''} {typed['hour']:0>2}:{typed['minute']}:{typed['second'] or '00'}".strip()
        if not isinstance(value, str) or not pattern.fullmatch(value):
            raise ValueError(f"must be written as {layout}")
        try:
            return kind.fromisoformat(value)
        except ValueError:
            raise ValueError(f"must be a time that exists, written as {layout}") from None

    return parse


def _not_blank(value: str) -> str:
    if not value.strip():
        raise ValueError("must not be empty")
    return value


def _email_address(value: str) -> str:
    if not re.fullmatch(r"[\w.%+'-]+@[\w-]+(\.[\w-]+)*", value):
        raise ValueError("must be one email address, like name@example.com")
    return value


_AS_TEXT = PlainSerializer(str, return_type=str, when_used="json")
_STRING_SCHEMA = WithJsonSchema({"type": "string"})

Timestamp = Annotated[datetime, PlainValidator(_spelled(datetime, "YYYY-MM-DD HH:MM:SS")), _AS_TEXT, _STRING_SCHEMA]
"""A date and time. The model writes YYYY-MM-DD HH:MM:SS, and the tool gets a `datetime`.

>>> class BookRoom(Action):
...     start: Timestamp
"""

TimeOfDay = Annotated[time, PlainValidator(_spelled(time, "HH:MM:SS")), _AS_TEXT, _STRING_SCHEMA]
"""A time with no date. The model writes HH:MM:SS, and the tool gets a `time`.

>>> class SetAlarm(Action):
...     time: TimeOfDay
"""

Deadline = Annotated[Timestamp, Compare(day_or_time=True)]
"""A `Timestamp` of which only the day is compared when the reference has 00:00:00 or 23:59:59.

>>> class AddTask(Action):
...     due: Deadline
"""

NonBlank = Annotated[str, AfterValidator(_not_blank)]
"""Text that must not be empty, and is compared exactly.

>>> class CreateFolder(Action):
...     name: NonBlank
"""

Text = Annotated[str, Compare(text=True)]
"""Free text, which is compared by the facts that it states and not by its wording.

>>> class SendNote(Action):
...     body: Text
"""

Note = Annotated[Text, Compare(note=True)]
"""`Text` that only annotates something new, so a model may add it unasked.

>>> class BookRoom(Action):
...     remark: Note | None = None
"""

Secret = Annotated[str, Compare(secret=True)]
"""Text that is compared exactly, and masked in audit logs and harvested drafts.

>>> class UnlockDoor(Action):
...     code: Secret
"""

Id = Annotated[NonBlank, Compare(identity=True)]
"""Names a record or a person. It is compared exactly, and a wrong one fails with the cause `identity`.

>>> class CancelOrder(Action):
...     order_id: Id
"""

EmailAddress = Annotated[str, AfterValidator(_email_address), Compare(identity=True, any_case=True)]
"""One email address, which is compared as an `Id` is, in any letter case.

>>> class SendReceipt(Action):
...     to: EmailAddress
"""

Attendees = Annotated[list[Id], Compare(any_order=True, user_implied=True)]
"""A list of user ids in any order, in which the signed-in user may be left out.

>>> class PlanMeeting(Action):
...     people: Attendees
"""
