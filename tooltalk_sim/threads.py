"""Runs users' code, and our own event loop, without either holding up the other."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from contextvars import copy_context
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")

_HEARTBEAT_S = 0.1
_BLOCKED_AFTER_S = 0.5
_CLOSING_S = 5


class InThread(Generic[T]):
    """A function in a daemon thread, which unlike a pool's cannot keep the process alive when it hangs."""

    def __init__(self, function: Callable[[], T]) -> None:
        self.future: Future[T] = Future()
        self.future.set_running_or_notify_cancel()
        self._lock, self._is_running = threading.Lock(), True
        self._thread = threading.Thread(target=copy_context().run, args=(self._run, function), daemon=True)
        self._thread.start()

    def _run(self, function: Callable[[], T]) -> None:
        try:
            try:
                result = function()
            finally:
                with self._lock:
                    self._is_running = False
            self.future.set_result(result)
        except BaseException as error:
            # An event loop cannot pass StopIteration on.
            is_ordinary = isinstance(error, Exception | KeyboardInterrupt) and not isinstance(error, StopIteration)
            self.future.set_exception(error if is_ordinary else RuntimeError(repr(error)))

    def interrupt(self) -> None:
        """End it at its next line of Python, so that an endless loop does not slow the rest of the run."""
        with self._lock:
            if self._is_running:
                import ctypes

                self._is_running, thread = False, ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))


async def contained(work: Awaitable[T]) -> T:
    """`sys.exit` or `pytest.fail` in a user's coroutine would stop the whole run, and could pass for a verdict."""
    try:
        return await work
    except (Exception, KeyboardInterrupt, GeneratorExit, asyncio.CancelledError):
        raise
    except BaseException as error:
        raise RuntimeError(repr(error)) from error


class _LoopThread:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._done, self._last_beat = self.loop.create_future(), monotonic()
        self._served = InThread(self._serve)

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            self._beat()
            runner.run(contained(self._done))

    def _beat(self) -> None:
        self._last_beat = monotonic()
        self.loop.call_later(_HEARTBEAT_S, self._beat)

    @property
    def is_blocked(self) -> bool:
        return monotonic() - self._last_beat > _BLOCKED_AFTER_S

    def close(self) -> None:
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(self._done.set_result, None)
        if self.is_blocked:
            self._served.interrupt()
        else:
            wait([self._served.future], _CLOSING_S)


class BackgroundLoop:
    """Runs coroutines on one event loop, since the clients that they share are bound to one.

    It has a thread of its own, unless the caller lends a loop. If a coroutine that blocks it is given up on, later
    ones get a new loop. What is still running at the end is cancelled.
    """

    def __init__(self, lent: asyncio.AbstractEventLoop | None = None) -> None:
        self._lent, self._lock = lent, threading.Lock()
        self._own: _LoopThread | None = None

    def start(self, work: Awaitable[T]) -> Future[T]:
        if self._lent:
            return asyncio.run_coroutine_threadsafe(contained(work), self._lent)
        with self._lock:
            own = self._own = self._own or _LoopThread()
            started = asyncio.run_coroutine_threadsafe(contained(work), own.loop)

        def replace_if_blocked(_: object) -> None:
            if started.cancelled() and own is self._own and own.is_blocked:
                self.close()

        started.add_done_callback(replace_if_blocked)
        return started

    def close(self) -> None:
        with self._lock:
            own, self._own = self._own, None
        if own:
            own.close()


def run_to_end(work: Awaitable[T]) -> T:
    """`asyncio.run` that also works where a loop is already running, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with closing(BackgroundLoop()) as loop:
            return loop.start(work).result()
    return asyncio.run(contained(work))
