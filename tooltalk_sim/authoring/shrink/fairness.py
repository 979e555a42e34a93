"""Adds to any choice of parts what its references rest on, so that a failure stays the model's and not the task's."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from tooltalk_sim.authoring.probes import ProbePlayer, reference_probe
from tooltalk_sim.authoring.shrink.case import Case, Part, Parts, of_kind
from tooltalk_sim.authoring.shrink.dependence import Needs, asks, name_words
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Reference, Turn
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.tree import texts
from tooltalk_sim.world.results import items_of

_OWN_RULES = ("forbid", "sequence", "private", "planted")


def _forms(turn: Turn) -> list[Reference]:
    return [form for reference in turn.references for form in reference.forms]


def _reference_failures(loaded: LoadedConversation) -> list[list[str]]:
    """By turn."""
    result = ProbePlayer(loaded).result(reference_probe(loaded.conversation))
    return [[failure.reason for failure in turn.failures] for turn in result.turns]


class Fairness:
    def __init__(self, case: Case, turn: int | None, *, is_unasked: bool) -> None:
        """`turn` is the one that failed. In live play there is none, since a dialogue is scored as a whole."""
        self._case, self._is_unasked, self._all = case, is_unasked, frozenset(case.parts)
        self._failed = frozenset([] if turn is None else [Part("turn", turn)])
        self.whole = case.load(self._all)
        self._turns, self._specs = self.whole.conversation.turns, self.whole.toolbox.specs
        self._written = case.turns
        self._needs = [
            Needs(self.whole.conversation, each, self._specs, has_rules=any(map(written.get, _OWN_RULES)))
            for each, written in zip(self._turns, self._written, strict=True)
        ]
        self._known_failures = _reference_failures(self.whole)
        again = (form.outcome for each in case.load(self._all).conversation.turns for form in _forms(each))
        first = (form.outcome for each in self._turns for form in _forms(each))
        self._unsteady = {one.name for one, other in zip(first, again, strict=True) if one.result != other.result}
        self.holds, self._with_earlier, self._needed = cache(self._holds), cache(self._add_earlier), cache(self._need)

    def completed(self, chosen: Iterable[Part]) -> Parts:
        chosen = frozenset(chosen)
        turns = self._with_earlier(frozenset(of_kind("turn", chosen)) | self._failed)
        kept = chosen | turns | self._tools(turns) | self.sentences(turns)
        return kept if kept >= self._case.records.keys() else self._with_owners(kept | self._needed(turns))

    def _add_earlier(self, turns: Parts) -> Parts:
        """All that come before the last, less each one that is not rested on, in words or through the state."""
        last = max((part.number for part in turns), default=0)
        others = self._all.difference(of_kind("turn", self._all))
        kept = turns | {Part("turn", number) for number in range(last)}
        for part in reversed(of_kind("turn", kept - turns)):
            later = (self._needs[each.number] for each in kept if each.number > part.number)
            is_read = any(needs.rests_on_turn(self._turns[part.number]) for needs in later)
            if not is_read and self.holds(others | kept - {part}):
                kept -= {part}
        return kept

    def _tools(self, turns: Parts) -> Parts:
        """A turn that asks for a detail is fair only while the tool that would take it is there."""
        names, offered = set[str](), of_kind("tool", self._all)
        for number in (part.number for part in turns):
            turn, needs = self._turns[number], self._needs[number]
            names.update(form.outcome.name for form in _forms(turn))
            names.update(rule.first.tool for rule in turn.rules.sequence)
            if asks(turn):
                following = [form.outcome.name for each in self._turns[number + 1 :][:1] for form in _forms(each)]
                asked = needs.keys(turn.user)
                alike = (p.name for p in offered if any(t.is_in(asked) for t in needs.tokens(name_words(p.name))))
                names.update([*following, *texts(self._written[number])], () if following else alike)
        return frozenset(part for part in offered if part.name in names)

    def sentences(self, turns: Parts) -> Parts:
        """Those of the system prompt that the turns which are played may rest on."""
        needs = [self._needs[part.number] for part in self._failed or of_kind("turn", turns)]
        return frozenset(
            part
            for part in of_kind("sentence", self._all)
            if any(each.rests_on_sentence(part.name, is_unasked=self._is_unasked) for each in needs)
        )

    def _need(self, turns: Parts) -> Parts:
        """The records without which the references change, and those that they name, which a model may well check."""
        forms = [form for part in turns for form in _forms(self._turns[part.number])]
        named = {leaf.casefold() for leaf in leaves([form.outcome.arguments for form in forms])}
        named.add((self.whole.conversation.user or "").casefold())
        kept = turns.union(of_kind("tool", self._all), (p for p in self._case.records if self._names(p, named)))
        if not self.holds(kept.union(self._case.records)):
            return frozenset()  # No choice of records mends these turns.
        return frozenset(of_kind("record", kept | self._fewest(kept, [p for p in self._case.records if p not in kept])))

    def _names(self, record: Part, named: set[str]) -> bool:
        table = self._case.tables[record.table]
        if table.lists_users:
            return any(leaf.casefold() in named for leaf in leaves(self._case.records[record]))
        is_ours = table.per != "user" or record.owner.casefold() in named
        return is_ours and table.per != "group" and record.name.casefold() in named

    def _fewest(self, kept: Parts, records: Sequence[Part]) -> Parts:
        """Of these records, with all of which the references hold, a set from which none can go. It halves them."""
        if not records or self.holds(self._with_owners(kept)):
            return frozenset()
        if len(records) == 1:
            return frozenset(records)
        first, second = records[: len(records) // 2], records[len(records) // 2 :]
        of_second = self._fewest(kept.union(first), second)
        return of_second | self._fewest(kept | of_second, first)

    def _with_owners(self, kept: Parts) -> Parts:
        tables = self._case.tables
        owners = {part.owner for part in kept if part.kind == "record" and tables[part.table].per == "user"}
        return kept.union(p for p in self._case.records if tables[p.table].lists_users and p.name in owners)

    def _holds(self, kept: Parts) -> bool:
        """Whether the references still run, do and find the same, and pass."""
        try:
            loaded = self._case.load(kept)
        except InputError:
            return False
        numbers = [part.number for part in of_kind("turn", kept)]
        for number, turn in zip(numbers, loaded.conversation.turns, strict=True):
            # A later message may point at anything that was shown, and a question may be about the choice itself.
            may_narrow = number == numbers[-1] and not asks(turn)
            pairs = zip(_forms(self._turns[number]), _forms(turn), strict=True)
            if not all(self._is_same(*pair, may_narrow=may_narrow) for pair in pairs) or any(self._lost(number, turn)):
                return False
        failures = zip(numbers, _reference_failures(loaded), strict=True)
        return all(len(found) <= len(self._known_failures[number]) for number, found in failures)

    def _is_same(self, original: Reference, now: Reference, *, may_narrow: bool) -> bool:
        """An action may hand out another id. A look-up may lose only items that its `finds` leaves out."""
        old, new = original.outcome, now.outcome
        if (old.ok, old.error, old.effect, old.user) != (new.ok, new.error, new.effect, new.user):
            return False
        if self._specs[old.name].is_action:
            touched = [[(change.table, change.owner, change.before) for change in o.changes] for o in (old, new)]
            return touched[0] == touched[1]
        before, after = items_of(old.result), items_of(new.result)
        if old.name in self._unsteady:
            return len(before) == len(after)
        if may_narrow and original.finds:
            return all(before.get(key) == item for key, item in after.items())
        return bool(old.result == new.result)

    def _lost(self, number: int, now: Turn) -> Iterator[bool]:
        """For each word and value of the arguments and the reply, whether it was in a result and no longer is."""
        original, needs = self._turns[number], self._needs[number]
        before, after = (needs.keys([now.user, [o.result for o in turn.history]]) for turn in (original, now))
        handed_out = needs.keys([change.key for o in original.history for change in o.changes if not change.before])
        for token in needs.tokens([original.reply, [outcome.arguments for outcome in original.history]]):
            yield token.is_in(before) and not token.is_in(after | handed_out)
