"""Decides when a request may start, and when to give up on the endpoint as a whole."""

import asyncio
import random
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import monotonic

from tooltalk_sim.agents.providers.request_errors import RequestError

_SHRINK = 0.6
_GROWTH_PER_SUCCESS = 0.2
_FIRST_BACKOFF_S = 0.5
_LONGEST_BACKOFF_S = 16
_RATE_LIMIT_PATIENCE = 4

_NEVER_REACHED_S = 2
_OUTAGE_S = 10
_MOST_ITEMS_GIVEN_UP = 3
_MOST_GIVEN_UP = 20
_MOST_LIKE_REFUSALS = 10


def backoff_s(error: RequestError, failures: int) -> float:
    if error.wait_s:
        return error.wait_s + _FIRST_BACKOFF_S * random.random()
    # Left to guess at a rate limit, the retries should outlast a window of a minute.
    patience = _RATE_LIMIT_PATIENCE if error.kind == "rate_limit" and failures > 1 else 1
    return patience * min(_FIRST_BACKOFF_S * 2.0 ** min(failures - 1, 16), _LONGEST_BACKOFF_S) * random.uniform(0.5, 1)


class Throttle:
    """Admits requests at a rate, and at a concurrency that shrinks on a rate limit and grows back."""

    def __init__(self, concurrency: int, max_rpm: float | None) -> None:
        self._most = concurrency
        self._allowed = float(concurrency)
        self._in_flight = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._spacing_s = 60 / max_rpm if max_rpm else 0
        self._next_start = self._last_shrunk = 0.0

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        admitted = asyncio.get_running_loop().create_future()
        self._waiting.append(admitted)
        try:
            self._admit()
            await admitted
            await self._keep_to_rate()
            started = monotonic()
            try:
                yield
            except RequestError as error:
                # Requests that were already in flight at the last cut say nothing about the new level.
                if error.kind == "rate_limit" and started >= self._last_shrunk:
                    self._allowed, self._last_shrunk = max(1.0, self._allowed * _SHRINK), monotonic()
                raise
            self._allowed = min(self._most, self._allowed + _GROWTH_PER_SUCCESS)
        finally:
            if not admitted.cancelled():
                self._in_flight -= 1
            self._admit()

    def _admit(self) -> None:
        while self._waiting and self._in_flight < int(self._allowed):
            if not (waiter := self._waiting.popleft()).cancelled():
                self._in_flight += 1
                waiter.set_result(None)

    async def _keep_to_rate(self) -> None:
        if self._spacing_s:
            start = max(monotonic(), self._next_start)
            self._next_start = start + self._spacing_s
            await asyncio.sleep(start - monotonic())


class EndpointHealth:
    """Tells an endpoint that is down from one that fails only some requests."""

    def __init__(self) -> None:
        self.answers = self.replies = 0
        self._refused: dict[str, set[int]] = defaultdict(set)
        self._first_tries: list[float] = []
        self._refusing_since: float | None = None
        self._failing_since: float | None = None
        self._failing: set[int] = set()
        self._given_up: Counter[int] = Counter()

    def refuses_everything(self, message: str, request: int) -> bool:
        """Note a refusal that no rule explains. The same one for many requests, and no reply, is run-wide."""
        self._refused[message].add(request)
        self._refusing_since = self._refusing_since or monotonic()
        if self._first_tries and self._first_tries[0] < self._refusing_since:
            return False  # Refusals come back sooner than replies do.
        return not self.replies and len(self._refused[message]) >= _MOST_LIKE_REFUSALS

    @contextmanager
    def first_try(self) -> Iterator[None]:
        self._first_tries.append(started := monotonic())
        try:
            yield
        finally:
            self._first_tries.remove(started)

    def answered(self) -> None:
        self.answers += 1
        self._failing_since = None
        self._failing.clear()
        self._given_up.clear()

    def is_down(self, error: RequestError, request: int, *, given_up: bool) -> bool:
        """Note a failure. One request that always fails is that item's trouble, not an outage."""
        if given_up:
            self._given_up[request] += 1
        elif error.kind == "rate_limit" or error.wait_s:
            return False
        self._failing.add(request)
        self._failing_since = self._failing_since or monotonic()
        failing_s = monotonic() - self._failing_since
        if error.kind == "unreachable":
            return failing_s >= _OUTAGE_S if self.answers else given_up or failing_s >= _NEVER_REACHED_S
        if self._first_tries and self._first_tries[0] < self._failing_since:
            return False  # A request from before the trouble is still being worked on.
        if len(self._given_up) >= _MOST_ITEMS_GIVEN_UP or self._given_up.total() >= _MOST_GIVEN_UP:
            return True
        return len(self._failing) > 1 and failing_s >= _OUTAGE_S
