"""Reads a text into words and values, clause by clause, noting names and negations."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from tooltalk_sim.errors import shorten
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.values import Spelling, Value, spellings_in

NEGATION = "word:not"

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_PIECE = re.compile(
    rf"(?P<unspaced>[{_UNSPACED}]+)|(?P<word>(?:[^\W_{_UNSPACED}]+|[\u0900-\u0963\u0970-\u0dff])+)"
    r"|[.!?](?!\w)|[\n。,;:()、\u2014]|\s-+\s"
)
_PLAIN = str.maketrans({"\u2019": "'", "\u2018": "'", "\u2013": "-", "\u2010": "-", "\u2212": "-", "*": None})
_SIGN_OF_A_CONTRACTION = re.compile(r"[nN](?i:'t|t|not)\b")
_CONTRACTION = re.compile(r"\b(?:(won)'t|(can)(?:'?t|not)|(\w{1,6})n't|(do|does|did|is)nt)\b", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^[ \t]*\(?[0-9]{1,2}[.)](?= \S)", re.MULTILINE)
_HARMLESS = re.compile(rf"\b(?:{english.HARMLESS_NEGATION})\b", re.VERBOSE)
_CANCELLING_PHRASE = re.compile(rf"\b{english.CANCELLING_PHRASES}\b")
_UNSPACED_NEGATION = re.compile(english.UNSPACED_NEGATIONS)


@dataclass(frozen=True)
class Token:
    text: str
    value: Value

    @cached_property
    def word(self) -> str:
        return self.text.casefold()

    @cached_property
    def is_word(self) -> bool:
        return self.value.kind == "word"

    @cached_property
    def is_content(self) -> bool:
        return not self.is_word or self.word not in english.STOP_WORDS

    @cached_property
    def is_substance(self) -> bool:
        return self.is_content and self.word not in english.COURTESIES and NEGATION not in self.value.means

    @cached_property
    def denies(self) -> bool:
        return NEGATION in self.value.means or self.is_in(keys_of_words(english.CANCELLATIONS))

    @cached_property
    def keys(self) -> frozenset[str]:
        return self.value.means | self.value.implies

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset({self.word, stem(self.word)})

    def is_in(self, keys: frozenset[str]) -> bool:
        return not keys.isdisjoint(self.value.means)


_PAUSE = Token("", Value("pause", frozenset()))


@dataclass
class Clause:
    tokens: list[Token]

    @property
    def quoted(self) -> str:
        return shorten(" ".join(token.text for token in self.tokens), 60)

    @cached_property
    def keys(self) -> frozenset[str]:
        """All that it offers, with neighbours joined so that "check in" is also "checkin"."""
        joined = [f"word:{first.word}{form}" for first, second in pairwise(self.tokens) for form in second.forms]
        return frozenset(joined).union(*[token.keys for token in self.tokens])

    @cached_property
    def denials(self) -> list[int]:
        """The positions of the words that negate or cancel, harmless idioms aside."""
        if not [token for token in self.tokens if token.denies or token.word == "off"]:
            return []
        denying = {n for n, token in enumerate(self.tokens) if token.denies}
        line = " ".join(token.word.replace(" ", "_") for token in self.tokens)

        def spans(pattern: re.Pattern[str]) -> list[range]:
            return [
                range(line.count(" ", 0, found.start()), line.count(" ", 0, found.end()) + 1)
                for found in pattern.finditer(line)
            ]

        denying |= {span[-1] for span in spans(_CANCELLING_PHRASE)}
        return sorted(denying.difference(*spans(_HARMLESS)))


@dataclass(frozen=True)
class Reading:
    clauses: tuple[Clause, ...]

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for clause in self.clauses for token in clause.tokens]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*(clause.keys for clause in self.clauses))

    @cached_property
    def denies(self) -> bool:
        return any(clause.denials for clause in self.clauses)

    def names(self, cues: frozenset[str] = frozenset()) -> Iterator[Token]:
        """Capitalised words, where the capital is not explained by a sentence's start or by a title."""
        for clause in self.clauses:
            content = [token.text for token in clause.tokens if token.is_word and token.is_content]
            is_title = all(text[0].isupper() for text in content)
            for before, token in pairwise(clause.tokens):
                capitalised = token.is_word and token.is_content and token.text.istitle()
                cued = not is_title or before.word in english.BEFORE_A_NAME or before.word in cues
                if capitalised and cued and token.word not in english.COURTESIES and token.word not in english.TITLES:
                    yield token

    def name_cues(self) -> frozenset[str]:
        """The words that lead to a capital here as they do to a place's name: "to" in "Flight to Oslo"."""
        pairs = pairwise(self.tokens)
        return frozenset(a.word for a, b in pairs if a.word in english.BEFORE_A_PLACE and b.text.istitle())


