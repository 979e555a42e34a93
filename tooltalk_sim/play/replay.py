"""Replay: each turn starts from the reference history, so no turn waits for another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.prompting import FramedWorld, Prompting
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.play.turn import TurnInput, TurnLoop, ended
from tooltalk_sim.runs.entries import Attempt, AttemptId, End
from tooltalk_sim.runs.journal import Journal, TurnLog


@dataclass(frozen=True)
class TurnJob:
    """The unit of work: one turn of one conversation or, in live play, all of it from that turn."""

    loaded: LoadedConversation
    turn: Turn
    prompting: Prompting

    @cached_property
    def messages(self) -> list[Json]:
        return self.prompting.opening(self.loaded.conversation, self.turn)

    @cached_property
    def tools(self) -> list[Json]:
        return self.fresh_world().tools

    def fresh_world(self) -> FramedWorld:
        return FramedWorld(self.prompting, self.loaded.starts[self.turn.index].fork())


Left = list[tuple[TurnJob, list[AttemptId]]]
"""Each scene, with the attempts that have yet to finish it."""
Batch = list[tuple[TurnJob, AttemptId]]
"""For one lane to play in order."""


def jobs_left(
    conversations: Mapping[str, LoadedConversation],
    attempts: Iterable[Attempt],
    prompting: Prompting,
    journal: Journal | None,
    *,
    live: bool,
) -> Left:
    ids = defaultdict(list)
    for attempt in attempts:
        ids[attempt.conversation].append(attempt.id)
    return [
        (TurnJob(loaded, turn, prompting), left)
        for name, loaded in conversations.items()
        for turn in loaded.conversation.turns[: 1 if live else None]
        if (left := [a for a in ids[name] if not (journal and journal.is_finished(a, turn.index))])
    ]


def longest_first(left: Left, *, live: bool) -> Iterator[Batch]:
    """The order that ends soonest when many requests can be in flight."""

    def length(job: TurnJob) -> int:
        return sum(1 + len(turn.references) for turn in (job.loaded.conversation.turns if live else [job.turn]))

    left.sort(key=lambda item: length(item[0]), reverse=True)
    left.reverse()
    while left:  # Taken off the list, so that a scene's prompt is freed once it has been played.
        job, attempts = left.pop()
        yield from ([(job, attempt)] for attempt in attempts)


def conversation_by_conversation(left: Left) -> Iterable[Batch]:
    """The order that lets a small server reuse each turn's prompt for the next."""
    batches: dict[AttemptId, Batch] = defaultdict(list)
    for job, attempts in left:
        for attempt in attempts:
            batches[attempt].append((job, attempt))
    return batches.values()


async def replay(loop: TurnLoop, job: TurnJob, log: TurnLog) -> End:
    given = TurnInput(Transcript(job.messages), job.tools, job.fresh_world(), job.turn.index)
    return await ended(loop.play(given, log), log)
