"""Lines up a turn's calls with its references, for showing them side by side."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.jsontext import as_object, same
from tooltalk_sim.scoring.results import CallResult, Failure, TurnResult
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

Tone = Literal["", "good", "bad"]

_ELSEWHERE = {True: "match in another turn", False: "match, by another call"}
_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}
_MOST_RIVALS = 20


@dataclass(frozen=True)
class AlignedCall:
    call: int | None
    reference: int | None
    verdict: str
    tone: Tone = ""
    failures: Sequence[Failure] = ()
    marked: Sequence[str] = ()
    """The arguments that are wrong or missing."""
    times: int = 1
    """How often the same call, with the same result, was made in a row."""


def type_of(value: Any) -> str:
    return _TYPES.get(type(value), "null")


def side_by_side(verdict: TurnResult, calls: Sequence[Outcome], turn: Turn, task: Task) -> list[AlignedCall]:
    """The calls in the order they were made, and then the references that no call stands beside."""
    by_call: dict[int | None, list[Failure]] = {}
    for failure in verdict.failures:
        by_call.setdefault(_blamed_call(failure, verdict), []).append(failure)
    partners, unsafe = _partners(verdict), verdict.unsafe_calls
    # A reference's own failures go with the first row that shows it.
    of_references: dict[int | None, list[Failure]] = {}
    for failure in (failure for failure in by_call.get(None, ()) if failure.reference is not None):
        of_references.setdefault(failure.reference, []).append(failure)
    rows: list[AlignedCall] = []
    for position, call in enumerate(verdict.calls):
        partner = partners.get(position)
        failures = [*by_call.get(position, ()), *of_references.pop(partner, ())]
        is_wrong = bool(failures) or (partner is not None and not call.matched and not verdict.error)
        is_repeat = bool(rows) and call == verdict.calls[position - 1]
        if is_repeat and partner is None and not (is_wrong or call.matched or rows[-1].failures):
            rows[-1] = replace(rows[-1], times=rows[-1].times + 1)
            continue
        word, tone = _standing(call, verdict, is_logged=task.is_logged)
        if is_wrong or position in unsafe:
            word, tone = "unsafe" if position in unsafe else "wrong", "bad"
        expected = None if partner is None else turn.references[partner].outcome
        marked = [name for failure in failures for name in failure.arguments]
        if not (marked or call.matched or verdict.error):
            marked = list(_wrong_arguments(calls[position], expected, task.tools))
        rows.append(AlignedCall(position, partner, word, tone, failures, marked))
    placed = {row.reference for row in rows}
    for position, reference in enumerate(verdict.references):
        if failures := of_references.get(position, []):
            rows.append(AlignedCall(None, position, "missing", "bad", failures))
        elif position not in placed:
            unmatched = "not scored" if verdict.error else "optional" if reference.optional else "not made"
            word = _ELSEWHERE[reference.call is None] if reference.matched else unmatched
            rows.append(AlignedCall(None, position, word, "bad" if word == "not made" and verdict.failures else ""))
    return rows


def _blamed_call(failure: Failure, verdict: TurnResult) -> int | None:
    """A wrong record names its last writer, which may be a right call that a missed reference should have followed."""
    if failure.call is None or failure.reference is None or verdict.references[failure.reference].matched:
        return failure.call
    return None if verdict.calls[failure.call].matched else failure.call


def _partners(verdict: TurnResult) -> dict[int, int]:
    """By call, the reference that it matches or that it was meant to."""
    blamed = ((_blamed_call(failure, verdict), failure.reference) for failure in verdict.failures)
    partners = {call: reference for call, reference in blamed if call is not None and reference is not None}
    partners |= {reference.call: n for n, reference in enumerate(verdict.references) if reference.call is not None}
    if verdict.success:
        return partners
    # An unmeasured turn pairs nothing, and a verdict on the state may leave a wrong call and its reference apart.
    spare: dict[str, list[int]] = {}
    for position, call in enumerate(verdict.calls):
        if not (position in partners or call.matched or call.excused):
            spare.setdefault(call.name, []).append(position)
    taken = set(partners.values())
    for position, reference in enumerate(verdict.references):
        if not (position in taken or reference.matched or reference.optional) and spare.get(reference.name):
            rivals = spare[reference.name]
            ranks = {n: _likeness(verdict.calls[n], reference.arguments) for n in rivals[:_MOST_RIVALS]}
            rivals.remove(closest := max(ranks, key=ranks.__getitem__))
            partners[closest] = position
    return partners


def _likeness(call: CallResult, wanted: Any) -> tuple[bool, int]:
    given = as_object(call.arguments)
    return call.ok, sum(same(given.get(name), value) for name, value in as_object(wanted).items())


def _standing(call: CallResult, turn: TurnResult, *, is_logged: bool) -> tuple[str, Tone]:
    """Of a call that no failure is about."""
    if call.matched:
        return "match", "good"
    if turn.error or is_logged:
        return "not scored" if turn.error else "ran" if call.ok else "failed", ""
    if call.excused:
        had_trouble = any(other.fault or not other.ok for other in turn.calls if other.name == call.name)
        return "retry" if had_trouble else "not counted", ""
    if call.is_incorrect_action:
        return ("undone", "") if turn.success else ("incorrect", "bad")
    return "extra" if call.ok else "refused", ""


def _wrong_arguments(call: Outcome, expected: Outcome | None, tools: Mapping[str, ToolSpec]) -> Iterator[str]:
    """For where the verdict names none."""
    if not (spec := tools.get(call.name)) or not isinstance(call.arguments, dict):
        return
    expected = expected if expected and expected.name == call.name else None
    if call.effect is None and call.failed_at in ("schema", "permission"):
        yield from _refused_arguments(call, as_object(expected and expected.arguments), spec)
    elif expected and spec.is_action and call.effect is not None:
        given, wanted = call.effect, expected.effect or {}
        differing = [name for name in given | wanted if not same(given.get(name), wanted.get(name))]
        # Other words may say the same, so a text is blamed only where nothing else differs.
        yield from [name for name in differing if not spec.comparison(name).text] or differing


def _refused_arguments(call: Outcome, wanted: Mapping[str, Any], spec: ToolSpec) -> Iterator[str]:
    """A refusal may name only the first of several, so types and required arguments are looked at too."""
    listed = spec.parameters.get("required")
    required = [name for name in listed if isinstance(name, str)] if isinstance(listed, list) else []
    refusal = re.sub(r"(Did you mean|Choose from) [^.?]*", "", call.error or "")
    for name, value in call.arguments.items():
        is_mistyped = None not in (value, wanted.get(name)) and type_of(value) != type_of(wanted[name])
        if is_mistyped or any(form in refusal for form in (f"'{name}'", f"'{name}.", *(f"$.{name}{c}" for c in ":.["))):
            yield name
    yield from (name for name in required if name not in call.arguments)
