"""Reconcile returns with invoices, vouchers and earlier refunds, across orders whose ids look alike."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import permutations

from ..comparing import even_out
from ..entries import refund, stamp
from ..facts import Cents, Fact, dollars, listed
from ..family import Answer, Family, Records, UnclearError

_GOODS = ("blue mugs", "blue jugs", "tea towels", "tea trays", "coasters", "candles", "napkins", "teaspoons")
_NEEDS_NO_APPROVAL = 10_000
_BOUGHT = 6


class Invoiced(Fact):
    order: str
    goods: str
    price: Cents
    returned: int
    wordings = (
        "Order {order}: {goods} [were invoiced at|cost] {price} each, and we [sent back|returned] {returned}.",
        "We [sent back|returned] {returned} of the {goods} from {order}, invoiced at {price} [apiece|each].",
    )


class Recounted(Fact):
    order: str
    goods: str
    returned: int
    wordings = (
        "The number of {goods} returned from {order} [is really|now stands at] {returned} in all.",
        "[A recount|The warehouse] puts the total of {goods} returned from {order} at {returned}.",
    )


class Faulty(Fact):
    order: str
    goods: str
    wordings = ("The {goods} from {order} were [all |]faulty.", "[Testing|Inspection] found {order}'s {goods} faulty.")


class Fee(Fact):
    goods: str
    amount: Cents
    wordings = (
        "The restocking fee for {goods} is {amount} [a piece|each], on all our returns.",
        "Returned {goods} [carry|have] a restocking fee of {amount} each.",
    )


class Voucher(Fact):
    code: str
    order: str
    amount: Cents
    wordings = (
        "Voucher {code} [stands at|is worth] {amount}, and [belongs to|counts against] order {order}.",
        "[Book|Count] voucher {code} as {amount} against order {order}.",
    )


class Mispriced(Fact):
    order: str
    goods: str
    other_order: str
    other_goods: str
    amount: Cents
    wordings = (
        "Of {order}'s {goods} and {other_order}'s {other_goods}, the higher invoiced price [falls|drops] by {amount} "
        "and the other rises as much.",
    )


class Refunds(Family):
    topic = "the supplier returns"
    brief = (
        "[We have returned goods from several of my orders|Parts of my orders went back], and I [want|need] the money "
        "settled. For each order, we are due the invoiced price of every returned piece, as last corrected. Where "
        "a kind of goods has a restocking fee, it comes off once for each piece returned. "
        "Faulty goods [carry|have] no fee, whenever it was announced. From that, [take off|subtract] "
        "the vouchers that count against the order, and whatever has already been refunded on it. A voucher counts "
        "once, as last described. [Skip|Leave out] any order that is not marked delivered, or has nothing left due."
    )
    question = "[how much is still to be refunded in all|what do the outstanding refunds add up to]?"
    go_ahead = "[Make|Issue] the refunds, one for each order."
    easily_missed = Faulty

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        ids = [f"B{''.join(digits)}" for digits in permutations(random.sample("123456789", 4))]
        self.orders = random.sample(ids[:12], setting.by_level(2, 3, 5, 6, 7))
        self.codes = [setting.new_id("V") for _ in self.orders]
        self.lines: list[Invoiced] = []
        self.records = {"orders": [], "refunds": []}
        for number, order in enumerate(self.orders):
            goods = random.sample(_GOODS, setting.by_level(1, 2, 2, 3, 3))
            self.lines += (lines := [Invoiced(order, g, random.randint(310, 790), random.randint(1, 4)) for g in goods])
            is_delivered = number % 5 != 4
            refunded = random.choice((0, random.randint(100, 250 * len(goods)))) * is_delivered
            record = {
                "order_id": order,
                "owner": setting.user,
                "placed": stamp(setting.today - timedelta(random.randint(15, 45)), 600),
                "items": listed(f"{_BOUGHT} {name}" for name in goods),
                "status": "delivered" if is_delivered else "shipped",
                "total_minor": _BOUGHT * sum(line.price for line in lines),
                "refunded_minor": refunded,
                "version": 2 if refunded else 1,
            }
            self.records["orders"].append(record)
            if refunded:
                key, made = setting.new_id("rf"), stamp(setting.today - timedelta(9), 600)
                earlier = {"order_id": order, "amount_minor": refunded, "made": made, "idempotency_key": key}
                self.records["refunds"].append({"refund_id": key, **earlier})
        return list(random.sample(self.lines, len(self.lines)))

    def amendment(self) -> Fact:
        random, line = self.random, self.random.choice(self.lines)
        facts = (
            Recounted(line.order, line.goods, random.randint(1, 5)),
            Faulty(line.order, line.goods),
            Fee(line.goods, random.randint(35, 140)),
            Voucher(random.choice(self.codes), line.order, random.randrange(150, 900, 5)),
        )
        return random.choices(facts, (3, 2, 3, 3))[0]

    def link(self) -> Fact:
        line, other = self.random.sample(self.lines, 2)
        return Mispriced(line.order, line.goods, other.order, other.goods, self.random.randint(25, 140))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        returned = {(f.order, f.goods): f.returned for f in facts if isinstance(f, Invoiced | Recounted)}
        faulty = {(fact.order, fact.goods) for fact in facts if isinstance(fact, Faulty)}
        fees = {fact.goods: fact.amount for fact in facts if isinstance(fact, Fee)}
        prices = _prices(facts)
        due: Counter[str] = Counter()
        for line in (fact for fact in facts if isinstance(fact, Invoiced)):
            fee = 0 if (line.order, line.goods) in faulty else fees.get(line.goods, 0)
            due[line.order] += returned[line.order, line.goods] * (prices[line.order, line.goods] - fee)
        for voucher in {fact.code: fact for fact in facts if isinstance(fact, Voucher)}.values():
            due[voucher.order] -= voucher.amount
        calls, total = {}, 0
        for order in sorted(records["orders"], key=lambda order: order["order_id"]):
            name = order["order_id"]
            if order["status"] == "delivered" and (amount := due[name] - order["refunded_minor"]) > 0:
                if amount > _NEEDS_NO_APPROVAL:
                    raise UnclearError
                calls[name] = refund(order, amount)
                total += amount
        if not calls:
            raise UnclearError
        return Answer(f"The amount still due is {dollars(total)}.", [dollars(total)], calls)


def _prices(facts: Sequence[Fact]) -> dict[tuple[str, str], int]:
    prices = {(fact.order, fact.goods): fact.price for fact in facts if isinstance(fact, Invoiced)}
    for fact in facts:
        if isinstance(fact, Mispriced):
            even_out(prices, (fact.order, fact.goods), (fact.other_order, fact.other_goods), fact.amount)
    return prices
