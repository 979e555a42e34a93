"""Finds a text that has the reference's facts, and gives them another day, limit, rate or state."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.question import ANY_DAY, Events, Question
from tooltalk_sim.scoring.text.reading import NEGATION, Token, keys_of_words, read, stem
from tooltalk_sim.scoring.text.sentences import quoted, said_to_be_so, sentences, statements, told

_LIMIT = re.compile(
    r"\b(?:(?P<upper>by|before|(?:no|not) (?:later|more) than|at most|up to|under|less than)"
    r"|(?P<lower>after|(?:no|not) (?:earlier|sooner|less) than|not before|at least|more than))\b",
    re.IGNORECASE,
)
_PERIODS = {"hour": "hourly", "day": "daily", "night": "nightly", "week": "weekly", "month": "monthly"}
_RATE = re.compile(rf"(?:\b(?:per|every|each) |(?<=[0-9])/|(?<=[0-9]) an? )({'|'.join(_PERIODS)})\b", re.IGNORECASE)
_ANOTHER_THINGS_DAY = re.compile(r"\b(?:before|after) \w+day\b|\b\w+day's")
_COPULA = re.compile(r" (?:is|are|was|were|has been|have been) ")


def other_limits(question: Question) -> Iterator[str]:
    """A value that the reference gives as the most or the latest, and the text as the least or the earliest."""
    wanted = _limits(question.reference, question.today)
    given = _limits(question.text, question.today) if wanted else []
    for side, word, token in wanted:
        same = [(s, w, t) for s, w, t in given if t.is_in(token.value.means)]
        if same and all(s != side for s, _, _ in same) and sum(t == token for _, _, t in wanted) == 1:
            yield f'has "{same[0][1]} {same[0][2].text}" where the reference has "{word} {token.text}"'


@lru_cache(maxsize=4096)
def _limits(text: str, today: date) -> list[tuple[str | None, str, Token]]:
    limits = []
    for statement in (part for sentence in sentences(text) for part in statements(sentence)):
        for found in _LIMIT.finditer(statement):
            following = read(statement[found.end() :], today).tokens[:1]
            if following and not following[0].is_word and not read(statement[: found.start()], today).denies:
                limits.append((found.lastgroup, found[0], following[0]))
    return limits


def opposites(question: Question) -> Iterator[str]:
    """The reference's direction is gone, and the other one stands beside its facts."""
    wanted, given = question.wanted, question.given
    if NEGATION in wanted.keys | given.keys:  # "I cannot accept" is "I decline".
        return
    for pair in english.OPPOSITES:
        for own, other in permutations(map(keys_of_words, pair)):
            if own & wanted.keys and not own & given.keys and not other & wanted.keys:
                for clause in (clause for clause in given.clauses if other & clause.keys):
                    if any(token.is_substance and token.is_in(wanted.keys) for token in clause.tokens):
                        yield f'says the opposite of the reference: "{clause.quoted}"'


def added_rates(question: Question) -> Iterator[str]:
    """A price or an order becomes one for every hour or week, where nobody spoke of hours or weeks."""
    for sentence in filter(_RATE.search, told(question.text)):
        if any(t.value.kind == "number" and t.is_in(question.wanted.keys) for t in question.read(sentence).tokens):
            known = " ".join([question.reference, *question.dialogue, *question.sources()]).casefold()
            for found in _RATE.finditer(sentence):
                if (period := found[1].lower()) not in known and _PERIODS[period] not in known:
                    yield f'adds "{found[0]}", which nobody asked for'


def other_weekdays(question: Question, events: Events) -> Iterator[str]:
    """A time or a figure that the reference gives for one day, and the reply only for another."""
    if question.today == ANY_DAY:
        return
    for sentence in sentences(question.reference):
        tokens = question.read(sentence).tokens
        days = [token for token in tokens if not token.is_word and _weekdays(token)]
        if not days or any(day.is_in(question.given.keys) for day in days):
            continue
        right = frozenset[str]().union(*map(_weekdays, days))
        values = frozenset[str]().union(*(t.value.means for t in tokens if t.value.kind in ("time", "number")))
        for part in said_to_be_so(_ANOTHER_THINGS_DAY.sub("", question.text)):
            stated = question.read(part).tokens
            named = [token for token in stated if _weekdays(token) & token.value.means]
            if named and right.isdisjoint(question.given.keys) and any(token.is_in(values) for token in stated):
                touched = [[c.arguments, [change.before for change in c.changes]] for c in events.done(events.calls)]
                known = question.wanted.keys | question.keys_of([*question.dialogue[-1:], *leaves(touched)])
                if not any(token.is_in(known) for token in named):
                    yield f'says "{named[0].text}" where the day is "{days[0].text}"'


def _weekdays(token: Token) -> frozenset[str]:
    return frozenset(key for key in token.value.means | token.value.implies if key.startswith("weekday:"))


def exchanged_states(question: Question) -> Iterator[str]:
    """The reference has "A is granted" and "B is denied", and the text has each the other way."""
    wanted = _states(question.reference, question.today)
    given = _states(question.text, question.today) if len(wanted) > 1 else []
    for first, second in combinations(wanted if given else (), 2):
        if (crossed := _given_as(first, second, given)) and _given_as(second, first, given):
            yield f'says of one thing what is so of another: "{quoted(crossed)}"'


class _State(NamedTuple):
    statement: str
    thing: list[str]
    state: frozenset[str]


def _given_as(own: _State, other: _State, given: list[_State]) -> str | None:
    """A statement that gives one thing the other's state, if all that speak of it do."""
    mark = next((word for word in own.thing if word not in other.thing), None)
    about = [found for found in given if mark in found.thing]
    is_crossed = all(f.state & (other.state - own.state) and not f.state & (own.state - other.state) for f in about)
    return about[0].statement if about and is_crossed else None


@lru_cache(maxsize=4096)
def _states(text: str, today: date) -> list[_State]:
    states = []
    for statement in (p for sentence in told(text) for s in statements(sentence) for p in s.split(" and ")):
        if len(sides := _COPULA.split(statement)) == 2 and not read(statement, today).denies:
            thing, state = ([stem(t.word) for t in read(s, today).tokens if t.is_substance] for s in sides)
            states.append(_State(statement, thing, frozenset(state)))
    return states
