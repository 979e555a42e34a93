"""Finds log files, and streams the records in each, whether it is JSON Lines or one JSON document."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import MAX_FILE_BYTES, Document, json_line, read_json, read_lines
from tooltalk_sim.jsontext import storable
from tooltalk_sim.traces.message_log import session_in
from tooltalk_sim.traces.shapes.any_message import is_message
from tooltalk_sim.traces.shapes.parts import fields

_SUFFIXES = {".json", ".jsonl", ".ndjson", ".log"}
_ARCHIVES = {".gz", ".zip", ".zst", ".bz2", ".xz"}
# The lists that make an export long. Each of their items means the same alone.
_LONG_LISTS = ("resourceSpans", "resource_spans", "batches", "resourceLogs", "data", "observations")


def files_in(folder: Path) -> list[Path]:
    """At any depth, with rotated ones such as `log.jsonl.1`, and without hidden ones."""
    shown = (path for path in folder.rglob("*") if not any(p.startswith(".") for p in path.relative_to(folder).parts))
    if found := sorted(p for p in shown if p.is_file() and _SUFFIXES & {suffix.lower() for suffix in p.suffixes}):
        return found
    raise InputError(f"{folder}: holds no .json, .jsonl, .ndjson or .log file. Name each log file.")


def read_records(path: Path, is_record: Callable[[Any], bool]) -> Iterator[Document | str]:
    """Each record, or in its place why it is not JSON. Lines that are each one message make a record a session."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is neither a file nor a folder. Save the log to a file first.")
    if path.suffix.lower() in _ARCHIVES:
        raise InputError(f"{path}: is compressed. Unpack it first.")

    def is_lone_message(found: Document | str) -> bool:
        return isinstance(found, Document) and is_message(found.data) and not is_record(found.data)

    for are_messages, run in groupby(_documents(path), is_lone_message):
        if are_messages:
            yield from _by_session(found for found in run if isinstance(found, Document))
            continue
        for found in run:
            # A list may also be one record, whose items mean nothing alone: a list of messages is.
            items = found.data if isinstance(found, Document) and isinstance(found.data, list) else None
            if isinstance(found, str) or items is None or is_record([item for item in items if not is_record(item)]):
                yield found
            else:
                yield from (Document(f"{found.origin}, record {n}", item) for n, item in enumerate(items, 1))


def _by_session(lines: Iterable[Document]) -> Iterator[Document]:
    """A server writes the messages of all its sessions to one file. A line that names none continues the last."""
    sessions: dict[str, tuple[str, list[Any]]] = {}
    session = ""
    for line in lines:
        session = session_in(fields(line.data)) or session
        sessions.setdefault(session, (line.origin, []))[1].append(line.data)
    for session, (origin, messages) in sessions.items():
        yield Document(origin, {"id": session, "messages": messages} if session else messages)


def _documents(path: Path) -> Iterator[Document | str]:
    head = list(islice(read_lines(path), 2))
    if head and not isinstance(_parsed(*head[0]), Document):
        start, second = head[0][0].strip(), head[1][0] if head[1:] else ""
        is_one_document = start in ("[", "{") or second[:1].isspace()
        if path.stat().st_size > MAX_FILE_BYTES:
            if is_one_document or not second or second.rstrip().endswith(","):
                yield from _streamed(path)
                return
        elif second:
            try:
                yield read_json(path)
                return
            except InputError:
                # Otherwise it is JSON Lines, and a crash tore the first of them.
                if is_one_document:
                    raise
    yield from (_parsed(*line) for line in read_lines(path))


def _parsed(line: str, origin: str) -> Document | str:
    try:
        return json_line(line, origin)
    except InputError as error:
        return str(error)


def _streamed(path: Path) -> Iterator[Document | str]:
    import ijson

    with path.open("rb") as file:
        start = 3 if file.read(3) == b"\xef\xbb\xbf" else 0
        try:
            file.seek(start)
            lists = (key for key, event, _ in ijson.parse(file) if event == "start_array")
            if (key := next((key for key in lists if key in ("", *_LONG_LISTS)), None)) is None:
                raise InputError(f"{path}: is over the limit of {MAX_FILE_BYTES >> 20} MB for one record. Split it.")
            file.seek(start)
            for number, item in enumerate(ijson.items(file, f"{key}.item".lstrip("."), use_float=True), 1):
                yield Document(f"{path}, record {number}", storable({key: [item]} if key else item))
        except (ijson.JSONError, ValueError, RecursionError) as error:
            reason = str(error).partition("\n")[0].rstrip(".") or "it is nested too deep"
            yield f"{path}: is not valid JSON to its end ({reason}). Export it again, as UTF-8."