@cache
def _stemmer() -> Any:
    from snowballstemmer.english_stemmer import EnglishStemmer

    return EnglishStemmer()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    if not word.isascii():
        word = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return str(_stemmer().stemWord(english.IRREGULAR.get(word, word))) if len(word) < 32 else word


@cache
def keys_of_words(words: frozenset[str]) -> frozenset[str]:
    return frozenset(f"word:{stem(word)}" for word in words)


@lru_cache(maxsize=50_000)
def _word(text: str) -> Token:
    word = text.casefold()
    key = NEGATION if word in english.NEGATIONS else f"word:{stem(word)}"
    rank = english.ORDINALS.get(word)
    return Token(text, Value("word", frozenset({key, f"day:{rank}"} if rank else {key})))


def _unspaced(run: str) -> Iterator[Token]:
    """Scripts without spaces are matched by overlapping pairs of characters, which needs no dictionary."""
    negations = {found.start(): found for found in _UNSPACED_NEGATION.finditer(run)}
    for position, piece in enumerate(map("".join, pairwise(run)) if len(run) > 1 else [run]):
        if negation := negations.get(position):
            yield Token(negation[0], Value("word", frozenset({NEGATION})))
        yield _characters(piece)


@lru_cache(maxsize=10_000)
def _characters(piece: str) -> Token:
    return Token(piece, Value("word", frozenset({f"word:{piece}"}), frozenset(f"word:{c}" for c in piece)))


def _tokens(text: str, today: date, spellings: Sequence[Spelling]) -> list[Token]:
    """Values by each spelling in turn, and between them the words and pauses."""
    tokens: list[Token] = []
    for number, spelling in enumerate(spellings if text.strip(" ") else (), 1):
        position = 0
        for found in spelling.finditer(text):
            tokens += _tokens(text[position : found.start()], today, spellings[number:])
            with suppress(ValueError):  # Number words that make no number.
                tokens += (Token(found[0].strip(), value) for value in spelling.reader(found, today))
            position = found.end()
        if position:
            return tokens + _tokens(text[position:], today, spellings[number:])
    for unspaced, word in _PIECE.findall(text):
        if unspaced:
            tokens += _unspaced(unspaced)
        else:
            tokens.append(_word(word) if word else _PAUSE)
    return tokens


def _expand(contraction: re.Match[str]) -> str:
    return f"{'will' if contraction[1] else contraction[2] or contraction[3] or contraction[4]} not"


@lru_cache(maxsize=8192)
def read(text: str, today: date) -> Reading:
    text = text.replace("*", "") if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = _CONTRACTION.sub(_expand, text) if _SIGN_OF_A_CONTRACTION.search(text) else text
    text = " " + _LIST_MARKER.sub("", text)  # A minus sign is told from a dash by the space before it.
    clauses: list[list[Token]] = [[]]
    for token in _tokens(text, today, spellings_in(text)):
        if token is _PAUSE:
            clauses.append([])
        elif token.word in english.CLAUSE_OPENERS or (token.word == "not" and _ends_in_a_value(clauses[-1])):
            clauses.append([token])
        else:
            clauses[-1].append(token)
    return Reading(tuple(map(Clause, filter(None, clauses))))


def _ends_in_a_value(tokens: Sequence[Token]) -> bool:
    """A bare "not" after a value is a contrast ("3 pm not 2"), which denies only what follows it."""
    return bool(tokens) and not tokens[-1].is_word


def needed(wording: Reading) -> list[Token]:
    """A sum of money says its currency in any way, or not at all."""
    units = {after for value, after in pairwise(wording.tokens) if value.value.unit == "money" and after.word in "元块"}
    return [token for token in wording.tokens if token.is_content and token not in units] or wording.tokens


@lru_cache(maxsize=8192)
def _sought(wording: str, today: date) -> tuple[list[frozenset[str]], frozenset[str]]:
    """The keys of each word that a wording needs, and those of the wording run together."""
    reading = read(wording, today)
    joined = "".join(token.word for token in reading.tokens)
    return [token.value.means for token in needed(reading)], frozenset({f"word:{joined}", f"word:{stem(joined)}"})


def states(wording: str, keys: frozenset[str], today: date) -> bool:
    words, joined = _sought(wording, today)
    return bool(words) and (not any(map(keys.isdisjoint, words)) or not keys.isdisjoint(joined))
