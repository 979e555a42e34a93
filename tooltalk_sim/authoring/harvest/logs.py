"""Reads log files record by record, whatever their kind. A record that cannot be read costs only itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tooltalk_sim.authoring.harvest.audit_log import NewerLogError, is_audit_line, read_audit_line
from tooltalk_sim.authoring.harvest.chat_log import read_chat_record
from tooltalk_sim.authoring.harvest.chat_record import has_role
from tooltalk_sim.authoring.harvest.turn_store import TurnStore
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, json_line, read_json, read_lines
from tooltalk_sim.world.spec import ToolSpec

Skip = Callable[[str], None]


def read_log(path: Path, store: TurnStore, specs: Mapping[str, ToolSpec], skip: Skip) -> None:
    first_problem, is_log = None, False
    for found in _records(path):
        if problem := _read(found, store, specs) if isinstance(found, Document) else found:
            first_problem = first_problem or problem
            skip(problem)
        is_log |= not problem
    if first_problem and not is_log:
        raise InputError(
            f"{first_problem} Nothing in the file can be read as an audit log or an OpenAI-format chat log."
        )


def _read(document: Document, store: TurnStore, specs: Mapping[str, ToolSpec]) -> str | None:
    """Returns what is wrong with the record, if anything is."""
    try:
        if is_audit_line(document.data):
            read_audit_line(document, store)
        else:
            read_chat_record(document, store, specs)
    except NewerLogError:
        raise
    except InputError as error:
        return str(error)
    return None


def _records(path: Path) -> Iterator[Document | str]:
    """Each record, or in its place why it is not JSON."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: is not a file. Name each log file.")
    whole = _as_one_document(path)
    for found in [whole] if whole else (_parsed(*line) for line in read_lines(path)):
        if isinstance(found, Document) and isinstance(found.data, list) and not any(map(_is_message, found.data)):
            yield from (Document(f"{found.origin}, record {n}", item) for n, item in enumerate(found.data, 1))
        else:
            yield found


def _is_message(value: object) -> bool:
    return has_role(value) and not is_audit_line(value)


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
