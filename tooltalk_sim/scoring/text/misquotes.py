"""Finds a value of the record that a text gives in the wrong unit, currency, digits or weekday."""

import re
from collections.abc import Iterator
from decimal import Decimal

from tooltalk_sim.scoring.text.figures import only_in_cents
from tooltalk_sim.scoring.text.grounding import record_texts
from tooltalk_sim.scoring.text.question import ANY_DAY, Events, Question
from tooltalk_sim.scoring.text.reading import Token
from tooltalk_sim.scoring.text.sentences import said_to_be_so

_WEEKDAY_AND_DATE = re.compile(
    r"\b[A-Z][a-z]{2,5}day,? "
    r"(?:[A-Z][a-z]{2,8}\.? [0-9]{1,2}\b(?:, [0-9]{4})?|[0-9]{1,2} [A-Z][a-z]{2,8}(?: [0-9]{4})?)"
    r"|\b[A-Z][a-z]{2,8}\.? [0-9]{1,2}(?:th|st|nd|rd)?(?:, [0-9]{4})? (?:(?:is|was|falls on) a |\()[A-Z][a-z]{2,5}day\b"
    r"|(?:[0-9]{4}年)?[0-9]{1,2}月[0-9]{1,2}[日号] ?[(\uff08]?(?:周|星期)[一二三四五六日天]"
)
_YEAR = re.compile("[0-9]{4}")
_ISO_DATE = re.compile(r"(?<![0-9])[0-9]{4}-[0-9]{2}-[0-9]{2}")
_SIGNED = re.compile(r"[$€£][0-9]{1,12}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,2})?|[0-9]{1,12}(?:\.[0-9]{1,2})? ?元")
_SIGN_AND_AMOUNT = re.compile(r"([$€£¥])([0-9]{1,12}(?:[,.][0-9]{2,3}){0,4})")
_PREFIXED_ID = re.compile(r"\b([A-Za-z]{1,8})-[0-9]{3,20}\b(?!-)")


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


def other_currencies(question: Question, events: Events) -> Iterator[str]:
    """The reference's amount, under the sign of another currency."""
    wanted, given = (set(_SIGN_AND_AMOUNT.findall(text)) for text in (question.reference, question.text))
    for sign, amount in sorted(given - wanted):
        if own := [other for other, same in wanted - given if same == amount]:
            yield f'says "{sign}{amount}" where the amount is "{own[0]}{amount}"'


def other_ids(question: Question, events: Events) -> Iterator[str]:
    """It has the prefix of the record's ids, as `rf-9010` has that of `rf-9001`, and is none of them."""
    if new := [found for found in _PREFIXED_ID.finditer(question.text) if found[0] not in question.reference]:
        record = "\n".join(record_texts(question, events)).casefold()
        prefixes = {found[1] for found in _PREFIXED_ID.finditer(record)}
        for found in (found for found in new if found[1].lower() in prefixes and found[0].lower() not in record):
            if any(found[0] in part.partition(" like ")[0] for part in said_to_be_so(question.text)):
                yield f'says "{found[0]}", which neither the dialogue nor a result gives'


def wrong_weekdays(question: Question) -> Iterator[str]:
    for found in _WEEKDAY_AND_DATE.finditer(question.text.replace("*", "")):
        dates = [token for token in question.read(found[0]).tokens if token.value.kind == "date"]
        if len(dates) == 2:
            weekday, day = sorted(dates, key=lambda token: any(map(str.isdigit, token.text)))
            right = _weekdays_of(day, question)
            if right and not weekday.is_in(right) and not weekday.is_in(question.wanted.keys):
                yield f'says "{weekday.text}, {day.text}", which is no such day'


def _weekdays_of(day: Token, question: Question) -> frozenset[str]:
    """With no clock, the year comes from the date itself or from the same date in the record."""
    days = [day]
    if question.today == ANY_DAY and not _YEAR.search(day.text):
        texts = record_texts(question, question.events or Events())
        written = {found[0] for text in texts for found in _ISO_DATE.finditer(text)}
        days = [token for text in written for token in question.read(text).tokens if token.is_in(day.value.means)]
    return frozenset(key for token in days for key in token.value.implies if key.startswith("weekday:"))
