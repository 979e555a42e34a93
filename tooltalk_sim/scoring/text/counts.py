"""Finds a reply that counts more records than the calls returned or acted on."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.deeds import nouns
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.reading import Token
from tooltalk_sim.scoring.text.sentences import said_to_be_so

_COUNT = re.compile(rf"\b(?:[0-9]{{1,4}}|{'|'.join(english.UNITS)}) [a-z]+s\b", re.IGNORECASE)


def overcounts(question: Question, events: Events) -> Iterator[str]:
    calls = [call for call in (*events.history, *events.calls) if call.ok]
    for count, thing in _counted(question):
        about = [call for call in calls if thing.is_in(nouns(call.name) | _list_names(call.result, question))]
        sizes = [len(value) for call in about for value in _lists(call.result)]
        most = sum(sizes) + sum(map(events.is_action, about))
        if not sizes or count.value.amount is None or count.value.amount <= most:
            continue
        # A total may be given beside a page of results, or by the user.
        stated = " ".join([question.reference, *question.dialogue, *(call.shown() for call in calls)])
        if not re.search(rf"(?<![-\w:.])(?:{count.value.amount}|{re.escape(count.text)})(?![-\w:])", stated, re.I):
            yield f'counts "{count.text} {thing.text}", where the calls show at most {most}'


def _counted(question: Question) -> Iterator[tuple[Token, Token]]:
    parts = filter(_COUNT.search, said_to_be_so(question.text) if _COUNT.search(question.text) else ())
    for clause in (clause for part in parts for clause in question.read(part).clauses):
        for count, thing in pairwise(clause.tokens):
            if count.value.kind == "number" and not count.value.unit and thing.word.endswith("s"):
                yield count, thing


def _lists(result: Any) -> list[list[Any]]:
    return [value for value in (result.values() if isinstance(result, dict) else [result]) if isinstance(value, list)]


def _list_names(result: Any, question: Question) -> frozenset[str]:
    fields = result.items() if isinstance(result, dict) else ()
    return question.keys_of([name for name, value in fields if isinstance(value, list)])
