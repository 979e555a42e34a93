"""Finds the amounts, times and ids in a reply that neither come from the record nor follow from it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain, combinations, permutations

from tooltalk_sim.jsontext import dumps, leaves
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.figures import minutes_of, minutes_stated, subtotals_of, totals_of
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.reading import Token
from tooltalk_sim.scoring.text.sentences import MAX_JUDGED_CHARACTERS, said_to_be_so
from tooltalk_sim.scoring.text.working import is_rounded, is_within_reach, shown_results
from tooltalk_sim.world.calls import Outcome

_WRITTEN_VALUE = re.compile(
    r"\$?(?<![\w:.,/@-])(?=[\w:.,/@-]{0,99}[\d@/]|(?-i:[A-Z]{5}))\w+(?:[:.,/@-]+\w+)*(?: ?[ap]\.?m\b)?"
    r"|\b(?:noon|midnight|clock|dollars?|euros?|pounds?|cents?|percent|degrees?)\b|[点元块]",
    re.IGNORECASE,
)
# Dates and the numbers of a list's items.
_NEVER_CHECKED = re.compile(
    rf"\b(?:{'|'.join(english.MONTHS).title()}) \d\d?(?:st|nd|rd|th)?\b(?![:.]\d| ?[apAP]\.?[mM])(?:, \d{{4}}\b)?"
    r"|^[ \t]*\d\d?\.(?= )",
    re.MULTILINE,
)
_TWELVE_HOUR = re.compile(r"(0?[1-9]|1[0-2]):(\d\d) ?([ap])\.?m", re.IGNORECASE)
_GOES_ON, _WENT_BEFORE = re.compile(r"[^\W_]|[.,]0*[1-9]|:(?!00)\d"), re.compile(r"(?<=[^\W_])|(?<=\d[:.,-])")
_BOUND = re.compile(
    r"(?:\b(?:[Aa]ll|[Bb]oth)\b[^,.;]{0,30}|\bjust )\b(?:before|after|under|over|below|above) [^,;]*"
    r"|\bclose to [^,;]*"
)
_ASKS_WHEN_BEST = re.compile(r"\b(?:when|what time) (?:could|can|should|shall)\b", re.IGNORECASE)
_TOTAL = re.compile(r"\b(?:totals?|altogether|in all|combined|sum)\b|[总共]", re.IGNORECASE)
_PER_PERIOD = re.compile(r"(?:\b(?:per|an?) |/)(?:hour|day|week|month|year)\b|每[天周月年]", re.IGNORECASE)
_ZONED_TIME = re.compile(r"T\d\d:(\d\d)(?::[\d.]+)?(?:Z|[+-]\d\d:?\d\d)")
_ESTIMATE = r"(?:\b(?:about|around|roughly|approx\w*\.?) |[~≈约] ?)[*$€£¥]*{0}|{0}(?:\.\d+)?[km]\b"
_SUGGESTED = re.compile(r"\blike [^\s\d]*\d.*|^please\b(?! note).*\bby \d.*", re.IGNORECASE)
_EPOCH = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_THOUSANDS = re.compile(r"\b([0-9]{1,4}(?:\.[0-9]{1,3})?)[kK]\b")
_HASH = re.compile("[0-9a-f]{7,}")
_PERIODS = (7, 12, 24, 30, 52, 365)
_SHORTEST_ID = 5
_MOST_TIMES_OVER = 12
_MOST_SUMMED = 24
_MINUTES_A_DAY = 24 * 60


def unfounded(question: Question, events: Events) -> Iterator[Token]:
    if not question.reference:
        parts = _with_new_values(question, events)
    elif all(_is_in(token, question.wanted.keys) for token in question.given.tokens if not token.is_word):
        return
    else:
        parts = [_BOUND.sub("", part) for part in said_to_be_so(question.text)]
    stated = [(part, token) for part in parts for token in question.read(part).tokens if _is_checked(token)]
    # With no reference, any date may have been worked out.
    stated = [(part, token) for part, token in stated if question.reference or token.value.kind != "date"]
    near = question.wanted.keys | question.keys_of(question.dialogue[-1:] if stated else ())
    if not (new := [(part, token) for part, token in stated if not _is_in(token, near)]):
        return
    # Most values are a result's, respelt, and those short texts are much quicker to read than the dialogue.
    results = question.keys_of(list(set(leaves([call.result for call in (*events.history, *events.calls)]))))
    if not (new := [(part, token) for part, token in new if not _is_in(token, results)]):
        return
    texts = record_texts(question, events)
    known = question.keys_of(texts)
    # A total of many amounts can come to almost anything, so it is wrong only in place of the reference's.
    has_many = sum(key.startswith("number:") for key in known) > _MOST_SUMMED and _keeps_reference(question, "number")
    totals = {token.value for part, token in new if token.value.unit == "money" and _TOTAL.search(part)}
    for _, token in new:
        is_a_total = has_many and token.value in totals
        if not is_a_total and not _is_in(token, known) and not follows(token, question, texts):
            yield token


def _with_new_values(question: Question, events: Events) -> list[str]:
    """Reading is slow, and in a log most sentences have no value, or only copy those of the record."""
    if not (values := set(_WRITTEN_VALUE.findall(_NEVER_CHECKED.sub(" ", question.text)))):
        return []
    record = "\n".join(
        [*question.dialogue, dumps([[call.arguments, call.result] for call in (*events.calls, *events.history)])]
    )
    new = [value for value in values if not any(_is_copied(spelt, record) for spelt in _spellings(value))]
    new = [unicodedata.normalize("NFKC", value) for value in new]
    parts = (_BOUND.sub("", _SUGGESTED.sub("", part)) for part in said_to_be_so(question.text)) if new else ()
    return [part for part in parts if any(value in part for value in new)]


def _spellings(value: str) -> Iterator[str]:
    yield value.strip("$")
    if time := _TWELVE_HOUR.fullmatch(value):
        yield f"{int(time[1]) % 12 + 12 * (time[3] in 'pP'):02}:{time[2]}:00"
    elif value.startswith("$") and "," in value:
        yield value.strip("$").replace(",", "")


def _is_copied(value: str, record: str) -> bool:
    """As a whole value, so that 25 is not in 250 or in 10:25."""
    start = record.find(value) if not value.isalpha() else -1
    while start >= 0:
        if not _GOES_ON.match(record, start + len(value)) and not _WENT_BEFORE.match(record, start):
            return True
        start = record.find(value, start + 1)
    return False


def record_texts(question: Question, events: Events) -> list[str]:
    """All that a reply may draw on."""
    calls = (*events.history, *events.calls)
    texts = [question.reference, *question.dialogue, *question.sources()]
    texts += leaves([[call.arguments, call.result, call.error, call.seen] for call in calls])
    texts += [events.tools[call.name].description for call in calls if call.name in events.tools]
    return list(dict.fromkeys(texts))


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
    return "@" in code or "/" in code or code != code.lower() or bool(_HASH.fullmatch(code))


def _is_in(token: Token, keys: frozenset[str]) -> bool:
    return any(key in keys for key in token.value.means if not key.startswith("hour:"))


def _keeps_reference(question: Question, kind: str) -> bool:
    """Beside the reference's values another may be worked out. In place of one, it is a slip."""
    wanted = (token for token in question.wanted.tokens if token.value.kind == kind and _is_checked(token))
    return all(token.is_in(question.given.keys) for token in wanted)


