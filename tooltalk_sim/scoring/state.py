"""Compares the records that a model's calls leave with those that the references leave.

A field is compared as the argument that wrote it is: free text by its facts, a set as a set, and with the reference's
allowances. Ids that the world handed out, times that it stamped and versions that it counted are not compared.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tooltalk_sim.datasets.model import Allowance, Reference
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, dumps, leaves, same
from tooltalk_sim.scoring.arguments import Comparer, value_differences
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.index import ValueIndex
from tooltalk_sim.scoring.matching import maximum_matching
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import Change

RecordId = tuple[str, str, str]
"""A record's table, owner and key."""
_MOST_DIFFERENCES = 3
_MOST_RIVALS = 10
# What a tool derives can carry the letter case of an earlier argument in which case was no matter.
_DERIVED = Compare(any_case=True)
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-][\d:]{2,5})?")
_NAMES_A_TIME = re.compile(r"(_at|[a-z]At|(?i:time(stamp)?|created|updated|modified))$")
_COUNTS_EDITS = re.compile(r"(\w+_)?(version|revision|etag)", re.IGNORECASE)


class Write(NamedTuple):
    """A reference or a call, with its position in the turn."""

    position: int
    reference: Reference
    match: Outcome | None = None
    """The call that matches a reference. Its values are right by definition."""


def record_id(change: Change) -> RecordId:
    return change.table, change.owner, change.key


def edits_of(change: Change) -> Json:
    before = change.before or {}
    return {name: value for name, value in (change.after or {}).items() if name not in before or before[name] != value}


def source_of(name: str, value: object, call: Outcome, spec: ToolSpec) -> str | None:
    """The argument that a field has its value from. Where two have that value, the one with the nearer name."""
    given = {**call.arguments, **(call.effect or {})}

    def holds(argument: str) -> bool:
        how = spec.comparison(argument)
        if value is None:
            return argument.endswith(name) and given.get(argument) is None
        return same(how.canonical(value, call.user), how.canonical(given.get(argument), call.user))

    arguments = spec.parameters.get("properties", {})
    return max(filter(holds, arguments), key=lambda argument: argument.endswith(name), default=None)


@dataclass
class _Record:
    """A record as some calls left it."""

    id: RecordId
    original: Json | None
    fields: Json | None
    writer: Write | None = None
    sources: dict[str, tuple[Compare, Allowance | None]] = field(default_factory=dict)
    """For each field that an argument wrote, how that argument is compared."""
    unknown: set[str] = field(default_factory=set)
    """Fields that a tool derived from an argument for which the model chose another right value."""
    is_key_given: bool = False
    """The call that made it names its key, perhaps deep inside an argument."""

    @property
    def name(self) -> str:
        return "/".join(filter(None, self.id))

    @property
    def has_new_id(self) -> bool:
        """An event's id is handed out, and a username is chosen."""
        is_chosen = self.is_key_given or any((self.fields or {}).get(name) == self.id[2] for name in self.sources)
        return self.original is None and not is_chosen


def _after(writes: Iterable[Write], ctx: CheckContext) -> dict[RecordId, _Record]:
    """Field by field, so that the rest still holds where an optional edit is left out."""
    records: dict[RecordId, _Record] = {}
    for write in writes:
        call, match = write.reference.outcome, write.match
        spec, chosen = ctx.tools[call.name], (match and match.effect) or {}
        exact = {name: value for name, value in (call.effect or {}).items() if not spec.comparison(name).text}
        other = [name for name, value in exact.items() if match and not same(value, chosen.get(name))]
        if match and any(spec.comparison(name).identity for name in other):
            call, other = match, []
        for change in call.changes:
            record = records.setdefault(record_id(change), _Record(record_id(change), change.before, change.before))
            edits, record.writer = edits_of(change), write
            if change.before is None and not change.key.isdigit():  # A serial number may be in a call by chance.
                record.is_key_given = change.key in leaves(call.arguments)
            for name, value in edits.items():
                if argument := source_of(name, value, call, spec):
                    record.sources[name] = spec.comparison(argument), write.reference.allowances.get(argument)
                    if match and not same(chosen.get(argument), (call.effect or {}).get(argument)):
                        edits[name] = chosen.get(argument, (change.before or {}).get(name))
                elif other:
                    record.unknown.add(name)
            record.fields = None if change.after is None else (record.fields or change.after) | edits
    return records


