"""Tests what the smallest case says about the cause, both on what had to stay and on the uncut conversation."""

from collections.abc import Iterable, Sequence
from typing import get_args

from tooltalk_sim.authoring.shrink.case import Kind, Part, Parts, name_of, of_kind
from tooltalk_sim.authoring.shrink.fairness import Fairness
from tooltalk_sim.authoring.shrink.result import Shrunk
from tooltalk_sim.authoring.shrink.search import Search, is_frequent
from tooltalk_sim.authoring.shrink.trials import Trials


class Causes:
    def __init__(self, search: Search[Part], fairness: Fairness, trials: Trials, shrunk: Shrunk) -> None:
        """`search` has come to its end."""
        self._search, self._fairness, self._trials, self._shrunk = search, fairness, trials, shrunk
        self._least = search.candidate(search.chosen)

    async def find(self) -> None:
        self._note(self._search, self._search.chosen)
        await self._try_what_was_held()
        await self._try_the_whole()

    def _is_shown(self, part: Part) -> bool:
        """A later turn is not. It stays only if it names the cause."""
        return self._shrunk.is_live or part.kind != "turn" or part.number <= self._shrunk.target.turn

    def _note(self, search: Search[Part], parts: Iterable[Part]) -> None:
        for part in parts:
            count, name = search.count(search.without(part)), _name_without(search, part)
            if name in self._trials.errors:
                self._shrunk.undecided[part] = self._trials.errors[name]
            elif not count.is_blocked and self._is_shown(part):
                self._shrunk.mattered[part] = count
                if name in self._trials.other_failures:
                    self._shrunk.fails_otherwise[part] = self._trials.other_failures[name]

    async def _try_what_was_held(self) -> None:
        """Turns and sentences that stay for the reference's sake, whatever comes of this, may still be the cause."""
        earlier = filter(self._is_shown, of_kind("turn", self._least))
        held = {*list(earlier)[:-1], *self._fairness.sentences(self._least)}.difference(self._search.chosen)
        search = self._search.among(sorted(held), self._least.difference(held).union)
        await search.narrow(search.chosen)
        await search.prune()
        # One without which the task cannot be done at all is no cause, although its loss changes the failure.
        self._note(search, (part for part in search.chosen if _name_without(search, part) in self._trials.passed))
        self._shrunk.ruled_out = frozenset(held.difference(search.chosen))

    async def _try_the_whole(self) -> None:
        """The smallest case shows one cause at most, and cuts can bring on a failure that only looks the same."""
        shrunk = self._shrunk
        blamed = frozenset(shrunk.mattered)
        spare = frozenset(filter(self._is_shown, shrunk.case.parts)) - self._least
        search = self._search.among(
            sorted(spare), lambda parts: self._fairness.completed(self._least.union(parts)) - blamed
        )
        if not spare or not await search.is_there(spare):
            return
        if blamed:
            shrunk.other_cause = frozenset()
        for kind in get_args(Kind):
            context = spare.difference(of_kind(kind, spare))
            if await search.is_surely_gone(context):
                cause = _within(search, of_kind(kind, spare), context)
                await cause.narrow(cause.chosen)
                await cause.prune()
                if blamed:
                    shrunk.other_cause = frozenset(cause.chosen)
                else:
                    await self._start_over(search, cause.chosen, context)
                return

    async def _start_over(self, whole: Search[Part], cause: Sequence[Part], context: Parts) -> None:
        """The least case fails for want of something. So keep each kind of part without which it fails anyway."""
        for other in get_args(Kind):
            less = context.difference(of_kind(other, context))
            if await whole.is_gone(less) and await whole.is_there(less.union(cause)):
                context = less
        search = _within(whole, cause, context)
        await search.prune()
        after, shrunk = await search.measure(), self._shrunk
        shrunk.after, shrunk.kept, shrunk.ruled_out = after, search.candidate(search.chosen), frozenset()
        shrunk.guards = whole.candidate(context) - self._least
        if is_frequent(after):
            self._note(search, search.chosen)


def _name_without(search: Search[Part], part: Part) -> str:
    return name_of(search.candidate(search.without(part)))


def _within(whole: Search[Part], parts: Iterable[Part], context: Parts) -> Search[Part]:
    return whole.among(parts, lambda chosen: whole.candidate(context.union(chosen)))
