"""What every run goes through: claim a folder, play what is left, and grade."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Generic, TypeVar

from tooltalk_sim import __version__
from tooltalk_sim.agents.models import Say
from tooltalk_sim.agents.protocol import Agent
from tooltalk_sim.errors import RunAbortedError, counted
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.play.pool import run_pool
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.replay import Batch, TurnJob, conversation_by_conversation, jobs_left, longest_first, replay
from tooltalk_sim.play.turn import DEFAULT_MAX_CALLS, TurnLoop
from tooltalk_sim.runner.data import Data
from tooltalk_sim.runner.grading import Grading, grade, scorer_hash
from tooltalk_sim.runs.entries import End
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.runs.journal import Journal, TurnLog
from tooltalk_sim.runs.manifest import Manifest, Snapshot
from tooltalk_sim.threads import run_to_end

INTERRUPTED = "Interrupted."

T = TypeVar("T")

OnTurn = Callable[[End], object]
PlayJob = Callable[[TurnJob, TurnLog], Awaitable[End]]
Open = Callable[[int, int], AbstractAsyncContextManager[tuple[T, int]]]
"""Given the tokens spent so far and the number of turns left, yields what plays them and its number of lanes."""


@dataclass(frozen=True)
class Observer:
    """How a run tells the user what it is doing. By default it does not."""

    say: Say = lambda message: None
    progress: Callable[[int, int], AbstractContextManager[OnTurn]] = lambda done, total: nullcontext(lambda end: None)


@dataclass(frozen=True)
class Destination:
    out: Path | None = None
    reset: bool = False
    fresh: bool = False
    """Without `out`, never find an earlier run again."""

    @contextmanager
    def claimed(self, command: str, settings: Json, conditions: Json, snapshot: Snapshot) -> Iterator[RunFolder]:
        hashes = snapshot.hashes()
        manifest = Manifest(
            tool_version=__version__,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            command=command,
            settings=settings,
            conditions=conditions,
            hashes=hashes | {"scorer": scorer_hash()},
        )
        # Named after all that defines the run, so that the same command finds it again.
        label = re.sub(r"[^\w.]+", "-", f"{settings['model']}-{settings['subset']}").strip("-.")[-60:]
        suffix = token_hex(5) if self.fresh else digest([settings, hashes])[:6]
        folder = RunFolder(self.out or Path("runs", f"{label}-{suffix}"))
        with folder.claimed(manifest, snapshot, reset=self.reset):
            yield folder


@dataclass(frozen=True)
class Player:
    open: Open[PlayJob]
    prompting: Prompting = field(default_factory=Prompting)
    live: bool = False
    one_conversation_at_a_time: bool = False


def scripted(agent: Agent, max_calls: int = DEFAULT_MAX_CALLS) -> Player:
    return Player(lambda spent, left: nullcontext((partial(replay, TurnLoop(agent, max_calls)), 1)))


@dataclass(frozen=True)
class Finished:
    folder: RunFolder
    summary: Json

    @property
    def resumable(self) -> bool:
        """`score` cannot fill a gap in what it was given, only in what a judge has answered."""
        return self.folder.manifest.command != "score" or self.summary["judge"] is not None

    @property
    def interrupted(self) -> bool:
        return bool(self.summary["stopped"] == INTERRUPTED)


@dataclass(frozen=True)
class Work(Generic[T]):
    """The turns of a run, and how to play those that are left."""

    total: int
    left: int
    open: Open[T]
    play: Callable[[T, int, OnTurn], Awaitable[None]]


def play_and_grade(folder: RunFolder, data: Data, player: Player, grading: Grading, observer: Observer) -> Finished:
    attempts, live = folder.snapshot.attempts, player.live
    with folder.writable_journal() as journal:
        left = jobs_left(data.conversations, attempts, player.prompting, journal, live=live)

        async def play(play_job: PlayJob, lanes: int, on_turn: OnTurn) -> None:
            async def play_batch(batch: Batch) -> None:
                for job, attempt in batch:
                    on_turn(await play_job(job, journal.log(attempt, job.turn.index)))

            in_order = player.one_conversation_at_a_time
            await run_pool(
                conversation_by_conversation(left) if in_order else longest_first(left, live=live), play_batch, lanes
            )

        total = sum(
            1 if live else len(data.conversations[attempt.conversation].conversation.turns) for attempt in attempts
        )
        work = Work(total, sum(len(unfinished) for _, unfinished in left), player.open, play)
        stopped = play_what_is_left(folder, journal, work, observer)
        return Finished(folder, grade(folder, journal, grading, observer.say, stopped))


def play_what_is_left(folder: RunFolder, journal: Journal, work: Work[T], observer: Observer) -> str | None:
    """Returns why play ended early, if it did."""

    async def play() -> None:
        async with work.open(journal.traffic.budget_spent, work.left) as (opened, lanes):
            with observer.progress(work.total - work.left, work.total) as on_turn:
                await work.play(opened, min(lanes, work.left), on_turn)

    if journal.damaged_lines:
        observer.say(f"The journal has {counted(journal.damaged_lines, 'damaged line')}; those turns are replayed.")
    if not work.left:
        observer.say(f"Every turn in {folder.path} is already played. To play them afresh, add --reset.")
        return None
    if work.left < work.total:
        observer.say(f"Resuming {folder.path}: {work.left:,} of {counted(work.total, 'turn')} left.")
    try:
        run_to_end(play())
    except RunAbortedError as error:
        return str(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    return None
