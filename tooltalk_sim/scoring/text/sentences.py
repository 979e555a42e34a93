"""Turns a text, Markdown included, into plain sentences, and those into statements."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from tooltalk_sim.errors import shorten

MAX_JUDGED_CHARACTERS = 20_000

_PLAIN = str.maketrans({"\u2019": "'", "\u2018": "'", "\u201c": '"', "\u201d": '"', "*": None, "`": None})
_ITEM = re.compile(r"([ \t]*)(?:[-+\u2022>]|#+|[0-9]{1,2}[.)])\s+")
_TABLE_RULE = re.compile(r"[\s|:]*-[-\s|:]*")
_STARRED_ITEM = re.compile(r"(?m)^([ \t]*)\* ")
_SENTENCE_END = re.compile(
    r"(?<=[.!?。])(?:(?<=。)|(?<!\b[DM][rs]\.)(?<!\bMrs\.)(?<!\be\.g\.)(?<!\bvs\.)\s+|(?<=[!?])(?=[^\x00-\x7f]))"
)
_STOP_IN_A_VALUE = re.compile(
    r"\.(?:(?<=\b[A-Z][a-z]{2}\.)(?= [0-9])|(?<=\b[ap]\.)(?=m\.)|(?<=\b[ap]\.m\.)(?! [A-Z]|$))"
)
_STATEMENT_END = re.compile(
    r"[;\u2014]|[,:](?![0-9])|(?<![0-9])[,:]|\s[-\u2013]\s|\b(?:but|so|however|though|although|because|while|since)\b"
    r"|\band (?=(?:I|it|you|can|will|must)\b)|但是?|不过|所以"
)
_QUESTION_END = re.compile(r"[?吗呢]\W*$")
_QUOTED_VALUE = re.compile(r'(?<![0-9])"([$0-9][^"]{0,9}|[A-Z-]{1,9}[0-9][\w-]{1,20})"')
_QUOTATION = re.compile(r'^```\w+\n[^`]{0,4000}```|(?<![0-9])"[^"]{0,300}"|「[^」]{0,300}」|^>.*', re.MULTILINE)
_STOP_IN_A_QUOTATION = re.compile(r'[.!?]"(?= [A-Z])')
_UNREAL = re.compile(
    r"'(?:d|ll)\b|\b(?:can(?!'t)|could|would|should|might|may|will|shall|if|whether|once|when|until|unless|want|try|say"
    r"|suggest|recommend|example|instance|such as|e\.g)\b|可以|如果|要是|是否|建议|比如|例如|需要|的话|一旦"
)
_LEADING_SIGNS = re.compile(r"^[^\w']+")
_FORETELLING = re.compile(r"(?:'ll|\bwill|(?<![Yy]ou )(?<![Ww]e )\bshould)\b(?! (?:need|have to))|\buntil(?= [0-9])")
_ASSURING = re.compile(r"\b(?:can (?:confirm|see|expect|relax)|once again|(?:may|might|could|can) take)\b", re.I)
_ADVICE = re.compile(r"(?:Aim|Allow|Budget|Check that|Go|Make sure|Plan|Start the) (?!is\b|was\b)")
_AFTERTHOUGHT = re.compile(r"\((?=[^()]{0,200}\bif\b)| (?=if (?:you|that|it)\b)")
_IS_SO = re.compile(r"\b(?:set|(?:is|are|been|I|I've) (?:now )?(?:\w+ed|back))\b")
_TAG_QUESTION = re.compile(
    r"[;\u2014]|\s-\s|, (?:so|but) |, (?=(?:want|anything|is there|do you|would you|shall I|should I|can I)\b)"
    r"|,(?=还|需要|要不要)"
)
_CONDITION = re.compile(r"\b(?:if|once|unless|when|as soon as|and I'll)\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def sentences(text: str) -> tuple[str, ...]:
    text = text[:MAX_JUDGED_CHARACTERS]
    text = _STARRED_ITEM.sub(r"\1- ", text) if "*" in text else text
    text = _STOP_IN_A_VALUE.sub("", unicodedata.normalize("NFKC", text).translate(_PLAIN))
    return tuple(part.strip() for line in _lines(text) for part in _SENTENCE_END.split(line) if part.strip())


def _lines(text: str) -> Iterator[str]:
    """A table's row is read with its headings, and what is indented with the line that it belongs to."""
    lines = text.splitlines()
    headings: list[str] = []
    parent = ""
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        item = _ITEM.match(line)
        plain = line[item.end() if item else 0 :].strip()
        if "|" in following and _TABLE_RULE.fullmatch(following):
            headings = cells
        elif parent and line.startswith(("  ", "\t")) and "|" not in line:
            parent = f"{parent.rstrip(':')}, {plain}"
        elif not _TABLE_RULE.fullmatch(line):
            yield parent
            named = (f"{name}: {cell}".lstrip(": ") for name, cell in zip(headings, cells, strict=False) if cell)
            parent = ", ".join(named) if "|" in line and len(cells) == len(headings) else plain
    yield parent


@lru_cache(maxsize=4096)
def statements(sentence: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _STATEMENT_END.split(sentence))))


def is_question(sentence: str) -> bool:
    return bool(_QUESTION_END.search(sentence))


def is_unreal(words: str) -> bool:
    """Whether they offer, suppose or foretell, and so do not say how things are."""
    words = _LEADING_SIGNS.sub("", words)
    return bool(_UNREAL.search(words[:1].lower() + words[1:]))


@lru_cache(maxsize=4096)
def said_to_be_so(text: str) -> tuple[str, ...]:
    """Each sentence up to its first offer or example, which may name any value. What will be so counts as so."""
    return tuple(_real_part(_ASSURING.sub("", sentence)) for sentence in told(text) if not _ADVICE.match(sentence))


def _real_part(sentence: str) -> str:
    main = _AFTERTHOUGHT.split(sentence)[0]
    sentence = main if _IS_SO.search(main) and not is_unreal(main) else sentence
    is_sure = _FORETELLING.search(sentence) and not _CONDITION.search(sentence)
    unreal = next((s for s in statements(sentence) if is_unreal(_FORETELLING.sub("", s) if is_sure else s)), None)
    return sentence.partition(unreal)[0] if unreal else sentence


@lru_cache(maxsize=4096)
def told(text: str) -> tuple[str, ...]:
    """The sentences in which the writer tells something, less what they quote. Only its end makes one a question."""
    return tuple(_told(text))


def _told(text: str) -> Iterator[str]:
    text = _STOP_IN_A_QUOTATION.sub('".', text.replace("\u201c", '"').replace("\u201d", '"'))
    for sentence in sentences(_QUOTATION.sub('""', _QUOTED_VALUE.sub(r"\1", text))):
        if not is_question(sentence):
            yield sentence
        elif len(parts := _TAG_QUESTION.split(sentence)) > 1:
            yield parts[0]


def quoted(statement: str) -> str:
    return shorten(statement.strip(" .!。"), 70)
