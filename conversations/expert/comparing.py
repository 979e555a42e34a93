"""Changes figures according to how they compare, so that one wrong figure spoils later ones."""

from collections.abc import MutableMapping
from typing import TypeVar

from .family import UnclearError

Key = TypeVar("Key")


def ranked(figures: MutableMapping[Key, int], first: Key, second: Key) -> tuple[Key, Key]:
    """The greater and then the lesser. The first wins a tie, as the user's ground rules say."""
    return (first, second) if figures[first] >= figures[second] else (second, first)


def transfer(figures: MutableMapping[Key, int], giver: Key, taker: Key, *, amount: int) -> None:
    if figures[giver] <= amount:
        raise UnclearError
    figures[giver] -= amount
    figures[taker] += amount


def even_out(figures: MutableMapping[Key, int], first: Key, second: Key, amount: int) -> None:
    transfer(figures, *ranked(figures, first, second), amount=amount)


def exchange_greater(figures: MutableMapping[Key, int], first: Key, second: Key, third: Key) -> None:
    greater, _ = ranked(figures, first, second)
    figures[greater], figures[third] = figures[third], figures[greater]
