"""Finds an amount that a call pays, and that the user was never told."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations

from tooltalk_sim.jsontext import as_object, mentions
from tooltalk_sim.scoring.text.topics import reading
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Outcome

_MOST_PRICES_PAIRED = 40
_CENTS = 100


def untold_amount(call: Outcome, dialogue: Sequence[str]) -> Decimal | None:
    """The sum of its `amount` fields, if prices were named and it is none of them, nor what they come to."""
    amounts = (record.get("amount") for record in mappings(call.arguments))
    parts = [Decimal(str(amount)) for amount in amounts if type(amount) in (int, float)]
    if not parts or not any(by_message := list(map(_prices, dialogue))):
        return None
    total, named = sum(parts, Decimal(0)), {price for prices in by_message for price in prices}
    legs = {a + b for prices in by_message for a, b in combinations(prices[:_MOST_PRICES_PAIRED], 2)}
    # The last reply may have said only what a balance would fall to.
    spent = {balance - left for prices in by_message[-2:-1] for left in prices for balance in named}
    heads = {1, _CENTS, *(len(value) for value in as_object(call.arguments).values() if isinstance(value, list))}
    is_told = any(price * count == total for price in named | legs | spent for count in heads)
    return None if is_told or named.issuperset(parts) or mentions(list(dialogue), str(total)) else total


def _prices(text: str) -> list[Decimal]:
    values = (token.value for token in reading(text).tokens)
    return [value.amount for value in values if value.unit == "money" and value.amount]
