"""Finds the amounts, times and ids in a reply that neither come from the record nor follow from it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import combinations

from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text.question import ANY_DAY, Events, Question
from tooltalk_sim.scoring.text.reading import Token
from tooltalk_sim.scoring.text.sentences import is_unreal, statements, told

_WEEKDAY_AND_DATE = re.compile(r"\b[A-Z][a-z]{2,5}day,? [A-Z][a-z]{2,8}\.? [0-9]{1,2}\b(?:, [0-9]{4})?")
_SHORTEST_ID = 5
_MOST_TIMES_OVER = 12
_MOST_SUMMED = 24
_MINUTES_A_DAY = 24 * 60


def unfounded(question: Question, events: Events) -> Iterator[Token]:
    if all(_is_in(token, question.wanted.keys) for token in question.given.tokens if not token.is_word):
        return
    stated = [token for part in _said_to_be_so(question.text) for token in question.read(part).tokens]
    near = question.wanted.keys | question.keys_of(question.dialogue[-1:])
    if not (new := [token for token in stated if _is_checked(token) and not _is_in(token, near)]):
        return
    calls = (*events.history, *events.calls)
    texts = [question.reference, *question.dialogue, *question.sources()]
    texts += leaves([[call.arguments, call.result, call.error, call.seen] for call in calls])
    texts += [events.tools[call.name].description for call in calls if call.name in events.tools]
    texts = list(dict.fromkeys(texts))
    known = question.keys_of(texts)
    for token in new:
        if not _is_in(token, known) and not _follows(token, question, texts):
            yield token


def _said_to_be_so(text: str) -> Iterator[str]:
    """Each sentence up to its first offer or example, which may name any value."""
    for sentence in told(text):
        unreal = next(filter(is_unreal, statements(sentence)), None)
        yield sentence.partition(unreal)[0] if unreal else sentence


def _is_checked(token: Token) -> bool:
    """A bare number is most often a count, which the reply may have made of anything."""
    value = token.value
    if value.kind == "number":
        is_an_id = (value.amount is None or token.text.isdigit()) and len(token.text) >= _SHORTEST_ID
        return bool(value.unit) or is_an_id
    if value.kind == "date":  # "Friday" and "tomorrow" are known to everybody.
        return any(map(str.isdigit, token.text)) and any(key.startswith("date:") for key in value.means)
    return value.kind == "time" or (value.kind == "code" and len(token.text) >= _SHORTEST_ID and _is_id(token.text))


def _is_id(code: str) -> bool:
    """And not a measure, such as 2h30m."""
    return "@" in code or "/" in code or code != code.lower()


def _is_in(token: Token, keys: frozenset[str]) -> bool:
    return any(key in keys for key in token.value.means if not key.startswith("hour:"))


def _follows(token: Token, question: Question, texts: Sequence[str]) -> bool:
    if (kind := token.value.kind) in ("time", "date"):
        # Beside the reference's times and dates another may be worked out. In place of one, it is a slip.
        wanted = (other for other in question.wanted.tokens if other.value.kind == kind and _is_checked(other))
        if not all(other.is_in(question.given.keys) for other in wanted):
            return False
        spoken = question.keys_of([*question.dialogue[::2], question.text])
        return kind == "date" or _is_reckoned(token, question.keys_of(texts), spoken)
    is_part_of_a_value = not token.value.unit and any(token.word in text.casefold() for text in texts)
    if is_part_of_a_value or token.value.amount is None:
        return is_part_of_a_value
    known = _amounts(t for text in texts for t in question.read(text).tokens)
    own = _amounts(question.given.tokens) - {token.value.amount}
    if token.value.unit == "degrees":
        return _is_a_temperature(token.value.amount, known)
    return _is_worked_out(token.value.amount, known | {amount / 100 for amount in known if amount >= 100}, own)


def _amounts(tokens: Iterable[Token]) -> set[Decimal]:
    return {token.value.amount for token in tokens if token.value.amount is not None}


def _is_reckoned(time: Token, known: frozenset[str], spoken: frozenset[str]) -> bool:
    """It lies a stated length of time before or after a known one."""
    spans = {int(key[8:]) for key in spoken if key.startswith("minutes:")}
    spans |= {a + b for a, b in combinations(sorted(spans)[:_MOST_SUMMED], 2)}
    times = _minutes(known)
    return any(
        (t + sign * span) % _MINUTES_A_DAY in times
        for t in _minutes(time.value.means)
        for span in spans
        for sign in (1, -1)
    )


def wrong_weekdays(question: Question) -> Iterator[str]:
    for found in _WEEKDAY_AND_DATE.finditer(question.text.replace("*", "")):
        tokens = question.read(found[0]).tokens
        if len(tokens) > 1 and tokens[0].value.kind == tokens[1].value.kind == "date" and question.today != ANY_DAY:
            weekday, day = tokens[:2]
            is_dated = any(key.startswith("weekday:") for key in day.value.implies)
            if is_dated and not weekday.is_in(day.value.implies) and not weekday.is_in(question.wanted.keys):
                yield f'says "{weekday.text}, {day.text}", which is no such day'


def is_a_gap(token: Token, known: frozenset[str]) -> bool:
    """It is the length of time between two known ones."""
    times = _minutes(known) if token.value.kind == "duration" else set()
    return any(f"minutes:{end - start}" in token.value.means for start in times for end in times)


def _minutes(keys: Iterable[str]) -> set[int]:
    return {60 * int(found[1]) + int(found[2]) for key in keys if (found := re.fullmatch(r"time:(\d+):(\d+)", key))}


def _is_a_temperature(amount: Decimal, known: set[Decimal]) -> bool:
    """A known one on the other scale, or the gap between two."""
    converted = (other for value in known for other in ((value - 32) * 5 / 9, value * 9 / 5 + 32))
    return any(abs(other - amount) < 1 for other in converted) or any(value + amount in known for value in known)


def _is_worked_out(amount: Decimal, known: set[Decimal], own: set[Decimal]) -> bool:
    """By rounding, by one step of arithmetic, or as a sum. A reply may build on its own other figures."""
    terms = known | own
    cent = Decimal(1).scaleb(min(int(amount.normalize().as_tuple().exponent), 0))

    def is_near(value: Decimal) -> bool:
        return abs(value - amount) * 2 <= cent

    if not amount or any(map(is_near, known)):
        return True
    counts = {Decimal(n) for n in range(2, _MOST_TIMES_OVER + 1)}
    shares = {value / 100 for value in own if 0 < value < 100}
    for value in terms:
        if amount - value in terms or amount + value in terms:
            return True
        if any(is_near(value * n) or value == amount * n for n in (counts & terms) | {Decimal(2)} | shares):
            return True
    sums = {Decimal(0)}
    for value in sorted(value for value in (own if len(known) > _MOST_SUMMED else terms) if 0 < value < amount)[-12:]:
        sums |= {total + value for total in sums if total + value <= amount}
    pairs = {a + b for a, b in combinations(sorted(own)[-_MOST_SUMMED:], 2)}
    return amount in sums or any(amount - value in pairs or amount + value in pairs for value in terms)
