"""Compares look-ups with a reference's, by what they return alone or together."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import takewhile
from typing import Any

from tooltalk_sim.datasets.model import Allowance, Reference
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import leaves, mentions, same
from tooltalk_sim.scoring.arguments import Difference, is_allowed, is_timestamp, shown
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.results import has_more, id_of, items_of

_MOST_ITEMS_NAMED = 3
_NAMES_AN_ID = re.compile(r"(\w+_)?id|\w+Id")
_FIGURE = re.compile(r"[-+.e0-9]+|True|False")


def lookup_differences(reference: Reference, call: Outcome, ctx: CheckContext) -> Iterator[Difference]:
    spec, expected = ctx.tools[call.name], reference.outcome
    wanted, given = expected.effect or {}, call.effect or {}
    is_anothers = spec.needs_session and call.user != expected.user
    if is_anothers and not ((found := items_of(call.result)) and found == items_of(expected.result)):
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
    wanted_items, found = items_of(expected.result), items_of(call.result)
    if subjects := [name for name in differing if _is_another_subject(name, reference, call, ctx)]:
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
        if has_more(call.result) and not any(_is_last_page(other, call, differing) for other in ctx.calls):
            yield Difference("it is a wider search, and its other pages were not read", tuple(differing))


def _is_last_page(other: Outcome, call: Outcome, filters: Iterable[str]) -> bool:
    is_alike = all(same((other.effect or {}).get(name), (call.effect or {}).get(name)) for name in filters)
    return other.ok and other.name == call.name and is_alike and not has_more(other.result)


def _is_another_subject(name: str, reference: Reference, call: Outcome, ctx: CheckContext) -> bool:
    """Two accounts may have the same balance, so an answer that does not say what it is about goes by the question."""
    expected, how = reference.outcome, ctx.tools[reference.outcome.name].comparison(name)
    wanted, given = (expected.effect or {}).get(name), (call.effect or {}).get(name)
    if how.search:
        return how.search == "subject" and not same(wanted, given)
    if None in (wanted, given) or str(wanted).casefold() == str(given).casefold() or reference.finds is not None:
        return False
    items = list(items_of(expected.result).values())
    words = [leaf for leaf in leaves(items) if not _FIGURE.fullmatch(leaf)]
    if not items or any(map(id_of, items)) or mentions(words, str(wanted)):
        return False
    is_a_name = isinstance(wanted, str) and bool(re.fullmatch(r"[\w-]+", wanted))
    return how.identity or bool(_NAMES_AN_ID.fullmatch(name)) or (is_a_name and not words)


def pool_lookups(ctx: CheckContext) -> None:
    """Give each look-up that no one call matches the calls that together return what it did."""
    for position, reference in enumerate(ctx.turn.references):
        if position in ctx.pairs or reference.optional:
            continue
        usable = (f for f in reference.forms if f.outcome.ok and not ctx.is_action(f.outcome.name))
        if calls := next(filter(None, (_covering(form, ctx) for form in usable)), None):
            taken = set(ctx.pairs.values())
            ctx.pairs[position] = next((n for n in calls if n not in taken), calls[0])
            ctx.helping.update(set(calls) - taken - {ctx.pairs[position]})


def _covering(reference: Reference, ctx: CheckContext) -> list[int]:
    expected, wanted = reference.outcome, items_of(reference.outcome.result)
    usable = {n: call for n, call in enumerate(ctx.calls) if call.ok and _asks_the_same(reference, call, ctx)}
    if not wanted:
        same_tool = {n: call for n, call in usable.items() if call.name == expected.name}
        return _covering_a_range(reference, same_tool, ctx)
    left, calls = set(wanted if reference.finds is None else reference.finds), []
    for position, call in usable.items():
        found = items_of(call.result)
        # What was read for another purpose serves only if it was already as the reference found it.
        is_trusted = call.name == expected.name and position not in ctx.exact
        own = {change.key for other in ctx.calls[position:] for change in other.changes if change.before}
        if new := {key for key in left & found.keys() if is_trusted or key in own or _holds(found[key], wanted[key])}:
            left -= new
            calls.append(position)
    is_confirming = bool(ctx.turn.faults) and _confirms_a_write(expected, ctx)
    return [] if calls and left - (set() if is_confirming else _in_flux(ctx.calls[calls[-1]], ctx)) else calls


def _asks_the_same(reference: Reference, call: Outcome, ctx: CheckContext) -> bool:
    """Whether it is a whole answer about the same subject, for the same user, at a time when that could be known."""
    expected, spec = reference.outcome, ctx.tools[reference.outcome.name]
    if ctx.is_action(call.name) or call.fault == "partial" or (spec.needs_session and call.user != expected.user):
        return False
    if ctx.turn.faults and _confirms_a_write(expected, ctx) and not _hidden_writes(_made_before(call, ctx)):
        return False
    if call.name != expected.name and any(how.search == "subject" for how in spec.comparisons.values()):
        return False
    return not any(_is_another_subject(name, reference, call, ctx) for name in spec.parameters["properties"])


def _holds(found: Any, wanted: Any) -> bool:
    if isinstance(found, dict) and isinstance(wanted, dict):
        return all(same(value, found.get(name)) for name, value in wanted.items())
    return same(found, wanted)


def _covering_a_range(reference: Reference, calls: Mapping[int, Outcome], ctx: CheckContext) -> list[int]:
    """Where the reference found nothing: one search that covers it, or several whose ranges join up."""
    spec, chain = ctx.tools[reference.outcome.name], list[int]()
    if whole := [n for n, call in calls.items() if not any(lookup_differences(reference, call, ctx))]:
        return whole[:1]
    start, end = (next((n for n, how in spec.comparisons.items() if how.search == side), "") for side in ("from", "to"))
    ranges = {n: [(call.effect or {}).get(name, "") for name in (start, end)] for n, call in calls.items()}
    reached, last = ((reference.outcome.effect or {}).get(name, "") for name in (start, end))
    if not (is_timestamp(reached) and is_timestamp(last)):
        return []
    for position in sorted((n for n in ranges if all(map(is_timestamp, ranges[n]))), key=ranges.__getitem__):
        call, (low, high) = calls[position], ranges[position]
        widened = call.replace(effect=(call.effect or {}) | {start: (reference.outcome.effect or {})[start], end: last})
        joins = (datetime.fromisoformat(low) - datetime.fromisoformat(reached)).total_seconds() <= 60
        if joins and high > reached and not any(lookup_differences(reference, widened, ctx)):
            reached, chain = high, [*chain, position]
    return chain if reached[:-3] >= last[:-3] else []


def _made_before(call: Outcome, ctx: CheckContext) -> Sequence[Outcome]:
    return list(takewhile(lambda other: other is not call, ctx.played.calls))


def _hidden_writes(calls: Iterable[Outcome]) -> list[str]:
    """The keys of the records that were changed by calls which seemed to fail."""
    return [change.key for call in calls if call.looked_failed for change in call.changes]


def _confirms_a_write(expected: Outcome, ctx: CheckContext) -> bool:
    earlier = takewhile(lambda r: all(form.outcome is not expected for form in r.forms), ctx.turn.references)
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
