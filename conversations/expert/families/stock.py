"""Expand orders through nested bills of materials, net of stock at every stage, into packs to buy."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from ..comparing import exchange_greater
from ..entries import message
from ..facts import Fact, Figures
from ..family import Answer, Family, Records, UnclearError

_PRODUCTS = ("desks", "benches", "wardrobes", "dressers")
_ASSEMBLIES = ("carcasses", "drawers", "doors", "frames", "panels", "runners", "brackets", "joints")
_PARTS = ("screws", "dowels", "washers", "bolts", "pins")


class Recipe(Fact):
    thing: str
    needs: Figures
    wordings = (
        "Each of the {thing} [is made of|takes]: {needs}.",
        "[Bill of materials|Parts list] for {thing}, each: {needs}.",
    )


class Uses(Fact):
    thing: str
    part: str
    count: int
    wordings = (
        "[Design change|Revision]: each of the {thing} now takes {count} {part} directly, the rest being as before.",
        "In the parts list for {thing}, [set|put] the number of {part} at {count}.",
    )


class Ordered(Fact):
    thing: str
    count: int
    wordings = (
        "A [new|separate] customer order [came in|arrived] for {count} {thing}.",
        "Add {count} {thing} to the orders.",
    )


class Counted(Fact):
    thing: str
    count: int
    wordings = (
        "[A count|The stocktake] shows {count} {thing} in stock.",
        "Our stock of {thing} [is|stands at] {count}.",
    )


class Found(Fact):
    thing: str
    count: int
    wordings = (
        "Another {count} {thing} [have just turned up|were just put into stock].",
        "Add {count} {thing} to the stock.",
    )


class Packed(Fact):
    part: str
    count: int
    who: str
    wordings = (
        "{who} buys the {part}, [in packs of|packed by] {count}.",
        "Packs of {part} hold {count}; {who} buys them.",
    )


class Mislabelled(Fact):
    thing: str
    other: str
    third: str
    wordings = (
        "Of {thing} and {other}, the one with more in stock [swaps|exchanges] its stock figure with {third}.",
        "Bins were mixed up: the greater stock of {thing} and {other} [trades|swaps] figures with that of {third}.",
    )


class Stock(Family):
    topic = "the workshop's parts order"
    brief = (
        "We [have to|must] fill all the customer orders in the notes. Things with a parts list are built here, and "
        "the rest are bought in whole packs. [At every stage, use|Always use up] what is in stock first, and build or "
        "buy only the shortfall, so something that comes from stock needs no parts. Stock is zero unless a note says "
        "otherwise, and a stock figure replaces all that was said before about that stock."
    )
    question = "[how many packs must we buy|what is the number of packs to buy], of all kinds together?"
    go_ahead = "[Message|Send a message to] each buyer with how many packs to buy, and no other figure."
    redo = (
        "Message only the buyers whose number [has changed|is different now], with the new total and no other figure."
    )
    easily_missed = Found

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        self.products = random.sample(_PRODUCTS, setting.by_level(1, 2, 2, 3, 3))
        self.built = [*self.products, *_ASSEMBLIES[: setting.by_level(0, 1, 3, 4, 5)]]
        parts = random.sample(_PARTS, setting.by_level(2, 2, 3, 4, 5))
        self.buyers = dict(zip(parts, setting.people(len(parts)), strict=True))
        self.components = [*self.built[len(self.products) :], *parts]
        self.recipes = {}
        for thing in self.built:
            below = self.components[self.components.index(thing) + 1 :] if thing in self.components else self.components
            self.recipes[thing] = list(dict.fromkeys([*random.sample(below[:4], 2), random.choice(parts)]))
        facts: list[Fact] = [
            *(Recipe(t, tuple((p, random.randint(1, 4)) for p in needs)) for t, needs in self.recipes.items()),
            *(Ordered(product, random.randint(7, 19)) for product in self.products),
            *(Counted(thing, random.randint(2, 30)) for thing in self.components),
            *map(self._packed, parts),
        ]
        return random.sample(facts, len(facts))

    def _packed(self, part: str) -> Fact:
        return Packed(part, self.random.choice((4, 6, 8, 12, 15)) * self.setting.level, self.buyers[part])

    def amendment(self) -> Fact:
        random = self.random
        thing, component = random.choice(self.built), random.choice(self.components)
        facts = (
            Uses(thing, random.choice(self.recipes[thing]), random.randint(2, 5)),
            Ordered(random.choice(self.products), random.randint(2, 9)),
            Counted(component, random.randint(2, 40)),
            Found(component, random.randint(2, 20)),
            self._packed(random.choice(list(self.buyers))),
        )
        return random.choices(facts, (3, 2, 2, 3, 1))[0]

    def link(self) -> Fact:
        return Mislabelled(*self.random.sample(self.components, 3))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        used_in: dict[str, dict[str, int]] = defaultdict(dict)
        ordered, stock = Counter[str](), Counter[str]()
        for fact in facts:
            match fact:
                case Mislabelled(thing, other, third):
                    exchange_greater(stock, thing, other, third)
                case Recipe(thing, needs):
                    for part, count in needs:
                        used_in[part][thing] = count
                case Uses(thing, part, count):
                    used_in[part][thing] = count
                case Ordered(thing, count):
                    ordered[thing] += count
                case Counted(thing, count):
                    stock[thing] = count
                case Found(thing, count):
                    stock[thing] += count

        @cache
        def shortfall(thing: str) -> int:
            needed = ordered[thing] + sum(count * shortfall(whole) for whole, count in used_in[thing].items())
            return max(0, needed - stock[thing])

        packs = {fact.who: -(-shortfall(fact.part) // fact.count) for fact in facts if isinstance(fact, Packed)}
        if min(packs.values()) < 2:
            raise UnclearError
        calls = {who: message(who, f"Please buy {count} packs.", str(count)) for who, count in packs.items()}
        return Answer(f"We must buy {sum(packs.values())} packs in all.", [str(sum(packs.values()))], calls)