class StateComparison:
    def __init__(self, ctx: CheckContext, references: Sequence[Write], calls: Sequence[int]) -> None:
        made = (Write(position, Reference(outcome=ctx.played.calls[position])) for position in calls)
        self._ctx, self._wanted, self._reached = ctx, _after(references, ctx), _after(made, ctx)
        self._new_ids = [{r.id[2] for r in side.values() if r.has_new_id} for side in (self._wanted, self._reached)]

    @property
    def is_same(self) -> bool:
        return not any(self._unpaired)

    @cached_property
    def _unpaired(self) -> tuple[list[_Record], list[_Record]]:
        """The wanted records that are missing, and the reached ones that should not be there."""
        touched = self._reached | self._wanted
        wanted, reached = (
            [r for key, o in touched.items() if (r := side.get(key) or _untouched(o)).fields is not None]
            for side in (self._wanted, self._reached)
        )
        places = {record.id: position for position, record in enumerate(reached)}
        every, new = _index(reached), _index(reached, only_new=True)

        def candidates(record: _Record) -> list[int]:
            # A record that was there before is itself, or was made again.
            comparer = self._comparer(record, record)
            exact = {
                name: value
                for name, value in comparer.exact(record.fields or {}).items()
                if name in record.sources
                and not (comparer.how(name).any_case or comparer.how(name).ignored or value == "")
                and str(value) not in self._new_ids[0]
            }
            found = (every if record.original is None else new).could_equal(record.id[:2], exact)
            return [*([places[record.id]] if record.id in places else ()), *found]

        pairs = maximum_matching(
            dict(enumerate(map(candidates, wanted))), lambda a, b: not any(self._unlike(wanted[a], reached[b]))
        )
        paired = set(pairs.values())
        return [r for n, r in enumerate(wanted) if n not in pairs], [
            r for n, r in enumerate(reached) if n not in paired
        ]

    def failures(self) -> Iterator[Failure]:
        missing, extra = self._unpaired
        left, index = dict(enumerate(extra)), _index(extra)
        for record in missing:
            alike = index.most_like(record.id[:2], record.fields or {}, _MOST_RIVALS)
            rivals = {n: list(self._unlike(record, left[n])) for n in alike if _may_stand_for(record, left.get(n))}
            if rivals:
                closest = min(rivals, key=lambda n: len(rivals[n]))
                found, rival = "; ".join(rivals[closest][:_MOST_DIFFERENCES]), left.pop(closest)
                yield _failure(f"~ {rival.name}: {found}.", record, rival)
            else:
                deleted = self._reached.get(record.id) if record.original else None
                yield _failure(f"- {record.name} is missing: {_listed(record)}.", record, deleted)
        for record in left.values():
            deleted = self._wanted.get(record.id) if record.original else None
            yield _failure(f"+ {record.name} should not be there: {_listed(record)}.", deleted, record)

    def _comparer(self, wanted: _Record, reached: _Record) -> Comparer:
        comparisons = dict.fromkeys(wanted.fields or (), _DERIVED)
        # A text that no reference wrote must stay word for word, unless the record rightly had to be made again.
        is_made_again = wanted.writer is not None and reached.original is None
        for name, (how, _) in reached.sources.items():
            comparisons[name] = how if is_made_again else replace(how, text=False, note=False, together=False)
        comparisons |= {name: how for name, (how, _) in wanted.sources.items()}
        return Comparer(
            comparisons, {n: allowed for n, (_, allowed) in wanted.sources.items() if allowed}, reached.id[1]
        )

    def _unlike(self, wanted: _Record, reached: _Record) -> Iterator[str]:
        comparer = self._comparer(wanted, reached)
        names = [name for name in (wanted.fields or {}) | (reached.fields or {}) if self._counts(name, wanted, reached)]
        expected, given = (_canonical(record, names, comparer) for record in (wanted, reached))
        names = [name for name in names if not same(expected.get(name), given.get(name)) or comparer.how(name).together]
        return (found.reason for found in value_differences(names, expected, given, comparer, self._ctx))

    def _counts(self, name: str, wanted: _Record, reached: _Record) -> bool:
        values = [(record.fields or {}).get(name) for record in (wanted, reached)]
        may_be_id = [isinstance(value, str) or name.casefold().endswith("id") for value in values]
        is_new = [may and str(value) in ids for may, value, ids in zip(may_be_id, values, self._new_ids, strict=True)]
        is_own_key = all(may_be_id) and [*map(str, values)] == [wanted.id[2], reached.id[2]]
        if all(is_new) or (is_own_key and any(is_new)) or name in wanted.unknown:
            return False
        if source := wanted.sources.get(name) or reached.sources.get(name):
            return not source[0].ignored
        return not (all(_is_a_time(name, value) for value in values) or _COUNTS_EDITS.fullmatch(name))


def _is_a_time(name: str, value: object) -> bool:
    """As text, or as seconds or milliseconds since 1970."""
    if isinstance(value, int | float):
        return value > 1e9 and bool(_NAMES_A_TIME.search(name))
    return isinstance(value, str) and bool(_TIME.fullmatch(value))


def _index(records: Sequence[_Record], *, only_new: bool = False) -> ValueIndex:
    chosen = ((n, record) for n, record in enumerate(records) if record.original is None or not only_new)
    return ValueIndex((position, record.id[:2], record.fields or {}) for position, record in chosen)


def _untouched(other: _Record) -> _Record:
    return _Record(other.id, other.original, other.original)


def _may_stand_for(wanted: _Record, reached: _Record | None) -> bool:
    return reached is not None and (wanted.id == reached.id or wanted.original is reached.original is None)


def _canonical(record: _Record, names: Sequence[str], comparer: Comparer) -> Json:
    values = {name: comparer.how(name).canonical((record.fields or {}).get(name), record.id[1]) for name in names}
    return {name: value for name, value in values.items() if value not in (None, "", [])}


def _listed(record: _Record) -> str:
    fields = (record.fields or {}).items()
    return shorten(", ".join(f"{k} {dumps(v)}" for k, v in fields if v is not None and v != record.id[2]), 200)


def _failure(reason: str, wanted: _Record | None, reached: _Record | None) -> Failure:
    reference, call = (record.writer if record else None for record in (wanted, reached))
    tool = next((write.reference.outcome.name for write in (call, reference) if write), None)
    failure = Failure(cause="wrong_state", reason=reason, tool=tool)
    return failure.replace(reference=reference and reference.position, call=call and call.position)
