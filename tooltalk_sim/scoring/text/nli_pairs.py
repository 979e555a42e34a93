"""Chooses the pairs of sentences that an entailment model reads, and spares it what it reads badly.

Such a model takes two sentences to be about one event. So it sees a contradiction in "13:15" and "1:15 pm", and in
any figure, row or aside that the other sentence lacks.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tooltalk_sim.scoring.text.question import Question
from tooltalk_sim.scoring.text.reading import Token
from tooltalk_sim.scoring.text.sentences import is_question, is_unreal, sentences, statements, told

_FEWEST_SHARED = 2
_TABLE_OR_QUOTATION = re.compile(r"^(?:>|.*\|.*\|).*", re.MULTILINE)


def whole_text(question: Question) -> str:
    return _joined([_respelt(sentence, question) for sentence in sentences(question.text)])


def on_the_matter(question: Question, point: str) -> str:
    """The text's sentences that share a word or a value with the point."""
    keys = question.read(point).keys
    every = sentences(question.text)
    near = [s for s in every if any(t.is_substance and t.is_in(keys) for t in question.read(s).tokens)]
    return _joined([_respelt(sentence, question) for sentence in near])


def points(question: Question, wordings: Sequence[str] = ()) -> list[str]:
    """The reference's sentences that hold one of the wordings, or else a declared fact, or else all of them."""
    every = _reference_sentences(question)
    declared = [wording for item in (question.facts.says if question.facts else ()) for wording in item]
    for sought in (wordings, declared):
        tokens = [token for wording in sought for token in question.read(wording).tokens if token.is_content]
        if found := [s for s in every if any(token.is_in(question.read(s).keys) for token in tokens)]:
            return found
    return every


def counterparts(question: Question) -> Iterator[tuple[str, str]]:
    """Each sentence of the text, after the reference's sentence on the same matter."""
    for sentence in _comparable(question):
        tokens = {token.value.means: token for token in question.read(sentence).tokens if token.is_substance}.values()
        shared = {s: sum(t.is_in(question.read(s).keys) for t in tokens) for s in _reference_sentences(question)}
        nearest = max(shared, key=shared.__getitem__, default="")
        if shared.get(nearest, 0) >= _FEWEST_SHARED and not is_question(sentence) and nearest not in sentence:
            yield nearest, sentence


def sentences_against_the_whole(question: Question) -> Iterator[tuple[str, str]]:
    """A reference of several sentences, before each sentence of the text that affirms something."""
    if len(every := _reference_sentences(question)) > 1:
        for sentence in _comparable(question):
            reading = question.read(sentence)
            if not is_question(sentence) and not reading.denies and sum(t.is_substance for t in reading.tokens) > 2:
                yield _joined(every), sentence


def denials_and_claims(question: Question) -> Iterator[tuple[str, str]]:
    """What the reference says that the assistant did not do, with each claim about it in a reply that never says so."""
    own = question.keys_of([s for s in told(question.text) if s.startswith("I ") and question.read(s).denies])
    for denial in (statement for sentence in told(question.reference) for statement in statements(sentence)):
        if denial.startswith("I ") and (reading := question.read(denial)).denies:
            things = [token for token in reading.tokens if token.is_substance][-1:]
            if any(thing.is_in(own) for thing in things):
                continue
            for sentence in claims(question):
                if any(thing.is_in(question.read(sentence).keys) for thing in things):
                    yield f"{denial.rstrip('.')}.", sentence


def claims(question: Question) -> list[str]:
    """Not a record's own text, such as a task in a list."""
    copied = question.sources()
    return [s for s in told(question.text) if not question.read(s).denies and not is_unreal(s) and s not in copied]


def _reference_sentences(question: Question) -> list[str]:
    body = question.reference.partition("\n")[2] if len(question.parts) > 1 else ""
    every = sentences(body or question.reference)
    return [s for s in every if not (question.is_reply and is_question(s)) and _has_substance(s, question)]


def _has_substance(sentence: str, question: Question) -> bool:
    return len(question.read(sentence).tokens) > 1 or not question.is_reply


def _comparable(question: Question) -> list[str]:
    """A reply's tables and its further figures are left to the rules, which hold them against the record."""
    if not question.is_reply:
        return [_respelt(sentence, question) for sentence in sentences(question.text)]
    lost = {t.value.kind for t in question.wanted.tokens if not t.is_word and not t.is_in(question.given.keys)}

    def is_further(token: Token) -> bool:
        return not token.is_word and token.value.kind not in lost and not _same_values(token, question)

    every = sentences(_TABLE_OR_QUOTATION.sub("", question.text))
    return [_respelt(s, question) for s in every if not any(map(is_further, question.read(s).tokens))]


def _same_values(token: Token, question: Question) -> list[Token]:
    offered = frozenset(key for key in token.value.means | token.value.implies if not key.startswith("hour:"))
    return [wanted for wanted in question.wanted.tokens if not wanted.is_word and wanted.is_in(offered)]


def _respelt(sentence: str, question: Question) -> str:
    """With each of the reference's values spelt as the reference spells it. A range is two values in one spelling."""
    given = [token for token in question.read(sentence).tokens if not token.is_word]
    ranges = {a.text for every in (given, question.wanted.tokens) for a, b in pairwise(every) if a.text == b.text}
    for token in given:
        same = [wanted.text for wanted in _same_values(token, question) if wanted.value.kind == token.value.kind]
        if same and ranges.isdisjoint([token.text, same[0]]) and not any(text in sentence for text in same):
            whole = rf"(?<![0-9A-Za-z:.,]){re.escape(token.text)}(?![0-9A-Za-z]|[:.,][0-9])"
            sentence = same[0].join(re.split(whole, sentence))
    return sentence


def _joined(parts: Sequence[str]) -> str:
    return " ".join(part if re.search(r"[.!?:,。]$", part) else f"{part}." for part in parts)
