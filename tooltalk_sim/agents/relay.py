"""Joins an agent that runs its own loop to ours, whether it is a Python function or a service."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock
from typing import Any

from tooltalk_sim.agents.protocol import Prompt, UnmeasuredError
from tooltalk_sim.agents.providers.returned import read_returned
from tooltalk_sim.agents.usage import NOTHING_MORE, UNREPORTED, added
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.world.calls import Call, Outcome

OwnLoop = Callable[[Prompt, "Relay"], Coroutine[Any, Any, str]]
"""Plays one whole turn, with its calls going to the relay, and returns the reply."""


class TurnOver(BaseException):
    """Unwinds an agent whose turn has ended. It is no `Exception`, so that a retrying agent lets it through."""


class Relay:
    """For one turn, presents each call from the agent's loop to ours as a step, and hands the outcome back.

    `start` and `report` may be called from any thread.
    """

    def __init__(self, own_loop: OwnLoop) -> None:
        self._own_loop, self._ours = own_loop, asyncio.get_running_loop()
        self._events: asyncio.Queue[Call | asyncio.Task[str]] = asyncio.Queue()
        self._waiting: list[Future[Outcome]] = []
        self._running: asyncio.Task[str] | None = None
        self._lock, self._is_over = Lock(), False
        self._reported: Exchange | None = None
        self._is_accounted_for = False

    async def reply(self, prompt: Prompt) -> Reply:
        if self._running is None:
            self._running = asyncio.create_task(self._own_loop(prompt, self))
            self._running.add_done_callback(self._post)
        elif self._is_over:  # Its last words held a call, and it is no longer there to be told so.
            return Reply(finish_reason="stop", exchange=NOTHING_MORE)
        else:
            self._waiting.pop(0).set_result(prompt.outcomes[-1])
        if isinstance(event := await self._events.get(), Call):
            return Reply(calls=(event,), finish_reason="tool_calls", exchange=self._new_usage())
        self.close()
        if event.cancelled():
            raise UnmeasuredError("agent", "The agent crashed: it was cancelled.")
        return read_returned(event.result(), prompt.tools).replace(exchange=self.last_usage())

    def start(self, call: Call) -> Future[Outcome]:
        result: Future[Outcome] = Future()
        result.set_running_or_notify_cancel()
        with self._lock:
            if self._is_over:
                raise TurnOver
            self._waiting.append(result)
            self._post(call)
        return result

    def report(self, usage: Exchange) -> None:
        with self._lock:
            self._reported = added(self._reported, usage) if self._reported else usage

    def _new_usage(self) -> Exchange | None:
        with self._lock:
            usage, self._reported = self._reported, None
        self._is_accounted_for |= usage is not None
        return usage

    def last_usage(self) -> Exchange:
        usage, was_accounted_for, self._is_accounted_for = self._new_usage(), self._is_accounted_for, True
        return usage or (NOTHING_MORE if was_accounted_for else UNREPORTED)

    def _post(self, event: Call | asyncio.Task[str]) -> None:
        with suppress(RuntimeError):  # Our loop may have closed.
            self._ours.call_soon_threadsafe(self._events.put_nowait, event)

    def close(self) -> None:
        with self._lock:
            self._is_over, waiting, self._waiting = True, self._waiting, []
        for result in waiting:
            result.set_exception(TurnOver())
        if self._running:
            self._running.cancel()
            self._running.add_done_callback(lambda task: task.cancelled() or task.exception())  # Or asyncio logs it.
