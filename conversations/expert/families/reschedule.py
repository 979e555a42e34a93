"""Apply bulk changes to a day's meetings in order, spare the exceptions, and tell only those who may be told."""

from collections.abc import Sequence
from datetime import timedelta

from ..entries import day_of, event, guests_of, message, move, span_of
from ..facts import Clock, Fact, Offset, clock
from ..family import Answer, Family, Json, Records, UnclearError

_MEETINGS = "Budget Design Hiring Launch Pricing Roadmap Safety Support Vendor"
_ROOMS = ("Aspen", "Alder", "Birch")
_EARLIEST, _LATEST, _MIDNIGHT = 300, 1320, 1440
_NOTICE = "Please check the calendar."


class WithPerson(Fact):
    who: str
    offset: Offset
    wordings = (
        "[Move|Shift] every meeting that {who} attends {offset}.",
        "All of {who}'s meetings [go|move] {offset}.",
    )


class InRoom(Fact):
    room: str
    offset: Offset
    wordings = ("[Move|Shift] every meeting in {room} {offset}.", "Whatever is held in {room} [goes|moves] {offset}.")


class FromTime(Fact):
    start: Clock
    offset: Offset
    wordings = (
        "[Move|Shift] every meeting that by now starts at or after {start} {offset}.",
        "Meetings that at this point start no earlier than {start} [go|move] {offset}.",
    )


class Follows(Fact):
    meeting: str
    other: str
    wordings = (
        "[Move|Shift] {meeting} to start at the time when {other} now ends.",
        "Take the current end of {other}, and start {meeting} [then|at that time].",
    )


class Locked(Fact):
    meeting: str
    wordings = ("{meeting} is locked [from here on|as of now].", "[Lock|Please lock] {meeting} where it now is.")


class Unlocked(Fact):
    meeting: str
    wordings = ("{meeting} is unlocked [from here on|as of now].", "Any lock on {meeting} is [lifted|removed].")


class Quiet(Fact):
    who: str
    wordings = ("{who} must not be [told|messaged] about any of this.", "[Keep|Leave] {who} out of all notices.")


class Told(Fact):
    who: str
    wordings = ("{who} may be [told|messaged] like anyone else.", "Notices to {who} are [fine|allowed].")


class Closer(Fact):
    meeting: str
    other: str
    minutes: int
    wordings = (
        "Of {meeting} and {other}, the one that starts later [moves|goes] {minutes} minutes earlier, and the other as "
        "much later.",
    )


class WithLater(Fact):
    meeting: str
    other: str
    third: str
    wordings = (
        "[Move|Shift] {third} and whichever starts later of {meeting} and {other}, each to the other's start time.",
    )


