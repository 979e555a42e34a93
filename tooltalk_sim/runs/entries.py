"""Defines the entries of the journal: requests, replies, calls and how a turn ended."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.state import Record

AttemptId = str | int
RequestPieces = dict[str, int | list[int]]
"""A request's body, with the id of a piece in the journal for each field, or for each item of a list."""

CALLS_LOST = "calls_lost"
"""The dialect of a reply whose finish reason promises calls, and which has neither a call nor text."""
USER_FAULT = "simulated_user"
"""The fault of a turn that the simulated user ended. Its exchange is the user's."""


class Attempt(Record):
    """One try at one conversation."""

    id: AttemptId
    conversation: str
    trial: int


class Exchange(Record):
    """What it took to get one answer from an endpoint."""

    prompt_tokens: int | None = None
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    """Of the prompt's tokens, those billed for being written to a cache."""
    completion_tokens: int | None = None
    requests: int = 1
    """An agent may report several at once. Zero, with no tokens, means that it reported nothing."""
    request_bytes: int = 0
    latency_s: float | None = None
    model: str | None = None
    provider: str | None = None
    retries: tuple[str, ...] = ()
    """The kind of each fault that was retried on the way."""
    dialects: tuple[str, ...] = ()
    """Harmless departures from the protocol that were accepted."""
    at: int | None = None
    """When it was answered, in Unix time, since prices change."""
    discarded: tuple[Exchange, ...] = ()
    """The retried answers that were billed."""

    @property
    def lacks_usage(self) -> bool:
        """Something answered, and did not say how many tokens that took."""
        return self.prompt_tokens is None and (self.latency_s is not None or not self.requests)

    @property
    def tokens(self) -> int:
        """For budgets, which must hold even where an endpoint reports no usage."""
        prompt = self.request_bytes // 4 if self.prompt_tokens is None else self.prompt_tokens
        return prompt + (self.completion_tokens or 0) + sum(each.tokens for each in self.discarded)


class Reply(Record):
    text: str = ""
    calls: tuple[Call, ...] = ()
    in_sequence: bool = False
    """The calls stand for steps, each made after the result of the last: a file of predictions lists them so."""
    reasoning: str | None = None
    finish_reason: str | None = None
    echo: Json | None = None
    """Vendor fields, such as reasoning, that must go back with this message."""
    raw: Any = None
    exchange: Exchange | None = None


class End(Record):
    how: Literal["replied", "capped", "unmeasured"]
    fault: str | None = None
    message: str | None = None
    exchange: Exchange | None = None
    flags: tuple[str, ...] = ()
    """In a recorded dialogue, the note of each time that the user marked the turn as wrong."""


class Entry(Record):
    """One line of the journal: exactly one of a user's message in live play, a request, a reply, a call and an end."""

    attempt: AttemptId
    turn: int
    position: int
    """Its place among the turn's entries. An entry replaces any at or after its place."""
    user: Reply | None = None
    request: Json | None = None
    """A body as it was sent. The journal stores it, and gives it back, as `request_pieces`."""
    request_pieces: RequestPieces | None = None
    reply: Reply | None = None
    call: Outcome | None = None
    end: End | None = None


NOT_PLAYED = End(how="unmeasured", fault="not_played", message="The run stopped before this turn ended.")


@dataclass(frozen=True)
class PlayedTurn:
    replies: Sequence[Reply] = ()
    calls: Sequence[Outcome] = ()
    end: End = NOT_PLAYED
    asked: Sequence[tuple[int, str]] = ()
    """In live play, each of the user's messages, with the number of replies before it."""

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> PlayedTurn:
        replies: list[Reply] = []
        asked = []
        for entry in entries:
            if entry.user:
                asked.append((len(replies), entry.user.text))
            elif entry.reply:
                replies.append(entry.reply)
        calls = [entry.call for entry in entries if entry.call]
        return cls(replies, calls, (entries and entries[-1].end) or NOT_PLAYED, asked)

    @property
    def measured(self) -> bool:
        return self.end.how != "unmeasured"

    @property
    def steps(self) -> list[int]:
        """For each call, how many results the model had seen when it made the call."""
        steps: list[int] = []
        for reply in self.replies:
            steps += [len(steps) + n * reply.in_sequence for n in range(len(reply.calls))]
        return steps

    def dialogue(self) -> Iterator[tuple[str, str]]:
        """In live play: who said what, in order."""
        for (start, message), (end, _) in pairwise([*self.asked, (len(self.replies), "")]):
            if message:
                yield "User", message
                yield "Model", PlayedTurn(self.replies[start:end]).said

    @property
    def reasoning(self) -> str:
        return "\n".join(reply.reasoning for reply in self.replies if reply.reasoning)

    @property
    def said(self) -> str:
        """All that the user would have read, beside calls as well as after them."""
        return "\n".join(reply.text.strip() for reply in self.replies if reply.text.strip())
