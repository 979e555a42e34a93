"""Before a run is resumed, finds the finished turns in which a user's tools would now answer otherwise.

Running the recorded calls again costs no request, and notices a change wherever it is: in a helper, a data file or a
server in another language.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from tooltalk_sim.agents.protocol import Prompt, UnmeasuredError
from tooltalk_sim.play.jobs import Job, Players
from tooltalk_sim.play.pool import run_pool
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.runs.entries import NOT_PLAYED, Attempt, AttemptId, Entry, Reply
from tooltalk_sim.runs.journal import Journal, TurnLog

_LANES = 8


class _RecordLeftError(Exception):
    """Play has come to the first entry that the journal does not hold."""


class _NoAgent:
    async def reply(self, prompt: Prompt) -> Reply:
        raise UnmeasuredError("not_played", "")


async def reopen_changed(attempts: Iterable[Attempt], journal: Journal, jobs: Iterable[Job]) -> int:
    """Cut each such turn at the call that differs, and return how many there are."""
    ids, reopened, players = defaultdict(list), 0, Players(TurnLoop(_NoAgent(), sys.maxsize))
    for attempt in attempts:
        ids[attempt.conversation].append(attempt.id)

    async def recheck(turn: tuple[Job, AttemptId]) -> None:
        job, attempt = turn
        entries = journal.entries(attempt, job.index)

        def stop(new: Entry) -> None:
            nonlocal reopened
            if new.position < len(entries) and entries[new.position].call:
                journal.append(Entry(attempt=attempt, turn=job.index, position=new.position, end=NOT_PLAYED))
                reopened += 1
            raise _RecordLeftError

        with suppress(_RecordLeftError):
            await job.play(players, TurnLog(attempt, job.index, stop, entries))

    finished = ((job, attempt) for job in jobs for attempt in ids[job.name] if journal.is_finished(attempt, job.index))
    await run_pool(finished, recheck, _LANES)
    return reopened
