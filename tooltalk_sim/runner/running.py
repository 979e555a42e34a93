"""What every run goes through: claim a folder, play the jobs that are left, and grade."""

import asyncio
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    suppress,
)
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from secrets import token_hex

from tooltalk_sim import __version__
from tooltalk_sim.agents.models import Model, Say, is_users_agent
from tooltalk_sim.agents.own import PREFIX
from tooltalk_sim.agents.protocol import Agent
from tooltalk_sim.errors import InputError, RunAbortedError, counted
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.play.jobs import Batch, Job, Left, Players, PlayJob, longest_first
from tooltalk_sim.play.pool import run_pool
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.play.warmup import Warmup
from tooltalk_sim.runner.recheck import reopen_changed
from tooltalk_sim.runner.scoring_setup import scorer_hash
from tooltalk_sim.runner.spending import Spending, given_prices, pricings, require_prices
from tooltalk_sim.runs.entries import End
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.runs.manifest import Manifest, Snapshot
from tooltalk_sim.settings.groups import DEFAULT_MAX_CALLS, CiSettings, Destination, ModelSettings, ScoringSettings
from tooltalk_sim.sources import hashes_of, imported_by, loaded_modules
from tooltalk_sim.threads import run_to_end

INTERRUPTED = "Interrupted."
# By then a run is only waiting for an endpoint, which is the time to load what scores and shows it.
_FIRST_REQUEST_GONE_S = 0.2
OnTurn = Callable[[End], object]
Open = Callable[[Spending, int], AbstractAsyncContextManager[tuple[PlayJob, int]]]
"""Given what has been spent and the number of turns left, yields what plays a job, and its number of lanes."""


@dataclass(frozen=True)
class Observer:
    """How a run tells the user what it is doing. By default it does not."""

    say: Say = lambda message: None
    progress: Callable[[int, int], AbstractContextManager[OnTurn]] = lambda done, total: nullcontext(lambda end: None)
    needs_at_end: Sequence[str] = ()
    """Modules to load while the run waits."""


@dataclass(frozen=True)
class Finished:
    folder: RunFolder
    summary: Json

    @property
    def resumable(self) -> bool:
        """`score` cannot fill a gap in what it was given, only in what a judge has answered."""
        return self.folder.manifest.command not in ("score", "review") or self.summary["judge"] is not None

    @property
    def interrupted(self) -> bool:
        return bool(self.summary["stopped"] == INTERRUPTED)


@contextmanager
def claimed(to: Destination, command: str, settings: Json, conditions: Json, snapshot: Snapshot) -> Iterator[RunFolder]:
    hashes, agents = snapshot.hashes(), _python_agents(to)
    sources = imported_by(filter(None, (agent.source_file for agent in agents)))
    conditions = conditions | given_prices(to)
    require_prices(to, pricings(settings, conditions))
    manifest = Manifest(
        tool_version=__version__,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        command=command,
        settings=settings,
        conditions=conditions,
        hashes=hashes | {"scorer": scorer_hash()},
        agent_code=hashes_of(sources),
    )
    folder = RunFolder(to.out) if to.out else _default_folder(manifest, snapshot, to)
    with folder.claimed(manifest, snapshot, reset=to.reset):
        modules = set(sys.modules)
        yield folder
        # What an agent imports by a computed name, or from a path that it adds, is known only once it has run.
        if agents and (late := hashes_of(loaded_modules(sys.modules.keys() - modules).values())):
            folder.write_manifest(folder.manifest.replace(agent_code=late | folder.manifest.agent_code))


def _python_agents(settings: Destination) -> list[Model]:
    names = filter(None, (getattr(settings, role, None) for role in ("user_model", "judge_model")))
    models: list[ModelSettings] = [settings] if isinstance(settings, ModelSettings) else []
    models += [ModelSettings(model=name) for name in names]
    return [Model(model) for model in models if model.model.startswith(PREFIX)]


