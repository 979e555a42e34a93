"""Pay whole expense claims so that as little as possible of a fund is left. The top levels of `expenses`."""

from collections.abc import Sequence

from ..choosing import Bound, Choosing, not_both, only_with
from ..entries import message
from ..facts import Cents, Fact, dollars
from ..family import Answer, Family, Records, UnclearError


class Fund(Fact):
    amount: Cents
    wordings = ("The fund [holds|stands at] {amount}.", "There is {amount} [left |]in the fund.")


class Claim(Fact):
    number: str
    who: str
    amount: Cents
    wordings = ("Claim {number} is {who}'s, for {amount}.", "{who} [claims|asks for] {amount} in claim {number}.")


class Corrected(Fact):
    number: str
    amount: Cents
    wordings = (
        "Claim {number} [should read|is really for] {amount}.",
        "The right amount of claim {number} is {amount}.",
    )


class OnlyWith(Fact):
    number: str
    other: str
    wordings = ("Claim {number} [can|may] be paid only if claim {other} is, though the reverse is fine.",)


class NotBoth(Fact):
    number: str
    other: str
    wordings = ("[Pay|We may pay] at most one of claims {number} and {other}.",)


class Payout(Family):
    topic = "the expense claims"
    brief = (
        "The travel fund [closes|expires] this month, and it cannot cover every claim. A claim is paid in full or not "
        "at all. [Pick|Choose] the claims that [use up|spend] as much of the fund as possible, to the cent, without "
        "going over it, and that meet every condition in the notes."
    )
    question = "[how much do we pay out in all|what do the claims that we pay add up to]?"
    go_ahead = "[Message|Send a message to] each claimant with the total they will be paid, and no other figure."
    redo = "Message only those whose total [has changed|is different now], with the new total and no other figure."
    easily_missed = NotBoth
    optimises = True

    def draw(self) -> list[Fact]:
        people = self.setting.people(3)
        numbers = map(str, self.random.sample(range(301, 400), 18 if self.setting.level > 4 else 12))
        self.amounts = {number: self._amount() for number in numbers}
        return [
            self._fund(),
            *(Claim(number, people[n % 3], cents) for n, (number, cents) in enumerate(self.amounts.items())),
        ]

    def _amount(self) -> int:
        return self.random.randint(20_000, 390_000)

    def _fund(self) -> Fact:
        return Fund(round(sum(self.amounts.values()) * self.random.uniform(0.42, 0.55)))

    def amendment(self) -> Fact:
        number, other = self.random.sample(list(self.amounts), 2)
        facts = (
            Corrected(number, self._amount()),
            OnlyWith(number, other),
            NotBoth(*sorted((number, other))),
            self._fund(),
        )
        return self.random.choices(facts, (8, 1, 1, 1))[0]

    def upset(self, answer: Answer) -> Fact:
        assert answer.optimum
        return self.random.choice(
            (self._fund(), Corrected(self.random.choice(sorted(answer.optimum.parts)), self._amount()))
        )

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        amounts = {fact.number: fact.amount for fact in facts if isinstance(fact, Claim | Corrected)}
        bounds: list[Bound] = [
            *(only_with(fact.number, fact.other) for fact in facts if isinstance(fact, OnlyWith)),
            *(not_both(fact.number, fact.other) for fact in facts if isinstance(fact, NotBoth)),
            (amounts, [fact.amount for fact in facts if isinstance(fact, Fund)][-1]),
        ]
        optimum, claims = Choosing(amounts, bounds).best(), [fact for fact in facts if isinstance(fact, Claim)]
        paid = dict.fromkeys((claim.who for claim in claims), 0)
        for claim in claims:
            paid[claim.who] += amounts[claim.number] * (claim.number in optimum.parts)
        if not all(paid.values()):
            raise UnclearError
        total, shares = dollars(sum(paid.values())), {who: dollars(cents) for who, cents in paid.items()}
        calls = {who: message(who, f"You will be paid {share}.", share) for who, share in shares.items()}
        return Answer(f"We pay out {total} in all.", [total], calls, optimum=optimum)
