"""Track who holds which day through a long chain of trades, some of which depend on how things then stand."""

from collections.abc import Sequence
from datetime import date

from ..entries import day_of, event, guests_of, staff
from ..facts import Day, Fact
from ..family import Answer, Family, Records


class Trade(Fact):
    who: str
    other: str
    wordings = (
        "{who} and {other} [trade|swap|exchange] days.",
        "{who} takes {other}'s day, and gives theirs in return.",
    )


class TradeDays(Fact):
    day: Day
    other: Day
    wordings = (
        "Whoever has {day} [trades|swaps] with whoever has {other}.",
        "The people on call on {day} and on {other} [change places|swap].",
    )


class Circle(Fact):
    who: str
    second: str
    third: str
    wordings = (
        "[All at once|In one move], {who} takes {second}'s day, {second} takes {third}'s, and {third} takes {who}'s.",
        "A three-way [trade|swap]: {second}'s day goes to {who}, {third}'s to {second}, and {who}'s to {third}.",
    )


class IfEarlier(Fact):
    who: str
    other: str
    third: str
    wordings = (
        "If {who}'s day is before {other}'s, {who} [trades|swaps] with {third}; if not, {other} and {third} do.",
        "Of {who} and {other}, the one with the earlier day [trades|swaps] with {third}.",
    )


class PutOff(Fact):
    who: str
    wordings = (
        "{who} [trades|swaps] with whoever has the day after theirs, if anyone does.",
        "Unless {who} has the last day, they [trade|swap] with the person on the next day.",
    )


class CountedOn(Fact):
    who: str
    other: str
    days: int
    wordings = (
        "{who} [trades|swaps] with whoever is {days} days after {other}, counting on from the last day to the first; "
        "if that is {who}, nothing changes.",
    )


class Swaps(Family):
    topic = "the on-call trades"
    brief = (
        "My calendar has an on-call entry for [each of several days|a run of days] from next Monday, each with one "
        "person besides me. [People have been trading days|There has been a lot of trading], and the calendar shows "
        "none of it yet. [Apply|Play through] the trades in the notes one after another; each refers to the days as "
        "they are held at that point."
    )
    question = "[who ends up with|after all the trades, who has] the first day, and who the last? Name only those two."
    go_ahead = "[Replace|Change] the person on each entry that ends up in other hands. No messages."
    redo = "[Correct|Fix] the entries that now show the wrong person, and leave the rest alone."
    easily_missed = IfEarlier

    def draw(self) -> list[Fact]:
        setting = self.setting
        self.people = setting.people(setting.by_level(4, 5, 7, 8, 10))
        self.days = setting.days(len(self.people))
        held = zip(self.days, self.people, strict=True)
        self.records["events"] = [event(setting, "On call", day, 540, 1020, who) for day, who in held]
        return [Trade(*sorted(self.random.sample(self.people, 2)))]

    def amendment(self) -> Fact:
        random = self.random
        three = random.sample(self.people, 3)
        facts = (
            Trade(*sorted(three[:2])),
            TradeDays(*sorted(random.sample(self.days, 2))),
            Circle(*three),
            IfEarlier(*three),
            PutOff(three[0]),
        )
        return random.choices(facts, (2, 2, 3, 4, 1))[0]

    def link(self) -> Fact:
        random = self.random
        who, other, third = random.sample(self.people, 3)
        counted = CountedOn(who, other, random.randint(2, len(self.people) - 1))
        return random.choice((counted, IfEarlier(who, other, third), Circle(who, other, third)))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        entries = sorted(records["events"], key=day_of)
        days, holders = list(map(day_of, entries)), [guests_of(entry)[0] for entry in entries]
        for fact in facts:
            places = [holders.index(who) for who in _traders(fact, holders, days)]
            for place, who in zip(places[1:] + places[:1], [holders[place] for place in places], strict=True):
                holders[place] = who
        return Answer(
            f"{holders[0]} ends up with the first day, and {holders[-1]} with the last.",
            [holders[0], holders[-1]],
            {entry["event_id"]: staff(entry, who) for entry, who in zip(entries, holders, strict=True)},
            {entry["event_id"]: staff(entry, guests_of(entry)[0]) for entry in entries},
            never=holders[1:-1],
        )


def _traders(fact: Fact, holders: list[str], days: list[date]) -> Sequence[str]:
    """Each takes the day of the next, and the last takes that of the first."""
    match fact:
        case Trade(who, other):
            return who, other
        case TradeDays(day, other_day):
            return holders[days.index(day)], holders[days.index(other_day)]
        case Circle(who, second, third):
            return who, second, third
        case IfEarlier(who, other, third):
            return min(who, other, key=holders.index), third
        case CountedOn(who, other, count):
            return who, holders[(holders.index(other) + count) % len(holders)]
        case PutOff(who):
            return holders[holders.index(who) :][:2]
    return ()