def _default_folder(manifest: Manifest, snapshot: Snapshot, to: Destination) -> RunFolder:
    """Named after what defines the run, so that the same command finds it again, unless it would be stale."""
    settings, hashes = manifest.settings, {name: manifest.hashes[name] for name in ("data", "tools")}
    label = re.sub(r"[^\w.]+", "-", f"{settings['model']}-{settings['subset']}").strip("-.")[-60:]
    name = f"{label}-{token_hex(5) if to.fresh else digest([settings, hashes])[:6]}"
    # An agent's answers also hang on its prompt files and its services, which no hash covers.
    is_agent = is_users_agent(str(getattr(to, "model", "")))
    folder, number = RunFolder(Path("runs", name)), 1
    while (
        folder.is_run
        and not to.reset
        and (folder.differences(manifest, snapshot) or (is_agent and _is_over(folder, to)))
    ):
        folder = RunFolder(Path("runs", f"{name}-{(number := number + 1)}"))
    return folder


def _is_over(folder: RunFolder, to: Destination) -> bool:
    with suppress(InputError):
        return bool(folder.is_complete or (getattr(to, "stop_early", False) and folder.summary().get("stopped_early")))
    return False


def played_by(players: Players) -> PlayJob:
    return lambda job, log: job.play(players, log)


def scripted(agent: Agent, max_calls: int = DEFAULT_MAX_CALLS) -> Open:
    return lambda spending, left: nullcontext((played_by(Players(TurnLoop(agent, max_calls))), 1))


def play_and_grade(
    folder: RunFolder,
    jobs: Iterable[Job],
    opened: Open,
    scoring: ScoringSettings,
    observer: Observer,
    order: Callable[[Left], Iterable[Batch]] = longest_first,
    *,
    recheck: bool = False,
    warm: bool = False,
    ci: CiSettings | None = None,
) -> Finished:
    with folder.writable_journal() as journal:
        jobs = list(jobs) if recheck else jobs
        if recheck and (reopened := run_to_end(reopen_changed(folder.snapshot.attempts, journal, jobs))):
            observer.say(f"The tools' answers have changed in {counted(reopened, 'turn')}, so those are played again.")
        left, total = _jobs_left(folder, journal, jobs)
        count, stopped = sum(len(attempts) for _, attempts in left), None
        spending, stack, early = Spending.of(folder, journal), ExitStack(), None
        if ci and ci.stop_early and count:
            from tooltalk_sim.runner.early_stop import EarlyStop
            from tooltalk_sim.runner.grading import Grader

            early = EarlyStop(ci, Grader(journal, folder, scoring, spending, lambda message: None, stack), left)

        async def play() -> None:
            async def play_batch(batch: Batch) -> None:
                for job, attempt in batch:
                    spending.require_budget()  # An endpoint asks before each request too, which a user's agent cannot.
                    on_turn(await play_job(job, journal.log(attempt, job.index)))

            if early:
                await early.count()
                if early.is_settled:
                    return
            batches, work = (early.order, partial(early.play, play_batch)) if early else (order, play_batch)
            async with opened(spending, count) as (play_job, lanes):
                if warm:
                    play_job = Warmup(play_job, left, lanes)
                    for module in ("tooltalk_sim.runner.grading", *observer.needs_at_end):
                        asyncio.get_running_loop().call_later(_FIRST_REQUEST_GONE_S, import_module, module)
                with observer.progress(total - count, total) as on_turn:
                    await run_pool(batches(left), work, min(lanes, count))

        if journal.damaged_lines:
            observer.say(f"The journal has {counted(journal.damaged_lines, 'damaged line')}; those turns are replayed.")
        if not count:
            observer.say(f"Every turn in {folder.path} is already played. To play them afresh, add --reset.")
        elif count < total:
            observer.say(f"Resuming {folder.path}: {count:,} of {counted(total, 'turn')} left.")
        try:
            with stack:
                if count:
                    run_to_end(play())
        except RunAbortedError as error:
            stopped = str(error)
        except KeyboardInterrupt:
            stopped = INTERRUPTED

        from tooltalk_sim.runner.grading import grade

        return Finished(
            folder, grade(folder, journal, scoring, observer.say, stopped, early.summary() if early else None)
        )


def _jobs_left(folder: RunFolder, journal: Journal, jobs: Iterable[Job]) -> tuple[Left, int]:
    """With the number of turns in the whole run."""
    ids, left, total = defaultdict(list), Left(), 0
    for attempt in folder.snapshot.attempts:
        ids[attempt.conversation].append(attempt.id)
    for job in jobs:
        total += len(ids[job.name])
        if unfinished := [attempt for attempt in ids[job.name] if not journal.is_finished(attempt, job.index)]:
            left.append((job, unfinished))
    return left, total
