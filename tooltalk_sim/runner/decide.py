"""`decide`: single-turn rows. Should it call, and do the arguments fit."""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from tooltalk_sim.agents.models import REFERENCE, Model
from tooltalk_sim.agents.protocol import Agent, LoopOwner, Prompt, UnmeasuredError
from tooltalk_sim.datasets.folder import EVERY_SUBSET, built_in_folder
from tooltalk_sim.datasets.row_file import read_rows
from tooltalk_sim.datasets.rows import TURN, Row
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.pool import run_pool
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.play.turn import TurnInput, TurnLoop, ended
from tooltalk_sim.runner.baseline import backend_of, relabelled
from tooltalk_sim.runner.grading import write_results
from tooltalk_sim.runner.running import Destination, Finished, Observer, OnTurn, Work, play_what_is_left
from tooltalk_sim.runs.entries import Attempt, Reply
from tooltalk_sim.runs.folder import ROWS, RunFolder
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.runs.traffic import Prices
from tooltalk_sim.scoring.decisions import score_row
from tooltalk_sim.scoring.metrics import Tally
from tooltalk_sim.world.calls import Call
from tooltalk_sim.world.schema_check import SchemaCheck

_MOST_CALLS = 1000


@dataclass(frozen=True)
class Decisions:
    model: Model
    source: Path | None = None
    subset: str = EVERY_SUBSET
    row: Sequence[str] = ()
    limit: int | None = None
    against: Path | None = None
    prices: Prices | None = None

    def rows(self) -> Iterator[Row]:
        rows = read_rows(self.source or built_in_folder() / "decisions", self.subset)
        rows = relabelled(rows, self.against) if self.against else rows
        wanted, unseen, has_labels = set(self.row), set(self.row), False
        for row in islice((row for row in rows if not wanted or row.name in wanted), self.limit):
            unseen.discard(row.name)
            has_labels |= bool(row.labels.moves)
            yield row
        if unseen and (self.limit is None or len(wanted - unseen) < self.limit):
            raise InputError(f"There is no row '{min(unseen)}'. A row is named by its id, or like SUBSET-1.")
        if self.against and not has_labels:
            raise InputError(f"{self.against}: has measured none of these rows. Give the file that it was run on.")


def decide(decisions: Decisions, destination: Destination, observer: Observer) -> Finished:
    model, settings = decisions.model, decisions.model.settings()
    with tempfile.TemporaryFile() as copy:
        snapshot, labels = _spooled(decisions.rows(), copy)
        settings |= {"subset": decisions.subset, "row": sorted(decisions.row), "limit": decisions.limit}
        baseline = RunFolder(decisions.against) if decisions.against else None
        conditions = {
            "rows": decisions.source and str(decisions.source),
            "labels": labels,  # They change no request, so a resumed run is scored by the latest.
            "against": decisions.against and str(decisions.against),
            "against_backend": backend_of(baseline.manifest.settings) if baseline and baseline.is_run else None,
            **model.conditions(),
            "prices": decisions.prices and asdict(decisions.prices),
        }
        with destination.claimed("decide", settings, conditions, snapshot) as folder:
            with folder.writing(ROWS) as file:
                copy.seek(0)
                shutil.copyfileobj(copy, file)
            copy.close()
            with folder.writable_journal() as journal:
                stopped = play_what_is_left(folder, journal, _work(folder, journal, model, observer), observer)
                return grade_rows(folder, journal, decisions.prices, stopped)


def _spooled(rows: Iterator[Row], copy: IO[bytes]) -> tuple[Snapshot, str]:
    """Check every row before any is paid for. Returns the snapshot, and a hash of the labels."""
    requests, labels, attempts = hashlib.sha256(), hashlib.sha256(), []
    for row in rows:
        try:
            copy.write(row.model_dump_json(exclude_defaults=True).encode() + b"\n")
        except OSError as error:
            raise InputError(f"The rows cannot be copied ({error.strerror}). Make room, or set TMPDIR.") from None
        requests.update(row.model_dump_json(exclude={"labels"}).encode())
        labels.update(row.labels.model_dump_json(exclude={"unreviewed"}).encode())
        attempts.append(Attempt(id=row.name, conversation=row.name, trial=1))
    snapshot = Snapshot(tools={}, world={}, conversations={}, attempts=tuple(attempts), rows=requests.hexdigest()[:16])
    return snapshot, labels.hexdigest()[:16]


def _work(folder: RunFolder, journal: Journal, model: Model, observer: Observer) -> Work[Agent | LoopOwner]:
    rows = folder.rows()
    left = [name for name in rows if not journal.is_finished(name, TURN)]

    async def play(agent: Agent | LoopOwner, lanes: int, on_turn: OnTurn) -> None:
        loop = TurnLoop(agent, _MOST_CALLS, model.limits.turn_timeout, one_step=True)

        async def play_row(name: str) -> None:
            row = rows[name]
            given = TurnInput(Transcript(row.messages), row.tools, SchemaCheck(row.schemas), TURN, row.fields)
            log = journal.log(name, TURN)
            on_turn(await ended(loop.play(given, log), log))

        await run_pool(left, play_row, lanes)

    def opened(spent: int, rows_left: int) -> AbstractAsyncContextManager[tuple[Agent | LoopOwner, int]]:
        if model.is_scripted:
            return nullcontext((_AnswerKey(rows if model.request.model == REFERENCE else None), 1))
        return model.opened(observer.say, spent)

    return Work(len(rows), len(left), opened, play)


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


def grade_rows(folder: RunFolder, journal: Journal, prices: Prices | None, stopped: str | None = None) -> Finished:
    rows, tally, against = folder.rows(), Tally("decisions"), folder.manifest.conditions["against"]
    references = f"from {against}" if against else "as written"
    facts: Json = {"scoring": "strict", "references": references, "judge": None, "unreviewed": 0, "stopped": stopped}

    def results() -> Iterator[bytes]:
        for attempt in folder.snapshot.attempts:
            row = rows[attempt.conversation]
            result = score_row(attempt, row, journal.played(attempt.id, TURN))
            tally.add(result, (row.subset, *row.tags))
            facts["unreviewed"] += row.labels.unreviewed
            yield result.model_dump_json().encode()

    return Finished(folder, write_results(folder, journal, results(), tally, prices, facts))
