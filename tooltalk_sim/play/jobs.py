"""The units of work in a run, and the order in which to play them."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Protocol

from pydantic_core import to_json

from tooltalk_sim.agents.protocol import Agent
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.datasets.rows import TURN, Row
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.prompting import PromptedWorld, Prompting
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.play.turn import TurnInput, TurnLoop, ended
from tooltalk_sim.runs.entries import AttemptId, End
from tooltalk_sim.runs.journal import TurnLog

_JOBS_BETWEEN_TRIALS = 128


@dataclass(frozen=True)
class Players:
    loop: TurnLoop
    user: Agent | None = None
    """A model that plays the user."""


class Job(Protocol):
    """What one attempt plays without waiting for any other job. It is one turn in the journal."""

    name: str
    index: int
    length: int
    """About how many requests it takes."""

    def shared_prefix(self) -> bytes:
        """The tools and instructions, with which its prompts start."""

    async def play(self, players: Players, log: TurnLog) -> End: ...


PlayJob = Callable[[Job, TurnLog], Awaitable[End]]


@dataclass
class TurnJob:
    """One turn, which starts from the reference history."""

    loaded: LoadedConversation
    turn: Turn
    prompting: Prompting = field(default_factory=Prompting)

    def __post_init__(self) -> None:
        self.name, self.index = self.loaded.conversation.name, self.turn.index
        self.length = 1 + len(self.turn.references)

    @cached_property
    def messages(self) -> list[Json]:
        return self.prompting.opening(self.loaded.conversation, self.turn)

    @cached_property
    def tools(self) -> list[Json]:
        return PromptedWorld(self.prompting, self.loaded.starts[self.index]).tools

    def shared_prefix(self) -> bytes:
        return to_json([self.tools, self.prompting.instructions(self.loaded.conversation.language)])

    def start(self) -> TurnInput:
        world = PromptedWorld(self.prompting, self.loaded.starts[self.index].fork())
        return TurnInput(Transcript(self.messages), self.tools, world, self.index, world.situation)

    async def play(self, players: Players, log: TurnLog) -> End:
        return await ended(players.loop.play(self.start(), log), log)


def turn_jobs(loaded: LoadedConversation, prompting: Prompting) -> list[TurnJob]:
    return [TurnJob(loaded, turn, prompting) for turn in loaded.conversation.turns]


@dataclass(slots=True)
class RowJob:
    """One decision row, which is read only when it is played."""

    rows: Mapping[str, Row]
    name: str
    index: int = TURN
    length: int = 1

    def shared_prefix(self) -> bytes:
        row = self.rows[self.name]
        return to_json([row.tools, [message for message in row.messages[:1] if message.get("role") != "user"]])

    async def play(self, players: Players, log: TurnLog) -> End:
        row = self.rows[self.name]
        world = PromptedWorld(Prompting(), row.dispatcher())
        given = TurnInput(Transcript(row.messages), row.tools, world, self.index, world.situation, row.fields)
        return await ended(players.loop.play(given, log), log)


Left = list[tuple[Job, list[AttemptId]]]
"""Each job, with the attempts that have yet to finish it."""
Batch = list[tuple[Job, AttemptId]]
"""For one lane to play in order."""


def longest_first(left: Left) -> Iterator[Batch]:
    """The order that ends soonest when many requests can be in flight.

    The trials of a turn are kept apart, so that the later ones find its prompt in the vendor's cache.
    """
    left.sort(key=lambda item: item[0].length, reverse=True)
    left.reverse()
    while left:  # Taken off the list, so that a job's prompt is freed once it has been played.
        alike = [left.pop()]
        while left and left[-1][0].length == alike[0][0].length and len(alike) < _JOBS_BETWEEN_TRIALS:
            alike.append(left.pop())
        for trial in zip_longest(*([(job, attempt) for attempt in attempts] for job, attempts in alike)):
            yield from ([play] for play in trial if play)


def conversation_by_conversation(left: Left) -> Iterable[Batch]:
    """The order that lets a small server reuse each turn's prompt for the next."""
    batches: dict[AttemptId, Batch] = defaultdict(list)
    for job, attempts in left:
        for attempt in attempts:
            batches[attempt].append((job, attempt))
    return batches.values()
