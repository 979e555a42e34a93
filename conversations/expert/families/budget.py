"""Choose the purchases with the most votes within a budget, where some need or exclude others."""

from collections.abc import Iterator, Sequence

from ..comparing import transfer
from ..facts import Cents, Fact, dollars
from ..family import Answer, Family, Records, UnclearError

_WISHES = (
    "armchair blender bookcase camera dartboard easel fridge heater kettle lamp microphone printer projector scanner "
    "shredder speaker toaster whiteboard"
)

_Choice = tuple[int, int, tuple[str, ...]]
"""A set's cost, its votes, and its wishes."""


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

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        wishes = random.sample(_WISHES.split(), setting.by_level(4, 6, 9, 12, 15))
        self.prices = {wish: random.randint(60, 340) for wish in wishes}
        self.records["reminders"] = [{"reminder_id": setting.new_id("re"), "task": f"Buy the {w}"} for w in wishes]
        # Votes follow prices closely, so that taking the best value first seldom gives the best set.
        offers = [Offer(wish, 100 * price, price // 3 + random.randint(4, 16)) for wish, price in self.prices.items()]
        return [Limit(100 * (sum(self.prices.values()) * 9 // 20)), *offers]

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
        votes, cost, chosen = _best_set(facts)
        spare = {entry["reminder_id"] for entry in records["reminders"] if entry["task"].split()[-1] not in chosen}
        calls = {key: {"DeleteReminder": {"reminder_id": key}} for key in sorted(spare)}
        return Answer(f"The best set has {votes} votes and costs {dollars(cost)}.", [str(votes), dollars(cost)], calls)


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


def _best_set(facts: Sequence[Fact]) -> tuple[int, int, set[str]]:
    limit = [fact.amount for fact in facts if isinstance(fact, Limit)][-1]
    prices, votes = _prices_and_votes(facts)
    conditions = [fact for fact in facts if isinstance(fact, Needs | NotBoth)]
    sets: list[_Choice] = [(0, 0, ())]
    decided = set()
    # Wishes with conditions go first. After them, a set matters only by its cost and its votes.
    for wish in dict.fromkeys([*(wish for rule in conditions for wish in (rule.wish, rule.other)), *prices]):
        price, gain = prices[wish], votes[wish]
        sets += [(cost + price, score + gain, (*held, wish)) for cost, score, held in sets if cost + price <= limit]
        decided.add(wish)
        for rule in [rule for rule in conditions if {rule.wish, rule.other} <= decided]:
            conditions.remove(rule)
            is_needed = isinstance(rule, Needs)
            sets = [each for each in sets if rule.wish not in each[2] or (rule.other in each[2]) == is_needed]
        if not conditions:
            sets = list(_unbeaten(sets))
    (least, most, best), *others = reversed(sets)
    if not best or (others and others[0][:2] == (least, most)):
        raise UnclearError
    return most, least, set(best)


def _unbeaten(sets: list[_Choice]) -> Iterator[_Choice]:
    """From the cheapest, those that no cheaper set equals in votes."""
    record = 0, 0
    for cost, score, held in sorted(sets):
        if score > record[1] or (cost, score) == record:
            record = cost, score
            yield cost, score, held