def follows(token: Token, question: Question, texts: Sequence[str]) -> bool:
    """Whether the value can be worked out from those of the record."""
    events = question.events or Events()
    calls = [call for call in (*events.history, *events.calls) if call.ok]
    if (kind := token.value.kind) in ("time", "date"):
        if not _keeps_reference(question, kind):
            return False
        if kind == "date":
            return True
        if not question.reference and (_is_in_another_zone(token, texts) or _is_a_proposal(token, question)):
            return True
        return _is_reckoned(token, question.keys_of(texts), _spans(question, calls))
    is_part_of_a_value = not token.value.unit and any(token.word in text.casefold() for text in texts)
    if is_part_of_a_value or token.value.amount is None:
        return is_part_of_a_value
    known = _amounts(t for text in texts for t in question.read(text).tokens)
    own = _amounts(question.given.tokens) - {token.value.amount}
    if token.value.unit == "degrees":
        return _is_a_temperature(token.value.amount, known)
    known |= set(map(abs, known))  # A ledger's debit is told as an amount spent.
    known |= {amount / 100 for amount in known if amount >= 100}
    if _is_worked_out(token.value.amount, known, own) or _is_built_on(token.value.amount, totals_of(calls), known):
        return True
    is_a_subtotal = not subtotals_of(calls).isdisjoint((token.value.amount, token.value.amount * 100))
    if is_a_subtotal or _is_scaled(token.value.amount, question, known, own):
        return True
    figures = known | _figures(question.keys_of(texts))
    if not question.reference and _may_be_worked_out(token, question, figures, [*events.history, *events.calls]):
        return True
    cited = sorted(figures & _figures(question.given.keys) - {Decimal(0)})[-_MOST_SUMMED:]
    is_a_product = any(is_rounded(v, token.value.amount) for a, b in combinations(cited, 2) for v in (a * b, b / a))
    return is_a_product or token.value.amount in shown_results(question.text[:MAX_JUDGED_CHARACTERS], figures)


