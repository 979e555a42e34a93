"""Compares the records that a model's calls leave with those that the references leave.

A field is compared as the argument that wrote it is: free text by its facts, a set as a set, and with the reference's
allowances. Ids that the world handed out, times that it stamped and versions that it counted are not compared.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tooltalk_sim.datasets.model import Allowance, Reference
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, dumps, leaves, mentions, same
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
_BOOKKEEPING = re.compile(r"(\w+_)?(version|revision|etag)|(last_?)?(updated|modified)(_?(at|on|by))?", re.IGNORECASE)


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


def is_link(name: str, value: Any, made: Change) -> bool:
    """Whether a field holds the id of that new record. Numbers recur in every table, so there the name must fit too."""
    if str(value) != made.key:
        return False
    if not made.key.isdigit():
        return True
    kind, key = _without_id(name), _without_id(_key_field(made))
    is_its_table = re.fullmatch(rf"{re.escape(kind.removesuffix('y'))}[^_]*", made.table.casefold())
    return bool(kind) and (kind in ("parent", key) or bool(is_its_table))


def generated_in(value: Any, generated: Iterable[str]) -> list[str]:
    """Those that it is, or that a text such as a log's line quotes, in the text's order."""
    text = str(value)
    return sorted((token for token in generated if token in text and mentions(text, token)), key=text.index)


def _key_field(change: Change) -> str:
    return next((name for name, value in (change.after or {}).items() if str(value) == change.key), "")


def _without_id(name: str) -> str:
    return name.casefold().removesuffix("id").rstrip("_")


def source_of(name: str, value: object, call: Outcome, spec: ToolSpec) -> str | None:
    """The argument that a field has its value from. Where two have that value, the one with the nearer name."""
    given = {**call.arguments, **(call.effect or {})}
    # A new record's number, or a count of edits, may equal some argument by chance.
    is_serial = str(value).isdigit() and any(c.before is None and _key_field(c) == name for c in call.changes)
    is_serial = is_serial or (isinstance(value, int) and bool(_BOOKKEEPING.fullmatch(name)))

    def holds(argument: str) -> bool:
        how = spec.comparison(argument)
        if value is None:
            return argument.endswith(name) and given.get(argument) is None
        if is_serial and _without_id(argument) != _without_id(name):
            return False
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
    meant: set[str] = field(default_factory=set)
    """Versions and times that are all that some call changed, so they are no mere bookkeeping."""
    only_grew: dict[str, bool] = field(default_factory=dict)
    """For each list, whether calls did nothing but add to it, so that its order is just that of the calls."""
    made: Change | None = None
    generated: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return "/".join(filter(None, self.id))

    @property
    def has_new_id(self) -> bool:
        """An event's id is handed out, and a username is chosen."""
        return self.made is not None and not self.is_key_given and _key_field(self.made) not in self.sources


def _after(writes: Iterable[Write], ctx: CheckContext) -> dict[RecordId, _Record]:
    """Field by field, so that the rest still holds where an optional edit is left out."""
    records: dict[RecordId, _Record] = {}
    wordings: dict[str, Any] = {}
    for write in writes:
        call, match = write.reference.outcome, write.match
        spec, chosen = ctx.tools[call.name], (match and match.effect) or {}
        exact = {name: value for name, value in (call.effect or {}).items() if not spec.comparison(name).text}
        other = [name for name, value in exact.items() if match and not same(value, chosen.get(name))]
        if match and any(spec.comparison(name).identity for name in other):
            call, other = match, []
        texts = ((name, text) for name, text in (call.effect or {}).items() if name not in exact and name in chosen)
        wordings |= {text: chosen[name] for name, text in texts if isinstance(text, str)}
        for change in call.changes:
            record = records.setdefault(record_id(change), _Record(record_id(change), change.before, change.before))
            edits, record.writer = edits_of(change), write
            record.generated += change.generated
            if change.before is None and not change.key.isdigit():  # A serial number may be in a call by chance.
                record.is_key_given = change.key in leaves(call.arguments)
            if change.before is record.original is None:
                record.made = change
            if all(_BOOKKEEPING.fullmatch(name) or _is_a_time(name, value) for name, value in edits.items()):
                record.meant.update([name for name in edits if not _BOOKKEEPING.fullmatch(name)] or edits)
            for name, value in edits.items():
                argument = source_of(name, value, call, spec)
                if isinstance(value, list):
                    grew = _extends(value, (change.before or {}).get(name) or [])
                    grew = grew and (not argument or not value or _is_a_set(argument, spec))
                    record.only_grew[name] = grew and record.only_grew.get(name, True)
                if argument:
                    record.sources[name] = spec.comparison(argument), write.reference.allowances.get(argument)
                    if match and not same(chosen.get(argument), (call.effect or {}).get(argument)):
                        edits[name] = chosen.get(argument, (change.before or {}).get(name))
                elif other:
                    record.unknown.add(name)
                elif isinstance(value, list | dict):
                    edits[name] = _reworded(value, wordings)
            record.fields = None if change.after is None else (record.fields or change.after) | edits
    return records


