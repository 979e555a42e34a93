"""Compares an action's arguments with a reference's, by their effect."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tooltalk_sim.datasets.model import Allowance, Facts, Reference
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, dumps, same
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.calls import Outcome

_NO_ALLOWANCE, _EXACTLY = Allowance(), Compare()
_TIMESTAMP = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2}")
_DAY_START, _DAY_END = " 00:00:00", " 23:59:59"


@dataclass(frozen=True)
class Difference:
    reason: str
    arguments: tuple[str, ...] = ()
    identity: bool = False
    """It is about the wrong record or person."""


@dataclass(frozen=True)
class Comparer:
    """How the arguments of a call, or the fields of a record, are compared."""

    comparisons: Mapping[str, Compare]
    allowances: Mapping[str, Allowance]
    user: str | None

    def how(self, name: str) -> Compare:
        return self.comparisons.get(name) or _EXACTLY

    def exact(self, wanted: Json) -> Json:
        """The values that have only one right spelling."""
        return {
            name: value
            for name, value in wanted.items()
            if not (self.how(name).text or self.how(name).together or name in self.allowances or is_timestamp(value))
        }


def is_timestamp(value: Any) -> bool:
    return isinstance(value, str) and bool(_TIMESTAMP.fullmatch(value))


def shown(value: Any) -> str:
    return shorten(dumps(value), 70)


def argument_differences(reference: Reference, call: Outcome, ctx: CheckContext) -> Iterator[Difference]:
    spec, wanted, given = ctx.tools[call.name], reference.outcome.effect or {}, call.effect or {}
    names = [name for name in spec.parameters.get("properties", {}) | wanted | given if name in wanted or name in given]
    return value_differences(names, wanted, given, Comparer(spec.comparisons, reference.allowances, call.user), ctx)


def value_differences(
    names: Sequence[str], wanted: Json, given: Json, comparer: Comparer, ctx: CheckContext
) -> Iterator[Difference]:
    """Exact values come first, so that a caller who needs only one difference seldom judges a text."""
    together = [name for name in names if comparer.how(name).together]
    texts = [together] if together else []
    for name in (name for name in names if name not in together):
        how, allowance = comparer.how(name), comparer.allowances.get(name, _NO_ALLOWANCE)
        if allowance is not _NO_ALLOWANCE and is_allowed(given.get(name), allowance, how, comparer.user):
            continue
        if name not in given:
            yield Difference(f"{name} is missing, and should be {shown(wanted[name])}", (name,))
        elif name not in wanted:
            if not how.note:
                yield Difference(f"{name} is set to {shown(given[name])}, which nobody asked for", (name,))
        elif how.text and isinstance(given[name], str):
            texts.append([name])
        elif isinstance(wanted[name], str) and wanted[name] == given[name]:
            continue
        elif any(path.startswith(f"{name}.") for path in comparer.comparisons):
            yield from (
                Difference(reason, (name,)) for reason in _nested(name, wanted[name], given[name], comparer, ctx)
            )
        elif not _equal(wanted[name], given[name], how):
            yield Difference(_mismatch(name, wanted[name], given[name], allowance), (name,), how.identity)
    for group in texts:
        if objection := _text_objection(group, wanted, given, comparer, ctx):
            subject = group[0] if len(group) == 1 else f"the text of {' and '.join(group)}"
            yield Difference(f"{subject} {objection}", tuple(group))


def _nested(path: str, wanted: Any, given: Any, comparer: Comparer, ctx: CheckContext) -> Iterator[str]:
    """Inside an argument, each field is compared as its own type says. Its texts can declare no facts."""
    how, inner = comparer.how(re.sub(r"\[\d+\]", "", path)), list(_inner_mismatches(path, wanted, given))
    for mismatch in inner:
        yield from _nested(*mismatch, comparer, ctx)
    if how.text and isinstance(wanted, str) and isinstance(given, str):
        yield from (f"{path} {objection}" for objection in [ctx.objection([given], wanted, None)] if objection)
    elif not inner and not _equal(wanted, given, how) and not (how.note and wanted is None):
        yield _mismatch(path, wanted, given, _NO_ALLOWANCE)


def is_allowed(value: Any, allowance: Allowance, how: Compare, user: str | None) -> bool:
    if allowance.anything or any(_equal(how.canonical(other, user), value, how) for other in allowance.also):
        return True
    if allowance.between is None or value is None:
        return False
    low, high = allowance.between
    return (
        any(all(isinstance(v, kind) for v in (low, value, high)) for kind in (str, int | float))
        and low <= value <= high
    )


def _equal(wanted: Any, given: Any, how: Compare) -> bool:
    if not (is_timestamp(wanted) and is_timestamp(given)):
        return same(wanted, given)
    if how.day_or_time and wanted.endswith((_DAY_START, _DAY_END)):
        return bool(wanted[:10] == given[:10])
    if wanted.endswith(_DAY_END):  # The end of a day is also written 23:59:00, or as the next midnight.
        with suppress(ValueError):
            return -59 <= (datetime.fromisoformat(given) - datetime.fromisoformat(wanted)).total_seconds() <= 1
    return bool(wanted == given)


def _mismatch(name: str, wanted: Any, given: Any, allowance: Allowance) -> str:
    if not allowance.also and (inner := next(_inner_mismatches(name, wanted, given), None)):
        return _mismatch(*inner, _NO_ALLOWANCE)
    right = [shown(value) for value in (wanted, *allowance.also) if value is not None]
    if allowance.between:
        right = [f"between {shown(allowance.between[0])} and {shown(allowance.between[1])}"]
    return f"{name} is {shown(given)}, not {' or '.join(right) or 'absent'}"


def _inner_mismatches(name: str, wanted: Any, given: Any) -> Iterator[tuple[str, Any, Any]]:
    """Where two objects, or two like lists of objects, differ. Shown whole, they are too long to show it."""
    pairs = []
    if isinstance(wanted, dict) and isinstance(given, dict):
        pairs = [(f"{name}.{key}", wanted.get(key), given.get(key)) for key in wanted | given]
    elif isinstance(wanted, list) and isinstance(given, list) and len(wanted) == len(given):
        pairs = [(f"{name}[{n}]", item, given[n]) for n, item in enumerate(wanted) if isinstance(item, dict)]
    return (pair for pair in pairs if not same(pair[1], pair[2]))


def _text_objection(
    names: Sequence[str], wanted: Json, given: Json, comparer: Comparer, ctx: CheckContext
) -> str | None:
    allowances = [comparer.allowances.get(name, _NO_ALLOWANCE) for name in names]
    if all(allowance.anything for allowance in allowances):
        return None
    declared = [allowance.facts for allowance in allowances if allowance.facts]
    facts = Facts(
        says=tuple(item for part in declared for item in part.says),
        never=tuple(item for part in declared for item in part.never),
    )
    return ctx.objection(
        [str(given.get(name, "")) for name in names],
        "\n".join(str(wanted.get(name, "")) for name in names),
        facts if declared else None,
        beside=[value for name, value in given.items() if not comparer.how(name).text],
    )
