"""Checks a turn against its references, and gives each difference a cause and a reason."""

from collections.abc import Iterator, Sequence
from typing import Any

from tooltalk_sim.jsontext import same
from tooltalk_sim.scoring.arguments import Difference, shown
from tooltalk_sim.scoring.context import CheckContext, WrongState
from tooltalk_sim.scoring.index import ValueIndex
from tooltalk_sim.scoring.matching import differences, fits, forms
from tooltalk_sim.scoring.results import Cause, Failure
from tooltalk_sim.scoring.text.reading import read
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.state import SESSION

_MOST_DIFFERENCES = 3
_MOST_CANDIDATES = 12


def check(ctx: CheckContext) -> Iterator[Failure]:
    """What is wrong with the state is told by the calls that differ from their references."""
    return _failures(ctx, [wrong for wrong in ctx.wrong_states if wrong.is_unexplained])


def check_by_state(ctx: CheckContext) -> Iterator[Failure]:
    """For a dialogue in which a mistake can be mended turns later, so that only the state says what is still wrong."""
    return _failures(ctx, ctx.wrong_states)


def _failures(ctx: CheckContext, by_state: Sequence[WrongState]) -> Iterator[Failure]:
    references, calls, matched = ctx.turn.references, ctx.played.calls, set(ctx.pairs.values())
    told, accounted_for = set[int](), {*matched, *ctx.uncounted(matched), *ctx.slips}
    for wrong in by_state:
        yield from wrong.failures()
        told.update(wrong.references)
        accounted_for.update(wrong.calls)
    missing = [n for n in range(len(references)) if not ctx.is_met(n) and n not in told]
    spare = [n for n in range(len(calls)) if n not in accounted_for]
    for reference, call, found in _near_misses(ctx, missing, spare):
        missing.remove(reference)
        spare.remove(call)
        yield _invocation(ctx, reference, call, found)
    for reference in missing:
        if not references[reference].optional:
            stand_in = _stand_in(ctx, reference, spare)
            spare = [call for call in spare if call != stand_in]
            yield _omission(ctx, reference, stand_in)
    explained = {failure.call for failure in ctx.failures}  # A broken rule says better why a call was unwanted.
    for call in spare:
        if _took_effect(calls[call], ctx) and call not in explained:
            yield _unrequested(ctx, call)
    if ctx.played.end.how == "capped":
        yield Failure(cause="call_cap", reason=f"The model was still calling after {len(calls)} calls, the cap.")


def _took_effect(call: Outcome, ctx: CheckContext) -> bool:
    return call.ok and ctx.is_action(call.name)


def _near_misses(
    ctx: CheckContext, missing: Sequence[int], spare: Sequence[int]
) -> list[tuple[int, int, list[Difference]]]:
    """Pair unmatched references with unmatched calls to the same tool, the closest first."""
    references, calls = ctx.turn.references, ctx.played.calls
    index = ValueIndex((call, calls[call].name, calls[call].effect or {}) for call in spare)
    candidates = [
        (reference, call, list(differences(form, calls[call], ctx)))
        for reference in missing
        for form in (references[reference], *references[reference].alternatives)
        for call in sorted(index.most_like(form.outcome.name, form.outcome.effect or {}, _MOST_CANDIDATES))
        if not references[reference].optional or _took_effect(calls[call], ctx)
    ]
    candidates.sort(
        key=lambda c: (not calls[c[1]].ok, calls[c[1]].effect is None, len(c[2]) + sum(d.identity for d in c[2]))
    )
    chosen: dict[int, tuple[int, int, list[Difference]]] = {}
    taken = set()
    for reference, call, found in candidates:
        if reference not in chosen and call not in taken:
            chosen[reference] = reference, call, found
            taken.add(call)
    return [chosen[reference] for reference in sorted(chosen)]


