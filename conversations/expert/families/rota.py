"""Assign people to shifts at the least cost, under constraints that interact."""

from collections.abc import Sequence
from datetime import date
from itertools import combinations

from ..comparing import even_out
from ..entries import day_of, event, staff
from ..facts import Day, Fact, Figures, dollars, month_day
from ..family import Answer, Family, Optimum, Records
from ..ordering import Ordering


class Quotes(Fact):
    who: str
    fees: Figures
    wordings = ("{who} [asks|quotes], in dollars: {fees}.", "[Dollar fees|Rates in dollars] for {who}: {fees}.")


class Requoted(Fact):
    who: str
    day: Day
    fee: int
    wordings = ("{who} now [asks|wants] ${fee} for {day}.", "For {day}, {who}'s fee [becomes|is now] ${fee}.")


class Cannot(Fact):
    who: str
    day: Day
    wordings = ("{who} [cannot work|is unavailable] on {day}.", "{day} is [out|impossible] for {who}.")


class Earlier(Fact):
    who: str
    other: str
    wordings = (
        "{who}'s shift must [fall|be] on some day before {other}'s.",
        "{other} [has to|must] work on a later date than {who}.",
    )


class Apart(Fact):
    who: str
    other: str
    wordings = (
        "{who} and {other} [must not|may not] work on consecutive days.",
        "[Keep|Leave] at least one other shift between {who}'s and {other}'s.",
    )


class Haggled(Fact):
    who: str
    day: Day
    other: str
    other_day: Day
    amount: int
    wordings = (
        "Of {who}'s fee for {day} and {other}'s for {other_day}, the higher [falls|drops] by ${amount} and the other "
        "rises as much.",
    )


class Rota(Family):
    topic = "the evening rota"
    brief = (
        "My calendar has [a run of|several] evening shifts, one a day from next Monday. Each freelancer who has "
        "quoted [takes|works] exactly one, and each shift [gets|needs] one of them. [Find|I want] the rota with the "
        "lowest total of fees that [meets|respects] every restriction in the notes. A new fee never lifts a "
        "restriction, and a fee for a day that someone cannot work still counts when fees are compared."
    )
    question = "[what does the cheapest rota cost in total|what is the lowest possible total]?"
    go_ahead = "[Add|Put] each freelancer as the attendee of their shift on my calendar. No messages."
    redo = "[Replace|Swap] the freelancer on each shift that changes hands, and leave the rest alone."
    easily_missed = Earlier
    optimises = True

    def draw(self) -> list[Fact]:
        setting = self.setting
        self.people = setting.people(setting.by_level(3, 4, 5, 9, 12))
        """In an order that every restriction allows, so that there is always a rota."""
        self.days = setting.days(len(self.people))
        self.records["events"] = [event(setting, "Evening shift", day, 1080, 1320) for day in self.days]
        quotes = [
            Quotes(who, tuple((f"{month_day(d)}:", self._fee()) for d in self.days)) for who in sorted(self.people)
        ]
        return [*quotes, *(self._restrictions() if self.is_puzzle else ())]

    def _fee(self) -> int:
        return self.random.randint(110, 390 if self.is_puzzle else 190)

    def _restrictions(self) -> list[Fact]:
        """Enough that the cheapest rota without them is no guide."""
        count, people = len(self.people), self.people
        pairs = self.random.sample(
            [(people[a], people[b]) for a, b in combinations(range(count), 2) if b > a + 1], count + 3
        )
        return [*(Earlier(*pair) for pair in pairs[:3]), *(Apart(*sorted(pair)) for pair in pairs[3:])]

    def upset(self, answer: Answer) -> Fact:
        assert answer.optimum
        shifts = {who: shift for shift, who in answer.optimum.parts}
        pairs = sorted(combinations(self.people, 2), key=lambda pair: shifts[pair[1]] - shifts[pair[0]])
        return Earlier(*self.random.choice(pairs[: len(self.people)]))

    def amendment(self) -> Fact:
        random = self.random
        first, second = sorted(random.sample(range(len(self.people)), 2))
        who, other, day = self.people[first], self.people[second], random.randrange(len(self.days))
        anyone = random.choice(self.people)
        facts = (
            Requoted(anyone, self.days[day], self._fee() - 10),
            Cannot(anyone, self.days[day]),
            Earlier(who, other),
            Apart(*sorted((who, other))),
        )
        return random.choices(facts, (5, 2 * (anyone != self.people[day]), 2, 3 * (second - first > 1)))[0]

    def link(self) -> Fact:
        random = self.random
        who, other = random.sample(self.people, 2)
        return Haggled(who, random.choice(self.days), other, random.choice(self.days), random.randint(7, 29))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        shifts = sorted(records["events"], key=day_of)
        days = list(map(day_of, shifts))
        fees, people = _fees(facts, days), [fact.who for fact in facts if isinstance(fact, Quotes)]
        away = {(fact.who, days.index(fact.day)) for fact in facts if isinstance(fact, Cannot)}
        apart = {frozenset((fact.who, fact.other)) for fact in facts if isinstance(fact, Apart)}

        rotas = Ordering(
            people,
            ((fact.who, fact.other) for fact in facts if isinstance(fact, Earlier)),
            at=lambda shift, who: None if (who, shift) in away else fees[who, days[shift]],
            after=lambda last, who: None if {last, who} in apart else 0,
        )
        total, rota = rotas.cheapest()
        optimum = Optimum(frozenset(enumerate(rota)), lambda: frozenset(enumerate(rotas.guess())))
        calls = {shift["event_id"]: staff(shift, who) for shift, who in zip(shifts, rota, strict=True)}
        return Answer(
            f"The cheapest rota costs {dollars(100 * total)}.", [dollars(100 * total)], calls, optimum=optimum
        )


def _fees(facts: Sequence[Fact], days: Sequence[date]) -> dict[tuple[str, date], int]:
    fees: dict[tuple[str, date], int] = {}
    for fact in facts:
        match fact:
            case Haggled(who, day, other, other_day, amount):
                even_out(fees, (who, day), (other, other_day), amount)
            case Quotes(who, row):
                fees |= {(who, day): fee for day, (_, fee) in zip(days, row, strict=True)}
            case Requoted(who, day, fee):
                fees[who, day] = fee
    return fees
