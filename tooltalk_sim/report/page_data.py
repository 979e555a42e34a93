"""The data that a page's script draws attempts from.

Attempts are written in compressed batches that the browser opens on demand, so that neither writing the page
nor loading it needs them all at once. What the list needs of each is in one index.
"""

import base64
import json
import zlib
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import Any

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, dumps, loads
from tooltalk_sim.report import text
from tooltalk_sim.report.counts import COUNTS, shares
from tooltalk_sim.report.figures import unit_in
from tooltalk_sim.report.links import Link
from tooltalk_sim.report.saved import OUTCOME_NAMES, SavedRun, is_whole, outcomes_of, tools_concerned
from tooltalk_sim.report.transcript import ShownTurn, arguments_of, transcript
from tooltalk_sim.runs.entries import NOT_PLAYED, End, Entry, PlayedTurn
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.scoring.results import Failure, Result, TurnResult
from tooltalk_sim.scoring.slices import ToolSlices
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.world.calls import Outcome

_BATCH = 50
_MOST_BYTES_WITH_REQUESTS = 20_000_000
_LONGEST_TEXT = 20_000
_LONGEST_REASON = 1000
_COMPRESSION = 3


@dataclass(frozen=True)
class _Exact:
    """A value that reaches the page as JSON text, since JavaScript would round its large numbers."""

    value: Any


@dataclass(frozen=True)
class ShownRun:
    name: str
    saved: SavedRun
    journal: Journal | None
    """A comparison does without one that was not kept."""
    paired: Container[str] = ()
    """In a comparison, the conversations that every run measured."""

    def row_of(self, result: Result) -> Json:
        source = self.saved.source(result)
        return {"source": source, "paired": is_whole(result) and source in self.paired}


def page_data(runs: Sequence[ShownRun], overview: Json | None) -> Iterator[str]:
    """A page with no overview is a comparison, which leaves raw requests to each run's own report."""
    described = [
        {"name": run.name, "model": run.saved.manifest.settings["model"], "rerun": run.saved.rerun_arguments()}
        for run in runs
    ]
    summary = runs[0].saved.folder.summary()
    counts = {name: (unit_in(summary, unit), words) for name, (unit, words) in COUNTS.items()}
    page = {"kind": runs[0].saved.mode.kind, "runs": described, "counts": counts, "overview": overview}
    yield _element("page", zlib.compress(_encoded(page), _COMPRESSION))
    index, size = zlib.compressobj(_COMPRESSION), 0
    packed_index, separator = [index.compress(b"[")], b""
    for number, run in enumerate(runs):
        results = run.saved.results()
        slices = ToolSlices({} if run.saved.mode.kind == "review" else run.saved.folder.snapshot.tools)
        while some := list(islice(results, _BATCH)):
            batch = _Batch(run, slices, with_exchanges=overview is not None and size < _MOST_BYTES_WITH_REQUESTS)
            rows = [batch.add(result) | run.row_of(result) | {"run": number} for result in some]
            packed_index.append(index.compress(separator + _encoded(rows)))
            yield (packed := _element("attempts", zlib.compress(batch.encoded(), _COMPRESSION)))
            size, separator = size + len(packed), b","
    yield _element("index", b"".join([*packed_index, index.compress(b"]"), index.flush()]))


