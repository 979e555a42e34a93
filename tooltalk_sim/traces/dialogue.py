"""Defines the dialogue that every log is read into, and the protocol that a log format implements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from pydantic import ConfigDict

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, OpenSection
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.state import Record
from tooltalk_sim.world.tool import Role


class Step(Record):
    """One message of the assistant. A call whose result was not logged is taken to have worked."""

    text: str = ""
    calls: tuple[Outcome, ...] = ()

    @property
    def worked(self) -> list[Outcome]:
        return [call for call in self.calls if call.ok]


class LoggedTurn(Record):
    question: str
    steps: tuple[Step, ...] = ()
    error: str | None = None
    """Why it did not finish, if it did not."""
    flags: tuple[str, ...] = ()
    """The note, which may be empty, of each time that the user marked it as wrong."""
    user: str | None = None
    role: Role | None = None
    now: datetime | None = None
    message_hashes: tuple[str, ...] = ()
    """Where a log may hold just the start of a turn as well, these show that the two are one turn."""

    @property
    def worked(self) -> list[Outcome]:
        return [call for step in self.steps for call in step.worked]

    @property
    def answer(self) -> str:
        return self.steps[-1].text if self.steps and not self.steps[-1].calls else ""


class LoggedPrompt(Record):
    """What the model was given beside the dialogue, where the log has it."""

    opening: list[Json] = []
    tools: list[Json] = []


@dataclass(frozen=True)
class Dialogue:
    """Consecutive turns of one conversation."""

    turns: Sequence[LoggedTurn]
    origin: str
    prompt: LoggedPrompt | None = None
    session: str | None = None
    """Joins the turns of several records. Without it, turns that records repeat are known by their content."""
    first_number: int = 1

    @property
    def calls(self) -> list[Outcome]:
        return [call for turn in self.turns for step in turn.steps for call in step.calls]


@dataclass(frozen=True)
class Flag:
    """A record in which the user marks an earlier turn of a session as wrong."""

    session: str
    number: int
    note: str
    origin: str


class TraceFormat(Protocol):
    """A kind of log. To add one, list it in `traces.logs.TRACE_FORMATS`."""

    name: str
    """As an error message names it: "an audit log"."""

    def recognises(self, record: Any) -> bool:
        """Tell from a record's parsed JSON whether it is in this format."""

    def read(self, record: Document) -> Iterable[Dialogue | Flag]:
        """Raise `record.error(...)` to have a damaged record reported and skipped."""


class NewerLogError(InputError):
    """A log in a later version of its format. Unlike a damaged record, it stops the reading."""


class LogSection(OpenSection):
    """Part of a log's record. A number may stand for text, as in an id."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
