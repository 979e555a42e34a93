"""Reads YAML with every scalar as text, so that times, `no` and `007` mean what was typed.

Built from the parser's events, which gives each value a line number and bounds depth and aliases.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tooltalk_sim.errors import InputError, shorten
from tooltalk_sim.files import MAX_FILE_BYTES, Document, Place, fold, read_text
from tooltalk_sim.jsontext import MAX_DEPTH

MAX_VALUES = 1_000_000
NUMBER_OR_BOOLEAN = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?|true|false|True|False|TRUE|FALSE")

_FAST_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}
_MERGE = "<<"
_STANDARD_TAG = re.compile(r"tag:yaml.org,2002:(str|int|float|bool|null|timestamp|seq|map|merge)")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TIGHT_COMMENT = re.compile(r"([ \t]+)(#\w+)")
_THOUSANDS = re.compile(r"(?<=\d),\d{3}\b")
_COLON = re.compile(r"\s*:")
_PROSE = re.compile(r"[^\W\d][,.!?:;]?\s|\s[^\W\d]|[^\x00-\x7f]|^$")
_USUAL_FIX = "Check the indentation, and put quotes round any text that holds ': ', or a comma inside { } or [ ]."
_FIXES = {
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^```": "Delete the lines of ``` round it.",
    r"(:|^\s*-?)[\xa0\u3000]": "Replace the no-break or full-width space there, or just above, with a plain one.",
}


class Unquoted(str):
    """Text that was typed as a bare number, `true` or `false`. It is one, unless a schema asks for text."""


class _Anchored(NamedTuple):
    value: Any
    values: int
    characters: int
    depth: int


def read_yaml(path: Path) -> Document:
    text = read_text(path)
    try:
        # JSON is YAML too, but for the tabs that may indent it.
        builder = _TreeBuilder(path, text.replace("\t", " ") if path.suffix.lower() == ".json" else text)
        return Document(str(path), builder.document(), builder.lines)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        where = f"{path}, line {mark.line + 1}" if mark else path
        lines = text.splitlines()[max(mark.line - 1, 0) : mark.line + 1] if mark else []
        fix = next((fix for sign, fix in _FIXES.items() if any(re.search(sign, line) for line in lines)), _USUAL_FIX)
        raise InputError(f"{where}: is not valid YAML ({error.problem}). {fix}") from None
    except yaml.YAMLError:
        raise InputError(f"{path}: holds control characters. Save it as plain UTF-8 text.") from None


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _TreeBuilder:
    def __init__(self, path: Path, text: str) -> None:
        self.lines: dict[Place, int] = {}
        self._path, self._source = path, text.splitlines()
        # The fast parser refuses an emoji that is escaped as JSON writers escape it.
        self._has_surrogates = bool(_ESCAPED_SURROGATE.search(text))
        self._events: Iterator[Any] = yaml.parse(text, yaml.BaseLoader if self._has_surrogates else _FAST_LOADER)
        self._anchors: dict[str, _Anchored] = {}
        self._unused_on_prose: dict[str, Any] = {}
        self._values = self._characters = self._deepest = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, ())) is not None:
                if found is not None:
                    raise self._error(event, "a second document starts here. Give it a file of its own.")
                found = value
        for name, event in self._unused_on_prose.items():
            raise self._error(event, f"YAML takes '&{name}' for an anchor, which nothing uses. Quote the text.")
        return found

    def _error(self, event: Any, message: str) -> InputError:
        return InputError(f"{self._path}, line {_line(event)}: {message}")

    def _value(self, event: Any, place: Place) -> Any:
        self.lines.setdefault(place, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self._aliased(event, len(place))
        if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
            raise self._error(event, "YAML takes a word that starts with ! for a tag. Quote the text.")
        values, characters, deepest, self._deepest = self._values, self._characters, self._deepest, 0
        self._count(event, 1, len(getattr(event, "value", "")), len(place))
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._text(event) if event.style else self._plain(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*place, n)) for n, item in enumerate(self._children())]
        else:
            value = self._mapping(place, is_inline=bool(event.flow_style))
        if event.anchor:
            sizes = self._values - values, self._characters - characters, self._deepest - len(place)
            self._anchors[event.anchor] = _Anchored(value, *sizes)
        self._deepest = max(deepest, self._deepest)
        return value

    def _aliased(self, event: Any, depth: int) -> Any:
        if not (anchored := self._anchors.get(event.anchor)):
            raise self._error(event, f"*{event.anchor} names no earlier anchor. Quote it if it is text.")
        self._unused_on_prose.pop(event.anchor, None)
        self._count(event, anchored.values, anchored.characters, depth + anchored.depth)
        return anchored.value

    def _count(self, event: Any, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._error(event, f"values are nested more than {MAX_DEPTH} deep. Flatten them.")
        if self._values > MAX_VALUES:
            raise self._error(event, f"the file expands to over {MAX_VALUES:,} values. Make it smaller.")
        if self._characters > MAX_FILE_BYTES:
            raise self._error(event, f"the file expands to over {MAX_FILE_BYTES >> 20} MB. Make it smaller.")

    def _text(self, event: Any) -> str:
        text: str = event.value
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if self._has_surrogates else text

    def _after(self, event: Any, pattern: re.Pattern[str]) -> re.Match[str] | None:
        line, column = event.end_mark.line, event.end_mark.column
        return pattern.match(self._source[line], column) if line < len(self._source) else None

    def _plain(self, event: Any) -> str | None:
        text: str = event.value
        if (cut := self._after(event, _TIGHT_COMMENT)) and (
            cut[1] == " " or cut[2][1].isdigit() or _PROSE.search(text)
        ):
            raise self._error(event, f"YAML takes '{cut[2]}' for a comment. Quote the text, or put a space after #.")
        is_literal = NUMBER_OR_BOOLEAN.fullmatch(text)
        if (cut := self._after(event, _THOUSANDS)) and (not is_literal or cut[0].startswith(",0")):
            raise self._error(event, f"a comma cuts '{shorten(text)}{cut[0]}' in two. Quote it, or add a space.")
        if event.anchor and _PROSE.search(text):
            self._unused_on_prose[event.anchor] = event
        if event.tag and event.tag.endswith(":str"):
            return text
        return None if text in _NULLS else Unquoted(text) if is_literal else text

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place, *, is_inline: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "a key must be plain text. Quote it.")
            if (key := self._text(event)) in mapping:
                raise self._error(event, f"the key '{shorten(key)}' is given twice. Keep one.")
            self._characters += len(key)
            inner = (*place, *fold((key,)))
            self.lines[inner] = _line(event)
            value = self._value(next(self._events), inner)
            if value is None and is_inline and mapping and not self._after(event, _COLON):
                raise self._error(event, f"a comma cut '{shorten(key)}' off its text. Quote it.")
            mapping[key] = value
        merged = mapping.get(_MERGE)
        sources = merged if isinstance(merged, list) else [merged]
        if not all(isinstance(source, dict) for source in sources):
            return mapping
        del mapping[_MERGE]
        return {key: value for source in (*reversed(sources), mapping) for key, value in source.items()}