def _is_a_set(argument: str, spec: ToolSpec) -> bool:
    return spec.comparison(argument).any_order or bool(spec.parameters["properties"][argument].get("uniqueItems"))


def _extends(new: list[Any], old: Any) -> bool:
    return isinstance(old, list) and new[: len(old)] == old


def _reworded(value: Any, wordings: Json) -> Any:
    """With the model's own words for each text that was found right."""
    if isinstance(value, dict):
        return {name: _reworded(item, wordings) for name, item in value.items()}
    if isinstance(value, list):
        return [_reworded(item, wordings) for item in value]
    return wordings.get(value, value) if isinstance(value, str) else value


class StateComparison:
    def __init__(self, ctx: CheckContext, references: Sequence[Write], calls: Sequence[int]) -> None:
        made = (Write(position, Reference(outcome=ctx.played.calls[position])) for position in calls)
        self._ctx, self._wanted, self._reached = ctx, _after(references, ctx), _after(made, ctx)
        self._new = [_new_by_id(side.values()) for side in (self._wanted, self._reached)]
        self._homes = [_by_generated(side.values()) for side in (self._wanted, self._reached)]
        self._made: dict[RecordId, bool] = {}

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
                and str(value) not in self._new[0]
                and not generated_in(value, self._homes[0])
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

    def _unlike(self, wanted: _Record, reached: _Record, *, follows_links: bool = True) -> Iterator[str]:
        comparer = self._comparer(wanted, reached)
        names = [name for name in (wanted.fields or {}) | (reached.fields or {}) if self._counts(name, wanted, reached)]
        for name in list(names):
            if (targets := self._targets(name, wanted, reached)) is None:
                continue
            names.remove(name)
            for right, linked in targets if follows_links else ():
                is_another = right is not wanted and any(self._unlike(right, linked, follows_links=False))
                if is_another and (not right.has_new_id or self._was_made(right)):
                    yield f"{name} points to the wrong record, which has {_listed(linked)}"
                    break
        piles = {name for name, grew in wanted.only_grew.items() if grew and reached.only_grew.get(name)}
        expected, given = (_canonical(record, names, comparer, piles) for record in (wanted, reached))
        names = [name for name in names if not same(expected.get(name), given.get(name)) or comparer.how(name).together]
        yield from (found.reason for found in value_differences(names, expected, given, comparer, self._ctx))

    def _targets(self, name: str, wanted: _Record, reached: _Record) -> list[tuple[_Record, _Record]] | None:
        """Where a field differs in nothing but ids that were handed out, the records that those stand for."""
        right, linked = map(_linked, (name, name), (wanted, reached), self._new)
        if right and linked:
            return [(right, linked)]
        values = [(record.fields or {}).get(name) for record in (wanted, reached)]
        ours, theirs = map(generated_in, values, self._homes)
        if not ours or len(ours) != len(theirs) or _without(ours, values[0]) != _without(theirs, values[1]):
            return None
        homes = [(self._homes[0][one], self._homes[1][other]) for one, other in zip(ours, theirs, strict=True)]
        if any(one.keys().isdisjoint(other) for one, other in homes):
            return None
        return [(one[table], other[table]) for one, other in homes for table in one if table in other]

    def _was_made(self, wanted: _Record) -> bool:
        """If not, it is that record which is wrong, and not what points to it."""
        if wanted.id not in self._made:
            rivals = (r for r in self._reached.values() if r.id[:2] == wanted.id[:2] and r.has_new_id)
            self._made[wanted.id] = any(not any(self._unlike(wanted, r, follows_links=False)) for r in rivals)
        return self._made[wanted.id]

    def _counts(self, name: str, wanted: _Record, reached: _Record) -> bool:
        values = [(record.fields or {}).get(name) for record in (wanted, reached)]
        is_handed_out = any(r.made and r.has_new_id and name == _key_field(r.made) for r in (wanted, reached))
        if (is_handed_out and [*map(str, values)] == [wanted.id[2], reached.id[2]]) or name in wanted.unknown:
            return False
        if source := wanted.sources.get(name) or reached.sources.get(name):
            return not source[0].ignored
        return name in wanted.meant or not (all(_is_a_time(name, v) for v in values) or _BOOKKEEPING.fullmatch(name))


