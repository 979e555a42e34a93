"""`--ray`: plays each job as a Ray task. Only the driver writes the journal, from what the tasks return."""

from __future__ import annotations

import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from tooltalk_sim.agents import deployment
from tooltalk_sim.errors import InputError, RunAbortedError, shorten
from tooltalk_sim.play.jobs import Job, PlayJob
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.runner.players import jobs_of, open_players
from tooltalk_sim.runner.ray_payload import RayPayload
from tooltalk_sim.runs.entries import AttemptId, End, Entry
from tooltalk_sim.runs.journal import TurnLog
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.settings.commands import EvaluateSettings
from tooltalk_sim.threads import BackgroundLoop

_RETRIES = 3
_CONNECTION_TRIES = "2"


def require_ray(settings: EvaluateSettings) -> None:
    if not find_spec("ray"):
        raise InputError("--ray needs the extra 'ray'. Run, in the project's folder: pip install '.[ray]'")
    if deployment.is_named(settings.model):
        raise InputError("A deployed agent cannot reach the tools on a Ray worker. Drop --ray.")
    if settings.token_budget or settings.max_cost or settings.max_rpm:
        raise InputError("--max-cost, --token-budget and --max-rpm hold within one process only. Drop them, or --ray.")


@asynccontextmanager
async def on_cluster(
    settings: EvaluateSettings, snapshot: Snapshot, prompting: Prompting, *_: object
) -> AsyncIterator[tuple[PlayJob, int]]:
    os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", _CONNECTION_TRIES)  # Or a wrong address takes minutes.
    import ray

    with ExitStack() as stack:
        if not ray.is_initialized():
            try:
                ray.init(settings.ray, logging_level=logging.ERROR, log_to_driver=False)
            except (ConnectionError, RuntimeError, ValueError) as error:
                raise RunAbortedError(f"Ray at {settings.ray} cannot be reached: {_gist(error)}") from None
            stack.callback(ray.shutdown)
        payload, task = ray.put(RayPayload.of(settings, snapshot, prompting)), ray.remote(max_retries=_RETRIES)(_play)

        async def play_job(job: Job, log: TurnLog) -> End:
            place = job.name, log.turn, log.attempt, list(log.recorded)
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

        yield play_job, settings.concurrency


def _gist(error: Exception) -> str:
    return shorten(str(error).strip().rpartition("\n")[2], 200).rstrip(".") + "."


@dataclass(frozen=True)
class _Worker:
    """What a worker's process sets up once. It lasts as long as the process, which Ray ends with the job."""

    jobs: dict[tuple[str, int], Job]
    play_job: PlayJob
    loop: BackgroundLoop
    kept_open: tuple[Any, ...]

    @classmethod
    def of(cls, payload: RayPayload) -> _Worker:
        held, opened = ExitStack(), AsyncExitStack()
        settings = held.enter_context(payload.unpacked())
        data = load_data(settings)
        snapshot = data.snapshot(data.attempts(settings.trials))
        if snapshot.hashes() != payload.hashes:
            raise InputError("it has other tools or data than the driver. Install the same packages on every node.")
        loop = BackgroundLoop()
        opening = opened.enter_async_context(open_players(settings, snapshot, lambda message: None))
        jobs = {(job.name, job.index): job for job in jobs_of(data, payload.prompting, settings.mode)}
        return cls(jobs, loop.start(opening).result()[0], loop, (held, opened))


_workers: dict[str, _Worker] = {}


def _play(
    payload: RayPayload, conversation: str, turn: int, attempt: AttemptId, recorded: list[Entry]
) -> tuple[list[Entry], str | None]:
    """The new entries, and why the run must stop, if it must."""
    entries: list[Entry] = []
    try:
        worker = _workers.get(payload.id) or _workers.setdefault(payload.id, _Worker.of(payload))
        log = TurnLog(attempt, turn, entries.append, recorded)
        worker.loop.start(worker.play_job(worker.jobs[conversation, turn], log)).result()
    except (InputError, RunAbortedError) as error:
        return entries, f"On a Ray worker: {error}"
    return entries, None
