"""Finds the best subset of a few things under limits, and shows that no other subset is as good."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from operator import or_

from .family import Optimum, UnclearError

Bound = tuple[Mapping[str, int], int]
"""What each thing uses, where that is not zero, and the most that the chosen ones may use together."""


def only_with(thing: str, other: str) -> Bound:
    return {thing: 1, other: -1}, 0


def not_both(thing: str, other: str) -> Bound:
    return {thing: 1, other: 1}, 1


@dataclass(frozen=True)
class Choosing:
    gains: Mapping[str, int]
    bounds: Sequence[Bound]

    def best(self) -> Optimum:
        """Meets in the middle: each subset of one half takes the best subset of the other that still fits."""
        things = list(self.gains)
        left, right = things[: len(things) // 2], things[len(things) // 2 :]
        left_gains, right_gains = _sums(self.gains, left), _sums(self.gains, right)
        ranking = sorted(range(len(right_gains)), key=right_gains.__getitem__)
        # A subset's partners are the bits of one number, with the best of them highest.
        bits = [1 << rank for rank in range(len(ranking))]
        partners = dict.fromkeys(range(len(left_gains)), 2 * bits[-1] - 1)
        for uses, most in self.bounds:
            left_uses, right_uses, by_use = _sums(uses, left), _sums(uses, right), defaultdict[int, int](int)
            for subset, bit in zip(ranking, bits, strict=True):
                by_use[right_uses[subset]] |= bit
            steps = sorted(by_use)
            within = [0, *accumulate(map(by_use.__getitem__, steps), or_)]
            partners = {
                subset: fitting
                for subset, so_far in partners.items()
                if (fitting := so_far & within[bisect_right(steps, most - left_uses[subset])])
            }

        ranked = [right_gains[subset] for subset in ranking]
        totals = {subset: left_gains[subset] + ranked[among.bit_length() - 1] for subset, among in partners.items()}
        if not totals:
            raise UnclearError
        subset = max(totals, key=totals.__getitem__)
        gain, rank = totals.pop(subset), partners[subset].bit_length() - 1
        next_rank = (partners[subset] ^ bits[rank]).bit_length() - 1
        is_tied = gain in totals.values() or (next_rank >= 0 and ranked[next_rank] == ranked[rank])
        members = subset | ranking[rank] << len(left)
        if not members or is_tied:
            raise UnclearError
        return Optimum(frozenset(thing for n, thing in enumerate(things) if members >> n & 1), self.guess)

    def guess(self) -> frozenset[str]:
        """Takes the best value first, then adds or exchanges one thing for as long as that helps."""
        chosen = frozenset[str]()
        for thing in sorted(self.gains, key=self._share_per_gain):
            if self._excess(chosen | {thing}) <= self._excess(chosen):
                chosen |= {thing}
        while True:
            moves = product([None, *sorted(chosen)], (thing for thing in self.gains if thing not in chosen))
            better = (chosen - {out} | {new} for out, new in moves if self.gains[new] > (self.gains[out] if out else 0))
            if (found := next((other for other in better if not self._excess(other)), None)) is None:
                return chosen
            chosen = found

    def _share_per_gain(self, thing: str) -> float:
        return sum(uses.get(thing, 0) / most for uses, most in self.bounds if most > 1) / self.gains[thing]

    def _excess(self, chosen: Collection[str]) -> int:
        return sum(max(0, sum([uses.get(thing, 0) for thing in chosen]) - most) for uses, most in self.bounds)


def _sums(figures: Mapping[str, int], things: Sequence[str]) -> list[int]:
    """Of every subset, at the index whose bits are its members."""
    sums = [0]
    for thing in things:
        sums += [total + figure for total in sums] if (figure := figures.get(thing, 0)) else sums
    return sums
