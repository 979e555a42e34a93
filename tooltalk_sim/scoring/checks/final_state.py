"""Compares the state that live play ends in with the reference's, by the strict rules.

A record's field is compared as the argument that wrote it is: free text by its facts, a set as a set, and with the
reference's allowances. Ids that the world handed out, and times that it stamped, are not compared.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tooltalk_sim.datasets.model import Allowance, Reference
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, dumps, same
from tooltalk_sim.scoring.arguments import Comparer, is_timestamp, value_differences
from tooltalk_sim.scoring.checks import replies
from tooltalk_sim.scoring.checks.references import check as check_references
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.matching import differences, forms, maximum_matching
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.spec import ToolSpec

RecordId = tuple[str, str, str]
"""A record's table, owner and key."""

_MOST_DIFFERENCES = 3
# What a tool derives can carry the letter case of an earlier argument in which case was no matter.
_DERIVED = Compare(any_case=True)


def check(ctx: CheckContext) -> Iterator[Failure]:
    state = FinalState.of(ctx, list(_path_taken(ctx)))
    yield from state.differences()
    if ctx.played.end.how == "capped":
        yield Failure(cause="call_cap", reason="The model was still calling at the cap on calls in one turn.")
    elif not state.should_change:
        # The state alone would pass an agent that does nothing, so the look-ups and the answers count.
        yield from (f for f in check_references(ctx) if f.reference is not None)
        yield from replies.answer(ctx)


def _path_taken(ctx: CheckContext) -> Iterator[Reference]:
    """The references, with the alternatives and the optional calls that the model chose."""
    for position, reference in enumerate(ctx.turn.references):
        if position in ctx.pairs:
            call = ctx.played.calls[ctx.pairs[position]]
            yield next(form for form in forms(reference, call.name) if not any(differences(form, call, ctx)))
        elif not reference.optional:
            yield reference


@dataclass
class _Written:
    """A record as some calls left it."""

    address: RecordId
    original: Json | None
    fields: Json | None
    tool: str | None = None
    sources: dict[str, tuple[Compare, Allowance | None]] = field(default_factory=dict)
    """For each field that an argument wrote, how that argument is compared."""

    @property
    def name(self) -> str:
        return "/".join(filter(None, self.address))


def _after(references: Iterable[Reference], tools: Mapping[str, ToolSpec]) -> dict[RecordId, _Written]:
    """Field by field, so that the rest still holds where an optional edit is left out."""
    records: dict[RecordId, _Written] = {}
    for reference in references:
        call = reference.outcome
        for change in call.changes:
            address = change.table, change.owner, change.key
            record = records.setdefault(address, _Written(address, change.before, change.before))
            before, after = change.before or {}, change.after or {}
            edits = {name: value for name, value in after.items() if name not in before or before[name] != value}
            record.fields = None if change.after is None else (record.fields or after) | edits
            record.tool = call.name
            for name, value in edits.items():
                if argument := _source(name, value, reference, tools[call.name]):
                    record.sources[name] = tools[call.name].comparison(argument), reference.allowances.get(argument)
    return records


def _source(name: str, value: object, reference: Reference, spec: ToolSpec) -> str | None:
    """The argument that a field has its value from. Where two have that value, the one with the nearer name."""
    call = reference.outcome
    given = {**call.arguments, **(call.effect or {})}

    def holds(argument: str) -> bool:
        how = spec.comparison(argument)
        if value is None:
            return argument.endswith(name) and given.get(argument) is None
        return same(how.canonical(value, call.user), how.canonical(given.get(argument), call.user))

    return max(filter(holds, spec.parameters["properties"]), key=lambda argument: argument.endswith(name), default=None)


