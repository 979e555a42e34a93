"""Reads YAML with every scalar as text, so that times, `no` and `007` mean what was typed.

Built from the parser's events, which gives each value a line number and bounds depth and aliases.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, Place, fold, read_text
from tooltalk_sim.jsontext import MAX_DEPTH

MAX_VALUES = 1_000_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}
_MERGE = "<<"


def read_yaml(path: Path) -> Document:
    builder = _TreeBuilder(path, read_text(path))
    try:
        return Document(str(path), builder.document(), builder.lines)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        where = f"{path}, line {mark.line + 1}" if mark else path
        raise InputError(
            f"{where}: is not valid YAML ({error.problem}). Check the indentation, and put quotes "
            "round any text that holds ': ', or a comma inside { } or [ ]."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{path}: holds control characters. Save it as plain UTF-8 text.") from None


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _TreeBuilder:
    def __init__(self, path: Path, text: str) -> None:
        self.lines: dict[Place, int] = {}
        self._path, self._source = path, text.splitlines()
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._count = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, ())) is not None:
                if found is not None:
                    raise self._error(event, "a second document starts here. Give it a file of its own.")
                found = value
        return found

    def _error(self, event: Any, message: str) -> InputError:
        return InputError(f"{self._path}, line {_line(event)}: {message}")

    def _value(self, event: Any, place: Place) -> Any:
        if len(place) > MAX_DEPTH:
            raise self._error(event, f"values are nested more than {MAX_DEPTH} deep. Flatten them.")
        self.lines.setdefault(place, _line(event))
        before, value = self._count, None
        self._count += 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(event, f"*{event.anchor} names no earlier anchor. Quote it if it is text.")
            value, size = self._anchors[event.anchor]
            self._count += size
        elif isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else self._plain(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*place, n)) for n, item in enumerate(self._children())]
        else:
            value = self._mapping(place)
        if self._count > MAX_VALUES:
            raise self._error(event, f"the file expands to over {MAX_VALUES:,} values. Make it smaller.")
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before
        return value

    def _plain(self, event: Any) -> str | None:
        rest = "".join(self._source[event.end_mark.line : event.end_mark.line + 1])[event.end_mark.column :]
        if cut := re.match(r" (#\w+)", rest):
            raise self._error(event, f"YAML takes '{cut[1]}' for a comment. Quote the text, or put a space after #.")
        return None if event.value in _NULLS else str(event.value)

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "a key must be plain text. Quote it.")
            if event.value in mapping:
                raise self._error(event, f"the key '{event.value}' is given twice. Keep one.")
            inner = (*place, *fold((event.value,)))
            self.lines[inner] = _line(event)
            mapping[event.value] = self._value(next(self._events), inner)
        if isinstance(mapping.get(_MERGE), dict):
            return {**mapping.pop(_MERGE), **mapping}
        return mapping
