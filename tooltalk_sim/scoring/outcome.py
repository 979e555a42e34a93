"""Decides whether actions that do not match the references one to one still leave the world as those do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tooltalk_sim.datasets.model import Reference
from tooltalk_sim.jsontext import Json, as_objects, leaves, same
from tooltalk_sim.scoring.arguments import Comparer, value_differences
from tooltalk_sim.scoring.context import CheckContext, WrongState
from tooltalk_sim.scoring.matching import differences, forms
from tooltalk_sim.scoring.state import (
    RecordId,
    StateComparison,
    Write,
    edits_of,
    generated_in,
    is_link,
    record_id,
    rounded,
    source_of,
)
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.state import Change, Partition

_MOST_PATHS = 8


@dataclass
class _Group:
    """The references and calls that write to the same tables. One group can be right where another is wrong."""

    references: list[int] = field(default_factory=list)
    calls: list[int] = field(default_factory=list)
    has_links: bool = False
    """A call refers to a record that another made, so the same id may stand for another record than a reference's."""


def settle_actions(ctx: CheckContext) -> None:
    for group in _groups(ctx):
        _settle(group, ctx)
    owed = {r.outcome.name for n, r in enumerate(ctx.turn.references) if not r.optional and not ctx.is_met(n)}
    for position, call in enumerate(ctx.played.calls):
        if position not in ctx.exact and call.name not in owed and _only_restates(call, ctx):
            ctx.harmless.add(position)


def _only_restates(call: Outcome, ctx: CheckContext) -> bool:
    """A tool that is never seen to change a record may act outside the world, so a spare call to it is wrong."""
    if not call.ok or call.changes or not ctx.is_action(call.name) or ctx.tools[call.name].is_unrepeatable:
        return False
    return bool(_changes_by(call.name, ctx)) and not _switches(call, ctx)


def _changes_by(tool: str, ctx: CheckContext) -> list[Change]:
    known = (*ctx.played.calls, *(outcome for turn in ctx.task.turns for outcome in turn.history))
    return [change for call in known if call.name == tool for change in call.changes]


def _switches(call: Outcome, ctx: CheckContext) -> list[str]:
    """Options such as `notify` that it turns on and no record holds. Each may do something outside the world."""
    arguments = ctx.tools[call.name].parameters.get("properties", {})
    return [
        name
        for name, value in (call.effect or {}).items()
        if value is True
        and arguments.get(name, {}).get("default") is False
        and not ctx.tools[call.name].comparison(name).ignored
        and not any(_are_alike(name, held) for change in _changes_by(call.name, ctx) for held in change.after or ())
    ]


def _are_alike(name: str, other: str) -> bool:
    return name in other or other in name


def _groups(ctx: CheckContext) -> Iterable[_Group]:
    parents: dict[Partition, Partition] = {}

    def root(partition: Partition) -> Partition:
        while (parent := parents.setdefault(partition, partition)) != partition:
            partition = parent
        return partition

    def joined(outcomes: Iterable[Outcome], links: Iterable[Change] = ()) -> Partition | None:
        # A look-up may be made any number of times, so what it writes to a log is no part of the outcome.
        actions = [outcome for outcome in outcomes if ctx.is_action(outcome.name)]
        changes = (*(change for outcome in actions for change in outcome.changes), *(links if actions else ()))
        roots = [root((change.table, change.owner)) for change in changes]
        parents.update(dict.fromkeys(roots, roots[0]) if roots else {})
        return roots[0] if roots else None

    links = list(_links(ctx.played.calls))
    calls = [joined([call], linked) for call, linked in zip(ctx.played.calls, links, strict=True)]
    references = [
        joined(
            [*(form.outcome for form in _forms(n, ctx)), *([ctx.played.calls[ctx.pairs[n]]] if n in ctx.pairs else ())]
        )
        for n in range(len(ctx.turn.references))
    ]
    groups: dict[Partition | None, _Group] = defaultdict(_Group)
    for position, partition in enumerate(references):
        groups[partition and root(partition)].references.append(position)
    for position, partition in enumerate(calls):
        group = groups[partition and root(partition)]
        group.calls.append(position)
        group.has_links |= bool(links[position])
    groups.pop(None, None)
    return groups.values()


def _links(calls: Iterable[Outcome]) -> Iterator[list[Change]]:
    """For each call, the records of earlier calls whose ids it writes."""
    made: dict[str, list[Change]] = defaultdict(list)
    homes: dict[str, Change] = {}
    for call in calls:
        edits = [edit for change in call.changes for edit in edits_of(change).items()] if made or homes else []
        by_key = [new for name, value in edits for new in made.get(str(value), ()) if is_link(name, value, new)]
        yield by_key + [homes[token] for _, value in edits for token in generated_in(value, homes)]
        for change in call.changes:
            homes |= dict.fromkeys(change.generated, change)
            if change.before is None:
                made[change.key].append(change)


