"""`--stop-early`: plays the attempts in a random order, until the gates are settled."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator

from tooltalk_sim.agents.protocol import BudgetSpentError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.jobs import Batch, Left, conversation_by_conversation
from tooltalk_sim.runner.grading import Grader
from tooltalk_sim.runs.entries import Attempt
from tooltalk_sim.scoring.rates import counts_of, gates_of
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.scoring.sequential import RISK, gate_tests, random_order
from tooltalk_sim.settings.groups import CiSettings

_LEAST_AHEAD = 20


class EarlyStop:
    """Attempts are counted in the order drawn and not as they end, so a slow one is waited for and never passed over.

    Each attempt that has begun is played to its end. Play runs ahead of the count by no more than has been counted,
    or high concurrency would have paid for the whole run before the first look.
    """

    def __init__(self, settings: CiSettings, grader: Grader, left: Left) -> None:
        snapshot = grader.saved.folder.snapshot
        self._grader, self._seed = grader, settings.order_seed
        self._attempts = [snapshot.attempts[n] for n in random_order(len(snapshot.attempts), self._seed)]
        self._places = {attempt.id: place for place, attempt in enumerate(self._attempts)}
        self._turns_left = Counter(attempt for _, attempts in left for attempt in attempts)
        most_turns = max((len(conversation.turns) for conversation in snapshot.conversations.values()), default=1)
        self._tests = gate_tests(gates_of(settings, grader.saved.mode.kind), len(self._attempts), most_turns)
        self._counted = self._begun = 0
        self._is_counting = self._has_failed = False
        self._progress = asyncio.Event()

    @property
    def is_settled(self) -> bool:
        return all(test.is_met is not None for test in self._tests)

    def summary(self) -> Json | None:
        """None unless the gates were settled and that left something unplayed."""
        if not self.is_settled or not self._turns_left.total():
            return None
        gates = [
            {"metric": t.gate.metric, "fails": t.gate.fails, "threshold": t.gate.threshold, "met": t.is_met}
            for t in self._tests
        ]
        return {"settled_after": self._counted, "order_seed": self._seed, "risk": RISK, "gates": gates}

    def order(self, left: Left) -> Iterator[Batch]:
        waiting = sorted(conversation_by_conversation(left), key=lambda batch: -self._places[batch[0][1]])
        left.clear()
        while waiting and not self._is_cut(self._places[waiting[-1][0][1]]):
            yield from ([play] for play in waiting.pop())

    def _is_cut(self, place: int) -> bool:
        return self._has_failed or (self.is_settled and place >= self._begun)

    async def play(self, play_batch: Callable[[Batch], Awaitable[None]], batch: Batch) -> None:
        [(_, attempt)] = batch
        place = self._places[attempt]
        while not self._is_cut(place) and place >= self._counted + max(self._counted, _LEAST_AHEAD):
            await self._progress.wait()
        if self._is_cut(place):
            return
        self._begun = max(self._begun, place + 1)
        try:
            await play_batch(batch)
            self._turns_left[attempt] -= 1
            await self.count()
        except BudgetSpentError:  # The pool lets the other lanes finish, and they must not wait for this one.
            self._has_failed = True
            self._wake()
            raise

    async def count(self) -> None:
        """Take in the attempts that have ended, as far as the first that has not."""
        if self._is_counting:
            return
        self._is_counting = True
        while not self.is_settled and (ready := self._ready()):
            for result in await self._results(ready):
                if not self.is_settled:
                    self._counted += 1
                    for test in self._tests:
                        test.add(counts_of(result))
            self._wake()
        self._is_counting = False

    def _ready(self) -> list[Attempt]:
        following = self._attempts[self._counted : self._counted + _LEAST_AHEAD]
        return following[: next((n for n, attempt in enumerate(following) if self._turns_left[attempt.id]), None)]

    async def _results(self, attempts: list[Attempt]) -> list[Result]:
        records = list(map(self._grader.record, attempts))

        def score() -> list[Result]:
            return [self._grader.scorer(*record) for record in records]

        judging = self._grader.judging
        if judging and (stopped := await asyncio.to_thread(judging.settle, score, None)):
            raise BudgetSpentError(stopped)
        return score()

    def _wake(self) -> None:
        self._progress.set()
        self._progress.clear()
