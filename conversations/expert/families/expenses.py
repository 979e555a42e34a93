"""Apply a policy that is spread over notes, with dated amendments and personal exceptions, to many claims."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from ..comparing import even_out
from ..entries import message
from ..facts import Cents, Day, Fact, dollars
from ..family import Answer, Family, Records, UnclearError

_KINDS = ("meals", "taxis", "supplies", "parking")


class Claim(Fact):
    number: int
    who: str
    kind: str
    day: Day
    amount: Cents
    wordings = (
        "Claim {number}: {who}, {kind}, {amount}, [spent on|dated] {day}.",
        "{who} [spent|paid] {amount} on {kind} on {day} (claim {number}).",
    )


class Cap(Fact):
    kind: str
    amount: Cents
    wordings = (
        "The general cap for {kind} is {amount} a claim.",
        "In general we [pay|repay] up to {amount} for {kind}.",
    )


class CapSince(Fact):
    kind: str
    amount: Cents
    day: Day
    wordings = (
        "For anything spent on or after {day}, the general cap for {kind} [is|becomes] {amount}.",
        "The general cap for {kind} is {amount} for claims dated {day} or later.",
    )


class OwnCap(Fact):
    who: str
    kind: str
    amount: Cents
    wordings = (
        "{who} [has|gets] a personal cap of {amount} for {kind}.",
        "For {kind}, {who}'s personal cap is {amount}.",
    )


class Corrected(Fact):
    number: int
    amount: Cents
    wordings = (
        "Claim {number} should [read|be for] {amount}.",
        "The [right|true] amount of claim {number} is {amount}.",
    )


class Recoded(Fact):
    number: int
    kind: str
    wordings = ("Claim {number} [belongs under|counts as] {kind}.", "[Book|File] claim {number} under {kind}.")


class NoReceipt(Fact):
    number: int
    wordings = ("Claim {number} has no [valid |]receipt.", "We [lack|do not have] a receipt for claim {number}.")


class Receipt(Fact):
    number: int
    wordings = (
        "The receipt for claim {number} is [on file|in hand].",
        "We [do|now] have a receipt for claim {number}.",
    )


class Advance(Fact):
    who: str
    amount: Cents
    wordings = (
        "{who} [took|drew] a separate cash advance of {amount}.",
        "[Add|Record] an advance of {amount} to {who}.",
    )


class Rebilled(Fact):
    number: int
    other: int
    amount: Cents
    wordings = (
        "Of claims {number} and {other}, the larger [passes|hands] {amount} to the other, before any cap.",
        "[Move|Shift] {amount} from the larger of claims {number} and {other} to the smaller, before any cap.",
    )


class Expenses(Family):
    topic = "the expense claims"
    brief = (
        "[Work out|I need] what each person is owed. [Each|Every] claim is paid up to the cap for its kind. A personal "
        "cap [replaces|overrides] any general one, whenever either was announced; otherwise use the last-announced "
        "general cap that covers the claim's date. A claim with no receipt gets half of what it would otherwise get, "
        "and claims have receipts unless a note says not. [Finally, take off|Then subtract] all of that person's "
        "advances."
    )
    question = "[what is the total owed to everyone together|how much do we owe in all]?"
    go_ahead = "[Message|Send a message to] each of them with the amount they will be paid, and no other figure."
    redo = "Message only those whose amount [has changed|is different now], with the new amount and no other figure."
    easily_missed = OwnCap

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        self.people = setting.people(setting.by_level(2, 3, 4, 4, 5))
        self.kinds = _KINDS[: setting.by_level(2, 2, 3, 4, 4)]
        self.numbers = random.sample(range(301, 400), setting.by_level(4, 8, 12, 16, 20))
        claims = [
            Claim(number, self.people[n % len(self.people)], random.choice(self.kinds), self._day(), self._amount())
            for n, number in enumerate(self.numbers)
        ]
        return [*(Cap(kind, self._cap()) for kind in self.kinds), *random.sample(claims, len(claims))]

    def _day(self) -> date:
        return self.setting.today - timedelta(self.random.randint(8, 35))

    def _amount(self) -> int:
        return self.random.randrange(2000, 9900, 2)

    def _cap(self) -> int:
        return self.random.randrange(4000, 8500, 100)

    def amendment(self) -> Fact:
        random = self.random
        who, kind, number = random.choice(self.people), random.choice(self.kinds), random.choice(self.numbers)
        disputed = random.choice(self.numbers[: len(self.numbers) // 4])
        facts = (
            CapSince(kind, self._cap(), self._day()),
            OwnCap(who, kind, self._cap()),
            Corrected(number, self._amount()),
            Recoded(number, kind),
            NoReceipt(disputed),
            Receipt(disputed),
            Advance(who, random.randrange(500, 2500, 50)),
        )
        return random.choices(facts, (3, 2, 3, 2, 3, 1, 1))[0]

    def link(self) -> Fact:
        number, other = self.random.sample(self.numbers, 2)
        return Rebilled(number, other, self.random.randrange(400, 1900, 2))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        amounts = _amounts(facts)
        kinds = {fact.number: fact.kind for fact in facts if isinstance(fact, Claim | Recoded)}
        halved = {f.number: isinstance(f, NoReceipt) for f in facts if isinstance(f, Receipt | NoReceipt)}
        personal = {(fact.who, fact.kind): fact.amount for fact in facts if isinstance(fact, OwnCap)}
        general = [fact for fact in reversed(facts) if isinstance(fact, Cap | CapSince)]
        owed: Counter[str] = Counter()
        for fact in facts:
            match fact:
                case Claim(number, who, _, day, _):
                    kind = kinds[number]
                    cap = next(c.amount for c in general if c.kind == kind and (isinstance(c, Cap) or c.day <= day))
                    paid = min(amounts[number], personal.get((who, kind), cap))
                    owed[who] += paid // 2 if halved.get(number) else paid
                case Advance(who, amount):
                    owed[who] -= amount
        if min(owed.values()) <= 0:
            raise UnclearError
        total, shares = dollars(owed.total()), {who: dollars(cents) for who, cents in owed.items()}
        calls = {who: message(who, f"You will be paid {share}.", share) for who, share in shares.items()}
        return Answer(f"The total owed is {total}.", [total], calls)


def _amounts(facts: Sequence[Fact]) -> dict[int, int]:
    amounts: dict[int, int] = {}
    for fact in facts:
        if isinstance(fact, Rebilled):
            even_out(amounts, fact.number, fact.other, fact.amount)
        elif isinstance(fact, Claim | Corrected):
            amounts[fact.number] = fact.amount
    return amounts