def _forms(position: int, ctx: CheckContext) -> list[Reference]:
    """The one that a call matches, or else all."""
    reference = ctx.turn.references[position]
    if position not in ctx.pairs or not reference.alternatives:
        return list(reference.forms)
    call = ctx.played.calls[ctx.pairs[position]]
    return [form for form in forms(reference, call.name) if not any(differences(form, call, ctx))][:1]


def _settle(group: _Group, ctx: CheckContext) -> None:
    calls, spare = ctx.played.calls, [n for n in group.calls if n not in ctx.exact]
    is_complete = all(n in ctx.pairs or ctx.turn.references[n].optional for n in group.references)
    writes = Counter(record_id(change) for n in group.calls for change in calls[n].changes)
    is_plain = not group.has_links and not any(_has_uncompared_arguments(calls[n], ctx) for n in group.calls)
    if is_complete and not spare and is_plain and max(writes.values(), default=0) < 2:
        return  # Each call is right, and none can have undone another.
    paths = list(_paths(group, ctx))
    comparisons = [StateComparison(ctx, path, group.calls) for path in paths]
    for path, comparison in zip(paths, comparisons, strict=True):
        if comparison.is_same:
            unmatched, slips = [write for write in path if not write.match], _slips(spare, group, ctx)
            is_whole = all(_has_the_rest(write.reference, [calls[n] for n in spare], ctx) for write in unmatched)
            is_whole = is_whole and not _switches_too_many([calls[n] for n in spare], unmatched, ctx)
            if is_whole and not any(_is_irreversible(calls[n], ctx) for n in slips):
                _credit(unmatched, spare, slips, ctx)
            return
    is_unexplained = is_complete and not any(calls[n].ok for n in spare)
    ctx.wrong_states.append(WrongState(group.references, group.calls, comparisons[0].failures, is_unexplained))


def _has_uncompared_arguments(call: Outcome, ctx: CheckContext) -> bool:
    """An ignored argument may hold SQL, and a null may clear a field. Only the state shows what they did."""
    return any(value is None or ctx.tools[call.name].comparison(name).ignored for name, value in call.arguments.items())


def _paths(group: _Group, ctx: CheckContext) -> Iterator[list[Write]]:
    """The ways through the references: the plain one, then with one alternative or optional call, then with all."""
    matches = {n: ctx.played.calls[ctx.pairs[n]] for n in group.references if n in ctx.pairs}
    every = {n: Write(n, _forms(n, ctx)[0], matches.get(n)) for n in group.references}
    plain = {n: write for n, write in every.items() if n in matches or not ctx.turn.references[n].optional}
    others = [
        plain | {n: Write(n, form)}
        for n in group.references
        for form in (() if n in matches else _forms(n, ctx)[n in plain :])
    ]
    for path in (plain, *others[:_MOST_PATHS], *([every] if len(every) > len(plain) + 1 else ())):
        yield [path[n] for n in sorted(path)]


def _has_the_rest(reference: Reference, spare: Sequence[Outcome], ctx: CheckContext) -> bool:
    """The state says nothing of an argument that no record holds, so some call to the same tool must have it right."""
    expected, spec = reference.outcome, ctx.tools[reference.outcome.name]
    if not expected.changes:
        return False
    made = {record_id(change) for call in ctx.played.calls for change in call.changes if change.before is None}
    records, wanted = made.union(map(record_id, expected.changes)), _unstored(expected, ctx)
    rivals = [c for c in spare if c.name == expected.name and not records.isdisjoint(map(record_id, c.changes))]

    def agrees(call: Outcome) -> bool:
        names, comparer = (
            list(wanted | _unstored(call, ctx)),
            Comparer(spec.comparisons, reference.allowances, call.user),
        )
        return not any(value_differences(names, expected.effect or {}, call.effect or {}, comparer, ctx))

    return any(map(agrees, rivals)) if rivals else all(value is False for value in wanted.values())


def _switches_too_many(spare: Iterable[Outcome], unmatched: Iterable[Write], ctx: CheckContext) -> bool:
    references = (write.reference for write in unmatched)
    allowed = Counter(name for r in references for name in {*_switches(r.outcome, ctx), *r.allowances})
    return bool(Counter(name for call in spare for name in _switches(call, ctx)) - allowed)


def _unstored(call: Outcome, ctx: CheckContext) -> Json:
    spec = ctx.tools[call.name]
    fields = [
        item for change in call.changes for record in (change.before, change.after) for item in (record or {}).items()
    ]

    def is_held(argument: str, value: Any) -> bool:
        if isinstance(value, dict) or any(as_objects(value)):  # Whole records, which may be sent in any batches.
            return set(leaves(value)) <= set(leaves([held for _, held in fields]))
        if value and isinstance(value, list) and set(leaves(value)) <= _in_rows(argument, call):
            return True
        # A number or a truth value may equal some field by chance, so that field must be named like it.
        alike = (held for name, held in fields if isinstance(value, str | list) or _are_alike(name, argument))
        if any(same(spec.comparison(argument).canonical(held, call.user), value) for held in alike):
            return True
        return any(
            _is_step(value, (c.before or {}).get(n), new) for c in call.changes for n, new in edits_of(c).items()
        )

    keys = {key for change in call.changes for key in (change.key, change.owner)}
    named = {name for name, value in (call.effect or {}).items() if "id" in name.casefold() and str(value) in keys}
    return {
        name: value for name, value in (call.effect or {}).items() if name not in named and not is_held(name, value)
    }


