"""Reads our own audit log, in which each line is one turn of a session or a flag on one."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from tooltalk_sim.files import ANY_CASE, Document
from tooltalk_sim.traces.dialogue import Dialogue, Flag, LoggedTurn, LogSection, NewerLogError, Step
from tooltalk_sim.tree import entry
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.tool import Role

FORMAT = "tooltalk-sim audit log"
FORMAT_VERSION = 1


class _Stamp(LogSection):
    format_version: int


class _AuditedCall(LogSection):
    name: str
    arguments: Any = {}
    ok: bool
    result: Any = None
    error: str | None = None
    retryable: bool | None = None

    @model_validator(mode="after")
    def _ran_with_arguments(self) -> Self:
        if self.ok and not isinstance(self.arguments, dict):
            raise ValueError("worked, so its arguments must be an object")
        return self


class _AuditLine(LogSection):
    session: str
    request: int = Field(ge=1, lt=2**32)
    flag: str | None = None


class _AuditedTurn(LogSection):
    user: str
    role: Annotated[Role, ANY_CASE]
    now: str
    question: str
    calls: list[_AuditedCall] = []
    answer: str = ""
    error: str | None = None


class AuditLogFormat:
    name = "an audit log"

    def recognises(self, record: Any) -> bool:
        return str(entry(record, "format")).strip().casefold() == FORMAT

    def read(self, record: Document) -> Iterator[Dialogue | Flag]:
        if (version := record.parse(_Stamp, record.data).format_version) > FORMAT_VERSION:
            raise NewerLogError(
                f"{record.origin}: is an audit log of version {version}, and this release reads {FORMAT_VERSION}. "
                "Upgrade tooltalk-sim."
            )
        line = record.parse(_AuditLine, record.data)
        if line.flag is not None:
            yield Flag(line.session, line.request, line.flag, record.origin)
        else:
            turn = _turn(record.parse(_AuditedTurn, record.data))
            yield Dialogue([turn], record.origin, session=line.session, id=line.session, first_number=line.request)


def _turn(request: _AuditedTurn) -> LoggedTurn:
    # The log does not say which calls were made together.
    steps = (*(Step(calls=(Outcome(**vars(call)),)) for call in request.calls), Step(text=request.answer))
    turn = LoggedTurn(question=request.question, steps=steps, error=request.error, user=request.user, role=request.role)
    with suppress(ValueError):  # Part of the time is masked where a secret has the same digits.
        return turn.replace(now=datetime.fromisoformat(request.now.strip()).replace(microsecond=0, tzinfo=None))
    return turn
