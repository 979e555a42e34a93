"""Finds a text that has the right facts, and the writer and the reader the wrong way round."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from tooltalk_sim.scoring.text.question import Question
from tooltalk_sim.scoring.text.reading import read
from tooltalk_sim.scoring.text.sentences import is_question, quoted, sentences, statements

_PERSON = re.compile(r"\b(?P<writer>I|my)\b|^You\b|\b[Yy]our\b|(?P<also>\bMy\b|我(?!们))|[你您](?!们)")
_GIVES = r"(?:pay|paid|owe|sen[dt]|giv|gave|lend|return|refund|bring|deliver|submit|resubmit|transfer)\w{0,3}\b"
_GETS = r"(?:receiv|borrow|collect|expect|await)\w{0,3}\b"
_HELPERS = r"(?:'ll|'ve|'m|'re|'d)? (?:(?:will|shall|would|can|have|am|are|be|still|also|not|yet|now|going to) ){0,3}"
_OUTWARD = re.compile(rf"\b(?:I|we){_HELPERS}{_GIVES}|\b{_GIVES} you\b|\byou{_HELPERS}{_GETS}|[还付借寄]给(?!我)", re.I)
_INWARD = re.compile(
    rf"\b(?:you{_HELPERS}|please |kindly ){_GIVES}|\b{_GIVES} (?:me|us)\b|\b(?:I|we){_HELPERS}{_GETS}|[还付借寄]给?我",
    re.IGNORECASE,
)


def reversed_flows(question: Question) -> Iterator[str]:
    """Something passes to the writer where the reference has it pass from them, or the other way."""
    if not _has_a_flow(question.reference) or not (_OUTWARD.search(question.text) or _INWARD.search(question.text)):
        return
    wanted, given = (_flows(text, question) for text in (question.reference, question.text))
    if len(wanted) == len(given) == 1 and wanted.keys() != given.keys():
        yield f'has "{quoted(*given.values())}" where the reference has "{quoted(*wanted.values())}"'


@lru_cache(maxsize=4096)
def _has_a_flow(text: str) -> bool:
    return any(way.search(sentence) for sentence in sentences(text) for way in (_OUTWARD, _INWARD))


def _flows(text: str, question: Question) -> dict[re.Pattern[str], str]:
    """Of the sentences that hold a declared fact, since "please send me any questions" is beside the point."""
    facts = question.keys_of([wording for item in (question.facts.says if question.facts else ()) for wording in item])
    telling = [s for s in sentences(text) if any(t.is_substance and t.is_in(facts) for t in question.read(s).tokens)]
    return {way: found[0] for way in (_OUTWARD, _INWARD) for sentence in telling if (found := way.search(sentence))}


def exchanged_persons(question: Question) -> Iterator[str]:
    """The reference's "your desk" as "my desk", or its "I will pay" as "you will pay"."""
    wanted = _roles(question.reference, question.today)
    given = _roles(question.text, question.today) if wanted else {}
    for (is_writer, key), words in given.items():
        if (not is_writer, key) in wanted and (is_writer, key) not in wanted and (not is_writer, key) not in given:
            yield f'has "{words}" in place of "{wanted[not is_writer, key]}"'


@lru_cache(maxsize=4096)
def _roles(text: str, today: date) -> dict[tuple[bool, frozenset[str]], str]:
    """Each "I" or "you" with the first thing that is said of it."""
    roles = {}
    for statement in (s for sentence in sentences(text) if not is_question(sentence) for s in statements(sentence)):
        for person in _PERSON.finditer(statement):
            following = (t for t in read(statement[person.end() :], today).tokens[:3] if t.is_substance)
            if (token := next(following, None)) and (token.is_word or not person[0].isascii()):
                roles[bool(person.lastgroup), token.value.means] = f"{person[0]} {token.text}"
    return roles
