"""Reads a log file record by record, each in the format that recognises it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, json_line, read_json, read_lines
from tooltalk_sim.traces.audit_log import AuditLogFormat
from tooltalk_sim.traces.chat_log import ChatLogFormat
from tooltalk_sim.traces.dialogue import Dialogue, Flag, NewerLogError, TraceFormat

TRACE_FORMATS: list[TraceFormat] = [AuditLogFormat(), ChatLogFormat()]
"""The first that recognises a record reads it."""


def read_log(path: Path, skip: Callable[[str], None]) -> Iterator[Dialogue | Flag]:
    """`skip` is told of each record that cannot be read. A file in which none can be read is refused."""
    first_problem, is_log = None, False
    for record in _records(path):
        found = _read(record) if isinstance(record, Document) else record
        if isinstance(found, str):
            first_problem = first_problem or found
            skip(found)
        else:
            is_log = True
            yield from found
    if first_problem and not is_log:
        known = " or ".join(kind.name for kind in TRACE_FORMATS)
        raise InputError(f"{first_problem} Nothing in the file can be read as {known}.")


def _format_of(record: Any) -> TraceFormat | None:
    return next((kind for kind in TRACE_FORMATS if kind.recognises(record)), None)


def _read(record: Document) -> list[Dialogue | Flag] | str:
    """What the record holds, or what is wrong with it."""
    try:
        kind = _format_of(record.data)
        return list(kind.read(record)) if kind else f"{record.origin}: is in no log format that this release reads."
    except NewerLogError:
        raise
    except InputError as error:
        return str(error)


def _records(path: Path) -> Iterator[Document | str]:
    """Each record, or in its place why it is not JSON."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not a file. Name each log file.")
    whole = _as_one_document(path)
    for found in [whole] if whole else (_parsed(*line) for line in read_lines(path)):
        if isinstance(found, Document) and _lists_records(found.data):
            yield from (Document(f"{found.origin}, record {n}", item) for n, item in enumerate(found.data, 1))
        else:
            yield found


def _lists_records(data: Any) -> bool:
    """A list may also be one record, whose items mean nothing alone: a list of messages is."""
    return isinstance(data, list) and not _format_of([item for item in data if not _format_of(item)])


def _as_one_document(path: Path) -> Document | None:
    """None for JSON Lines, even if a crash tore the first of them."""
    head = list(islice(read_lines(path), 2))
    if len(head) < 2 or isinstance(_parsed(*head[0]), Document):
        return None
    [(first, _), (second, _)] = head
    if first.strip() == "[" or second[0].isspace():
        return read_json(path)
    with suppress(InputError):
        return read_json(path)
    return None


def _parsed(line: str, origin: str) -> Document | str:
    try:
        return json_line(line, origin)
    except InputError as error:
        return str(error)