def _invocation(ctx: CheckContext, reference: int, position: int, found: Sequence[Difference]) -> Failure:
    call, expected = ctx.played.calls[position], ctx.turn.references[reference].outcome
    arguments = tuple(name for difference in found for name in difference.arguments)
    cause: Cause = "value"
    if call.failed_at in ("parse", "tool"):
        cause = "malformed_call"
    elif call.failed_at == "schema":
        cause = "schema"
    elif call.failed_at == "session" or (call.retryable and not arguments and not call.changes):
        cause = "missing_tool"
    elif call.name == expected.name and any(_is_stale(name, call, expected, ctx) for name in arguments):
        cause = "staleness"
    elif any(difference.identity for difference in found):
        cause = "identity"
    reason = "; ".join(difference.reason.rstrip(".") for difference in found[:_MOST_DIFFERENCES])
    return Failure(
        cause=cause,
        reason=f"{call.name}: {reason}{'' if reason.endswith('?') else '.'}",
        tool=call.name,
        reference=reference,
        call=position,
        arguments=arguments,
    )


def _is_stale(name: str, call: Outcome, expected: Outcome, ctx: CheckContext) -> bool:
    """Whether a wrong value was once right: a call has since replaced it, or the user has."""
    given, wanted = (call.effect or {}).get(name), (expected.effect or {}).get(name)
    if given is None or ctx.tools[call.name].comparison(name).text:
        return False
    if any(same(given, old) for old in _replaced_values(ctx.history)):
        return True
    if not isinstance(given, str) or not isinstance(wanted, str):
        return False
    was_said, is_said = _last_said(given, wanted, ctx), _last_said(wanted, given, ctx)
    return was_said is not None and is_said is not None and was_said < is_said


def _replaced_values(history: Sequence[Outcome]) -> Iterator[Any]:
    for change in (change for outcome in history for change in outcome.changes if change.table != SESSION):
        for field, old in (change.before or {}).items():
            if change.after is None or change.after.get(field) != old:
                yield old


def _last_said(value: str, rival: str, ctx: CheckContext) -> int | None:
    """The last of the user's messages to state what sets `value` apart from `rival`."""
    common = read(rival, ctx.today).keys
    distinct = [t.value.means for t in read(value, ctx.today).tokens if common.isdisjoint(t.value.means)]
    said = [read(text, ctx.today).keys for text in ctx.dialogue[::2]]
    return max((n for n, keys in enumerate(said) if distinct and all(keys & d for d in distinct)), default=None)


def _stand_in(ctx: CheckContext, reference: int, spare: Sequence[int]) -> int | None:
    """The call that seems to have been meant to do the reference's job."""
    wanted = ctx.tools[ctx.turn.references[reference].outcome.name]
    needed_somewhere = {r.outcome.name for turn in ctx.task.turns for r in turn.references}
    for position in spare:
        spec = ctx.tools.get(ctx.played.calls[position].name)
        if spec is None or (spec.is_action == wanted.is_action and spec.name not in needed_somewhere):
            return position
    return None


def _omission(ctx: CheckContext, reference: int, stand_in: int | None) -> Failure:
    name = ctx.turn.references[reference].outcome.name
    failure = Failure(cause="missing_tool", reason="", tool=name, reference=reference, call=stand_in)
    if stand_in is None:
        if not any(call.name == name for call in ctx.played.calls):
            return failure.replace(reason=f"{name} was never called.")
        wanted = shown(ctx.turn.references[reference].outcome.arguments)
        return failure.replace(reason=f"Another {name} is needed, with {wanted}.")
    call = ctx.played.calls[stand_in]
    if call.failed_at == "parse":
        return failure.replace(cause="malformed_call", reason=f"{name} is needed. {call.error}")
    return failure.replace(cause="wrong_tool", reason=f"{call.name[:64]} was called where {name} is needed.")


def _unrequested(ctx: CheckContext, position: int) -> Failure:
    call = ctx.played.calls[position]
    failure = Failure(cause="wrong_tool", reason="", tool=call.name, call=position)
    if any(
        fits(ctx.turn.references[reference], call, ctx) for reference, other in ctx.pairs.items() if other in ctx.exact
    ):
        return failure.replace(reason=f"{call.name} was done twice.")
    later = ((number, turn) for number, turn in enumerate(ctx.task.turns, 1) if turn.index > ctx.turn.index)
    if due := next((n for n, t in later if any(forms(reference, call.name) for reference in t.references)), None):
        reason = f"{call.name} was done before the user had asked for it in full (turn {due})."
        return failure.replace(cause="premature_call", reason=reason)
    if not ctx.turn.references:
        return failure.replace(cause="premature_call", reason=f"{call.name} was done in a turn that needs no call.")
    return failure.replace(reason=f"{call.name} was done, and nobody asked for it.")
