"""Finds the words and ids of a vocabulary in a text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from tooltalk_sim.datasets.variants.rules import Vocabulary

# Scripts that put no spaces between words start at U+2E80. Their letters are no sign of a longer word.
_LETTER = r"[^\W\d_\u2e80-\U0010ffff]"
_NOTHING = "(?!)"
_MARKS = {"#": "[0-9]", "?": "[a-z]"}


@dataclass(frozen=True)
class WordSlot:
    text: str


@dataclass(frozen=True)
class IdSlot:
    text: str
    shape: str


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        swapped = {word.lower() for word in (*vocabulary.words, *dict(vocabulary.derived))}
        self.words = frozenset(swapped)
        self.distractors = frozenset(text for swap in vocabulary.distractors for text in swap.originals)
        self._shapes = sorted(set(vocabulary.ids), key=lambda shape: (-len(shape), shape.count("#"), shape))
        self._kept = re.compile(f"({any_of(text for text in vocabulary.keep if text.lower() not in swapped)})", re.I)
        shapes = "|".join(f"({''.join(_MARKS.get(c, re.escape(c)) for c in shape)})" for shape in self._shapes)
        self._varied = re.compile(rf"{any_of(swapped)}|(?<![0-9a-z])(?:{shapes or _NOTHING})(?![0-9a-z])", re.I)

    def split_kept(self, text: str) -> list[str]:
        """The text in pieces, of which every second one must stay as it is."""
        return self._kept.split(text)

    def split(self, text: str) -> Iterator[str | WordSlot | IdSlot]:
        position = 0
        for found in self._varied.finditer(text):
            yield text[position : found.start()]
            yield IdSlot(found[0], self._shapes[found.lastindex - 1]) if found.lastindex else WordSlot(found[0])
            position = found.end()
        yield text[position:]


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that stands whole: 'ada' is in 'ada_7', but not in 'adapt'."""
    by_edge: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        by_edge.setdefault(_edge(word[0]), []).append(word)
    return "|".join(f"(?<!{edge})(?:{_ending(alike)})" for edge, alike in by_edge.items()) or _NOTHING


def _ending(words: Iterable[str]) -> str:
    """Neighbours share their edge, because each copy of the class of letters takes milliseconds to compile."""
    runs = groupby(words, lambda word: _edge(word[-1]))
    return "|".join(f"(?:{'|'.join(map(re.escape, run))})(?!{edge})" for edge, run in runs)


def _edge(character: str) -> str:
    """What would continue a word that starts or ends with this character."""
    return "[0-9]" if character.isdigit() else _LETTER if re.match(_LETTER, character) else _NOTHING