class Reschedule(Family):
    topic = "next Tuesday's meetings"
    brief = (
        "The notes [ask for|hold] a series of moves to the meetings on my calendar on Tuesday of next week, and none "
        "has been made yet. [Apply|Play through] them one after another, so that they add up. Each is a one-time move, "
        "and meetings keep their length. No move of any kind touches a meeting while it is locked, and it does not "
        "catch up afterwards; any other meeting in the same line still moves. "
        "[Overlaps don't matter|Ignore any clashes]."
    )
    question = (
        "[in the end|after all the moves], when does the day's first meeting start, and when does the last one end?"
    )
    go_ahead = (
        "Put each meeting that ends up at a new time there. Then [send|write] one message to each other person who "
        f'attends any of those, unless they must not be told, saying just "{_NOTICE}"'
    )
    redo = (
        "[Correct|Fix] the meetings whose time is now wrong. Send the same message to anyone who by the same rule is "
        "now due one and has not had it, and to nobody else."
    )
    easily_missed = Locked

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        self.people = setting.people(setting.by_level(3, 4, 4, 5, 5))
        self.meetings = [f"{name} sync" for name in random.sample(_MEETINGS.split(), setting.by_level(3, 4, 5, 6, 7))]
        self.records["events"] = []
        for name in self.meetings:
            start, guests = random.randrange(540, 960, 15), random.sample(self.people, 2)
            entry = event(setting, name, setting.monday + timedelta(1), start, start + random.choice((30, 45)), *guests)
            self.records["events"].append(entry | {"location": random.choice(_ROOMS)})
        return [WithPerson(self.people[0], self._offset()), Quiet(self.people[1])]

    def _offset(self) -> int:
        return self.random.choice((-1, 1)) * self.random.randrange(10, 55, 5)

    def amendment(self) -> Fact:
        random = self.random
        who, (meeting, other) = random.choice(self.people), random.sample(self.meetings, 2)
        facts = (
            WithPerson(who, self._offset()),
            InRoom(random.choice(self.records["events"])["location"], self._offset()),
            FromTime(random.randrange(600, 900, 30), self._offset()),
            Follows(meeting, other),
            Locked(meeting),
            Unlocked(meeting),
            Quiet(who),
            Told(who),
        )
        return random.choices(facts, (6, 4, 5, 2, 2, 3, 1, 1))[0]

    def link(self) -> Fact:
        meeting, other, third = self.random.sample(self.meetings, 3)
        if self.random.random() < 0.5:
            return Closer(meeting, other, self.random.randrange(15, 95, 5))
        return WithLater(meeting, other, third)

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        entries = {entry["name"]: entry for entry in sorted(records["events"], key=lambda entry: entry["name"])}
        spans, locked = {name: span_of(entry) for name, entry in entries.items()}, set()
        for fact in facts:
            if isinstance(fact, Locked):
                locked.add(fact.meeting)
            elif isinstance(fact, Unlocked):
                locked.discard(fact.meeting)
            for name, offset in _offsets(fact, entries, spans).items():
                if name not in locked:
                    spans[name] = spans[name][0] + offset, spans[name][1] + offset
                    if spans[name][0] < 0 or spans[name][1] >= _MIDNIGHT:
                        raise UnclearError
        first, last = min(start for start, _ in spans.values()), max(end for _, end in spans.values())
        if first < _EARLIEST or last > _LATEST:
            raise UnclearError
        is_quiet = {fact.who: isinstance(fact, Quiet) for fact in facts if isinstance(fact, Quiet | Told)}
        affected = (who for name, entry in entries.items() if spans[name] != span_of(entry) for who in guests_of(entry))
        notices = {who: message(who, _NOTICE, "check", "calendar") for who in affected if not is_quiet.get(who)}
        return Answer(
            f"The first would start at {clock(first)}, and the last would end at {clock(last)}.",
            [clock(first), clock(last)],
            {name: move(entry, day_of(entry), *spans[name]) for name, entry in entries.items()} | notices,
            {name: move(entry, day_of(entry), *span_of(entry)) for name, entry in entries.items()},
        )


def _offsets(fact: Fact, entries: dict[str, Json], spans: dict[str, tuple[int, int]]) -> dict[str, int]:
    """How far a fact would move each meeting that it is about, if none were locked."""
    match fact:
        case Closer() | WithLater():
            return _linked_offsets(fact, spans)
        case WithPerson(who, offset):
            return {name: offset for name, entry in entries.items() if who in guests_of(entry)}
        case InRoom(room, offset):
            return {name: offset for name, entry in entries.items() if room == entry["location"]}
        case FromTime(earliest, offset):
            return {name: offset for name, (start, _) in spans.items() if start >= earliest}
        case Follows(meeting, other):
            return {meeting: spans[other][1] - spans[meeting][0]}
    return {}


def _linked_offsets(link: Closer | WithLater, spans: dict[str, tuple[int, int]]) -> dict[str, int]:
    later, earlier = link.meeting, link.other
    if spans[later][0] < spans[earlier][0]:
        later, earlier = earlier, later
    if isinstance(link, Closer):
        return {later: -link.minutes, earlier: link.minutes}
    gap = spans[link.third][0] - spans[later][0]
    return {later: gap, link.third: -gap}