class _Batch:
    """Some attempts, with all that it takes to show them. What they share is stored once."""

    def __init__(self, run: ShownRun, slices: ToolSlices, *, with_exchanges: bool) -> None:
        self._saved, self._journal, self._slices, self._with_exchanges = run.saved, run.journal, slices, with_exchanges
        self._tasks: dict[str, Task] = {}
        self._attempts: list[Json] = []
        self._pieces: dict[int, _Exact] = {}

    def add(self, result: Result) -> Json:
        """Returns its row in the index."""
        if (name := result.conversation) not in self._tasks:
            self._tasks[name] = self._saved.task(name)
        task = self._tasks[name]
        entries = self._saved.entries(self._journal, result) if self._journal else [[] for _ in result.turns]
        played = list(map(PlayedTurn.of, entries) if self._journal else map(_as_judged, result.turns))
        self._attempts.append(
            {
                "conversation": list(self._tasks).index(name),
                "turns": list(map(self._turn, transcript(result, task, played), entries)),
                "finish": result.decision and text.finish_note(result.decision),
            }
        )
        return _row(result, task) | {"counts": shares(result, task, self._slices, chain(*entries))}

    def encoded(self) -> bytes:
        conversations = [_task(task) | {"request": self._saved.request(name)} for name, task in self._tasks.items()]
        data = {"attempts": self._attempts, "conversations": conversations, "pieces": self._pieces}
        content = _encoded(data)
        return content if len(content) <= _BATCH * _LONGEST_TEXT else _encoded(_clipped(data))

    def _turn(self, shown: ShownTurn, entries: Sequence[Entry]) -> Json:
        def explained(failures: Iterable[Failure]) -> list[tuple[str, str]]:
            return [(failure.cause, failure.reason) for failure in failures]

        messages = [
            vars(message) | {"calls": [vars(row) | {"failures": explained(row.failures)} for row in message.calls]}
            for message in shown.messages
        ]
        return {
            "title": shown.title,
            "outcome": OUTCOME_NAMES[shown.verdict.success],
            "error": shown.verdict.error,
            "calls": list(map(_call, shown.played.calls)),
            "messages": messages,
            "failures": explained(shown.failures),
            "reasoning": shown.played.reasoning,
            "changes": text.change_sentences(shown.played.calls),
            "exchanges": list(self._exchanges(self._journal, entries))
            if self._journal and self._with_exchanges
            else [],
        }

    def _exchanges(self, journal: Journal, entries: Sequence[Entry]) -> Iterator[Json]:
        """Each request with its reply, or with why it had none. Runs of format 1 have only the replies."""
        for entry, following in pairwise([None, *entries, None]):
            request, reply = entry and entry.request_pieces, following and following.reply
            for ids in (request or {}).values():
                for piece in (
                    piece for piece in (ids if isinstance(ids, list) else [ids]) if piece not in self._pieces
                ):
                    self._pieces[piece] = _Exact(journal.piece(piece))
            if request or (reply and reply.raw):
                end = (following and following.end) or NOT_PLAYED
                yield {"request": request, "reply": _Exact(reply.raw if reply else end.message)}


def _as_judged(verdict: TurnResult) -> PlayedTurn:
    """As much of the play as a verdict holds."""
    calls = [Outcome(**call.model_dump(include=set(Outcome.model_fields))) for call in verdict.calls]
    return PlayedTurn(calls=calls, end=NOT_PLAYED if verdict.error else End(how="replied"))


def _task(task: Task) -> Json:
    turns = [
        {
            "references": [_call(r.outcome) | {"optional": r.optional} for r in turn.references],
            "changes": text.change_sentences(reference.outcome for reference in turn.references),
        }
        for turn in task.turns
    ]
    return {"setting": task.caption, "language": task.language, "turns": turns}


def _call(call: Outcome) -> Json:
    return {
        "name": call.name,
        "arguments": [list(argument) for argument in arguments_of(call)],
        "ok": call.ok,
        "shown": _Exact(loads(call.seen) if call.seen else call.result if call.ok else call.error),
        "fault": call.fault and text.fault_note(call),
    }


def _row(result: Result, task: Task) -> Json:
    problems = [
        {
            "turn": number,
            "where": text.turn_name(number, task),
            "cause": problem.cause,
            "tool": problem.tool,
            "reason": shorten(problem.reason, _LONGEST_REASON),
            "like": text.likeness(problem),
        }
        for number, turn in enumerate(result.turns, 1)
        for problem in text.problems_in(turn)
    ]
    return {
        "id": str(result.id),
        "conversation": result.conversation,
        "outcomes": outcomes_of(result),
        "problems": problems,
        "tags": task.tags,
        "tools": sorted(tools_concerned(result)),
    }


def _encoded(data: Any) -> bytes:
    def plain(item: _Exact | Link) -> Any:
        return dumps(item.value) if isinstance(item, _Exact) else vars(item)

    return json.dumps(data, separators=(",", ":"), default=plain).encode()


def _element(kind: str, packed: bytes) -> str:
    return f'<script type="application/octet-stream" class="{kind}">{base64.b64encode(packed).decode()}</script>\n'


def _clipped(data: Any) -> Any:
    if isinstance(data, str):
        return data if len(data) <= _LONGEST_TEXT else f"{data[:_LONGEST_TEXT]}… (the rest is in journal.jsonl)"
    if isinstance(data, dict):
        return {key: _clipped(value) for key, value in data.items()}
    if isinstance(data, _Exact):
        return _Exact(_clipped(data.value))
    return [_clipped(item) for item in data] if isinstance(data, list | tuple) else data
