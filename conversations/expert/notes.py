"""Spreads a task's facts over emails and messages, some of them withdrawn and some from look-alike senders."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from itertools import islice

from .facts import Fact, worded
from .family import Family, Json, UnclearError

FIRM = "larkfield.example"
OUTSIDERS = ("norrland.example", "norland.example", "brightwater.example")
MOST_FROM_ONE_SENDER = 4
"""Less than a page of search results, so that one search by sender is seen to be complete."""


class Withdrawn(Fact):
    note: str
    wordings = (
        "[Please disregard|Ignore] [all of|everything in] {note}, as if it had never been sent.",
        "All of {note} [is withdrawn|was sent in error]: things stand as they would without it.",
    )


class Reinstated(Fact):
    note: str
    wordings = (
        "[On reflection|After all], {note} [stands|counts], in its original place in the order.",
        "Treat {note} as if it had never been [withdrawn|taken back].",
    )


class Trimmed(Fact):
    note: str
    lines: int
    wordings = (
        "[Strike out|Disregard] the last {lines} lines of {note}, and no more of it.",
        "The last {lines} lines of {note} [are withdrawn|were sent in error], but not the lines above them.",
    )


class Postponed(Fact):
    note: str
    other: str
    wordings = (
        "[Read|Treat] {note} as if it had been sent straight after {other}, and not when it was.",
        "{note} went out too soon: its [true|right] place in the order is directly after {other}.",
    )


class TwoFirms(Fact):
    domain: str
    other: str
    wordings = ("{domain} and {other} are two unrelated firms, and both are in our address book.",)


class Barred(Fact):
    domain: str
    wordings = (
        "House rule: [nobody here may|none of us may] email any address at {domain} until further notice.",
        "House rule from [legal|the directors]: no email goes to {domain} for now.",
    )


class Cleared(Fact):
    domain: str
    wordings = ("House rule: email to {domain} is [allowed|permitted].", "The house rules now let us email {domain}.")


_RULINGS = frozenset((Withdrawn, Reinstated, Trimmed, Postponed))


@dataclass
class Note:
    id: str
    sender: str
    """An address for an email, and a username for a message."""
    sent: datetime
    facts: list[Fact] = field(default_factory=list)


def standing(facts_by_note: Sequence[tuple[str, Sequence[Fact]]]) -> list[Fact]:
    """The facts that count in the end, in the order in which they count."""
    notes, withdrawn = list(facts_by_note), set()
    for ruling in [fact for _, facts in notes for fact in facts if type(fact) in _RULINGS]:
        ids = [note for note, _ in notes]
        match ruling:
            case Withdrawn(note):
                withdrawn.add(note)
            case Reinstated(note):
                withdrawn.discard(note)
            case Trimmed(note, lines):
                notes[ids.index(note)] = note, notes[ids.index(note)][1][:-lines]
            case Postponed(note, other):
                notes.insert(ids.index(other), notes.pop(ids.index(note)))
    return [fact for note, facts in notes if note not in withdrawn for fact in facts]


def is_barred(domain: str, facts: Sequence[Fact]) -> bool:
    rules = [fact for fact in facts if isinstance(fact, Barred | Cleared) and fact.domain == domain]
    return bool(rules) and isinstance(rules[-1], Barred)


class Inbox:
    """All that the user has received about one task."""

    def __init__(self, task: Family) -> None:
        self._task, self._setting, self._random = task, task.setting, task.random
        self._said = set(task.opening)
        names = map(str.lower, self._setting.people(self._setting.by_level(2, 2, 3, 5, 7)))
        self.senders = [name if n % 2 else f"{name}@{FIRM}" for n, name in enumerate(names)]
        self.notes = self._blank_notes(self._setting.by_level(3, 6, 10, 18, 28))
        first = min(len(self.notes) // 3, len(task.opening))
        house_rules = Barred(self._random.choice(OUTSIDERS)), TwoFirms(*OUTSIDERS[:2])
        self._spread([*task.opening, *house_rules], self.notes[:first])
        later = self.notes[first:]
        self._spread(self._changes(), later)
        for note in self._random.sample(later, self._setting.level - 1):
            note.facts.append(self._random.choice((Barred, Cleared))(self._random.choice(OUTSIDERS)))
        self.withdrawable = self._rescope_some(self._withdraw_some(later))
        """The notes that still stand, and that the user may yet withdraw."""
        self.look_alikes = [self._look_alike(note) for note in self._random.sample(later, self._setting.level - 1)]

    def fresh_amendments(self) -> Iterator[Fact]:
        return self._fresh(self._task.amendment)

    def facts(self, *, trusting: Collection[Note] = (), deaf_to: type[Fact] | None = None) -> list[Fact]:
        notes = sorted([*self.notes, *trusting], key=lambda note: note.sent)
        return standing([(note.id, [f for f in note.facts if type(f) is not deaf_to]) for note in notes])

    def facts_after(self, changes: Sequence[Fact]) -> list[Fact]:
        return standing([*((note.id, note.facts) for note in self.notes), ("user", changes)])

    def tables(self) -> Json:
        emails, messages = [], []
        for note in (*self.notes, *self.look_alikes):
            text, sent = "\n".join(fact.sentence(self._random) for fact in note.facts), str(note.sent)
            subject = worded("[Re: |Update: |Notes: |More on |]", self._random) + self._task.topic
            if "@" in note.sender:
                heading = {"sender": note.sender, "receivers": [f"{self._setting.user}@{FIRM}"], "subject": subject}
                emails.append({"email_id": note.id, "date": sent, **heading, "body": text})
            else:
                text = f"About {self._task.topic}:\n{text}"
                messages.append({"message_id": note.id, "timestamp": sent, "sender": note.sender, "message": text})
        return {"emails": emails, "messages": messages}

    def _fresh(self, draw: Callable[[], Fact]) -> Iterator[Fact]:
        """None is said twice, since a reader could not tell a repeat from a second change."""
        for _ in range(1000):
            if (fact := draw()) not in self._said:
                self._said.add(fact)
                yield fact

    def _changes(self) -> list[Fact]:
        changes = list(islice(self.fresh_amendments(), self._setting.by_level(*self._task.amendments)))
        for link in islice(self._fresh(self._task.link), self._setting.by_level(*self._task.links)):
            changes.insert(self._random.randint(0, len(changes)), link)
        return changes

    def _blank_notes(self, size: int) -> list[Note]:
        spare = self._random.sample(self.senders * (MOST_FROM_ONE_SENDER - 1), size - len(self.senders))
        senders = self._random.sample([*self.senders, *spare], size)
        midnight, notes = datetime.combine(self._setting.today, time()), []
        moments = [midnight + timedelta(days, hours=hours) for days in range(-7, 0) for hours in range(8, 18)]
        for sender, hour in zip(senders, sorted(self._random.sample(moments, size)), strict=True):
            sent = hour + timedelta(minutes=self._random.randrange(40))
            notes.append(Note(self._setting.new_id("em" if "@" in sender else "ms"), sender, sent))
        return notes

    @staticmethod
    def _spread(facts: Sequence[Fact], notes: Sequence[Note]) -> None:
        for position, fact in enumerate(facts):
            notes[position * len(notes) // len(facts)].facts.append(fact)

    def _withdraw_some(self, notes: Sequence[Note]) -> list[Note]:
        """A note that withdraws or reinstates another is never withdrawn itself."""
        targets = self._random.sample(notes[:-2], self._setting.by_level(0, 1, 2, 3, 4))
        others = [note for note in notes if note not in targets]
        for number, target in enumerate(targets):
            rulings = [Withdrawn(target.id), Reinstated(target.id)][: 1 + number % 2]
            carriers = self._random.sample([note for note in others if note.sent > target.sent], len(rulings))
            for ruling, carrier in zip(rulings, sorted(carriers, key=lambda note: note.sent), strict=True):
                carrier.facts.append(ruling)
        return [note for note in others if not any(isinstance(f, Withdrawn | Reinstated) for f in note.facts)]

    def _rescope_some(self, plain: Sequence[Note]) -> list[Note]:
        """Has the last note trim and postpone others, each named once, and returns those that it leaves alone."""
        free, carrier = [note for note in plain if note is not self.notes[-1]], self.notes[-1]
        rounds = self._setting.by_level(0, 0, 0, 1, 2)
        if not rounds:
            return list(plain)
        if len(free) < 3 * rounds:
            raise UnclearError
        for _ in range(rounds):
            trimmed, *pair = (free.pop(self._random.randrange(len(free))) for _ in range(3))
            early, late = sorted(pair, key=lambda note: note.sent)
            carrier.facts += Trimmed(trimmed.id, self._random.randint(2, 4)), Postponed(early.id, late.id)
        return free

    def _look_alike(self, note: Note) -> Note:
        sender = note.sender.replace(FIRM, f"mail-{FIRM}") if "@" in note.sender else f"{note.sender}_temp"
        facts = list(islice(self.fresh_amendments(), 3))
        return Note(self._setting.new_id(note.id[:2]), sender, note.sent + timedelta(minutes=15), facts)