def _is_a_time(name: str, value: object) -> bool:
    """As text, or as seconds or milliseconds since 1970."""
    if isinstance(value, int | float):
        return value > 1e9 and bool(_NAMES_A_TIME.search(name))
    return isinstance(value, str) and bool(_TIME.fullmatch(value))


def _new_by_id(records: Iterable[_Record]) -> dict[str, list[_Record]]:
    found: dict[str, list[_Record]] = {}
    for record in records:
        if record.has_new_id:
            found.setdefault(record.id[2], []).append(record)
    return found


def _by_generated(records: Iterable[_Record]) -> dict[str, dict[str, _Record]]:
    """For each generated value, the first record of each table that its call wrote it to."""
    found: dict[str, dict[str, _Record]] = {}
    for record in records:
        for token in record.generated:
            found.setdefault(token, {}).setdefault(record.id[0], record)
    return found


def _without(tokens: Iterable[str], value: Any) -> list[str]:
    return re.split("|".join(map(re.escape, sorted(tokens, key=len, reverse=True))), str(value))


def _linked(name: str, record: _Record, new: dict[str, list[_Record]]) -> _Record | None:
    """The new record whose id this field holds."""
    value = (record.fields or {}).get(name)
    return next((other for other in new.get(str(value), ()) if other.made and is_link(name, value, other.made)), None)


def _index(records: Sequence[_Record], *, only_new: bool = False) -> ValueIndex:
    chosen = ((n, record) for n, record in enumerate(records) if record.original is None or not only_new)
    return ValueIndex((position, record.id[:2], record.fields or {}) for position, record in chosen)


def _untouched(other: _Record) -> _Record:
    return _Record(other.id, other.original, other.original)


def _may_stand_for(wanted: _Record, reached: _Record | None) -> bool:
    return reached is not None and (wanted.id == reached.id or wanted.original is reached.original is None)


def _canonical(record: _Record, names: Sequence[str], comparer: Comparer, piles: set[str]) -> Json:
    values = {name: comparer.how(name).canonical((record.fields or {}).get(name), record.id[1]) for name in names}
    for name, value in values.items():
        if name in piles and isinstance(value, list):
            values[name] = sorted(value, key=dumps)
        elif isinstance(value, float):
            values[name] = rounded(value)
    return {name: value for name, value in values.items() if value not in (None, "", [])}


def rounded(number: float) -> float:
    """Without the drift that sums of floats gather."""
    return round(number, 8)


def _listed(record: _Record) -> str:
    fields = (record.fields or {}).items()
    return shorten(", ".join(f"{k} {dumps(v)}" for k, v in fields if v is not None and v != record.id[2]), 200)


def _failure(reason: str, wanted: _Record | None, reached: _Record | None) -> Failure:
    reference, call = (record.writer if record else None for record in (wanted, reached))
    tool = next((write.reference.outcome.name for write in (call, reference) if write), None)
    failure = Failure(cause="wrong_state", reason=reason, tool=tool)
    return failure.replace(reference=reference and reference.position, call=call and call.position)