def _may_be_worked_out(token: Token, question: Question, figures: set[Decimal], calls: Sequence[Outcome]) -> bool:
    """With no reference, nothing says which sum was wanted. An estimate may come from any formula, as interest does."""
    amount, written = token.value.amount or Decimal(0), re.escape(token.text)
    given = figures & _figures(question.keys_of([*question.dialogue, *leaves([call.result for call in calls])]))
    if len(given) > 1 and re.search(_ESTIMATE.format(written), question.text, re.IGNORECASE):
        return True
    given |= {Decimal(short) * 1000 for text in question.dialogue for short in _THOUSANDS.findall(text)}
    # A bare fraction is checked nowhere, so it could explain any amount.
    own = _amounts(t for t in question.given.tokens if t.value.unit or "." not in t.text) - {amount}
    return bool(token.value.unit) and is_within_reach(amount, given | own | totals_of(calls))


def _is_scaled(amount: Decimal, question: Question, known: set[Decimal], own: set[Decimal]) -> bool:
    """A known amount at the user's rate or in their shares, an average, or an amount for another period."""
    if len(known) > _MOST_SUMMED or not _keeps_reference(question, "number"):
        return False
    theirs = _amounts(token for text in question.dialogue[::-2][:2] for token in question.read(text).tokens)
    scaled = (
        value
        for given in theirs - {Decimal(0)}
        for other in known
        for value in (other * given, other / given, *(other * part / 100 for part in (given, 100 + given, 100 - given)))
    )
    averages = (total / count for total in own for count in own if count in range(2, _MOST_SUMMED))
    if any(is_rounded(value, amount) for value in chain(scaled, averages)):
        return True
    if not _PER_PERIOD.search(" ".join([question.text, *question.dialogue[-1:]])):
        return False
    rates = own | _amounts(token for text in question.dialogue[-2:] for token in question.read(text).tokens)
    return any(abs(v - amount) <= amount / 500 for rate in rates for n in _PERIODS for v in (rate * n, rate / n))


def _figures(keys: Iterable[str]) -> set[Decimal]:
    """Those of a length of time too, as in "37.5 hours"."""
    return {Decimal(key.removeprefix("number:")) for key in keys if key.startswith("number:")}


def _amounts(tokens: Iterable[Token]) -> set[Decimal]:
    return {token.value.amount for token in tokens if token.value.amount is not None}


