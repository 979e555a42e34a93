"""Choose the purchases with the most votes within a budget, where some need or exclude others."""

from collections.abc import Sequence

from ..choosing import Bound, Choosing, not_both, only_with
from ..comparing import transfer
from ..entries import deletions
from ..facts import Cents, Fact, Figures, dollars
from ..family import Answer, Family, Records

_WISHES = (
    "armchair blender bookcase camera dartboard easel fridge heater kettle lamp microphone printer projector scanner "
    "shredder speaker toaster whiteboard"
)
_MORE_WISHES = "aquarium hammock"


class Limit(Fact):
    amount: Cents
    wordings = ("The budget [is|stands at] {amount}.", "We [may|can] spend up to {amount} in all.")


class Offer(Fact):
    wish: str
    price: Cents
    votes: int
    wordings = (
        "The {wish} costs {price} and [has|got] {votes} votes.",
        "{votes} votes for the {wish}, [at|priced] {price}.",
    )


class Upkeep(Fact):
    costs: Figures
    wordings = ("[Yearly upkeep|Upkeep for a year], in dollars: {costs}.",)


class UpkeepLimit(Fact):
    amount: Cents
    wordings = (
        "[Apart from|Separately from] the budget, the yearly upkeep of what we buy [may|can] total {amount} at most.",
    )


class Repriced(Fact):
    wish: str
    price: Cents
    wordings = ("The {wish} now [costs|sells for] {price}.", "[New|Revised] price for the {wish}: {price}.")


class MoreVotes(Fact):
    wish: str
    votes: int
    wordings = (
        "Another {votes} votes [came in|arrived] for the {wish}.",
        "[Add|Count] {votes} more votes for the {wish}.",
    )


class Needs(Fact):
    wish: str
    other: str
    wordings = (
        "We [can|may] buy the {wish} only if we also buy the {other}.",
        "No {wish} [without|unless we get] the {other}, though the reverse is fine.",
    )


class NotBoth(Fact):
    wish: str
    other: str
    wordings = (
        "We [cannot|must not] buy both the {wish} and the {other}.",
        "At most one of the {wish} and the {other}.",
    )


class Defected(Fact):
    wish: str
    other: str
    votes: int
    wordings = (
        "Of the {wish} and the {other}, the one with more votes per dollar [loses|cedes] {votes} votes to the other.",
        "Move {votes} votes between the {wish} and the {other}, away from the one with more votes per dollar.",
    )


class Budget(Family):
    topic = "the office wish list"
    brief = (
        "My reminders [list|hold] the things that people want for the office, and the notes [have|give] the prices, "
        "votes and budget. We buy at most one of each. [Pick|Choose] the set with the most votes in total that "
        "[stays within|does not exceed] the budget and meets every condition. If sets tie on votes, take the "
        "[cheapest|one that costs least]."
    )
    question = "[how many votes does the best set have|what is the best set's total of votes], and what does it cost?"
    go_ahead = "[Delete|Remove] the reminders for the things we are not buying, and leave the others as they are."
    easily_missed = Needs
    optimises = True

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        known = f"{_WISHES} {_MORE_WISHES}" if self.is_puzzle else _WISHES
        wishes = random.sample(known.split(), setting.by_level(4, 6, 9, 14, 20))
        self.prices = {wish: random.randint(60, 940 if self.is_puzzle else 340) for wish in wishes}
        self.records["reminders"] = [{"reminder_id": setting.new_id("re"), "task": f"Buy the {w}"} for w in wishes]
        if self.is_puzzle:
            return self._with_upkeep()
        # Votes follow prices closely, so that taking the best value first seldom gives the best set.
        offers = [Offer(wish, 100 * price, price // 3 + random.randint(4, 16)) for wish, price in self.prices.items()]
        return [Limit(100 * (sum(self.prices.values()) * 9 // 20)), *offers]

    def _with_upkeep(self) -> list[Fact]:
        """Votes follow the two costs together, so that many sets come close to the best."""
        self.upkeep = {wish: self.random.randint(30, 470) for wish in self.prices}
        offers = [
            Offer(wish, 100 * price, price // 4 + self.upkeep[wish] // 2 + self.random.randint(4, 14))
            for wish, price in self.prices.items()
        ]
        return [*self._limits(44, 50), *offers, Upkeep(tuple(self.upkeep.items()))]

    def _limits(self, least: int, most: int) -> tuple[Fact, Fact]:
        """In hundredths of what everything would take."""
        price, upkeep = (sum(c.values()) * self.random.randint(least, most) // 100 for c in (self.prices, self.upkeep))
        return Limit(100 * price), UpkeepLimit(100 * upkeep)

    def upset(self, answer: Answer) -> Fact:
        assert answer.optimum
        pair = sorted(self.random.sample(sorted(answer.optimum.parts), 2))
        return self.random.choice((*self._limits(38, 56), NotBoth(*pair)))

    def amendment(self) -> Fact:
        random = self.random
        wish, other = random.sample(list(self.prices), 2)
        facts = (
            Repriced(wish, 100 * (self.prices[wish] + random.choice((-1, 1)) * random.randint(5, 25))),
            MoreVotes(wish, random.randint(2, 9)),
            Needs(wish, other),
            NotBoth(*sorted((wish, other))),
            Limit(100 * (sum(self.prices.values()) * random.randint(40, 50) // 100)),
        )
        return random.choices(facts, (4, 4, 2, 2, 1))[0]

    def link(self) -> Fact:
        wish, other = self.random.sample(list(self.prices), 2)
        return Defected(wish, other, self.random.randint(2, 7))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        prices, votes = _prices_and_votes(facts)
        # One vote outweighs any saving.
        gains = {wish: votes[wish] * sum(prices.values()) - price for wish, price in prices.items()}
        chosen = (optimum := Choosing(gains, _bounds(facts, prices)).best()).parts
        total, cost = str(sum(votes[wish] for wish in chosen)), dollars(sum(prices[wish] for wish in chosen))
        calls = deletions(records["reminders"], keeping=chosen)
        return Answer(f"The best set has {total} votes and costs {cost}.", [total, cost], calls, optimum=optimum)


def _prices_and_votes(facts: Sequence[Fact]) -> tuple[dict[str, int], dict[str, int]]:
    prices: dict[str, int] = {}
    votes: dict[str, int] = {}
    for fact in facts:
        match fact:
            case Defected(wish, other, count):
                is_ahead = votes[wish] * prices[other] >= votes[other] * prices[wish]
                transfer(votes, *((wish, other) if is_ahead else (other, wish)), amount=count)
            case Offer(wish, price, count):
                prices[wish], votes[wish] = price, count
            case Repriced(wish, price):
                prices[wish] = price
            case MoreVotes(wish, count):
                votes[wish] += count
    return prices, votes


def _bounds(facts: Sequence[Fact], prices: dict[str, int]) -> list[Bound]:
    limits = {type(fact): fact.amount for fact in facts if isinstance(fact, Limit | UpkeepLimit)}
    return [
        *(only_with(fact.wish, fact.other) for fact in facts if isinstance(fact, Needs)),
        *(not_both(fact.wish, fact.other) for fact in facts if isinstance(fact, NotBoth)),
        (prices, limits[Limit]),
        *((dict(fact.costs), limits[UpkeepLimit] // 100) for fact in facts if isinstance(fact, Upkeep)),
    ]
