"""Runs users' code, and our own event loop, without either holding up the other."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


def in_thread(function: Callable[[], T]) -> Future[T]:
    """A daemon thread, unlike a pool's, cannot keep the process alive when its function hangs."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(function())
        except (SystemExit, StopIteration) as error:  # An event loop cannot pass either on.
            future.set_exception(RuntimeError(repr(error)))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


async def contained(work: Awaitable[T]) -> T:
    """`sys.exit` in a user's coroutine would stop the whole loop, and could pass for success."""
    try:
        return await work
    except SystemExit as error:
        raise RuntimeError(repr(error)) from error


def on_loop(work: Awaitable[T], loop: asyncio.AbstractEventLoop) -> Future[T]:
    """Start `work` on a loop that runs in another thread."""
    return asyncio.run_coroutine_threadsafe(contained(work), loop)


@contextmanager
def background_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """An event loop in a thread of its own. What is still running on it at the end is cancelled."""
    loop = asyncio.new_event_loop()
    done = loop.create_future()

    def serve() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(contained(done))

    served = in_thread(serve)
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(done.set_result, None)
        with suppress(TimeoutError):
            served.result(timeout=5)


def run_to_end(work: Awaitable[T]) -> T:
    """`asyncio.run` that also works where a loop is already running, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with background_loop() as loop:
            return on_loop(work, loop).result()
    return asyncio.run(contained(work))
