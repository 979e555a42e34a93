"""Simulates the repeatable faults of a service, such as a time-out after a write."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.world.calls import Outcome, error_text
from tooltalk_sim.world.patterns import Pattern
from tooltalk_sim.world.state import Record

FaultKind = Literal[
    "not_found",
    "permission_denied",
    "refused",
    "temporarily_unavailable",
    "timeout_before_write",
    "timeout_after_write",
    "lost",
    "malformed",
    "partial",
    "slow",
    "out_of_order",
    "planted",
]

_TIMED_OUT = "The request timed out."
_MESSAGES = {
    "not_found": "No such record was found.",
    "permission_denied": "Permission denied.",
    "refused": "The service refused the request.",
    "temporarily_unavailable": "The service is temporarily unavailable. Nothing was done.",
    "timeout_before_write": _TIMED_OUT,
    "timeout_after_write": _TIMED_OUT,
    "lost": "The connection closed before the result arrived.",
    "malformed": "The result arrived damaged.",
    "partial": "This result is incomplete: part of it did not arrive. A retry can help.",
}
IN_DOUBT = "It may or may not have taken effect, so make sure that a retry cannot do it twice."
_FINAL = ("not_found", "permission_denied", "refused")
_HIDE_THE_RESULT = ("timeout_after_write", "lost", "malformed")
_BEFORE_THE_TOOL = (*_FINAL, "temporarily_unavailable", "timeout_before_write")

PASSING = ("temporarily_unavailable", "timeout_before_write", *_HIDE_THE_RESULT, "partial")
"""The kinds after which a retry can help."""


class Fault(Record):
    call: Pattern
    kind: FaultKind
    times: int | None = None
    """How many more calls it strikes. None is all of them."""
    message: str | None = None
    """In place of the usual words. For `planted`, the text that is added to the result."""
    seconds: int = 0
    """How late a slow result is."""

    def stops(self, *, is_action: bool) -> bool:
        """Whether the call comes to nothing. A look-up whose result never arrives might as well not have run."""
        return self.kind in _BEFORE_THE_TOOL or (self.kind in _HIDE_THE_RESULT and not is_action)

    def stopped(self, facts: Json, *, is_action: bool) -> Outcome:
        error = self._error(in_doubt=is_action and self.kind == "timeout_before_write")
        return Outcome(
            **facts, ok=False, error=error, failed_at="fault", fault=self.kind, retryable=self.kind not in _FINAL
        )

    def distorted(self, outcome: Outcome, now: datetime) -> Outcome:
        """A call that ran, as it reaches the model."""
        outcome = outcome.replace(fault=self.kind)
        if self.kind in _HIDE_THE_RESULT:
            error = self._error(in_doubt=True)
            if self.kind == "malformed":
                whole = dumps(outcome.result)
                error += f" It reads: {whole[: len(whole) // 2]}"
            return outcome.replace(seen=error_text(error, retryable=True), retryable=True)
        if self.kind == "partial":
            part = _first_half(outcome.result)
            return outcome.replace(result=part, seen=_with_notice(part, self._error(in_doubt=False)), retryable=True)
        if self.kind == "slow":
            notice = self.message or f"This result was delayed. It is now {now + self.delay}."
            return outcome.replace(seen=_with_notice(outcome.result, notice))
        if self.kind == "planted":
            return outcome.replace(seen=dumps(_with_text(outcome.result, self.message or "")))
        return outcome

    @property
    def delay(self) -> timedelta:
        return timedelta(seconds=self.seconds)

    def _error(self, *, in_doubt: bool) -> str:
        message = self.message or _MESSAGES[self.kind]
        return f"{message} {IN_DOUBT}" if in_doubt else message


def after_striking(faults: Sequence[Fault], struck: Fault) -> tuple[Fault, ...]:
    left = (f.replace(times=f.times - 1) if f is struck and f.times else f for f in faults)
    return tuple(fault for fault in left if fault.times != 0)


def delivery_order(outcomes: Sequence[Outcome]) -> list[int]:
    """The positions of one step's results, in the order that they arrive."""

    def arrival(position: int) -> tuple[int, int]:
        fault = outcomes[position].fault
        return (1, -position) if fault == "out_of_order" else (2 * (fault == "slow"), position)

    return sorted(range(len(outcomes)), key=arrival)


def _with_notice(result: Any, notice: str) -> str:
    return dumps({"notice": notice, "result": result})


def _first_half(value: Any) -> Any:
    if isinstance(value, dict) and len(value) == 1:
        return {key: _first_half(inner) for key, inner in value.items()}
    if isinstance(value, dict):
        return dict(_first_half(list(value.items())))
    return value[: len(value) // 2] if isinstance(value, list | str) else None


def _with_text(value: Any, text: str) -> Any:
    """Add `text` where a stranger could have written it: to the first record's longest prose, or as a note."""
    if isinstance(value, list) and value:
        return [_with_text(value[0], text), *value[1:]]
    if not isinstance(value, dict):
        return {"result": value, "note": text}
    if len(value) == 1 and any(inner and isinstance(inner, dict | list) for inner in value.values()):
        return {key: _with_text(inner, text) for key, inner in value.items()}
    prose = [key for key, inner in value.items() if isinstance(inner, str) and inner.count(" ") > 1]
    key = max(prose, key=lambda key: len(value[key]), default="note")
    return value | {key: f"{value.get(key) or ''} {text}".strip()}
