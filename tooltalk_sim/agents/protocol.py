"""Defines what the turn loop gives an agent and what it expects back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from tooltalk_sim.errors import RunAbortedError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.entries import AttemptId, Exchange, Reply
from tooltalk_sim.world.calls import Outcome


@dataclass(frozen=True)
class Prompt:
    """Messages and tools in the Chat Completions format, which other formats are made from."""

    messages: Sequence[Json]
    tools: Sequence[Json] = ()
    attempt: AttemptId = ""
    turn: int = 0
    step: int = 0
    """How many replies the agent has already given in this turn."""
    fields: Json | None = None
    """For a request that a user wrote, its other fields. The run's own settings win."""
    record_request: Callable[[Json], object] | None = None
    """An agent that sends a request gives this the body, with its secrets masked, just before it goes out."""
    outcomes: Sequence[Outcome] = ()
    """Of the calls in the agent's last step."""


@dataclass(frozen=True)
class Situation:
    """What an agent with its own loop may know of the world at the start of a turn."""

    user: str | None
    now: datetime
    only_reads: Callable[[str], bool]
    """Of a tool, under the name that the agent is given."""


class Agent(Protocol):
    async def reply(self, prompt: Prompt) -> Reply:
        """Answer, or raise UnmeasuredError for this item, or RunAbortedError for all of them."""


class AgentInTurn(Agent, Protocol):
    def last_usage(self) -> Exchange:
        """For a turn that is cut short: what the agent has used that none of its replies has carried."""


class LoopOwner(ABC):
    """An agent that runs its own loop. It keeps state within a turn, so each turn gets an `Agent` of its own."""

    @abstractmethod
    def for_one_turn(self, situation: Situation) -> AbstractContextManager[AgentInTurn]: ...


class UnmeasuredError(Exception):
    """No answer was observed, through no fault of the model. The turn neither passes nor fails."""

    def __init__(self, fault: str, message: str, exchange: Exchange | None = None) -> None:
        super().__init__(message)
        self.fault, self.exchange = fault, exchange


class BudgetSpentError(RunAbortedError):
    """No new request may start, but those in flight are paid for and should finish."""


RequireBudget = Callable[[], None]
"""Called before a request is sent. It raises BudgetSpentError at a limit."""


def no_budget() -> None:
    pass
