"""The `Environment` interface: where tools run, and where their state is kept."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Call, RefusalError
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import Change, Partition, State
from tooltalk_sim.world.tool import Role


@dataclass
class CallContext:
    """What the dispatcher tells an environment about one call. Changes to it are kept if the call succeeds."""

    now: datetime
    role: Role
    planned_ids: list[str | None]
    """The ids or codes that this tool's next calls should hand out, because a later turn mentions them."""
    wait_for: Callable[[Awaitable[object]], object]
    """Gives the result of an async tool."""
    is_reference: bool = False
    """The call is made only to load a conversation, so it must never act on real data."""


@dataclass(frozen=True)
class Recording:
    """A reference call as its file gives it, for an environment that answers from those."""

    name: str
    arguments: Json
    stage: int
    """How many actions come before it."""
    fails: bool
    has_result: bool
    returns: Any


@dataclass(frozen=True)
class ValidCall:
    name: str
    arguments: Any
    """As the tool takes them."""
    effect: Json
    """As they are compared with a reference's."""


class Environment(ABC):
    """Tools and their state. Sessions, roles and faults are the dispatcher's, so they work in every environment."""

    tools: Mapping[str, ToolSpec]
    user: str | None = None
    """Who is signed in."""
    columns: Mapping[str, Sequence[str]] = {}
    """Of the tables that it has beside the plugins' own. A table's may be unknown while it is empty."""
    keeps_time = False
    """It ends a late call itself, so the dispatcher waits for as long as it takes."""
    takes_null_as_absent = True
    """For an optional argument whose schema has no null."""
    is_recorded = False
    """Its results come from the references."""

    @abstractmethod
    def run(self, call: ValidCall, context: CallContext) -> tuple[Any, Sequence[Change]]:
        """Return the result and what changed, or raise `ToolError` and change nothing."""

    def may_block(self, tool: str) -> bool:
        """Whether a call could take long. If so, the dispatcher runs it in a thread, on a fork."""
        return True

    def fork(self) -> Self:
        """A private copy, as each turn gets. This one is right for state that is replaced and never edited."""
        return copy(self)

    def close(self) -> None:  # noqa: B027
        """Let go of the processes and files that it shares with its forks."""

    def is_withheld(self, tool: str) -> bool:
        """Whether calls to it are passed over, because the command must touch no real data."""
        return False

    def start(self, state: State, recordings: Sequence[Recording] = ()) -> Self:
        """A private copy for a conversation, whose file gave this user and these records."""
        started = self.fork()
        started.user = state.user
        return started

    def validate(self, call: Call, context: CallContext) -> ValidCall:
        """Raise `RefusalError` unless the arguments fit the tool's schema."""
        from tooltalk_sim.world.json_schema import checked_arguments

        spec = self.tools[call.name]
        try:
            effect = checked_arguments(call, spec.parameters)
        except RefusalError:
            required = spec.parameters.get("required", ())
            given = {name: value for name, value in call.arguments.items() if value is not None or name in required}
            if not self.takes_null_as_absent or given == call.arguments:
                raise
            effect = checked_arguments(call := call.replace(arguments=given), spec.parameters)
        return ValidCall(call.name, call.arguments, spec.compared(effect, self.user))

    def records(self) -> Mapping[Partition, Mapping[str, Any]]:
        """The records that it holds, by key, if it can list them."""
        return {}


class SchemaOnly(Environment):
    """For tools that are described and cannot be run. A call that fits its schema succeeds."""

    takes_null_as_absent = False

    def __init__(self, tools: Mapping[str, ToolSpec]) -> None:
        self.tools = tools

    def may_block(self, tool: str) -> bool:
        return False

    def run(self, call: ValidCall, context: CallContext) -> tuple[Any, Sequence[Change]]:
        return "valid", ()


_opened = ContextVar[dict[Hashable, Environment]]("opened")


@contextmanager
def closing_environments() -> Iterator[None]:
    """For the length of a command, which may read its world many times."""
    token = _opened.set(opened := dict[Hashable, Environment]())
    try:
        yield
    finally:
        _opened.reset(token)
        for environment in opened.values():
            environment.close()


def opened_once(key: Hashable, make: Callable[[], Environment]) -> Environment:
    """Outside `closing_environments`, it is the caller's to close."""
    opened = _opened.get({})
    return opened[key] if key in opened else opened.setdefault(key, make())