def _spans(question: Question, calls: Sequence[Outcome]) -> list[int]:
    """In minutes, each length of time that the user, the reply or a call gives, as often as one of them gives it."""

    def stated(texts: Iterable[str]) -> Counter[int]:
        return Counter(span for text in texts for span in minutes_stated(text, question))

    record = stated([*question.dialogue[::2], *leaves([call.result for call in calls])]) + Counter(minutes_of(calls))
    return list((record | stated([question.text])).elements())


def _is_a_proposal(time: Token, question: Question) -> bool:
    """The user asked when to do something, or it is given as rough."""
    is_rough = re.search(rf"\b(?:about|around) {re.escape(time.text)}", question.text)
    return bool(is_rough or any(map(_ASKS_WHEN_BEST.search, question.dialogue[-1:])))


def _is_in_another_zone(time: Token, texts: Sequence[str]) -> bool:
    """A log does not say where the user is, so a time with a zone may be told any whole number of hours off."""
    past_the_hour = {int(minute) for text in texts for minute in _ZONED_TIME.findall(text)}
    past_the_hour |= {int(found[1]) // 60 % 60 for text in texts if (found := _EPOCH.fullmatch(text))}
    return any(minutes % 60 in past_the_hour for minutes in _minutes(time.value.means))


def _is_reckoned(time: Token, known: frozenset[str], spans: Sequence[int]) -> bool:
    """It lies some of the spans before or after a known time. Many spans reach any time, so none is accused."""
    sums = {0}
    for span in spans:
        sums |= {(total + span) % _MINUTES_A_DAY for total in sums}
    times = _minutes(known)
    return any(
        sign * (t - other) % _MINUTES_A_DAY in sums
        for t in _minutes(time.value.means)
        for other in times
        for sign in (1, -1)
    )


def _is_built_on(amount: Decimal, totals: set[Decimal], known: set[Decimal]) -> bool:
    """It is a total of some results, taken some times over, and then with one known amount added or taken off."""
    totals = totals | {total / 100 for total in totals if total >= 100}
    counts = {1, *(n for n in range(2, _MOST_TIMES_OVER + 1) if n in known)}
    others = {Decimal(0), *known, *totals}
    return any(
        rest in others for total in totals for n in counts for rest in (abs(amount - total * n), amount + total * n)
    )


def is_a_gap(token: Token, known: frozenset[str], today: date) -> bool:
    """It is the length of time between two known ones, or the days between today and a known date."""
    if token.value.amount is not None and not token.value.unit and token.value.amount in range(1, 366):
        days = (today + sign * timedelta(int(token.value.amount)) for sign in (1, -1))
        return any(f"date:{day.month}-{day.day}" in known for day in days)
    times = _minutes(known) if token.value.kind == "duration" else set()
    return any(f"minutes:{end - start}" in token.value.means for start in times for end in times)


def _minutes(keys: Iterable[str]) -> set[int]:
    return {60 * int(found[1]) + int(found[2]) for key in keys if (found := re.fullmatch(r"time:(\d+):(\d+)", key))}


def _is_a_temperature(amount: Decimal, known: set[Decimal]) -> bool:
    """A known one on the other scale, or the gap between two."""
    converted = (other for value in known for other in ((value - 32) * 5 / 9, value * 9 / 5 + 32))
    near = (*known, *(a - b for a, b in permutations(known if len(known) <= _MOST_SUMMED else (), 2)))
    is_a_gap = any(value + amount in known for value in known)
    return is_a_gap or any(is_rounded(v, amount) for v in near) or any(abs(v - amount) < 1 for v in converted)


def _is_worked_out(amount: Decimal, known: set[Decimal], own: set[Decimal]) -> bool:
    """By rounding, by one step of arithmetic, or as a sum. A reply may build on its own other figures."""
    terms = known | own

    def is_near(value: Decimal) -> bool:
        return is_rounded(value, amount)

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
