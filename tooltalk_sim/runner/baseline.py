"""Labels decision rows by what another run decided, or by a results file of K2 Vendor Verifier."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tooltalk_sim.datasets.rows import Labels, Row
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import read_json_lines
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring.modes import MODES
from tooltalk_sim.traces.messages import calls_of, text_of

_NO_LABEL = Labels()
_NOT_OF_THE_BACKEND = ("subset", "row", "limit", "stream", "scoring", "as_published", "scored_again_from")


class _Request(BaseModel):
    messages: list[Json] = []
    tools: list[Json] | None = None


class _Answer(BaseModel):
    data_index: int
    request: _Request = _Request()
    response: Any = None
    status: str
    finish_reason: str | None = None


@dataclass(frozen=True, slots=True)
class _Label:
    question: str | None
    labels: Labels


def _question(messages: list[Json], tools: list[Json]) -> str:
    """Only what users said and the tools, since a harness may rewrite roles and ids."""
    return digest([tools, [text_of(message) for message in messages if message.get("role") == "user"]])


_BY_DECISION = {
    (called, finished): Labels(
        moves=("call" if called else "reply",), should_call=called, should_finish_with_calls=finished
    )
    for called in (True, False)
    for finished in (True, False)
}


def backend_of(settings: Json) -> str:
    """Equal for two runs that ask one deployment in the same way, whichever rows they take."""
    return digest(
        {key: value for key, value in settings.items() if value is not None and key not in _NOT_OF_THE_BACKEND}
    )


def relabelled(rows: Iterable[Row], baseline: Path) -> Iterator[Row]:
    """A row that the baseline did not measure has no label."""
    is_run = baseline.is_dir()
    known = dict(_from_run(SavedRun(RunFolder(baseline))) if is_run else _from_results_file(baseline))
    by_question = {label.question: label for label in known.values()}
    for position, row in enumerate(rows, 1):
        question, label = _question(row.messages, row.tools), known.get(row.name if is_run else position)
        if label is None or label.question not in (None, question):
            # A renamed file, or blank lines, which K2 Vendor Verifier counts, move a row without changing it.
            if label and question not in by_question:
                raise InputError(f"{baseline}: was asked something else for the row '{row.name}'. Give the same rows.")
            label = by_question.get(question)
        yield row.replace(labels=label.labels if label else _NO_LABEL)


def _from_run(run: SavedRun) -> Iterator[tuple[str | int, _Label]]:
    if run.mode is not MODES["decide"]:
        raise InputError(f"{run.folder.path}: is not a run of `decide`. Give one that is.")
    rows = run.folder.rows()
    for result in run.results():
        row, labels = rows[result.conversation], _NO_LABEL
        if decision := result.decision:
            labels = _BY_DECISION[decision.move == "call", decision.finish_reason == "tool_calls"]
        yield row.name, _Label(_question(row.messages, row.tools), labels)


def _from_results_file(path: Path) -> Iterator[tuple[str | int, _Label]]:
    for document in read_json_lines(path):
        answer = document.parse(_Answer, document.data)
        called = finished = answer.finish_reason == "tool_calls"
        with suppress(LookupError, TypeError, AttributeError):
            called = bool(calls_of(answer.response["choices"][0]["message"]))
        asked = answer.request
        question = _question(asked.messages, asked.tools) if asked.messages and asked.tools else None
        labels = _BY_DECISION[called, finished] if answer.status == "success" else _NO_LABEL
        yield answer.data_index, _Label(question, labels)
