"""Finds the cheapest order of a few things, and shows that no other order costs the same."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, permutations
from operator import getitem

from .family import UnclearError

_BARRED = 10**6
"""The cost of what is not allowed."""
_BEAM = 30

_Order = tuple[int, ...]
_Table = list[list[int]]


class Ordering:
    """A cost of None forbids. To `after`, None stands for both ends. In `before`, each first must come earlier."""

    def __init__(
        self,
        things: Sequence[str],
        before: Iterable[tuple[str, str]],
        *,
        after: Callable[[str | None, str | None], int | None],
        at: Callable[[int, str], int | None] = lambda position, thing: 0,
    ) -> None:
        self._things, self._end, stops = things, len(things), (*things, None)
        self._before = [(things.index(first), things.index(second)) for first, second in before]
        by_place, self._at = _reduced([[at(n, thing) for thing in things] for n in range(len(things))])
        by_pair, self._after = _reduced([[None if a == b else after(a, b) for b in stops] for a in stops])
        self._floor = by_place + by_pair
        self._waits_for = [sum({1 << a for a, b in self._before if b == n}) for n in range(len(things))]

    def cheapest(self) -> tuple[int, tuple[str, ...]]:
        bound = min((cost for cost, *_ in self._finished(_BARRED, _BEAM)), default=_BARRED)
        ranked = self._finished(bound)
        if not ranked or ranked[0][2] or any(other[0] == ranked[0][0] for other in ranked[1:]):
            raise UnclearError
        if (total := self._floor + ranked[0][0]) > _BARRED // 2:
            raise UnclearError
        return total, self._named(ranked[0][1])

    def guess(self) -> tuple[str, ...]:
        """Takes the cheapest next step each time, then swaps two things or moves one for as long as that helps."""
        order = self._finished(_BARRED * self._end * 3, 1)[0][1]
        while True:
            cost = self._cost(order)
            better = (other for other in _neighbours(order) if self._cost(other) < cost)
            if (found := next(filter(self._is_in_order, better), None)) is None:
                return self._named(order)
            order = found

    def _named(self, order: _Order) -> tuple[str, ...]:
        return tuple(self._things[n] for n in order)

    def _cost(self, order: _Order) -> int:
        legs = pairwise((self._end, *order, self._end))
        return sum(map(getitem, self._at, order)) + sum([self._after[a][b] for a, b in legs])

    def _is_in_order(self, order: _Order) -> bool:
        return all(order.index(first) < order.index(second) for first, second in self._before)

    def _finished(self, bound: int, beam: int | None = None) -> list[tuple[int, _Order, bool]]:
        """From the cheapest, the best order for each last thing, and whether another ties. A beam may miss some."""
        best: dict[tuple[int, int], tuple[int, _Order, bool]] = {(0, self._end): (0, (), False)}
        for position, fees in enumerate(self._at):
            shorter = sorted(best.items(), key=lambda state: state[1][0])[:beam] if beam else best.items()
            best, is_last = {}, position == self._end - 1
            options = {
                last: sorted(
                    (fee + self._after[last][n] + is_last * self._after[n][-1], n, 1 << n, self._waits_for[n])
                    for n, fee in enumerate(fees)
                )
                for last in {last for (_, last), _ in shorter}
            }
            for (placed, last), (spent, order, tied) in shorter:
                for cost, thing, bit, earlier in options[last]:
                    if (total := spent + cost) > bound:
                        break
                    if placed & bit or earlier & ~placed:
                        continue
                    rival = best.get(key := (placed | bit, thing))
                    if rival is None or total < rival[0]:
                        best[key] = total, (*order, thing), tied
                    elif total == rival[0]:
                        best[key] = total, rival[1], True
        return sorted(best.values())


def _neighbours(order: _Order) -> Iterator[_Order]:
    for a, b in combinations(range(len(order)), 2):
        yield *order[:a], order[b], *order[a + 1 : b], order[a], *order[b + 1 :]
    for a, b in permutations(range(len(order)), 2):
        rest = order[:a] + order[a + 1 :]
        yield *rest[:b], order[a], *rest[b:]


def _reduced(costs: Sequence[Sequence[int | None]]) -> tuple[int, _Table]:
    """An order uses each row and column once. The Hungarian method takes out all it must pay, and leaves the excess."""
    table = [[_BARRED if cost is None else cost for cost in row] for row in costs]
    size = len(table)
    of_row, of_column, holders = [0] * size, [0] * (size + 1), [-1] * (size + 1)
    for new in range(size):
        column, holders[size] = size, new
        slack, came_from, reached, free = [_BARRED * size * 2] * size, [size] * size, [size], list(range(size))
        while (row := holders[column]) >= 0:
            for n in free:
                if (excess := table[row][n] - of_row[row] - of_column[n]) < slack[n]:
                    slack[n], came_from[n] = excess, column
            step = slack[column := min(free, key=slack.__getitem__)]
            for n in reached:
                of_row[holders[n]] += step
                of_column[n] -= step
            for n in free:
                slack[n] -= step
            free.remove(column)
            reached.append(column)
        while column != size:
            holders[column], column = holders[came_from[column]], came_from[column]
    left = [[cost - of_row[r] - of_column[c] for c, cost in enumerate(row)] for r, row in enumerate(table)]
    return sum(of_row) + sum(of_column[:size]), left
