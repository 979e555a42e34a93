"""Find out whether a model or agent can be trusted with tools."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tooltalk_sim.agents.own import AgentTurn, BoundTool
    from tooltalk_sim.api import Assistant, Run, World, compare, decide, review, run, score
    from tooltalk_sim.assistant.session import Answer, Session, SessionExpiredError, ToolCall
    from tooltalk_sim.errors import InputError
    from tooltalk_sim.scoring.context import Check, CheckContext
    from tooltalk_sim.scoring.results import Failure, Result
    from tooltalk_sim.world.arguments import (
        Attendees,
        Compare,
        Deadline,
        EmailAddress,
        Id,
        NonBlank,
        Note,
        Secret,
        Text,
        TimeOfDay,
        Timestamp,
    )
    from tooltalk_sim.world.functions import action, lookup
    from tooltalk_sim.world.state import Record, Table
    from tooltalk_sim.world.tool import Action, Context, ForbiddenError, Lookup, Role, ToolError

__version__ = "0.1.0"

__all__ = [
    "Action",
    "AgentTurn",
    "Answer",
    "Assistant",
    "Attendees",
    "BoundTool",
    "Check",
    "CheckContext",
    "Compare",
    "Context",
    "Deadline",
    "EmailAddress",
    "Failure",
    "ForbiddenError",
    "Id",
    "InputError",
    "Lookup",
    "NonBlank",
    "Note",
    "Record",
    "Result",
    "Role",
    "Run",
    "Secret",
    "Session",
    "SessionExpiredError",
    "Table",
    "Text",
    "TimeOfDay",
    "Timestamp",
    "ToolCall",
    "ToolError",
    "World",
    "action",
    "compare",
    "decide",
    "lookup",
    "review",
    "run",
    "score",
]

# Lightest first, so that a plugin does not load what only a run needs.
_HOMES = (
    "world.arguments world.state world.tool world.functions errors scoring.results scoring.context api agents.own "
    "assistant.session"
)

if not TYPE_CHECKING:
    # Exported lazily, so that `--help` does not wait for pydantic.
    def __getattr__(name: str) -> object:
        if name in __all__:
            for home in _HOMES.split():
                if hasattr(module := import_module(f"{__name__}.{home}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
