"""The one reader of logs: it takes files and folders in any known format, and gives each whole dialogue once."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tooltalk_sim.errors import InputError, shorten
from tooltalk_sim.files import Document
from tooltalk_sim.traces.audit_log import AuditLogFormat
from tooltalk_sim.traces.dialogue import Dialogue, NewerLogError, Piece, TraceFormat
from tooltalk_sim.traces.message_log import MessageLogFormat
from tooltalk_sim.traces.records import files_in, read_records
from tooltalk_sim.traces.shapes.parts import UnreadableError
from tooltalk_sim.traces.spans.conventions import kind_of
from tooltalk_sim.traces.spans.langfuse import LangfuseFormat
from tooltalk_sim.traces.spans.otlp import OtlpFormat
from tooltalk_sim.traces.spans.span import Span
from tooltalk_sim.traces.store import DialogueStore

TRACE_FORMATS: list[TraceFormat] = [AuditLogFormat(), OtlpFormat(), LangfuseFormat(), MessageLogFormat()]
"""The first that recognises a record reads it."""

_MOST_PROBLEMS_KEPT = 10


@dataclass
class Unread:
    """The records and traces that could not be read. A command that has any must not exit as if it were done."""

    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, problem: str) -> None:
        self.count += 1
        self.first += [problem] * (self.count <= _MOST_PROBLEMS_KEPT)


@dataclass(frozen=True)
class Logs:
    dialogues: Iterable[Dialogue]
    """Read from disk one at a time, as often as it is iterated."""
    unread: Unread


@contextmanager
def read_logs(paths: Sequence[Path]) -> Iterator[Logs]:
    """Every file is read on entry. Logs with no dialogue, or a named file that is no log, raise an `InputError`."""
    unread = Unread()
    try:
        with closing(DialogueStore()) as store:
            for path in paths:
                for file in files_in(path) if path.is_dir() else [path]:
                    try:
                        _add_file(file, store, unread)
                    except InputError as error:
                        if file == path or isinstance(error, NewerLogError):
                            raise
                        unread.add(str(error))
            for problem in store.join():
                unread.add(problem)
            if store.is_empty():
                named = shorten(", ".join(map(str, paths)), 200)
                raise InputError(
                    unread.first[0] if unread.count else f"{named}: holds no dialogue. Give a log with one."
                )
            yield Logs(store, unread)
    except sqlite3.OperationalError as error:
        raise InputError(f"The logs cannot be sorted on disk ({error}). Make room, or set TMPDIR.") from None


def _add_file(path: Path, store: DialogueStore, unread: Unread) -> None:
    problems, is_log, is_empty = Unread(), False, True
    for record in read_records(path, lambda data: _format_of(data) is not None):
        found, is_empty = _read(record) if isinstance(record, Document) else record, False
        if isinstance(found, str):
            problems.add(found)
            continue
        for piece in found:
            is_log = is_log or not isinstance(piece, Span) or kind_of(piece) is not None
            store.add(piece)
    if not (is_log or is_empty):
        known = ", ".join(kind.name for kind in TRACE_FORMATS)
        problem = problems.first[0] if problems.count else f"{path}: has no span of a model, a tool or an agent."
        raise InputError(f"{problem} Nothing in the file can be read as one of these: {known}.")
    unread.first = (unread.first + problems.first)[:_MOST_PROBLEMS_KEPT]
    unread.count += problems.count


def _format_of(record: Any) -> TraceFormat | None:
    return next((kind for kind in TRACE_FORMATS if kind.recognises(record)), None)


def _read(record: Document) -> list[Piece] | str:
    """What the record holds, or what is wrong with it."""
    try:
        kind = _format_of(record.data)
        return list(kind.read(record)) if kind else f"{record.origin}: is in no log format that this release reads."
    except NewerLogError:
        raise
    except InputError as error:
        return str(error)
    except UnreadableError as error:
        return f"{record.origin}: {error}."
