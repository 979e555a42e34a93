"""Plays single-turn decision rows against a model, and scores them."""

import hashlib
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO

from tooltalk_sim.agents.models import Model
from tooltalk_sim.agents.protocol import Prompt, UnmeasuredError
from tooltalk_sim.agents.providers.wire_api import idle_flags
from tooltalk_sim.datasets.folder import built_in_folder
from tooltalk_sim.datasets.row_file import LATER_FIELDS, read_rows
from tooltalk_sim.datasets.rows import TURN, Row
from tooltalk_sim.errors import InputError, counted
from tooltalk_sim.play.jobs import Players, PlayJob, RowJob
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.runner.baseline import backend_of, relabelled
from tooltalk_sim.runner.data import recorded_paths
from tooltalk_sim.runner.running import Finished, Observer, claimed, play_and_grade, played_by
from tooltalk_sim.runner.spending import Spending
from tooltalk_sim.runs.entries import Attempt, Reply
from tooltalk_sim.runs.folder import JOURNAL, ROWS, RunFolder
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.settings.commands import DecideSettings
from tooltalk_sim.settings.groups import REFERENCE, ScoringSettings
from tooltalk_sim.world.calls import Call, PluginFaultError

_MOST_CALLS = 1000
_MOST_WARNINGS = 5


def decide(settings: DecideSettings, observer: Observer) -> Finished:
    model = Model(settings)
    recorded = model.recorded() | {"subset": settings.subset, "row": sorted(settings.row), "limit": settings.limit}
    with tempfile.TemporaryFile() as copy:
        snapshot, labels, warnings = _copied(_rows(settings), copy, _never_sent(settings))
        baseline = RunFolder(settings.against) if settings.against else None
        conditions = {
            "rows": settings.source and str(settings.source),
            "labels": labels,  # They change no request, so a resumed run is scored by the latest.
            "against_backend": backend_of(baseline.manifest.settings) if baseline and baseline.is_run else None,
            "warnings": [*idle_flags(settings), *warnings],
            **recorded_paths(settings),
            **model.conditions(),
        }
        with claimed(settings, "decide", recorded, conditions, snapshot) as folder:
            with folder.writing(ROWS) as file:
                copy.seek(0)
                shutil.copyfileobj(copy, file)
            copy.close()
            rows = folder.rows()
            if (folder.path / JOURNAL).exists():
                _renew_effects(folder, rows)

            @asynccontextmanager
            async def opened(spending: Spending, left: int) -> AsyncIterator[tuple[PlayJob, int]]:
                key = nullcontext((_AnswerKey(rows if model.name == REFERENCE else None), 1))
                async with (
                    key if model.is_scripted else model.opened(observer.say, spending.require_budget) as (agent, lanes)
                ):
                    yield played_by(Players(TurnLoop(agent, _MOST_CALLS, settings.turn_timeout, one_step=True))), lanes

            jobs = (RowJob(rows, name) for name in rows)
            return play_and_grade(
                folder, jobs, opened, ScoringSettings(), observer, warm=model.is_endpoint, ci=settings
            )


def _renew_effects(folder: RunFolder, rows: Mapping[str, Row]) -> None:
    """An earlier release filled in fewer defaults. Its calls must be read as the expected ones now are."""
    with folder.writable_journal() as journal:
        for row in (row for row in rows.values() if row.labels.references):
            renewed = False
            for entry in journal.entries(row.name, TURN):
                if (old := entry.call) and old.ok:
                    with suppress(PluginFaultError):
                        new = row.dispatcher().dispatch(Call(name=old.name, arguments=old.arguments))
                        renewed |= new.effect != old.effect
                        entry = entry.replace(call=new)
                if renewed:  # An entry replaces all that follow it, so those are written again too.
                    journal.append(entry)


def _rows(settings: DecideSettings) -> Iterator[Row]:
    rows = read_rows(settings.source or built_in_folder() / "decisions", settings.subset)
    rows = relabelled(rows, settings.against) if settings.against else rows
    wanted, unseen, has_labels = set(settings.row), set(settings.row), False
    most = min(settings.limit or sys.maxsize, sys.maxsize)
    for row in islice((row for row in rows if not wanted or row.name in wanted), most):
        unseen.discard(row.name)
        has_labels |= bool(row.labels.moves)
        yield row
    if unseen and (settings.limit is None or len(wanted - unseen) < settings.limit):
        raise InputError(f"There is no row '{min(unseen)}'. A row is named by its id, or like SUBSET-1.")
    if settings.against and not has_labels:
        raise InputError(f"{settings.against}: has measured none of these rows. Give the file that it was run on.")


def _never_sent(settings: DecideSettings) -> frozenset[str]:
    """A run of release 0.1 goes on with the requests that it began with, so that its answers are of one kind."""
    if settings.out and not settings.reset:
        with suppress(InputError):
            if "schemas" not in RunFolder(settings.out).manifest.hashes:
                return LATER_FIELDS
    return frozenset()


def _copied(rows: Iterator[Row], copy: IO[bytes], unsent: frozenset[str]) -> tuple[Snapshot, str, list[str]]:
    """Check every row before any is paid for. Returns the snapshot, a hash of the labels, and warnings."""
    requests, labels, attempts = hashlib.sha256(), hashlib.sha256(), []
    warnings: list[str] = []
    left_out: set[str] = set()
    for row in rows:
        warnings += row.warnings()
        if found := unsent.intersection(row.fields):
            left_out |= found
            row = row.replace(fields={key: value for key, value in row.fields.items() if key not in found})
        try:
            copy.write(row.model_dump_json(exclude_defaults=True).encode() + b"\n")
        except OSError as error:
            raise InputError(f"The rows cannot be copied ({error.strerror}). Make room, or set TMPDIR.") from None
        requests.update(row.model_dump_json(exclude={"labels"}).encode())
        labels.update(row.labels.model_dump_json(exclude={"unreviewed"}).encode())
        attempts.append(Attempt(id=row.name, conversation=row.name, trial=1))
    snapshot = Snapshot(tools={}, world={}, conversations={}, attempts=tuple(attempts), rows=requests.hexdigest()[:16])
    if more := warnings[_MOST_WARNINGS:]:
        warnings[_MOST_WARNINGS:] = [f"The rows have {counted(len(more), 'more such name')}."]
    if left_out:
        warnings.append(
            f"The rows' {', '.join(sorted(left_out))} went unsent, as in the release that began this run. "
            "To send all, choose another --out or add --reset."
        )
    return snapshot, labels.hexdigest()[:16], warnings


@dataclass(frozen=True)
class _AnswerKey:
    """Without rows, it is the silent agent."""

    rows: Mapping[str, Row] | None

    async def reply(self, prompt: Prompt) -> Reply:
        if self.rows is None:
            return Reply(finish_reason="stop")
        labels = self.rows[str(prompt.attempt)].labels
        if calls := tuple(Call(name=r.outcome.name, arguments=r.outcome.arguments) for r in labels.references):
            return Reply(calls=calls, finish_reason="tool_calls")
        if labels.moves in ((), ("call",)):
            raise UnmeasuredError("no_answer_key", "The row gives no expected call to play.")
        return Reply(text="Which one?" if "clarify" in labels.moves else "No call is needed.", finish_reason="stop")