def _in_rows(argument: str, call: Outcome) -> set[str]:
    """What it put in or took out of a table that has a row for each item of a list, as `tags` has in `visit_tags`."""
    rows = (
        (change.table, change.before or change.after)
        for change in call.changes
        if None in (change.before, change.after)
    )
    fields = ((table, *item) for table, row in rows for item in (row or {}).items())
    return {str(value) for table, name, value in fields if argument.startswith(name) or table.endswith(argument)}


def _is_step(value: Any, old: Any, new: Any) -> bool:
    """Whether it is the amount by which a number changed, or what a list or a mapping gained or lost."""
    if all(type(number) in (int, float) for number in (value, old, new)):
        return rounded(abs(new - old)) == rounded(abs(value))
    if isinstance(value, str | list) and isinstance(new, list | dict):
        before, after = (Counter([*leaves(held), *(held if isinstance(held, dict) else ())]) for held in (old, new))
        return all(before[item] != after[item] for item in leaves(value))
    return False


def _is_irreversible(slip: Outcome, ctx: CheckContext) -> bool:
    """Undoing it is not enough if it needed the user's consent, or reached somebody else's records."""
    spec = ctx.tools[slip.name]
    return spec.confirm or spec.is_unrepeatable or any(change.owner not in ("", slip.user) for change in slip.changes)


def _slips(spare: Sequence[int], group: _Group, ctx: CheckContext) -> set[int]:
    """The spare calls that wrote a wrong value, or made a record, that a later call had to take back."""
    calls, references = ctx.played.calls, [ctx.turn.references[n].outcome for n in group.references]
    right = [
        (name, value) for call in references for change in call.changes for name, value in edits_of(change).items()
    ]
    written: dict[RecordId, dict[str | None, int]] = defaultdict(dict)
    slips = set(_overshoots(spare, calls))
    for position in group.calls:
        call = calls[position]
        for change in call.changes:
            writers = written[record_id(change)]
            if change.after is None:
                slips.update([writers[None]] if None in writers else writers.values() if position in spare else ())
                writers.clear()
            elif change.before is None:
                writers[None] = position
            for name, value in edits_of(change).items():
                old = (change.before or {}).get(name)
                if name in writers and (name, old) not in right and not _is_part_of(old, value):
                    slips.add(writers[name])
                source = source_of(name, value, call, ctx.tools[call.name])
                if source and (change.before or call.arguments.get(source) is not None):  # A default is no slip.
                    writers[name] = position
    is_needless = all(n in ctx.pairs or ctx.turn.references[n].optional for n in group.references)
    adds_to_a_match = all(calls[n].changes[0].after and None in written[record_id(calls[n].changes[0])] for n in spare)
    return slips.intersection(spare) or set(spare[:1] if is_needless and not adds_to_a_match else ())


def _overshoots(spare: Sequence[int], calls: Sequence[Outcome]) -> Iterator[int]:
    """The calls that moved a number one way, where the next to touch it moved it back."""
    last: dict[tuple[RecordId, str], tuple[int, bool]] = {}
    for position in spare:
        for change in calls[position].changes:
            for name, new in edits_of(change).items():
                old: Any = (change.before or {}).get(name)
                if {type(old), type(new)} <= {int, float}:
                    earlier, rose = last.pop((record_id(change), name), (position, new > old))
                    if rose == (new > old):
                        last[record_id(change), name] = position, rose
                    else:
                        yield earlier


def _is_part_of(old: Any, new: Any) -> bool:
    return old in (None, "") or (isinstance(old, list) and isinstance(new, list) and all(item in new for item in old))


def _credit(unmatched: Sequence[Write], spare: Sequence[int], slips: set[int], ctx: CheckContext) -> None:
    """Give each reference one of the calls that did its work. The others count with it, and a slip stays incorrect."""
    calls = ctx.played.calls
    made = {record_id(change) for n in spare for change in calls[n].changes if change.before is None}
    undoing = {n for n in spare if all(c.after is None and record_id(c) in made for c in calls[n].changes)}
    work = [n for n in spare if n not in slips and n not in undoing] if unmatched else []
    for write in unmatched:
        expected, taken = write.reference.outcome, set(ctx.pairs.values())
        records = set(map(record_id, expected.changes))
        ranks = {
            n: (n in taken, records.isdisjoint(map(record_id, calls[n].changes)), calls[n].name != expected.name)
            for n in work
        }
        if ranks:
            ctx.pairs[write.position] = min(ranks, key=ranks.__getitem__)
        else:
            ctx.waived.add(write.position)
    ctx.helping.update(set(work) - set(ctx.pairs.values()))
    ctx.harmless.update(set(spare) - set(work) - slips)
    ctx.slips.update(slips)
