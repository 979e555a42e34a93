"""The `Environment` interface: where tools run, and where their state is kept."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Call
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

    @abstractmethod
    def run(self, call: ValidCall, context: CallContext) -> tuple[Any, Sequence[Change]]:
        """Return the result and what changed, or raise `ToolError` and change nothing."""

    def may_block(self, tool: str) -> bool:
        """Whether a call could take long. If so, the dispatcher runs it in a thread, on a fork."""
        return True

    def fork(self) -> Self:
        """A private copy, as each turn gets. This one is right for state that is replaced and never edited."""
        return copy(self)

    def start(self, state: State) -> Self:
        """A private copy for a conversation, whose file gave this user and these records."""
        started = self.fork()
        started.user = state.user
        return started

    def validate(self, call: Call, context: CallContext) -> ValidCall:
        """Raise `RefusalError` unless the arguments fit the tool's schema."""
        from tooltalk_sim.world.json_schema import checked_arguments

        return ValidCall(call.name, call.arguments, checked_arguments(call, self.tools[call.name].parameters))

    def records(self) -> Mapping[Partition, Mapping[str, Any]]:
        """The records that it holds, by key, if it can list them."""
        return {}


class SchemaOnly(Environment):
    """For tools that are described and cannot be run. A call that fits its schema succeeds."""

    def __init__(self, tools: Mapping[str, ToolSpec]) -> None:
        self.tools = tools

    def may_block(self, tool: str) -> bool:
        return False

    def run(self, call: ValidCall, context: CallContext) -> tuple[Any, Sequence[Change]]:
        return "valid", ()
