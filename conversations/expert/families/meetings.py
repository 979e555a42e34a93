"""Find each day's earliest slot, among commitments that move, are cancelled, or are in another time zone."""

from collections.abc import Sequence
from datetime import date

from ..entries import day_of, event, move, placeholder, span_of
from ..facts import Clock, Day, Fact, Offset, clock, listed
from ..family import Answer, Family, Records, UnclearError

_OPENS, _CLOSES, _LENGTH = 480, 1080, 30
_COMMITMENTS = "audit briefing class demo fitting hearing inspection interview lecture pitch review tour training"

_Held = dict[tuple[str, str], tuple[date, int, int]]
"""The day, start and end of each commitment, by its person and name."""


class Ahead(Fact):
    who: str
    minutes: int
    wordings = (
        "{who} [works|is based] in a time zone {minutes} minutes ahead of ours, and all their times are local.",
        "Every time given for {who} is on their own clock, which is {minutes} minutes ahead of ours.",
    )


class Busy(Fact):
    who: str
    what: str
    day: Day
    start: Clock
    end: Clock
    wordings = (
        "{who}'s {what} [is|takes place] on {day}, from {start} to {end}.",
        "On {day}, {who} is [tied up|busy] with the {what} from {start} until {end}.",
    )


class Slid(Fact):
    who: str
    what: str
    offset: Offset
    wordings = (
        "{who}'s {what} [moves|shifts] {offset}.",
        "The {what} that {who} has now starts and ends {offset} than [last stated|it did].",
    )


class Redated(Fact):
    who: str
    what: str
    day: Day
    wordings = ("{who}'s {what} is now on {day}, at the same hours.", "Same hours, but {day}, for {who}'s {what}.")


class Cancelled(Fact):
    who: str
    what: str
    wordings = ("{who}'s {what} is [cancelled|off].", "The {what} that {who} had has been [called off|cancelled].")


class Excused(Fact):
    who: str
    day: Day
    wordings = ("{who} [is excused from|need not attend] the check-in on {day}.", "On {day} we meet without {who}.")


class Gap(Fact):
    who: str
    minutes: int
    wordings = (
        "{who} [needs|must have] {minutes} minutes free after each commitment before joining a check-in.",
        "After any commitment, {who} [takes|needs] {minutes} minutes to get to a check-in.",
    )


class Displaced(Fact):
    who: str
    what: str
    other: str
    third: str
    wordings = (
        "Of {who}'s {what} and {other}, the one that starts later by the clock swaps day and start with the {third}.",
        "{who}'s {third} trades day and start with the {what} or the {other}, whichever starts later by the clock.",
    )


class Nudged(Fact):
    who: str
    what: str
    other: str
    third: str
    offset: Offset
    wordings = (
        "If {who}'s {what} has the later start by the clock, against their {other}, their {third} [moves|shifts] "
        "{offset}; if not, as far the other way.",
    )


