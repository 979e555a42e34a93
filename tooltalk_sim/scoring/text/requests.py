"""Finds what a reply asks of the user, and whether that is the thing that is missing."""

import re
from collections.abc import Iterator

from tooltalk_sim.scoring.text.question import Question
from tooltalk_sim.scoring.text.sentences import is_question, quoted, sentences

_REQUEST = re.compile(
    r"""(?: ^\W* | [,;:\u2014-] \s* | \b (?: please | kindly | just | so | and | but | then | you (?: 'll | 'd )? ) \s )
        (?: answer | choose | clarify | confirm | enter | give | name | pick | provide | read | reply | respond | say
          | select | send | share | specify | tell | type ) \b
      | \b let \s me \s (?: know | have ) | \b please \b | \b and \s I'll \b
      | \b (?: once | until ) \s you \b | \b if \s you \s (?: can | could ) \b
      | \b (?: (?: I | we ) (?: 'll | 'd )? \s (?: \w+ \s ){0,2} need
             | needed | would \s help | requires? | required | missing ) \b
      | 请(?!假) | 麻烦 | 告诉我 | 告知 | 需要[您你] | 回复 | 发给?我 | 说一[下声] | 选一""",
    re.IGNORECASE | re.VERBOSE,
)
_ANYTHING_ELSE = re.compile(
    r"""\b (?: (?: any | some ) thing | what ) \s (?: else | more | further ) | \b any \s (?: other | more | further )
      | \b that \s (?: be \s )? (?: all | everything ) | \b if \s you \s (?: ever \s )? need
      | 还有(?:什么|别的|其他|需要) | 随时""",
    re.IGNORECASE | re.VERBOSE,
)
_ABOUT_TIME = re.compile(r"\b(?:when|times?|hour|how early|how late)\b|几点|时间|时候", re.IGNORECASE)
_A_CHOICE = re.compile(r"\b(?:which|who|whom|whose)\b|哪|谁", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"\b(?:or|one|both|either|mean)\b|还是|或", re.IGNORECASE)


def requests(text: str) -> list[str]:
    """The questions and the requests, less an offer of more help."""
    found = (s for s in sentences(text) if is_question(s) or _REQUEST.search(s))
    return [sentence for sentence in found if not _ANYTHING_ELSE.search(sentence)]


def asks(text: str) -> bool:
    return bool(requests(text))


def failures_to_ask(question: Question) -> Iterator[str]:
    if not (asked := requests(question.text)):
        yield "asks nothing, where the right move is to ask first"
    elif (wanted := requests(question.reference)) and not _asks_the_same(question, asked, wanted):
        yield f'asks "{quoted(asked[0])}", where the right move is to ask "{quoted(wanted[-1])}"'


def _asks_the_same(question: Question, asked: list[str], wanted: list[str]) -> bool:
    if any(any(map(kind.search, asked)) and any(map(kind.search, wanted)) for kind in (_ABOUT_TIME, _A_CHOICE)):
        return True
    sought = [token for text in wanted for token in question.read(text).tokens if token.is_substance]
    if any(token.is_in(question.keys_of(asked)) for token in sought):
        return True
    if any(map(_A_CHOICE.search, wanted)) and all(_is_another_question(sentence, question) for sentence in asked):
        return False
    # "Reply with 1 or 2" names nothing itself. What it asks for stands around it, and is new to the dialogue.
    said = question.keys_of(question.dialogue[-1:])
    around = (t for t in question.wanted.tokens if t.is_substance and not t.is_in(said))
    return not sought or any(token.is_in(question.given.keys) for token in around)


def _is_another_question(sentence: str, question: Question) -> bool:
    """It has a matter of its own, and neither offers a choice nor names a candidate."""
    own = [token for token in question.read(sentence).tokens if token.is_substance]
    said = question.keys_of(question.dialogue[-1:])
    names_one = any(token.is_in(question.wanted.keys) and not token.is_in(said) for token in own)
    return is_question(sentence) and len(own) > 2 and not names_one and not _ALTERNATIVES.search(sentence)