@dataclass(frozen=True)
class FinalState:
    ctx: CheckContext
    wanted: Mapping[RecordId, _Written]
    reached: Mapping[RecordId, _Written]

    @classmethod
    def of(cls, ctx: CheckContext, references: Sequence[Reference]) -> FinalState:
        made = (Reference(outcome=call) for call in ctx.played.calls if call.changes)
        return cls(ctx, _after(references, ctx.tools), _after(made, ctx.tools))

    @property
    def should_change(self) -> bool:
        return any(record.fields != record.original for record in self.wanted.values())

    def differences(self) -> Iterator[Failure]:
        touched = {**self.reached, **self.wanted}
        wanted, reached = (
            [r for a, other in touched.items() if (r := side.get(a, _untouched(other))).fields is not None]
            for side in (self.wanted, self.reached)
        )
        pairs = maximum_matching(
            range(len(wanted)),
            len(reached),
            lambda a, b: wanted[a].address[:2] == reached[b].address[:2] and not self._unlike(wanted[a], reached[b]),
        )
        extra = [record for position, record in enumerate(reached) if position not in pairs.values()]
        for record in (record for position, record in enumerate(wanted) if position not in pairs):
            rivals = [other for other in extra if _may_stand_for(record, other)]
            if rival := min(rivals, key=lambda other: len(self._unlike(record, other)), default=None):
                extra.remove(rival)
                found = "; ".join(self._unlike(record, rival)[:_MOST_DIFFERENCES])
                yield _failure(f"~ {rival.name}: {found}.", rival.tool or record.tool)
            else:
                tool = self.reached.get(record.address, record).tool
                yield _failure(f"- {record.name} is missing: {_listed(record)}.", tool)
        for record in extra:
            tool = record.tool or self.wanted[record.address].tool
            yield _failure(f"+ {record.name} should not be there: {_listed(record)}.", tool)

    def _unlike(self, wanted: _Written, reached: _Written) -> list[str]:
        sources = {**reached.sources, **wanted.sources}
        names = [name for name in wanted.fields or () if self._is_compared(name, wanted, reached)]
        comparer = Comparer(
            dict.fromkeys(names, _DERIVED) | {name: how for name, (how, _) in sources.items()},
            {name: allowance for name, (_, allowance) in wanted.sources.items() if allowance},
            reached.address[1],
        )
        expected, given = (_canonical(record, names, comparer) for record in (wanted, reached))
        names = [name for name in names if name in expected or name in given]
        return [found.reason for found in value_differences(names, expected, given, comparer, self.ctx)]

    def _is_compared(self, name: str, wanted: _Written, reached: _Written) -> bool:
        values = [(record.fields or {}).get(name) for record in (wanted, reached)]
        source = wanted.sources.get(name) or reached.sources.get(name)
        handed_out = [
            any(key == value and r.original is None and not _chose_key(r) for (*_, key), r in side.items())
            for side, value in zip((self.wanted, self.reached), values, strict=True)
        ]
        is_own_key = values == [wanted.address[2], reached.address[2]]
        if all(handed_out) or (is_own_key and any(handed_out)):
            return False
        return not source[0].ignored if source else not all(map(is_timestamp, values))


def _chose_key(record: _Written) -> bool:
    """As a username is chosen, and an event's id is not."""
    return any((record.fields or {}).get(name) == record.address[2] for name in record.sources)


def _untouched(other: _Written) -> _Written:
    return _Written(other.address, other.original, other.original)


def _may_stand_for(wanted: _Written, reached: _Written) -> bool:
    if wanted.original is None and reached.original is None:
        return wanted.address[:2] == reached.address[:2]
    return wanted.address == reached.address


def _canonical(record: _Written, names: Sequence[str], comparer: Comparer) -> Json:
    values = {name: comparer.how(name).canonical((record.fields or {}).get(name), record.address[1]) for name in names}
    return {name: value for name, value in values.items() if value not in (None, "", [])}


def _listed(record: _Written) -> str:
    fields = (record.fields or {}).items()
    return shorten(", ".join(f"{k} {dumps(v)}" for k, v in fields if v is not None and v != record.address[2]), 200)


def _failure(reason: str, tool: str | None) -> Failure:
    return Failure(cause="wrong_state", reason=reason, tool=tool)
