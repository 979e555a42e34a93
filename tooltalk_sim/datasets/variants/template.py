"""Splits a document once into fixed and variable parts, so that each variant only has to fill it in."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from tooltalk_sim.datasets.variants.date_text import Mention, leading_date, split_dates
from tooltalk_sim.datasets.variants.lexicon import IdSlot, Lexicon, WordSlot
from tooltalk_sim.files import Document, Place
from tooltalk_sim.tree import without

Slot = WordSlot | IdSlot | Mention
Piece = str | Slot

_LABELS = ("about", "tags", "hazard", "plugins", "format", "checks", "tools", "lookups", "backend")


@dataclass(frozen=True, eq=False)
class TemplateText:
    original: str
    pieces: tuple[Piece, ...]


class Template:
    def __init__(self, document: Document, lexicon: Lexicon, written_on: date) -> None:
        self.pieces: list[Piece] = []
        self._document, self._lexicon = document, lexicon
        self._keys: dict[str, str | TemplateText] = {}
        self._texts: dict[tuple[str, type, date], str | TemplateText] = {}
        seen = without(document.data, "vary", *_LABELS)
        self._tree = self._cut(seen, written_on)
        if isinstance(seen, dict):
            self._tree |= {key: value for key, value in without(document.data, "vary").items() if key not in seen}

    def filled(self, write: Callable[[TemplateText], str]) -> Document:
        def fill(node: Any) -> Any:
            if isinstance(node, TemplateText):
                return type(node.original)(write(node))
            if isinstance(node, dict):
                return {fill(key): fill(value) for key, value in node.items()}
            return [fill(item) for item in node] if isinstance(node, list) else node

        renamed = {
            write(text).casefold(): key.casefold() for key, text in self._keys.items() if isinstance(text, TemplateText)
        }
        return Document(self._document.origin, fill(self._tree), _Lines(self._document.lines, renamed))

    def _cut(self, node: Any, written_on: date) -> Any:
        if isinstance(node, str):
            return self._text(node, written_on)
        if isinstance(node, list):
            return [self._cut(item, written_on) for item in node]
        if not isinstance(node, dict):
            return node
        # "The 28th" in a record is read from the record's own date.
        dates = (leading_date(value) for value in node.values() if isinstance(value, str))
        written_on = next(filter(None, dates), written_on)
        return {self._key(key, written_on): self._cut(value, written_on) for key, value in node.items()}

    def _key(self, key: str, written_on: date) -> str | TemplateText:
        """Keys name users and cities as well as fields. Only those that vary count among the pieces."""
        if key not in self._keys:
            pieces = tuple(self._split(key, written_on))
            self._keys[key] = key if _are_fixed(pieces) else self._text(key, written_on)
        return self._keys[key]

    def _text(self, text: str, written_on: date) -> str | TemplateText:
        if (key := (text, type(text), written_on)) not in self._texts:
            pieces = tuple(self._split(text, written_on))
            self.pieces += pieces
            varies = text in self._lexicon.distractors or not _are_fixed(pieces)
            self._texts[key] = TemplateText(text, pieces) if varies else text
        return self._texts[key]

    def _split(self, text: str, written_on: date) -> Iterator[Piece]:
        for number, part in enumerate(self._lexicon.split_kept(text)):
            if number % 2:
                yield part
                continue
            for piece in split_dates(part, written_on, self._lexicon.words):
                yield from filter(None, self._lexicon.split(piece)) if isinstance(piece, str) else [piece]


def _are_fixed(pieces: tuple[Piece, ...]) -> bool:
    return all(isinstance(piece, str) for piece in pieces)


@dataclass(frozen=True)
class _Lines(Mapping[Place, int]):
    """The original's line numbers, found by the variant's keys too."""

    lines: Mapping[Place, int]
    original_keys: Mapping[Any, str]

    def __getitem__(self, place: Place) -> int:
        return self.lines[tuple(self.original_keys.get(part, part) for part in place)]

    def __iter__(self) -> Iterator[Place]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)
