"""Finds the fewest parts with which a failure still comes, where it may come only sometimes."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from math import ceil, log
from typing import Generic, TypeVar

P = TypeVar("P", bound=Hashable)

_WAYS = 4
"""A range is cut in this many at once. Halving takes a third fewer attempts, and twice as long."""
_FAILURES_TO_MEASURE = 8
_TRIALS_FOR_A_FIRST_FAILURE = 24
_MOST_TRIALS_TO_MEASURE = 64
_FEWEST_FAILURES = 4
_GONE = 0.2
"""A failure counts as gone if it has fallen to this share of its rate."""
_LIKELY, _SURE = (-3.0, 3.0), (-5.5, 8.0)
"""The log odds at which to settle that it is gone, and that it is still there."""
_PATIENCE = 4


@dataclass
class Count:
    failures: int = 0
    trials: int = 0
    is_blocked: bool = False
    """The candidate cannot be measured, so nothing can be said of it, and it is not taken."""

    @property
    def rate(self) -> float:
        """A little under what was seen: a short run of failures does not show that it always fails."""
        return self.failures / (self.trials + 1)


class Search(Generic[P]):
    """Its course depends only on the verdicts, so a search that is given the same ones again takes the same course."""

    def __init__(
        self,
        complete: Callable[[Iterable[P]], frozenset[P]],
        play: Callable[[Sequence[tuple[frozenset[P], int]]], Awaitable[Sequence[bool | None]]],
        parts: Sequence[P],
    ) -> None:
        """`complete` makes a candidate of some parts. `play` says of each numbered trial whether the failure came."""
        self.candidate, self._play = complete, play
        self._counts = defaultdict[frozenset[P], Count](Count)
        self._rate = 0.0
        self.chosen = list(parts)
        """The fewest so far that show the failure."""

    def among(self, parts: Iterable[P], complete: Callable[[Iterable[P]], frozenset[P]]) -> "Search[P]":
        """A search of other parts, with all that this one has learnt."""
        other = copy(self)
        other.candidate, other.chosen = complete, list(parts)
        return other

    def count(self, parts: Iterable[P]) -> Count:
        return self._counts[self.candidate(parts)]

    async def _add_trials(self, wanted: dict[frozenset[P], int]) -> None:
        trials = [(each, self._counts[each].trials + n) for each, more in wanted.items() for n in range(more)]
        for (candidate, _), failed in zip(trials, await self._play(trials), strict=True):
            count = self._counts[candidate]
            count.is_blocked |= failed is None
            count.trials += failed is not None
            count.failures += bool(failed)

    async def measure(self) -> Count:
        """How often the chosen parts fail, in fresh trials only, since those that chose them lean towards failing."""
        candidate, fresh = self.candidate(self.chosen), Count()
        count = self._counts[candidate]
        failures, trials = count.failures, count.trials
        while fresh.failures < _FAILURES_TO_MEASURE and not count.is_blocked:
            if fresh.trials >= (_MOST_TRIALS_TO_MEASURE if fresh.failures else _TRIALS_FOR_A_FIRST_FAILURE):
                break
            await self._add_trials({candidate: _FAILURES_TO_MEASURE})
            fresh = Count(count.failures - failures, count.trials - trials, count.is_blocked)
        self._rate = self._rate or fresh.rate
        return fresh

    async def shows(self, choices: Sequence[Iterable[P]], bounds: tuple[float, float] = _LIKELY) -> list[bool]:
        """Wald's sequential test, on all the choices at once: each gets trials until its odds leave the bounds."""
        (low, high), rate = bounds, self._rate
        by_failure, by_pass = -log(_GONE), log((1 - rate) / (1 - rate * _GONE))

        def odds(count: Count) -> float:
            return count.failures * by_failure + (count.trials - count.failures) * by_pass

        def trials_wanted(count: Count) -> int:
            if count.is_blocked or count.trials >= _PATIENCE * max(high / by_failure, low / by_pass):
                return 0
            return max(0, min(ceil((high - odds(count)) / by_failure), ceil((low - odds(count)) / by_pass)))

        candidates = list(map(self.candidate, choices))
        while wanted := {each: more for each in candidates if (more := trials_wanted(self._counts[each]))}:
            await self._add_trials(wanted)
        return [not (count := self._counts[each]).is_blocked and odds(count) > 0 for each in candidates]

    async def is_there(self, parts: Iterable[P]) -> bool:
        return (await self.shows([parts], _SURE))[0]

    async def is_gone(self, parts: Collection[P]) -> bool:
        return not (await self.is_there(parts) or self.count(parts).is_blocked)

    async def is_surely_gone(self, parts: Collection[P]) -> bool:
        """Also in fresh trials, for where so many choices are tried that luck would clear one."""
        return await self.is_gone(parts) and not is_frequent(await self.among(parts, self.candidate).measure())

    async def cut(self, parts: Iterable[P]) -> None:
        """Drop all of these, if the failure does not need any."""
        dropped = set(parts)
        if await self.is_there(rest := [part for part in self.chosen if part not in dropped]):
            self.chosen = rest

    async def narrow(self, parts: Iterable[P]) -> None:
        """Keep of these only what the failure needs, preferring the first.

        The shortest beginning of them that shows the failure ends in a part that it needs. Then the rest is searched.
        """
        pool = [part for part in parts if part in self.chosen]
        found = [part for part in self.chosen if part not in pool]
        while pool:
            length = await self._shortest(found, pool)
            if length < len(pool) and not await self.is_there([*found, *pool[:length]]):
                continue  # It was chance, and the trials that showed that now steer the search.
            self.chosen = [*found, *pool[:length]]
            found, pool = [*found, *pool[:length][-1:]], pool[:length][:-1]

    async def _shortest(self, found: list[P], pool: list[P]) -> int:
        if (await self.shows([found]))[0]:
            return 0
        too_short, enough = 0, len(pool)
        while enough - too_short > 1:
            lengths = sorted({too_short + (enough - too_short) * n // _WAYS for n in range(_WAYS)} - {too_short})
            verdicts = await self.shows([[*found, *pool[:length]] for length in lengths])
            enough = next((length for length, shows in zip(lengths, verdicts, strict=True) if shows), enough)
            too_short = max((length for length in lengths if length < enough), default=too_short)
        return enough

    def without(self, part: P) -> list[P]:
        return [other for other in self.chosen if other != part]

    async def prune(self) -> None:
        """Make sure that each part is needed: bad luck may have kept one."""
        while any(verdicts := await self.shows(list(map(self.without, self.chosen)), _SURE)):
            self.chosen = self.without(self.chosen[verdicts.index(True)])

    async def confirm(self, parts: Sequence[P]) -> Count:
        """Prune, and return how often what is left fails. If luck has lost the cause, search `parts` once more."""
        for is_last in (False, True):
            fresh, measured = await self.measure(), self.candidate(self.chosen)
            if await self.is_there(self.chosen):
                self._rate = min(self._rate, fresh.rate) or self._rate
                await self.prune()
                fresh = fresh if self.candidate(self.chosen) == measured else await self.measure()
            if is_last or await self.is_there(self.chosen):
                break
            self.chosen = list(parts)
            self._rate = (await self.measure()).rate or self._rate  # The first measure may have been too high.
            await self.narrow(parts)
        return fresh


def is_frequent(count: Count) -> bool:
    """Enough to tell its absence from luck."""
    return count.failures >= _FEWEST_FAILURES
