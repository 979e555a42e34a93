"""Compares a look-up with a reference's, by what it returns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

from tooltalk_sim.datasets.model import Allowance, Reference
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import mentions, same
from tooltalk_sim.scoring.arguments import Difference, is_allowed, shown
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.results import items_of

_MOST_ITEMS_NAMED = 3


def lookup_differences(reference: Reference, call: Outcome, ctx: CheckContext) -> Iterator[Difference]:
    spec, expected = ctx.tools[call.name], reference.outcome
    wanted, given = expected.effect or {}, call.effect or {}
    wanted_items, found = items_of(expected.result), items_of(call.result)
    if spec.needs_session and call.user != expected.user and not (found and found == wanted_items):
        yield Difference(f"it looks at the data of {call.user}, not of {expected.user}", identity=True)
    confirms = bool(ctx.turn.faults) and _confirms_a_write(expected, ctx)
    if confirms and not _hidden_writes(_made_before(call, ctx)):
        yield Difference("it came before the write that it should confirm")
    differing = [
        name
        for name in spec.parameters["properties"]
        if not same(wanted.get(name), given.get(name))
        and not is_allowed(given.get(name), reference.allowances.get(name, Allowance()), spec.comparison(name), None)
    ]
    if not differing:
        return
    if subjects := [name for name in differing if spec.comparison(name).search == "subject"]:
        for name in subjects:
            asked, right = call.arguments.get(name), expected.arguments.get(name)
            yield Difference(f"{name} is {shown(asked)}, not {shown(right)}", (name,))
    elif wanted_items:
        needed = wanted_items if reference.finds is None else reference.finds
        excused = () if confirms else _in_flux(call, ctx)
        if missing := [key for key in needed if key not in found and key not in excused]:
            named = ", ".join(shorten(key, 60) for key in missing[:_MOST_ITEMS_NAMED])
            identity = any(spec.comparison(name).identity for name in differing)
            yield Difference(f"it does not find {named}", tuple(differing), identity)
    elif reference.finds is None:
        for name in differing:
            if not _covers(spec.comparison(name), wanted.get(name), given.get(name), ctx.now or ""):
                reason = f"{name} is {shown(given.get(name))}, which does not cover {shown(wanted.get(name))}"
                yield Difference(reason, (name,), spec.comparison(name).identity)


def _made_before(call: Outcome, ctx: CheckContext) -> Sequence[Outcome]:
    return list(takewhile(lambda other: other is not call, ctx.played.calls))


def _hidden_writes(calls: Iterable[Outcome]) -> list[str]:
    """The keys of the records that were changed by calls which seemed to fail."""
    return [change.key for call in calls if call.looked_failed for change in call.changes]


def _confirms_a_write(expected: Outcome, ctx: CheckContext) -> bool:
    earlier = takewhile(
        lambda r: all(form.outcome is not expected for form in (r, *r.alternatives)), ctx.turn.references
    )
    return any(mentions(expected.result, key) for key in _hidden_writes(r.outcome for r in earlier))


def _in_flux(call: Outcome, ctx: CheckContext) -> set[str]:
    """Records that the look-up could not return as the reference's did, only because of the order of calls."""
    changed = {change.key for earlier in _made_before(call, ctx) for change in earlier.changes}
    created = {c.key for r in ctx.turn.references for c in r.outcome.changes if c.before is None}
    return changed | created


def _covers(how: Compare, wanted: Any, given: Any, now: str) -> bool:
    """Whether a search that differs in this argument would have found all that the reference's could."""
    if given is None or how.search == "mode":
        return True
    if how.search == "from":
        return bool(given <= wanted) if wanted is not None else given == "00:00:00"
    if how.search == "to" and isinstance(given, str):
        end = wanted or (now if len(given) == len(now) else "23:59:00")
        return bool(given[:-3] >= end[:-3])  # To the minute.
    if how.search == "to":
        return wanted is not None and given >= wanted
    if how.search == "words" and wanted is not None:
        theirs = str(wanted).casefold().split()
        return any(word in other or other in word for word in str(given).casefold().split() for other in theirs)
    return False
