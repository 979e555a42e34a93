"""Reads a line of our own audit log."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from tooltalk_sim.authoring.harvest.turn_store import Position, TurnStore
from tooltalk_sim.authoring.harvest.turns import LoggedTurn, LogSection, Step
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import ANY_CASE, Document
from tooltalk_sim.runs.audit_log import FORMAT, FORMAT_VERSION
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.tool import Role


class NewerLogError(InputError):
    """Unlike a damaged line, it is not passed over."""


class _Stamp(LogSection):
    format_version: int


class _Call(LogSection):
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


class _Entry(LogSection):
    session: str
    request: int = Field(ge=1, lt=2**32)
    flag: str | None = None


class _Request(LogSection):
    user: str
    role: Annotated[Role, ANY_CASE]
    now: str
    question: str
    calls: list[_Call] = []
    answer: str = ""
    error: str | None = None


def is_audit_line(data: Any) -> bool:
    pairs = data.items() if isinstance(data, dict) else ()
    return any(key.strip().casefold() == "format" and str(value).strip().casefold() == FORMAT for key, value in pairs)


def read_audit_line(document: Document, store: TurnStore) -> None:
    if (version := document.parse(_Stamp, document.data).format_version) > FORMAT_VERSION:
        raise NewerLogError(
            f"{document.origin}: is an audit log of version {version}, and this release reads {FORMAT_VERSION}. "
            "Upgrade tooltalk-sim."
        )
    entry = document.parse(_Entry, document.data)
    key = f"{entry.session} {entry.request}"
    if entry.flag is not None:
        store.flag(key, entry.flag, document.origin)
    else:
        at = Position([key], thread=entry.session, parent=entry.session, number=entry.request)
        store.add(_turn(document.parse(_Request, document.data)), at, document.origin)


def _turn(request: _Request) -> LoggedTurn:
    # The log does not say which calls were made together.
    steps = (*(Step(calls=(Outcome(**vars(call)),)) for call in request.calls), Step(text=request.answer))
    turn = LoggedTurn(question=request.question, steps=steps, error=request.error, user=request.user, role=request.role)
    with suppress(ValueError):  # Part of the time is masked where a secret has the same digits.
        return turn.replace(now=datetime.fromisoformat(request.now.strip()).replace(microsecond=0, tzinfo=None))
    return turn
