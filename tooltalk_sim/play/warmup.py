"""Holds a job back until the start of its prompt, which it shares with one in flight, is in the vendor's cache."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from tooltalk_sim.play.jobs import Job, Left, PlayJob
from tooltalk_sim.runs.entries import End, Entry
from tooltalk_sim.runs.journal import TurnLog

# Vendors cache no prefix of under about 1,000 tokens.
_SHORTEST_CACHED_BYTES = 4000
# A prompt is cached once it has been read, which for a model that reasons is long before it replies.
_LONGEST_WAIT_S = 5
_FEW = 0.02


class Warmup:
    """Requests that start together all miss the cache, so one goes ahead for each prefix.

    The tools and instructions are most of a prompt, and worth one reply's wait. A conversation's history is less, so
    a job waits for that only with time that neither it nor the run needs.
    """

    def __init__(self, play_job: PlayJob, left: Left, lanes: int) -> None:
        lengths = Counter(job.length for job, attempts in left for _ in attempts)
        self._play_job, self._longest = play_job, max(lengths)
        self._longest_are_few = lengths[self._longest] <= _FEW * lengths.total()
        self._spare_replies = lanes * self._longest - sum(length * count for length, count in lengths.items())
        self._in_flight: dict[int | str, asyncio.Event] = {}
        self._prefixes_sent: set[int] = set()
        self._last_turn_sent: dict[str, int] = {}
        self._turnstile = asyncio.Lock()

    async def __call__(self, job: Job, log: TurnLog) -> End:
        prefix = job.shared_prefix()
        if len(prefix) < _SHORTEST_CACHED_BYTES:
            return await self._play_job(job, log)
        with ExitStack() as leading:
            await self._wait_or_lead(job, hash(prefix), lambda key: leading.enter_context(self._leading(key)))

            def append(entry: Entry) -> None:
                log.append(entry)
                if entry.reply:
                    leading.close()

            return await self._play_job(job, TurnLog(log.attempt, log.turn, append, log.recorded))

    async def _wait_or_lead(self, job: Job, prefix: int, lead: Callable[[int | str], object]) -> None:
        slack = self._longest - job.length
        if prefix not in self._prefixes_sent:
            self._prefixes_sent.add(prefix)
            lead(prefix)
            slack = 0  # Others are waiting for it.
        elif prefix in self._in_flight and (slack or not self._longest_are_few):
            await self._wait_for(prefix)
            slack -= 1
        # A length is only the reference's, so one reply of slack is kept in hand.
        while job.name in self._in_flight and slack > 1 and self._spare_replies > 0:
            slack, self._spare_replies = slack - 1, self._spare_replies - 1
            await self._wait_for(job.name)
        is_new = job.index > self._last_turn_sent.get(job.name, -1)
        if is_new and self._spare_replies > 0 and job.name not in self._in_flight:
            self._last_turn_sent[job.name] = job.index
            lead(job.name)

    @contextmanager
    def _leading(self, key: int | str) -> Iterator[None]:
        def release() -> None:
            if not cached.is_set():
                self._in_flight.pop(key).set()

        cached = self._in_flight[key] = asyncio.Event()
        timer = asyncio.get_running_loop().call_later(_LONGEST_WAIT_S, release)
        try:
            yield
        finally:
            timer.cancel()
            release()

    async def _wait_for(self, key: int | str) -> None:
        await self._in_flight[key].wait()
        async with self._turnstile:  # The first to wait are the longest: let them leave before the rest are built.
            await asyncio.sleep(0)
