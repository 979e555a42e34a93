"""Send back enough goods to raise a sum and clear a space, at the least in fees. The top levels of `refunds`."""

from collections.abc import Sequence
from datetime import timedelta

from ..choosing import Bound, Choosing, not_both
from ..entries import refund, stamp
from ..facts import Cents, Fact, dollars, listed
from ..family import Answer, Family, Records, UnclearError

_GOODS = (
    "aprons baskets bowls candles coasters forks funnels glasses graters jars jugs ladles mugs napkins plates "
    "saucers sieves spoons towels trays"
)
_TO_AN_ORDER = 3
"""So that no refund is large enough to need approval."""


class Lot(Fact):
    goods: str
    price: Cents
    litres: int
    fee: Cents
    wordings = (
        "The {goods} cost {price}, [fill|take up] {litres} litres, and have a return fee of {fee}.",
        "Returning the {goods} [brings|refunds] {price} and frees {litres} litres, for a fee of {fee}.",
    )


class Fee(Fact):
    goods: str
    fee: Cents
    wordings = ("The return fee for the {goods} [is now|becomes] {fee}.", "[New|Revised] fee for the {goods}: {fee}.")


class Raise(Fact):
    amount: Cents
    wordings = ("The refunds [must|have to] come to at least {amount}.", "We need {amount} or more in refunds.")


class Clear(Fact):
    litres: int
    wordings = ("The returns [must|have to] free at least {litres} litres.", "We need {litres} litres or more freed.")


class KeepOne(Fact):
    goods: str
    other: str
    wordings = ("We [cannot|must not] return both the {goods} and the {other}.",)


class ReturnOne(Fact):
    goods: str
    other: str
    wordings = ("The {goods} or the {other} [must|have to] go back, or both.",)


class Clearance(Family):
    topic = "the supplier returns"
    brief = (
        "We [overbought|bought too much], so some of the goods in my orders [must|have to] go back. Each kind goes "
        "back whole or not at all, and its full cost is refunded. Return fees are billed separately, and never come "
        "off a refund. [Pick|Choose] the returns with the lowest total of fees that raise the money, free the space "
        "and meet every condition in the notes."
    )
    question = "[what is the lowest possible total of fees|what do the fees for the best choice add up to]?"
    go_ahead = "[Make|Issue] the refunds, one for each order that has something going back."
    easily_missed = KeepOne
    optimises = True

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        goods = random.sample(_GOODS.split(), 19 if setting.level > 4 else 13)
        self.sizes = {name: (random.randint(400, 3300), random.randint(12, 98)) for name in goods}
        orders = (goods[n : n + _TO_AN_ORDER] for n in range(0, len(goods), _TO_AN_ORDER))
        self.records["orders"] = [
            {
                "order_id": setting.new_id("B").replace("-", "7"),
                "owner": setting.user,
                "placed": stamp(setting.today - timedelta(random.randint(15, 45)), 600),
                "items": listed(names),
                "status": "delivered",
                "total_minor": sum(self.sizes[name][0] for name in names),
                "refunded_minor": 0,
                "version": 1,
            }
            for names in orders
        ]
        return [*self._targets(), *(Lot(name, *self.sizes[name], self._fee(name)) for name in sorted(goods))]

    def _fee(self, goods: str) -> int:
        """It follows cost and size closely, so that many choices come near the best."""
        price, litres = self.sizes[goods]
        return price // 7 + 4 * litres + self.random.randint(0, 18)

    def _targets(self) -> tuple[Fact, Fact]:
        cents, litres = (sum(each) * self.random.uniform(0.44, 0.58) for each in zip(*self.sizes.values(), strict=True))
        return Raise(100 * round(cents / 100)), Clear(round(litres))

    def amendment(self) -> Fact:
        goods, other = self.random.sample(list(self.sizes), 2)
        pair = sorted((goods, other))
        facts = Fee(goods, self._fee(goods)), KeepOne(*pair), ReturnOne(*pair), *self._targets()
        return self.random.choices(facts, (8, 1, 1, 1, 1))[0]

    def upset(self, answer: Answer) -> Fact:
        assert answer.optimum
        kept = sorted(self.random.sample(sorted(answer.optimum.parts), 2))
        return self.random.choice((*self._targets(), ReturnOne(*kept)))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        fees = {fact.goods: fact.fee for fact in facts if isinstance(fact, Lot | Fee)}
        prices = {fact.goods: fact.price for fact in facts if isinstance(fact, Lot)}
        litres = {fact.goods: fact.litres for fact in facts if isinstance(fact, Lot)}
        # The search is for what to keep, which saves its fee.
        bounds: list[Bound] = [
            *(({fact.goods: -1, fact.other: -1}, -1) for fact in facts if isinstance(fact, KeepOne)),
            *(not_both(fact.goods, fact.other) for fact in facts if isinstance(fact, ReturnOne)),
            (prices, sum(prices.values()) - [fact.amount for fact in facts if isinstance(fact, Raise)][-1]),
            (litres, sum(litres.values()) - [fact.litres for fact in facts if isinstance(fact, Clear)][-1]),
        ]
        optimum = Choosing(fees, bounds).best()
        if not (returned := fees.keys() - optimum.parts):
            raise UnclearError
        calls = {
            order["order_id"]: refund(order, amount)
            for order in sorted(records["orders"], key=lambda order: order["order_id"])
            if (amount := sum(prices[goods] for goods in returned & set(order["items"].replace(",", "").split())))
        }
        total = dollars(sum(fees[goods] for goods in returned))
        return Answer(f"The lowest total of fees is {total}.", [total], calls, optimum=optimum)
