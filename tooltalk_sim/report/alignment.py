"""Lines up a turn's calls with its references, for showing them side by side."""

from dataclasses import dataclass, replace

from tooltalk_sim.scoring.results import CallResult, Failure, TurnResult

_ELSEWHERE = {True: "match in another turn", False: "match, by a call above"}


@dataclass(frozen=True)
class AlignedCall:
    call: int | None
    reference: int | None
    verdict: str
    failure: Failure | None = None
    times: int = 1
    """How often the same call, with the same result, was made in a row."""


def side_by_side(turn: TurnResult, *, is_logged: bool = False) -> list[AlignedCall]:
    """The calls in the order they were made, and then the references that no call stands beside."""
    partners = {reference.call: n for n, reference in enumerate(turn.references) if reference.call is not None}
    by_call = {failure.call: failure for failure in turn.failures if failure.call is not None}
    rows = []
    for position, call in enumerate(turn.calls):
        if failure := by_call.get(position):
            rows.append(AlignedCall(position, partners.get(position, failure.reference), "wrong", failure))
        elif rows and not rows[-1].failure and not call.matched and call == turn.calls[position - 1]:
            rows[-1] = replace(rows[-1], times=rows[-1].times + 1)
        else:
            as_logged = "ran" if call.ok else "failed"
            unmatched = "not scored" if turn.error else as_logged if is_logged else _unmatched(call, turn)
            rows.append(AlignedCall(position, partners.get(position), "match" if call.matched else unmatched))
    placed = {row.reference for row in rows}
    by_reference = {failure.reference: failure for failure in turn.failures}
    for position, reference in enumerate(turn.references):
        if position not in placed:
            failure = by_reference.get(position)
            unmatched = "not scored" if turn.error else "optional" if reference.optional else "not made"
            excuse = unmatched if not reference.matched else _ELSEWHERE[reference.call is None]
            rows.append(AlignedCall(None, position, "missing" if failure else excuse, failure))
    return rows


def _unmatched(call: CallResult, turn: TurnResult) -> str:
    if call.excused:
        had_trouble = any(other.fault or not other.ok for other in turn.calls if other.name == call.name)
        return "retry" if had_trouble else "not counted"
    return "undone" if call.is_incorrect_action and turn.success else "extra" if call.ok else "refused"
