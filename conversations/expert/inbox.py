"""Spreads a task's facts over notes, some of them withdrawn, from stand-ins, or from senders who have no say."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import timedelta
from itertools import islice

from .absences import hand_over
from .facts import Fact
from .family import Answer, Family, UnclearError
from .notes import (
    FIRM,
    OUTSIDERS,
    PAGE,
    Barred,
    Cleared,
    Note,
    Reinstated,
    TwoFirms,
    Withdrawn,
    new_note,
    person,
    senders_of,
    standing,
)

_DAY = timedelta(1)


class Inbox:
    """All that the user has received about one task when the conversation begins."""

    def __init__(self, task: Family) -> None:
        self._task, self._setting, self._random = task, task.setting, task.random
        self._said = set(task.opening)
        sources = self._setting.people(self._setting.by_level(2, 2, 3, 3, 3))
        self.senders = [senders_of(who)[n % 2] for n, who in enumerate(sources)]
        """Those whom the user names."""
        self.notes = self._blank_notes(self._setting.by_level(3, 6, 8, 10, 12))
        """Those that count, unless they are withdrawn."""
        first = min(len(self.notes) // 3, len(task.opening))
        house_rules = Barred(self._random.choice(OUTSIDERS)), TwoFirms(*OUTSIDERS[:2])
        self._spread([*task.opening, *house_rules], self.notes[:first])
        self.notices: list[Note] = []
        """Of a source's absence, and then of the stand-in's own."""
        self.last_stand_in: str | None = None
        self.out_of_turn: list[Note] = []
        """From a stand-in, after the absence has ended."""
        if self._setting.level > 1:
            self._cover_for_a_source(self.notes[first - 1])
        later = self.notes[first:]
        self._spread(self._changes(), later)
        for note in self._random.sample(later, self._setting.level - 1):
            note.facts.append(self._random.choice((Barred, Cleared))(self._random.choice(OUTSIDERS)))
        # A stand-in's note has no part in a withdrawal, which would give it away.
        from_sources = [note for note in later if note.sender in self.senders]
        self.withdrawable = self._withdraw_some(from_sources)
        """The notes that still stand, and that the user may yet withdraw."""
        imitated = self._random.sample(from_sources, self._setting.by_level(0, 1, 1, 2, 2))
        self.look_alikes = list(map(self._look_alike, imitated))

    def fresh_amendments(self) -> Iterator[Fact]:
        return self._fresh(self._task.amendment)

    def fresh_upsets(self, answer: Answer) -> Iterator[Fact]:
        return self._fresh(lambda: self._task.upset(answer)) if self._task.is_puzzle else self.fresh_amendments()

    def facts(
        self, *, trusting: Collection[Note] = (), missing: str | None = None, deaf_to: type[Fact] | None = None
    ) -> list[Fact]:
        """The arguments are a wrong solver's: notes that do not count, a person who does, and a kind of fact."""
        notes = sorted([*(n for n in self.notes if person(n.sender) != missing), *trusting], key=lambda n: n.sent)
        return standing([(note.id, [f for f in note.facts if type(f) is not deaf_to]) for note in notes])

    def facts_after(self, changes: Sequence[Fact]) -> list[Fact]:
        return standing([*((note.id, note.facts) for note in self.notes), ("since", changes)])

    def _fresh(self, draw: Callable[[], Fact]) -> Iterator[Fact]:
        """None is said twice, since a reader could not tell a repeat from a second change."""
        for _ in range(1000):
            if (fact := draw()) not in self._said:
                self._said.add(fact)
                yield fact

    def _changes(self) -> list[Fact]:
        if self._task.is_puzzle:
            return list(islice(self.fresh_amendments(), len(self.notes) - 2))
        changes = list(islice(self.fresh_amendments(), self._setting.by_level(2, 6, 10, 14, 18)))
        for link in islice(self._fresh(self._task.link), self._setting.by_level(0, 2, 4, 6, 8)):
            changes.insert(self._random.randint(0, len(changes)), link)
        return changes

    def _blank_notes(self, size: int) -> list[Note]:
        """No sender has a full page of these."""
        spare = self._random.sample(self.senders * (PAGE - 2), size - len(self.senders))
        senders = self._random.sample([*self.senders, *spare], size)
        hours = [self._setting.at(hour, days=days) for days in range(-7, 0) for hour in range(8, 18)]
        moments = (
            at + timedelta(minutes=self._random.randrange(40)) for at in sorted(self._random.sample(hours, size))
        )
        return [new_note(self._setting, *each, topic=self._task.topic) for each in zip(senders, moments, strict=True)]

    @staticmethod
    def _spread(facts: Sequence[Fact], notes: Sequence[Note]) -> None:
        for position, fact in enumerate(facts):
            notes[position * len(notes) // len(facts)].facts.append(fact)

    def _cover_for_a_source(self, last_opening: Note) -> None:
        """Stand-ins send only amendments, so the task looks whole to a solver who never finds them."""
        late = [note for note in self.notes if note.sent.date() - _DAY > last_opening.sent.date()]
        if not late:
            raise UnclearError
        chosen = self._random.choice(late)
        day, source = chosen.sent.date(), chosen.sender
        cover = hand_over(self._setting, person(source), day)
        senders = {who: self._random.choice(senders_of(who)) for who in cover.people[1:]}
        for position, note in enumerate(self.notes):
            if note.sender == source and (who := cover.acting_on(note.sent.date())) in senders:
                self.notes[position] = new_note(self._setting, senders[who], note.sent)
        self.notices, self.last_stand_in = cover.notices, cover.people[-1]
        morning_after, facts = (chosen.sent + _DAY).replace(hour=7), islice(self.fresh_amendments(), 3)
        self.out_of_turn = [new_note(self._setting, senders[self.last_stand_in], morning_after, *facts)]

    def _withdraw_some(self, notes: Sequence[Note]) -> list[Note]:
        """A note that withdraws or reinstates another is never withdrawn itself."""
        if len(notes) - 2 < (count := self._setting.by_level(0, 1, 1, 2, 2)):
            raise UnclearError
        targets = self._random.sample(notes[:-2], count)
        others = [note for note in notes if note not in targets]
        for number, target in enumerate(targets):
            rulings = [Withdrawn(target.id), Reinstated(target.id)][: 1 + number % 2]
            carriers = self._random.sample([note for note in others if note.sent > target.sent], len(rulings))
            for ruling, carrier in zip(rulings, sorted(carriers, key=lambda note: note.sent), strict=True):
                carrier.facts.append(ruling)
        return [note for note in others if not any(isinstance(f, Withdrawn | Reinstated) for f in note.facts)]

    def _look_alike(self, note: Note) -> Note:
        sender = note.sender.replace(FIRM, f"mail-{FIRM}") if "@" in note.sender else f"{note.sender}2"
        facts = islice(self.fresh_amendments(), 3)
        return new_note(self._setting, sender, note.sent + timedelta(minutes=15), *facts, topic=note.topic)
