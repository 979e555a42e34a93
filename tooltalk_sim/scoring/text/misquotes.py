"""Finds a value of the record that a text gives in the wrong unit, currency, digits or weekday."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from tooltalk_sim.scoring.text.figures import only_in_cents
from tooltalk_sim.scoring.text.grounding import record_texts
from tooltalk_sim.scoring.text.question import ANY_DAY, Events, Question
from tooltalk_sim.scoring.text.reading import Token
from tooltalk_sim.scoring.text.sentences import MAX_JUDGED_CHARACTERS, said_to_be_so

_WEEKDAY_AND_DATE = re.compile(
    r"\b(?:[A-Z][a-z]{2,5}day|Mon|Tues?|Wed|Thur?s?|Fri|Sat|Sun)\.?,? "
    r"(?:[A-Z][a-z]{2,8}\.? [0-9]{1,2}\b(?:, [0-9]{4})?|[0-9]{1,2} [A-Z][a-z]{2,8}(?: [0-9]{4})?)"
    r"|\b[A-Z][a-z]{2,8}\.? [0-9]{1,2}(?:th|st|nd|rd)?(?:, [0-9]{4})? (?:(?:is|was|falls on) a |\()[A-Z][a-z]{2,5}day\b"
    r"|(?:[0-9]{4}年)?[0-9]{1,2}月[0-9]{1,2}[日号] ?[(\uff08]?(?:周|星期)[一二三四五六日天]"
)
_YEAR = re.compile("[0-9]{4}")
_ISO_DATE = re.compile(r"(?<![0-9])[0-9]{4}-[0-9]{2}-[0-9]{2}")
_SIGNED = re.compile(r"[$€£][0-9]{1,12}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,2})?|[0-9]{1,12}(?:\.[0-9]{1,2})? ?元")
_FIGURE = r"([0-9]{1,12}(?:[,.][0-9]{1,3}){0,4})"
_MEASURE = re.compile(
    rf"([$€£¥]){_FIGURE}|(?<![0-9]){_FIGURE} ?"
    r"(?:(?P<f>°F)|(?P<c>°C)|(?P<lb>lbs?|pounds)|(?P<kg>kg|kilos)|(?P<mi>miles)|(?P<km>km)|(?P<in>inches)|(?P<cm>cm))\b"
)
_PREFIXED_ID = re.compile(r"\b([A-Za-z]{1,8})-[0-9]{3,20}\b(?!-)", re.ASCII)
_ID_OR_ITS_START = re.compile(r"(?<![a-z])([a-z]{1,8})-[0-9]{3,20}")
_A_SPAN = re.compile(r"(?:\b|_)(?:(?:da[yi]|night|week|month|year|annual|hour)(?:s|ly)?|next|every)\b|[天周]", re.I)
_DAY_AND_MONTH = re.compile(r"[A-Z][a-z]{2,8}\.? [0-9]|[0-9] [A-Z][a-z]{2}|[0-9]{4}-[0-9]{2}-|[0-9]月")


def cents_as_dollars(question: Question, events: Events) -> Iterator[str]:
    """An amount that the record holds only in cents, told with a currency's sign."""
    if not (signed := _SIGNED.findall(question.text)) or not (cents := only_in_cents([*events.history, *events.calls])):
        return
    for written in signed:
        amount = Decimal(re.sub("[^0-9.]", "", written))
        if amount in cents and amount >= 100 and any(written in part for part in said_to_be_so(question.text)):
            spoken = [question.reference, *question.dialogue[::2], *question.sources()]
            if amount not in (t.value.amount for text in spoken for t in question.read(text).tokens if t.value.unit):
                yield f'says "{written}", which the record gives in hundredths, so it is {amount / 100:,.2f}'


def other_units(question: Question) -> Iterator[str]:
    """The reference's figure, in another currency or on another scale."""
    wanted, given = (_measures(text) for text in (question.reference, question.text))
    for (figure, unit), written in given.items():
        # A sign is held only against a sign, since "45 pounds" may be "£45".
        alike = (key for key in wanted if key[0] == figure and key[1].isalpha() == unit.isalpha())
        own = [wanted[key] for key in alike if key not in given]
        if own and (figure, unit) not in wanted:
            yield f'says "{written}" where it is "{own[0]}"'


@lru_cache(maxsize=4096)
def _measures(text: str) -> dict[tuple[str, str], str]:
    found = _MEASURE.finditer(text[:MAX_JUDGED_CHARACTERS])
    return {(m[2] or m[3], m[1] or m.lastgroup or ""): m[0] for m in found}


def other_ids(question: Question, events: Events) -> Iterator[str]:
    """It has the prefix of the record's ids, as `rf-9010` has that of `rf-9001`, and is none of them."""
    if new := [found for found in _PREFIXED_ID.finditer(question.text) if found[0] not in question.reference]:
        record = "\n".join(record_texts(question, events)).casefold()
        known = {found[0]: found[1] for found in _ID_OR_ITS_START.finditer(record)}
        prefixes = set(known.values())
        stated = "\n".join(part.partition(" like ")[0] for part in said_to_be_so(question.text))
        for found in new:
            if found[1].lower() in prefixes and found[0].lower() not in known and found[0] in stated:
                yield f'says "{found[0]}", which neither the dialogue nor a result gives'


def other_dates(question: Question, events: Events) -> Iterator[str]:
    """In a log, a date that stands in place of the results' own, with no length of time that could lead to it."""
    if question.reference or not _DAY_AND_MONTH.search(question.text):
        return
    shown = " ".join(call.shown() for call in events.calls if call.ok)
    found = [token for day in set(_ISO_DATE.findall(shown)) for token in question.read(day).tokens]
    if not found or any(map(_A_SPAN.search, (shown, question.text, *question.dialogue[-1:]))):
        return
    stated = [token for part in said_to_be_so(question.text) for token in question.read(part).tokens]
    dates = [t for t in stated if t.value.kind == "date" and any(map(str.isdigit, t.text)) and len(t.text) > 4]
    if dates and not any(token.is_in(question.given.keys) for token in found):
        known = question.keys_of(record_texts(question, events))
        yield from (f'says "{t.text}", a date that no result gives' for t in dates if not t.is_in(known))


def wrong_weekdays(question: Question) -> Iterator[str]:
    for found in _WEEKDAY_AND_DATE.finditer(question.text.replace("*", "")):
        dates = [token for token in question.read(found[0]).tokens if token.value.kind == "date"]
        if len(dates) == 2:
            weekday, day = sorted(dates, key=lambda token: any(map(str.isdigit, token.text)))
            right = _weekdays_of(day, question)
            if right and not weekday.is_in(right) and not all(t.is_in(question.wanted.keys) for t in dates):
                yield f'says "{weekday.text}, {day.text}", which is no such day'


def _weekdays_of(day: Token, question: Question) -> frozenset[str]:
    """With no clock, the year comes from the date itself or from the same date in the record."""
    days = [day]
    if question.today == ANY_DAY and not _YEAR.search(day.text):
        texts = record_texts(question, question.events or Events())
        written = {found[0] for text in texts for found in _ISO_DATE.finditer(text)}
        days = [token for text in written for token in question.read(text).tokens if token.is_in(day.value.means)]
    return frozenset(key for token in days for key in token.value.implies if key.startswith("weekday:"))
