"""report.html: one file, which the script in `page/` draws from the data that is written here.

Attempts are written in compressed batches that the browser opens on demand, so that neither writing the page
nor loading it needs them all at once.
"""

import base64
import html
import json
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from tooltalk_sim.errors import printable, shorten
from tooltalk_sim.jsontext import Json, loads
from tooltalk_sim.play.prompting import timed
from tooltalk_sim.report import text
from tooltalk_sim.report.alignment import side_by_side
from tooltalk_sim.report.assets import page_head, page_script
from tooltalk_sim.report.saved import OUTCOME_NAMES, SavedRun, tools_concerned
from tooltalk_sim.runs.entries import NOT_PLAYED, Entry, PlayedTurn
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.scoring.results import Result, TurnResult
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.world.calls import Outcome

_BATCH = 50
_MOST_BYTES_WITH_REQUESTS = 20_000_000
_LONGEST_TEXT = 20_000


def report_page(saved: SavedRun, journal: Journal) -> Iterator[bytes]:
    return (part.encode() for part in _parts(saved, journal))


def _parts(saved: SavedRun, journal: Journal) -> Iterator[str]:
    summary, script = saved.folder.summary(), page_script()
    yield page_head(f"{summary['model']} - tooltalk-sim", script)
    figures = "; ".join(f"{row.name} {row.value}" for row in text.metric_rows(summary))
    heading = html.escape(printable(text.heading(summary)))
    yield f"<noscript><p>{heading}. {figures}. The rest needs JavaScript.</p></noscript>"
    yield _plain("run", _overview(saved, summary))
    results, size = saved.results(), 0
    while some := list(islice(results, _BATCH)):
        tasks = {result.conversation: saved.task(result.conversation) for result in some}
        yield _plain("rows", [_row(result, tasks[result.conversation]) for result in some])
        batch = _Batch(saved, tasks, journal, with_exchanges=size < _MOST_BYTES_WITH_REQUESTS)
        yield (packed := _packed("attempts", batch.data(some)))
        size += len(packed)
    yield f"<script>{script}</script></body></html>\n"


def _overview(saved: SavedRun, summary: Json) -> Json:
    manifest = saved.manifest
    recorded = {"created": manifest.created, "version": manifest.tool_version, **manifest.settings}
    hashes = {f"hash of {name}": value for name, value in manifest.hashes.items()}
    return {
        "summary": summary,
        "heading": text.heading(summary),
        "metrics": [vars(row) for row in text.metric_rows(summary)],
        "worst": text.worst_slices(summary),
        "traffic": list(text.further_facts(summary)),
        "causes": text.CAUSE_MEANINGS,
        "settings": [
            (text.label(name), text.value(value))
            for name, value in (recorded | manifest.conditions | hashes).items()
            if name != "warnings" and value is not None and value is not False and value not in ([], {})
        ],
        "actions": [name for name, spec in saved.folder.snapshot.tools.items() if spec.is_action],
        "rerun": saved.rerun_arguments(),
    }


class _Batch:
    """Some attempts, with all that it takes to show them. What they share is stored once."""

    def __init__(self, saved: SavedRun, tasks: dict[str, Task], journal: Journal, *, with_exchanges: bool) -> None:
        self._saved = saved
        self._tasks, self._journal, self._with_exchanges = tasks, journal, with_exchanges
        self._piece_ids: set[int] = set()

    def data(self, results: Sequence[Result]) -> Json:
        return {
            "attempts": [self._attempt(result) for result in results],
            "conversations": [_task(task) for task in self._tasks.values()],
            "pieces": {piece_id: self._journal.piece(piece_id) for piece_id in sorted(self._piece_ids)},
        }

    def _attempt(self, result: Result) -> Json:
        turns = list(map(self._turn, result.turns, self._saved.entries(self._journal, result)))
        return {"conversation": list(self._tasks).index(result.conversation), "turns": turns}

    def _turn(self, verdict: TurnResult, entries: Sequence[Entry]) -> Json:
        played, rows = PlayedTurn.of(entries), side_by_side(verdict, is_logged=self._saved.mode.kind == "review")
        beside_a_call = {id(row.failure) for row in rows}
        return {
            "index": verdict.index,
            "outcome": OUTCOME_NAMES[verdict.success],
            "error": verdict.error,
            "calls": [_call(call) for call in played.calls],
            "rows": [vars(row) | {"failure": row.failure and dict(row.failure)} for row in rows],
            "failures": [dict(failure) for failure in verdict.failures if id(failure) not in beside_a_call],
            "reply": verdict.reply,
            "dialogue": list(played.dialogue()),
            "reasoning": played.reasoning,
            "changes": [text.change_sentence(change) for call in played.calls for change in call.changes],
            "exchanges": list(self._exchanges(entries)) if self._with_exchanges else [],
        }

    def _exchanges(self, entries: Sequence[Entry]) -> Iterator[Json]:
        """Each request with its reply, or with why it had none. Runs of format 1 have only the replies."""
        for entry, following in pairwise([None, *entries, None]):
            request, reply = entry and entry.request_pieces, following and following.reply
            for ids in (request or {}).values():
                self._piece_ids.update(ids if isinstance(ids, list) else [ids])
            if request or (reply and reply.raw):
                end = (following and following.end) or NOT_PLAYED
                yield {"request": request, "reply": reply.raw if reply else end.message}


def _task(task: Task) -> Json:
    turns = [
        {
            "user": timed(turn.user, turn.now, task.language),
            "reply": turn.reply,
            "references": [_call(r.outcome) | {"optional": r.optional} for r in turn.references],
            "changes": [text.change_sentence(c) for r in turn.references for c in r.outcome.changes],
        }
        for turn in task.turns
    ]
    return {"setting": task.caption, "turns": turns}


def _call(call: Outcome) -> Json:
    return {
        "name": call.name,
        "arguments": call.arguments,
        "ok": call.ok,
        "shown": loads(call.seen) if call.seen else call.result if call.ok else call.error,
        "fault": call.fault and text.fault_note(call),
    }


def _row(result: Result, task: Task) -> Json:
    problems = [failure.reason for failure in result.failures] or [turn.error for turn in result.turns if turn.error]
    return {
        "id": str(result.id),
        "conversation": result.conversation,
        "outcome": OUTCOME_NAMES[result.success],
        "causes": list(dict.fromkeys(failure.cause for failure in result.failures)),
        "tags": task.tags,
        "tools": sorted(tools_concerned(result)),
        "reason": shorten(problems[0], 200) if problems else "",
        "matches": result.matches,
        "references": result.references,
        "incorrect": result.incorrect_actions,
    }


def _plain(kind: str, data: Any) -> str:
    content = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="{kind}">{content}</script>\n'


def _packed(kind: str, data: Any) -> str:
    content = json.dumps(data, separators=(",", ":"))
    if len(content) > _BATCH * _LONGEST_TEXT:
        content = json.dumps(_clipped(data), separators=(",", ":"))
    packed = base64.b64encode(zlib.compress(content.encode(), 3)).decode()
    return f'<script type="application/octet-stream" class="{kind}">{packed}</script>\n'


def _clipped(data: Any) -> Any:
    if isinstance(data, str):
        return data if len(data) <= _LONGEST_TEXT else f"{data[:_LONGEST_TEXT]}… (the rest is in journal.jsonl)"
    if isinstance(data, dict):
        return {key: _clipped(value) for key, value in data.items()}
    return [_clipped(item) for item in data] if isinstance(data, list) else data
