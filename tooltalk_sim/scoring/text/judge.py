"""Judges a text by the facts that it states. Each objection names the fact that is missing or in conflict."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.scoring.text.conflicts import denials, inventions, retractions, reversals, strays
from tooltalk_sim.scoring.text.question import MAX_JUDGED_CHARACTERS, Question
from tooltalk_sim.scoring.text.reading import Reading, Token, read, stem
from tooltalk_sim.scoring.text.undeclared import undeclared_objections

_MOST_WORDINGS_NAMED = 4


def judge_by_facts(question: Question) -> str | None:
    if question.is_same_wording:
        return None
    if len(question.text) > MAX_JUDGED_CHARACTERS:
        return f"is over the limit of {MAX_JUDGED_CHARACTERS:,} characters"
    return next(objections(question), None)


def objections(question: Question) -> Iterator[str]:
    if not question.text.strip():
        yield "is empty"
    if question.facts is None:
        yield from undeclared_objections(question)
    else:
        yield from declared_objections(question, question.facts)
    # A reply may rightly count, convert and reckon, so it is held only to what is declared.
    if not question.is_reply:
        yield from reversals(question)
        yield from retractions(question)
        yield from strays(question)
        yield from inventions(question)


def declared_objections(question: Question, facts: Facts) -> Iterator[str]:
    for wordings in facts.says:
        stated = [wording for wording in wordings if _states(question, wording, question.given.keys)]
        if not stated:
            named = " or ".join(f'"{wording}"' for wording in wordings[:_MOST_WORDINGS_NAMED])
            yield f"does not say {named}{' or the like' if wordings[_MOST_WORDINGS_NAMED:] else ''}"
        readings = [question.read(wording) for wording in stated]
        denied = [[] if reading.denies else list(denials(question, _needed(reading))) for reading in readings]
        # A reply may deny one wording of an item while it states another.
        if all(denied) or not question.is_reply:
            yield from (objection for objections in denied for objection in objections)
    for wording in facts.never:
        for clause in question.given.clauses:
            if _states(question, wording, clause.keys) and (question.read(wording).denies or not clause.denials):
                yield f'says "{wording}", which it must not'


def _needed(wording: Reading) -> list[Token]:
    return [token for token in wording.tokens if token.is_content] or wording.tokens


@lru_cache(maxsize=8192)
def _sought(wording: str, today: date) -> tuple[list[frozenset[str]], frozenset[str]]:
    """The keys of each word that a wording needs, and those of the wording run together."""
    reading = read(wording, today)
    joined = "".join(token.word for token in reading.tokens)
    return [token.value.means for token in _needed(reading)], frozenset({f"word:{joined}", f"word:{stem(joined)}"})


def _states(question: Question, wording: str, keys: frozenset[str]) -> bool:
    is_only_symbols = not _sought(wording, question.today)[0]
    return wording in question.text if is_only_symbols else states(wording, keys, question.today)


def states(wording: str, keys: frozenset[str], today: date) -> bool:
    needed, joined = _sought(wording, today)
    return bool(needed) and (not any(map(keys.isdisjoint, needed)) or not keys.isdisjoint(joined))