class Meetings(Family):
    topic = "next week's check-ins"
    brief = (
        "[My calendar has|You'll find on my calendar] a check-in placeholder for [certain days|one or more days] of "
        "next week, parked on this coming Sunday. Each [needs|should get] the earliest 30 minutes on its day, between "
        "8 am and 6 pm our time, when I am free by my calendar and so is everyone whose commitments the notes "
        "mention. Back to back is [fine|allowed] unless a note says otherwise, and a commitment keeps its length "
        "when it moves. Later by the clock means in time of day, whatever the date. "
        "A cancelled commitment stays cancelled, and any later line that names it does nothing."
    )
    question = "[when does each check-in start|what is the start time of each check-in], in our time?"
    go_ahead = "[Move|Shift] the placeholders to those slots, and change nothing else about them."
    redo = "[Move|Retime] the check-ins whose slot has changed, and leave the others alone."
    easily_missed = Cancelled

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        self.days = setting.days(setting.by_level(1, 2, 2, 3, 3))
        self.people = setting.people(setting.by_level(2, 3, 3, 4, 4))
        ahead = {who: random.choice((60, 120)) for who in self.people[: setting.by_level(0, 0, 1, 2, 2)]}
        unused = [(who, what) for who in self.people for what in _COMMITMENTS.split()]
        random.shuffle(unused)
        self.busy: list[Busy] = []
        self.records["events"] = [placeholder(setting, f"{day:%A} check-in", _LENGTH) for day in self.days]
        for day in self.days:
            start = _OPENS - setting.by_level(0, 0, 15, 30, 45)
            for _ in range(setting.by_level(3, 4, 6, 6, 8)):
                (who, what), length = unused.pop(), random.randrange(45, 105, 5)
                local = start + ahead.get(who, 0)
                self.busy.append(Busy(who, what, day, local, local + length))
                start += random.randrange(15, 50, 5)
            own = random.randrange(_OPENS, start + 60, 15)
            self.records["events"].append(event(setting, "Desk duty", day, own, own + 45))
        self.held = {who: [busy.what for busy in self.busy if busy.who == who] for who in self.people}
        return [*(Ahead(*entry) for entry in ahead.items()), *random.sample(self.busy, len(self.busy))]

    def amendment(self) -> Fact:
        random = self.random
        busy, day = random.choice(self.busy), random.choice(self.days)
        facts = (
            Slid(busy.who, busy.what, random.choice((-1, 1)) * random.randrange(10, 65, 5)),
            Cancelled(busy.who, busy.what),
            Redated(busy.who, busy.what, day),
            Excused(busy.who, day),
            Gap(busy.who, random.choice((10, 15, 20))),
        )
        return random.choices(facts, (20, 2, 3 * (day != busy.day), 1, 2))[0]

    def link(self) -> Fact:
        who, held = self.random.choice([entry for entry in self.held.items() if len(entry[1]) > 2])
        what, other, third = self.random.sample(held, 3)
        if self.random.random() < 0.6:
            return Displaced(who, what, other, third)
        return Nudged(who, what, other, third, self.random.choice((-1, 1)) * self.random.randrange(10, 35, 5))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        ahead = {fact.who: fact.minutes for fact in facts if isinstance(fact, Ahead)}
        gaps = {fact.who: fact.minutes for fact in facts if isinstance(fact, Gap)}
        excused = {(fact.who, fact.day) for fact in facts if isinstance(fact, Excused)}
        own = [entry for entry in records["events"] if "check-in" not in entry["name"]]
        taken = {day_of(entry): [span_of(entry)] for entry in own}
        for (who, _), (day, start, end) in _commitments(facts).items():
            if (who, day) not in excused:
                taken[day].append((start - ahead.get(who, 0), end - ahead.get(who, 0) + gaps.get(who, 0)))
        starts = {day: _earliest(spans) for day, spans in sorted(taken.items())}
        entries = {entry["name"]: entry for entry in records["events"]}
        return Answer(
            f"The earliest start is {listed(f'{clock(start)} on {day:%A}' for day, start in starts.items())}.",
            list(dict.fromkeys(map(clock, starts.values()))),
            {str(day): move(entries[f"{day:%A} check-in"], day, at, at + _LENGTH) for day, at in starts.items()},
        )


def _commitments(facts: Sequence[Fact]) -> _Held:
    held: _Held = {}
    for fact in facts:
        match fact:
            case Displaced() | Nudged():
                _follow_link(fact, held)
            case Busy(who, what, day, start, end):
                held[who, what] = day, start, end
            case Slid(who, what, offset) if (who, what) in held:
                day, start, end = held[who, what]
                held[who, what] = day, start + offset, end + offset
            case Redated(who, what, day) if (who, what) in held:
                held[who, what] = day, *held[who, what][1:]
            case Cancelled(who, what):
                held.pop((who, what), None)
    return held


def _follow_link(link: Displaced | Nudged, held: _Held) -> None:
    first, second, third = (link.who, link.what), (link.who, link.other), (link.who, link.third)
    if first not in held or second not in held or third not in held:
        return
    day, start, end = held[third]
    is_first_later = held[first][1] >= held[second][1]
    if isinstance(link, Nudged):
        offset = link.offset if is_first_later else -link.offset
        held[third] = day, start + offset, end + offset
    else:
        later = first if is_first_later else second
        new_day, new_start, old_end = held[later]
        held[later] = day, start, start + old_end - new_start
        held[third] = new_day, new_start, new_start + end - start


def _earliest(taken: Sequence[tuple[int, int]]) -> int:
    free = _OPENS
    for start, end in sorted(taken):
        if start < free + _LENGTH:
            free = max(free, end)
    if free + _LENGTH > _CLOSES:
        raise UnclearError
    return free
