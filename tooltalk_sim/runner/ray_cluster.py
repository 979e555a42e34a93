"""`--ray`: plays each scene as a Ray task. Only the driver writes the journal, from what the tasks return."""

from __future__ import annotations

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from tooltalk_sim.errors import InputError, RunAbortedError, shorten
from tooltalk_sim.play.replay import TurnJob
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.runner.ray_payload import RayPayload
from tooltalk_sim.runner.running import PlayJob
from tooltalk_sim.runs.entries import AttemptId, End, Entry
from tooltalk_sim.runs.journal import TurnLog
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.threads import background_loop, on_loop

if TYPE_CHECKING:
    from tooltalk_sim.runner.evaluate import Evaluation

_RETRIES = 3
_CONNECTION_TRIES = "2"


def require_ray(evaluation: Evaluation) -> None:
    if not find_spec("ray"):
        raise InputError("--ray needs the extra 'ray'. Run, in the project's folder: pip install '.[ray]'")
    if evaluation.model.limits.token_budget or evaluation.model.limits.max_rpm:
        raise InputError("--token-budget and --max-rpm hold within one process only. Drop them, or --ray.")


@asynccontextmanager
async def on_cluster(evaluation: Evaluation, snapshot: Snapshot, *_: int) -> AsyncIterator[tuple[PlayJob, int]]:
    os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", _CONNECTION_TRIES)  # Or a wrong address takes minutes.
    import ray

    with ExitStack() as stack:
        if not ray.is_initialized():
            try:
                ray.init(evaluation.ray, logging_level=logging.ERROR, log_to_driver=False)
            except (ConnectionError, RuntimeError, ValueError) as error:
                raise RunAbortedError(f"Ray at {evaluation.ray} cannot be reached: {_gist(error)}") from None
            stack.callback(ray.shutdown)
        payload, task = ray.put(RayPayload.of(evaluation, snapshot)), ray.remote(max_retries=_RETRIES)(_play)

        async def play_job(job: TurnJob, log: TurnLog) -> End:
            place = job.loaded.conversation.name, log.turn, log.attempt, list(log.recorded)
            try:
                entries, abort = await task.remote(payload, *place)
            except (ray.exceptions.WorkerCrashedError, ray.exceptions.NodeDiedError, ray.exceptions.OutOfMemoryError):
                end = End(how="unmeasured", fault="worker", message=f"{1 + _RETRIES} workers died while playing it.")
                position = log.recorded[-1].position + 1 if log.recorded else 0
                log.append(Entry(attempt=log.attempt, turn=log.turn, position=position, end=end))
                return end
            except ray.exceptions.RayError as error:
                raise RunAbortedError(
                    f"A Ray worker failed: {_gist(error)} Install this release on every node."
                ) from None
            for entry in entries:
                log.append(entry)
            if abort:
                raise RunAbortedError(abort)
            return entries[-1].end  # type: ignore[no-any-return]

        yield play_job, evaluation.model.limits.concurrency


def _gist(error: Exception) -> str:
    return shorten(str(error).strip().rpartition("\n")[2], 200).rstrip(".") + "."


@dataclass(frozen=True)
class _Worker:
    """What a worker's process sets up once. It lasts as long as the process, which Ray ends with the job."""

    jobs: dict[tuple[str, int], TurnJob]
    play_job: PlayJob
    loop: asyncio.AbstractEventLoop
    kept_open: tuple[Any, ...]

    @classmethod
    def of(cls, payload: RayPayload) -> _Worker:
        held, opened = ExitStack(), AsyncExitStack()
        evaluation = held.enter_context(payload.unpacked())
        data = load_data(evaluation.selection)
        snapshot = data.snapshot(evaluation.attempts(data))
        if snapshot.hashes() != payload.hashes:
            raise InputError("it has other tools or data than the driver. Install the same packages on every node.")
        loop = held.enter_context(background_loop())
        opening = opened.enter_async_context(evaluation.opened(snapshot, lambda message: None, 0, 0))
        jobs = {
            (name, turn.index): TurnJob(loaded, turn, evaluation.prompting)
            for name, loaded in data.conversations.items()
            for turn in loaded.conversation.turns
        }
        return cls(jobs, on_loop(opening, loop).result()[0], loop, (held, opened))


_workers: dict[str, _Worker] = {}


def _play(
    payload: RayPayload, conversation: str, turn: int, attempt: AttemptId, recorded: list[Entry]
) -> tuple[list[Entry], str | None]:
    """The new entries, and why the run must stop, if it must."""
    entries: list[Entry] = []
    try:
        worker = _workers.get(payload.id) or _workers.setdefault(payload.id, _Worker.of(payload))
        log = TurnLog(attempt, turn, entries.append, recorded)
        on_loop(worker.play_job(worker.jobs[conversation, turn], log), worker.loop).result()
    except (InputError, RunAbortedError) as error:
        return entries, f"On a Ray worker: {error}"
    return entries, None
