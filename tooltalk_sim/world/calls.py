"""Defines a call as a model made it, and its outcome."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from tooltalk_sim.jsontext import Json, dumps, loads, mentions
from tooltalk_sim.world.state import Change, Record

LEGAL_TOOL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")

FailedAt = Literal["parse", "tool", "schema", "session", "permission", "fault", "run"]


class PluginFaultError(Exception):
    """A tool or its schema is broken. That is never the model's fault, so it is never scored."""


class ToolTimeoutError(PluginFaultError):
    def __init__(self, tool: str, seconds: float | None) -> None:
        super().__init__(
            f"The tool {tool} took over {seconds:g} s. Mend it, or raise --tool-timeout and --turn-timeout."
        )


class RefusalError(Exception):
    def __init__(
        self, failed_at: FailedAt, message: str, retryable: bool | None = None, changes: Sequence[Change] = ()
    ) -> None:
        """`changes` are what a real back end wrote before it failed."""
        self.failed_at, self.message, self.retryable, self.changes = failed_at, message, retryable, tuple(changes)


class Call(Record):
    name: str
    arguments: Any
    """As the model sent them: an object when all is well, otherwise whatever came."""
    id: str = ""
    defect: str | None = None
    """Why it cannot be read as a call at all."""
    echo: Json | None = None
    """Vendor fields, such as a signature, that must go back with it."""


class Outcome(Record):
    name: str
    arguments: Any
    ok: bool
    result: Any = None
    error: str | None = None
    failed_at: FailedAt | None = None
    user: str | None = None
    """Who was signed in when it was made."""
    effect: Json | None = None
    """The arguments in canonical form, less those that change nothing. None if they did not validate."""
    changes: tuple[Change, ...] = ()
    retryable: bool | None = None
    """What the model was told of whether trying again can help."""
    fault: str | None = None
    """The kind of simulated fault that struck it."""
    seen: str | None = None
    """What the model read, where a fault kept the true result from it."""

    def shown(self) -> str:
        """What the model reads."""
        if self.seen is not None:
            return self.seen
        return dumps(self.result) if self.ok else error_text(self.error, self.retryable)

    def brought(self, wording: str) -> bool:
        """Whether the model read these words in it."""
        return mentions(self.result if self.seen is None else loads(self.seen), wording)

    @property
    def looked_failed(self) -> bool:
        """To the model, which cannot tell a write that timed out from one that never happened."""
        return not self.ok or bool(self.retryable)


def error_text(message: str | None, retryable: bool | None) -> str:
    return dumps({"error": message} if retryable is None else {"error": message, "retryable": retryable})
