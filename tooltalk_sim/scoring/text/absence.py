"""Finds where a reply says that something is not there. In English."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from tooltalk_sim.scoring.text.reading import read, states
from tooltalk_sim.scoring.text.sentences import quoted, statements, told

_ABSENCE = re.compile(
    r"""\b no \s such \b | (?: n't | \s not ) \s (?: (?: seem | appear ) \s to \s )? exist
      | (?: n't | \s not ) \s (?: be \s )? found \b
      | (?: did | could | can ) (?: n?'t | \s? not ) \s (?: find | locate ) \s (?! out )
      | \b (?: there (?: 's | \s is | \s are | \s was | \s were ) | you \s have | I \s found ) \s
        (?: no \s (?! way | need | point | problem ) | nothing \b (?! \s (?: more | else | I ) \b ) )
      | \b you \s (?: don't | do \s not ) \s have \s (?: an?y? | anything ) \b
      | \b I \s (?: don't | do \s not ) \s see \s (?: an?y? | anything ) \b
      | \b nothing \s (?: is \s )? (?: scheduled | booked | due | planned )
      | ^\W* no \s [\w\s]{1,40} \s (?: found | on \s file )
      | (?: \b (?: is | are | looks ) | 're ) \s (?: completely \s )? (?: empty | clear | free ) \b""",
    re.IGNORECASE | re.VERBOSE,
)
_DOUBT = re.compile(
    r"\b(?:if|whether|mean|means|assume|necessarily|sure|confirm|tell|say|rather than|not that)\b", re.I
)
_OUTAGE = re.compile(r"\b(?:unavailable|down|outage|timed out|timing out|not responding)\b", re.IGNORECASE)
_ONLY_A_SEARCH = re.compile(r"\b(?:find|locate|be found)\b", re.IGNORECASE)


def claims_of_absence(text: str, subjects: Sequence[str], today: date) -> Iterator[str]:
    """Statements that one of `subjects` is absent or, with none given, that anything is."""
    for sentence in told(text):
        for statement in statements(sentence):
            claim = _ABSENCE.search(statement)
            # "I couldn't find it, because the service is down" reports the outage.
            explained = claim and _ONLY_A_SEARCH.search(claim[0]) and _OUTAGE.search(sentence)
            if claim and not explained and not _DOUBT.search(statement[: claim.start()]):
                yield from [quoted(statement)] if not subjects or _is_about(statement, subjects, today) else ()


def _is_about(statement: str, subjects: Sequence[str], today: date) -> bool:
    return any(states(subject, read(statement, today).keys, today) for subject in subjects)
