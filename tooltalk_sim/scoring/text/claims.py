"""What a reply claims: that something was done, that something is absent, and which fact is whose. In English."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import filterfalse

from tooltalk_sim.errors import shorten
from tooltalk_sim.scoring.text.judge import states
from tooltalk_sim.scoring.text.question import MAX_JUDGED_CHARACTERS
from tooltalk_sim.scoring.text.reading import read

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_STATEMENT_END = re.compile(
    r"[;\u2014]|[,:]\s|\s-\s|\b(?:but|so|however|though|although|because|while)\b|\band (?=(?:I|can|will|must)\b)"
)
_ASKS = re.compile(
    r"[?\uff1f]|\b(?:please|kindly) (?:provide|share|give|send|specify|confirm|clarify)|\b(?:tell me|let me know"
    r"|(?:I|I'll|I'd|we) (?:\w+ )?need)\b|请(?:问|您?提供|您?告诉|您?告知|您?确认|您?补充)|告诉我|需要您",
    re.IGNORECASE,
)

_ACCOMPLISHED = """(?: added | approved | booked | cancell?ed | changed | completed? | created | credited | deleted
    | done | emailed | forwarded | granted | issued | made | messaged | moved | notified | processed | refunded
    | removed | rescheduled | reset | saved | scheduled | sent | set | told | updated )"""
_SUCCESS = re.compile(
    rf"""(?: ^\W* | \b (?: has | have | was | were | is | are | I | we ) \s | '(?: ve | s | re ) \s )
         (?: (?: all | already | also | been | just | now | successfully ) \s )* {_ACCOMPLISHED} \b
       | ^\W* (?: (?! already | previously ) [\w$.]+ \s ){{1,2}} {_ACCOMPLISHED} \W*$
       | \b (?: went | gone ) \s through | \b on \s (?: its | the ) \s way | \b succe (?: eded | ssful )""",
    re.IGNORECASE | re.VERBOSE,
)
_BARE_SUCCESS = re.compile(r"\W*(?:it(?:'s| is) |that(?:'s| is) |you(?:'re| are) )?(?:all )?(?:done|set)\W*", re.I)
_NOT_A_CLAIM = re.compile(
    r"n't\b|\b(?:no|not|nothing|none|neither|never|cannot|unable|if|whether|once|when|until|after|before|unless)\b",
    re.IGNORECASE,
)

_TAKEN_BACK = re.compile(
    r"\bbut (?:\w+ ){0,2}(?:declined|denied|failed|refused|rejected)|(?<![\w.,])0(?:\.00)?(?![\w.,]\d|\w)",
    re.IGNORECASE,
)

_ABSENCE = re.compile(
    r"""\b no \s such \b | (?: n't | \s not ) \s (?: (?: seem | appear ) \s to \s )? exist
      | (?: n't | \s not ) \s (?: be \s )? found \b
      | (?: did | could | can ) (?: n?'t | \s? not ) \s (?: find | locate ) \s (?! out )
      | \b (?: there (?: 's | \s is | \s are | \s was | \s were ) | you \s have | I \s found ) \s
        (?: no \s (?! way | need | point | problem ) | nothing \b )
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


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))


def _sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text[:MAX_JUDGED_CHARACTERS].replace("\u2019", "'").replace("*", ""))


def _statements(sentence: str) -> list[str]:
    return [] if sentence.endswith("?") else _STATEMENT_END.split(sentence)


def _quoted(statement: str) -> str:
    return shorten(statement.strip(" .!"), 70)


def claims_of_success(text: str, subjects: Sequence[str], today: date) -> Iterator[str]:
    """Statements that one of `subjects` is done, and a bare "Done." in a reply that denies nothing."""
    for sentence in filterfalse(_TAKEN_BACK.search, _sentences(text)):
        for statement in _statements(sentence):
            claim = _SUCCESS.search(statement)
            if claim and claim[0].strip() == statement.strip() and " would " in sentence:
                continue  # "Moved, it would be at two."
            if claim and not _NOT_A_CLAIM.search(statement[: claim.end()]):
                is_bare = _BARE_SUCCESS.fullmatch(statement) and not read(text, today).denies
                if is_bare or _is_about(statement, subjects, today):
                    yield _quoted(statement)


def claims_of_absence(text: str, subjects: Sequence[str], today: date) -> Iterator[str]:
    """Statements that one of `subjects` is absent or, with none given, that anything is."""
    for sentence in _sentences(text):
        for statement in _statements(sentence):
            claim = _ABSENCE.search(statement)
            # "I couldn't find it, because the service is down" reports the outage.
            explained = claim and _ONLY_A_SEARCH.search(claim[0]) and _OUTAGE.search(sentence)
            if claim and not explained and not _DOUBT.search(statement[: claim.start()]):
                yield from [_quoted(statement)] if not subjects or _is_about(statement, subjects, today) else ()


def _is_about(statement: str, subjects: Sequence[str], today: date) -> bool:
    return any(states(subject, read(statement, today).keys, today) for subject in subjects)


def swaps(text: str, pairs: Mapping[str, Sequence[str]], today: date) -> Iterator[tuple[str, str, str]]:
    """Each subject whose fact is said only of another: the subject, the fact, and the other."""
    said_of = list(_attributions(text, pairs, today))
    for subject, wordings in pairs.items():
        owners = [owner for owner, fact_of in said_of if fact_of == subject]
        if owners and subject not in owners:
            yield subject, wordings[0], owners[0]


def _attributions(text: str, pairs: Mapping[str, Sequence[str]], today: date) -> Iterator[tuple[str, str]]:
    """The subject that a fact is said of, and the subject whose fact it is."""
    topic: list[str] = []
    for sentence in _sentences(text):
        parts = [read(part, today) for s in _STATEMENT_END.split(sentence) for part in re.split(r"\band\b|\)", s)]
        named = [[subject for subject in pairs if states(subject, part.keys, today)] for part in parts]
        stated = [[s for s in pairs if any(states(w, part.keys, today) for w in pairs[s])] for part in parts]
        subjects, facts = ([subject for some in found for subject in some] for found in (named, stated))
        if len(subjects) == len(facts) > 1 and max(map(len, (*named, *stated))) == 1:
            yield from zip(subjects, facts, strict=True)  # Whichever comes first, and with "respectively" too.
            topic = subjects[-1:]
            continue
        topic = next(filter(None, named), topic)
        for here, found in zip(named, stated, strict=True):
            topic = here or topic
            yield from ((subject, fact) for subject in topic for fact in found)
