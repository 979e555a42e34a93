"""Finds the cheapest order of a few things, and shows that no other order costs the same."""

from collections.abc import Callable, Iterable, Sequence

from .family import UnclearError

Step = Callable[[int, str | None, str], int | None]
"""From a position, the thing before it and the thing put there: the cost, or None if that is not allowed."""


def cheapest_order(things: Sequence[str], step: Step, before: Iterable[tuple[str, str]]) -> tuple[int, tuple[str, ...]]:
    """`before` holds pairs of which the first must come earlier."""
    bits = {thing: 1 << n for n, thing in enumerate(things)}
    waits_for = dict.fromkeys(things, 0)
    for first, second in before:
        waits_for[second] |= bits[first]
    # By what is placed and which came last: the least cost, an order with it, and whether another ties.
    best: dict[tuple[int, str | None], tuple[int, tuple[str, ...], bool]] = {(0, None): (0, (), False)}
    for position in range(len(things)):
        shorter, best = best, {}
        options = {
            last: [(t, bits[t], waits_for[t], cost) for t in things if (cost := step(position, last, t)) is not None]
            for last in {last for _, last in shorter}
        }
        for (placed, last), (spent, order, tied) in shorter.items():
            for thing, bit, earlier, cost in options[last]:
                if placed & bit or earlier & ~placed:
                    continue
                rival = best.get(key := (placed | bit, thing))
                if rival is None or spent + cost < rival[0]:
                    best[key] = spent + cost, (*order, thing), tied
                elif spent + cost == rival[0]:
                    best[key] = rival[0], rival[1], True
    ranked = sorted(best.values())
    if not ranked or ranked[0][2] or any(other[0] == ranked[0][0] for other in ranked[1:]):
        raise UnclearError
    return ranked[0][:2]
