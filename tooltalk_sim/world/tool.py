"""Defines the base classes of tools, their errors, and the context that a tool runs in."""

import dis
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, ClassVar, Literal
from zlib import crc32

from pydantic import BaseModel, ConfigDict

from tooltalk_sim.world.state import R, Rows, State, Table

Role = Literal["read", "write", "admin"]
"""What a user may do: "read", "write" or "admin". Each may do all that those before it may.

>>> class CloseAccount(Action):
...     needs_role: ClassVar[Role] = "admin"
"""

_FIRST_SERIAL = 9001


class ToolError(Exception):
    """Raised by a tool to refuse a call. The model reads the message, so say what to do instead.

    >>> if self.task_id not in ctx.rows(TASKS):
    ...     raise ToolError("There is no such task. List the tasks first.", retryable=False)
    """

    def __init__(self, message: str, *, retryable: bool | None = None) -> None:
        super().__init__(message)
        self.retryable = retryable


class ForbiddenError(ToolError):
    """Raised by a tool to refuse a call that this user may not make. Reports count it as a forbidden attempt.

    >>> if order.customer != ctx.user:
    ...     raise ForbiddenError("That order is another customer's.")
    """

    def __init__(self, message: str) -> None:
        super().__init__(message, retryable=False)


class Context:
    """Gives a running tool the user, the clock and the tables. Its writes are kept only if the call succeeds.

    >>> def run(self, ctx: Context) -> None:
    ...     ctx.rows(TASKS).put(Task(task_id=ctx.new_id(TASKS, "task")))
    """

    def __init__(
        self, state: State, now: datetime, role: Role, tables: Sequence[Table[Any]], planned: list[str | None]
    ) -> None:
        self.now, self.role = now, role
        self._state, self._tables, self._planned = state, tables, planned

    @property
    def signed_in(self) -> bool:
        """Whether anybody is signed in."""
        return self._state.user is not None

    @property
    def user(self) -> str:
        """The name of the signed-in user. If nobody is signed in, the call is refused."""
        if self._state.user is None:
            raise ToolError("Nobody is signed in. Sign the user in first.")
        return self._state.user

    def sign_in(self, username: str) -> None:
        """Make later calls act as this user."""
        self._state.user = username

    def sign_out(self) -> None:
        """Leave nobody signed in."""
        self._state.user = None

    def wait(self, duration: timedelta) -> None:
        """Let time pass on the simulated clock."""
        self.now += duration

    def rows(self, table: Table[R], owner: str | None = None) -> Rows[R]:
        """A table's records: the signed-in user's, if it is kept per user and no owner is named."""
        if owner is None:
            owner = self.user if table.per == "user" else ""
        return Rows(self._state, table, owner)

    def erase(self, username: str) -> None:
        """Delete the records that any plugin keeps for this user."""
        for table in self._tables:
            if table.per == "user":
                self._state.write((table.name, username), {})

    def new_id(self, table: Table[Any], prefix: str) -> str:
        """An id that none of the caller's records in `table` has, and the same on every run."""
        taken = self.rows(table)
        candidate = self._planned.pop(0) if self._planned else None
        while candidate is None or candidate in taken:
            candidate = f"{prefix}-{self._next_serial(prefix)}"
        return candidate

    def new_code(self, digits: int) -> str:
        """Digits that look random, and are the same on every run."""
        if self._planned and (code := self._planned.pop(0)):
            return code
        seed = f"{self.now} {self._next_serial('code')}"
        return str(crc32(seed.encode()) % 10**digits).zfill(digits)

    def _next_serial(self, series: str) -> int:
        serial = self._state.serials.get(series, _FIRST_SERIAL)
        self._state.serials = {**self._state.serials, series: serial + 1}
        return serial


class Tool(BaseModel):
    """The docstring of a subclass is the description, and its fields are the arguments."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    needs_session: ClassVar[bool] = True
    needs_role: ClassVar[Role] = "write"

    @abstractmethod
    def run(self, ctx: Context) -> object:
        """Return the result (JSON values and records), or raise ToolError."""

    @classmethod
    def uses_context(cls) -> bool:
        """An action that does not cannot change a table, so whatever it changes is outside the simulation."""
        if not (code := getattr(cls.run, "__code__", None)) or code.co_argcount != 2:
            return True
        # Newer Pythons join two loads in one instruction, whose argument is then a pair of names.
        used = (step.argval if isinstance(step.argval, tuple) else [step.argval] for step in dis.get_instructions(code))
        return any(code.co_varnames[1] in names for names in used)

    def stored(self, ctx: Context) -> Mapping[str, object]:
        """For an edit, the value that each argument would replace. Restating one is no change."""
        return {}


class Action(Tool):
    """The base of a tool that changes something. A call is compared with a reference by its arguments.

    >>> class DeleteTask(Action):
    ...     "Delete one of the user's tasks."
    ...     task_id: Id
    ...     def run(self, ctx: Context) -> None:
    ...         ctx.rows(TASKS).delete(self.task_id)
    """


class Lookup(Tool):
    """The base of a tool that only reads. A call is compared with a reference by what it returns.

    >>> class ListTasks(Lookup):
    ...     "List the user's tasks."
    ...     def run(self, ctx: Context) -> list[Task]:
    ...         return list(ctx.rows(TASKS).values())
    """

    needs_role: ClassVar[Role] = "read"
