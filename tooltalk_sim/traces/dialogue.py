"""Defines the dialogue that every log is read into, and the protocol that a log format implements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol, Self

from pydantic import ConfigDict

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, OpenSection
from tooltalk_sim.jsontext import Json
from tooltalk_sim.traces.shapes.parts import Message
from tooltalk_sim.traces.spans.span import Span
from tooltalk_sim.tree import entry
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.state import Record
from tooltalk_sim.world.tool import Role


class Step(Record):
    """One message of the assistant.

    A call whose result was not logged has None for it, and is taken to have worked. A call whose arguments were
    not logged has None for them, which is not the same as having none.
    """

    text: str = ""
    calls: tuple[Outcome, ...] = ()

    @property
    def worked(self) -> list[Outcome]:
        return [call for call in self.calls if call.ok]


class LoggedPrompt(Record):
    """What the model was given beside the dialogue, where the log has it."""

    opening: list[Json] = []
    """The system messages, and any greeting, as Chat Completions messages."""
    tools: list[Json] = []
    """As Chat Completions declares them."""

    def with_tools(self, more: Iterable[Json]) -> Self:
        """A hand-off changes the tools in the middle of a turn. Each name keeps its first schema."""
        named: dict[str, Json] = {}
        for tool in (*self.tools, *more):
            named.setdefault(str(entry(entry(tool, "function"), "name")), tool)
        return self.replace(tools=list(named.values()))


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
    is_prompted: bool = True
    """False for calls that come before the user's first message, which make a turn with no question."""
    origin: str | None = None
    """The record that ends with this turn, if there is one."""
    prompt: LoggedPrompt | None = None
    """That of the turn's own requests, where the log has them."""

    @property
    def worked(self) -> list[Outcome]:
        return [call for step in self.steps for call in step.worked]

    @property
    def answer(self) -> str:
        return self.steps[-1].text if self.steps and not self.steps[-1].calls else ""


@dataclass(frozen=True)
class Dialogue:
    """Consecutive turns of one conversation."""

    turns: Sequence[LoggedTurn]
    origin: str
    prompt: LoggedPrompt | None = None
    """That of its last record."""
    session: str | None = None
    """Joins the turns of several records. Without it, turns that records repeat are known by their content."""
    first_number: int = 1
    """In a whole dialogue, it is over 1 by as many turns as the log lacks."""
    id: str | None = None
    """What the log calls it: a record's `id`, or the id of its session or trace."""
    conversation: str | None = None
    """A record's `conversation`, which names the references to score it against."""

    @property
    def calls(self) -> list[Outcome]:
        return [call for turn in self.turns for step in turn.steps for call in step.calls]

    @property
    def prompts(self) -> list[LoggedPrompt]:
        return list({id(p): p for p in (self.prompt, *(turn.prompt for turn in self.turns)) if p}.values())

    @property
    def opening(self) -> list[str]:
        """Each system message or greeting that any of its requests had."""
        return list(dict.fromkeys(message["content"] for prompt in self.prompts for message in prompt.opening))


@dataclass(frozen=True)
class Exchange:
    """A record's messages: a request's, and then those of its response."""

    messages: Sequence[Message]
    origin: str
    tools: Sequence[Json] = ()
    error: str | None = None
    now: datetime | None = None
    flag: str | None = None
    id: str | None = None
    conversation: str | None = None


@dataclass(frozen=True)
class Link:
    """An exchange with a server that keeps the history, so that it may hold only what is new."""

    exchange: Exchange
    id: str
    previous: str = ""
    thread: str = ""
    """Without `previous`, it follows the last exchange that was logged in this thread."""


@dataclass(frozen=True)
class Flag:
    """A record in which the user marks an earlier turn of a session as wrong."""

    session: str
    number: int
    note: str
    origin: str


Piece = Dialogue | Flag | Link | Span
"""What a record holds. The store joins the pieces into whole dialogues."""


class TraceFormat(Protocol):
    """A kind of log. To add one, list it in `traces.logs.TRACE_FORMATS`."""

    name: str
    """As an error message names it: "an audit log"."""

    def recognises(self, record: Any) -> bool:
        """Tell from a record's parsed JSON whether it is in this format."""

    def read(self, record: Document) -> Iterable[Piece]:
        """Raise `record.error(...)` or `UnreadableError` to have a damaged record reported and skipped."""


class NewerLogError(InputError):
    """A log in a later version of its format. Unlike a damaged record, it stops the reading."""


class LogSection(OpenSection):
    """Part of a log's record. A number may stand for text, as in an id."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
