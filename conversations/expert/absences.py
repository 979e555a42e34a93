"""Has people announce who will be away, and says who acts for them on a given day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from .facts import Day, Fact
from .family import Setting
from .notes import Note, new_note, senders_of

ANNOUNCED = -21, -15
"""The first and last day, from today, on which absences are announced."""


class Absent(Fact):
    """Said by the one who goes, so it is found by its sender."""

    stand_in: str
    first: Day
    last: Day
    wordings = (
        "I'm [off|out|on leave] from {first} through {last}, and {stand_in} [has my desk|is covering for me].",
        "{stand_in} will [hold the fort|fill in] for me while I'm [in Lisbon|on a course|at my sister's], {first} "
        "through {last}.",
        "[Also|Oh, and], I'll be [travelling|on holiday] {first} to {last}, both included, so {stand_in} "
        "[takes my place|steps in for me] then.",
        "My [trip|time off] is booked for {first} through {last}; {stand_in} [takes over from|will deputise for] me "
        "on those days.",
    )


class Covering(Fact):
    """Said by the stand-in, so it is found by the name in it."""

    who: str
    first: Day
    last: Day
    wordings = (
        "{who} is [off|out|on leave] from {first} through {last}, and has asked me to [take over|fill in].",
        "[As agreed with|At the request of] {who}, who will be [in Porto|on a course|travelling], I'm "
        "[holding the fort|deputising] {first} through {last}.",
        "[Also|Oh, and], I have {who}'s [desk|duties] from {first} to {last}, both included, while they "
        "[take a holiday|are at a conference].",
    )


@dataclass(frozen=True)
class Cover:
    people: Sequence[str]
    """Each but the last is away for a time, and the next stands in."""
    spans: Sequence[tuple[date, date]]
    notices: list[Note]

    def acting_on(self, day: date) -> str:
        """For the first of the people."""
        present = (who for who, (first, last) in zip(self.people, self.spans, strict=False) if not first <= day <= last)
        return next(present, self.people[-1])


def hand_over(setting: Setting, who: str, day: date) -> Cover:
    """`who` is away until `day`. At the top level, the stand-in is away from that day, and hands over in turn."""
    random, depth = setting.random, setting.by_level(1, 1, 1, 1, 2)
    people = [who, *setting.people(depth)]
    spans = [(day - timedelta(1), day), (day, day + timedelta(random.randint(1, 4)))][:depth]
    # In a chain, the search that finds one notice does not find the other.
    kinds = random.sample((Absent, Covering), depth) if setting.level > 3 else [Absent]
    notices = []
    for kind, (absent, stand_in), span in zip(kinds, pairwise(people), spans, strict=True):
        writer, fact = (absent, Absent(stand_in, *span)) if kind is Absent else (stand_in, Covering(absent, *span))
        notices.append(new_note(setting, random.choice(senders_of(writer)), setting.some_moment(*ANNOUNCED), fact))
    return Cover(people, spans, notices)
