"""Keeps a back end's sandboxes, and lends one for each call. It grows only while calls have to wait."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from threading import Condition
from time import monotonic
from typing import Generic, Protocol, TypeVar

from tooltalk_sim.errors import InputError
from tooltalk_sim.threads import InThread
from tooltalk_sim.world.calls import PluginFaultError

_PATIENCE_S = 0.5


class Lent(Protocol):
    @property
    def is_open(self) -> bool: ...

    def open(self) -> None: ...

    def close(self) -> None: ...


S = TypeVar("S", bound=Lent)


class Pool(Generic[S]):
    def __init__(self, make: Callable[[], S], most: int) -> None:
        self._make, self._most, self._changed = make, most, Condition()
        self._every: list[S] = []
        self._idle: list[S] = []
        self._waiting: deque[object] = deque()
        self._is_starting = False
        self._failure: str | None = None
        """Why no more can be had. One that would not start is not tried again for each turn."""

    @contextmanager
    def lent(self, suits: Callable[[S], bool] = lambda sandbox: True) -> Iterator[S]:
        sandbox = self._taken(suits)
        try:
            yield sandbox
        except KeyboardInterrupt:
            sandbox.close()  # Its answer is still to come, and would be taken for the next call's.
            raise
        finally:
            self._give_back(sandbox)

    def _taken(self, suits: Callable[[S], bool]) -> S:
        ticket, since = object(), monotonic()
        with self._changed:
            self._waiting.append(ticket)
            try:
                while not (self._idle and self._waiting[0] is ticket):
                    if self._failure and not self._every:
                        raise PluginFaultError(self._failure)
                    may_grow = not (self._is_starting or self._failure or self._idle) and len(self._every) < self._most
                    if may_grow and (not self._every or monotonic() - since > _PATIENCE_S):
                        self._every.append(self._make())
                        self._is_starting = True
                        InThread(partial(self._open, self._every[-1]))
                    self._changed.wait(_PATIENCE_S)
                self._idle.remove(sandbox := max(self._idle, key=suits))
                return sandbox
            finally:
                self._waiting.remove(ticket)
                self._changed.notify_all()

    def _open(self, sandbox: S) -> None:
        try:
            sandbox.open()
        except Exception as error:
            is_explained = isinstance(error, PluginFaultError | InputError)
            self._failure = self._failure or (str(error) if is_explained else f"A sandbox failed to start: {error}.")
            sandbox.close()
        with self._changed:
            self._is_starting = False
            self._give_back(sandbox)

    def _give_back(self, sandbox: S) -> None:
        with self._changed:
            if sandbox.is_open:
                self._idle.append(sandbox)
            elif sandbox in self._every:
                self._every.remove(sandbox)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            every, self._every, self._idle, self._failure = self._every, [], [], "The back end has been closed."
            self._changed.notify_all()
        wait([InThread(sandbox.close).future for sandbox in every])
