"""Finds the values in a text (times, dates, numbers, codes) and gives each spelling of one the same keys."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cache

from tooltalk_sim.scoring.text import english


@dataclass(frozen=True)
class Value:
    kind: str
    means: frozenset[str]
    """It is stated by a text that offers any of these keys."""
    implies: frozenset[str] = frozenset()
    """The further keys that it offers: a date also gives its weekday."""


Reader = Callable[[re.Match[str], date], Iterator[Value]]
Spelling = tuple[re.Pattern[str], Reader]

_READERS: list[tuple[str, str, Reader]] = []
_DIGIT = "[0-9]"

_SPELLED = rf"(?:{'|'.join(english.TENS)})(?:[ -](?:{'|'.join(list(english.UNITS)[1:10])}))?|" + "|".join(
    sorted(english.UNITS, key=len, reverse=True)
)
_HOUR = rf"(2[0-3]|[01]?[0-9]|{'|'.join(list(english.UNITS)[1:13])})"
_CLOCK = rf"{_HOUR}(?:[:.]([0-5][0-9])(?::[0-5][0-9])?)?"
_HALF_OF_DAY = r"\s?(?:o'clock\s)?([ap]\.m\.?|[ap]m\b|(?:in the|this) (?:morning|afternoon|evening)|at night)"
_MONTH = "(" + "|".join(f"{m[:3]}(?:{m[3:]})?" for m in english.MONTHS) + r"|sept)\b\.?"
_DAY = r"(3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?(?![0-9a-z]|:[0-9]|\s?[ap]\.?m\b)"
_YEAR = r"(?:,? ((?:19|20)[0-9]{2})\b)?"
_UNTIL = r"\s?(?:-|to|through|until|and)\s?"
_CHINESE_DIGITS = "零一二三四五六七八九"
_CHINESE_NUMBER = f"([0-9]{{1,2}}|[{_CHINESE_DIGITS}十两]{{1,3}})"


def spellings_in(text: str) -> list[Spelling]:
    """The spellings that may occur in a text, in order of precedence."""
    return [(_compiled(pattern), reader) for sign, pattern, reader in _READERS if _compiled(sign).search(text)]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def _reads(pattern: str, sign: str = "", start: str = "(?<![0-9a-z])") -> Callable[[Reader], Reader]:
    """Register a reader. `sign` is a quick pattern that every text with this spelling holds."""

    def register(reader: Reader) -> Reader:
        _READERS.append((sign, f"{start}(?:{pattern})", reader))
        return reader

    return register


def _integer(text: str) -> int:
    if text.isascii():
        words = re.split("[ -]", text.lower())
        return sum(int(w) if w.isdigit() else english.TENS.get(w) or english.UNITS[w] for w in words)
    tens, ten, units = text.replace("两", "二").rpartition("十")
    high = (_CHINESE_DIGITS.find(tens[-1]) if tens else 1) if ten else 0
    return 10 * high + (_CHINESE_DIGITS.find(units[-1]) if units else 0)


def _time(hour: int, minute: int, afternoon: bool | None) -> Value:
    """With `afternoon` unknown, 3:30 may be either half of the day."""
    halves = (False, True) if afternoon is None else (afternoon,)
    hours = {hour} if hour > 12 or not hour else {hour % 12 + 12 * half for half in halves}
    spoken = {f"hour:{hour % 12 or 12}"} if not minute else set()
    return Value("time", frozenset(f"time:{h}:{minute}" for h in hours), frozenset(spoken))


def _is_afternoon(half: str) -> bool:
    return not re.search(r"^a\.?m|morning|[早上凌]", half, re.IGNORECASE)


def _date(month: int, day: int, year: str | None, today: date) -> Value:
    implies = {f"day:{day}", f"month:{month}"}
    nearest_year = today.year + round((today.month - month) / 12)
    with suppress(ValueError):
        full_year = int(year) + 2000 * (len(year) == 2) if year else nearest_year
        implies |= {f"weekday:{date(full_year, month, day).weekday()}", f"number:{full_year}"}
    return Value("date", frozenset({f"date:{month}-{day}"}), frozenset(implies))


def _month(name: str) -> int:
    return next(n for n, month in enumerate(english.MONTHS, 1) if month.startswith(name.lower()))


def _weekday(weekday: int, today: date) -> Value:
    coming = today + timedelta((weekday - today.weekday()) % 7)
    return Value("date", frozenset({f"weekday:{weekday}"}), frozenset({f"date:{coming.month}-{coming.day}"}))


def _number(amount: Decimal | int) -> Value:
    means = {f"number:{Decimal(amount).normalize():f}"}
    implies = set()
    if amount in range(1, 13):  # "at 10" names a time.
        means.add(f"hour:{int(amount)}")
        implies = {f"time:{int(amount) % 12 + half}:0" for half in (0, 12)}
    return Value("number", frozenset(means), frozenset(implies))


def _code(text: str, *parts: str) -> Value:
    return Value("code", frozenset({f"word:{text.lower()}"}), frozenset(parts))


@_reads(
    r"[\w.%+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,8}|(?:https?://|[\w.-]{1,64}\.[a-z]{2,8}/)[^\s\"]{0,500}\w", "[@/]"
)
def _address(match: re.Match[str], today: date) -> Iterator[Value]:
    bare = re.sub(r"^(https?://)?(www\.)?", "", match[0].lower())
    yield _code(bare, *(f"word:{part}" for part in re.findall("[a-z]{3,}", match[0].lower())))


@_reads(r"(?:\+?1[ .-])?\(?([0-9]{3})\)?[ .-]?([0-9]{3})[ .-]([0-9]{4})(?![0-9])", "[0-9]{4}")
def _phone(match: re.Match[str], today: date) -> Iterator[Value]:
    digits = "".join(match.groups())
    yield Value("number", frozenset({f"number:{digits}"}), frozenset({f"number:{int(match[3])}"}))


@_reads(r"(?:1|one)[ -]?(?:on|to|:|-)[ -]?(?:1|one)(?:'?s)?(?![0-9a-z:])")
def _one_on_one(match: re.Match[str], today: date) -> Iterator[Value]:
    yield Value("word", frozenset({"word:1:1"}))


@_reads(r"([0-9]{4})[-/](1[0-2]|0?[1-9])[-/](3[01]|[12][0-9]|0?[1-9])(?![0-9])T?", "[0-9]{4}")
def _iso_date(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _date(int(match[2]), int(match[3]), match[1], today)


@_reads(rf"(?:([0-9]{{4}})年)?{_CHINESE_NUMBER}月{_CHINESE_NUMBER}[日号]", "月", start="")
def _chinese_date(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _date(_integer(match[2]), _integer(match[3]), match[1], today)


@_reads(rf"{_MONTH} (?:the )?{_DAY}(?:{_UNTIL}(?:the )?{_DAY}(?! {_MONTH}))?{_YEAR}", _DIGIT)
def _month_then_day(match: re.Match[str], today: date) -> Iterator[Value]:
    for day in filter(None, (match[2], match[3])):
        yield _date(_month(match[1]), int(day), match[5], today)


@_reads(rf"(?<![:/])(?:{_DAY}{_UNTIL})?{_DAY} (?:of )?{_MONTH}{_YEAR}", _DIGIT)
def _day_then_month(match: re.Match[str], today: date) -> Iterator[Value]:
    for day in filter(None, (match[1], match[2])):
        yield _date(_month(match[3]), int(day), match[4], today)


@_reads(r"(3[01]|[12][0-9]|0?[1-9])/(3[01]|[12][0-9]|0?[1-9])(?:/([0-9]{4}|[0-9]{2}))?(?![0-9])", "/")
def _slashed_date(match: re.Match[str], today: date) -> Iterator[Value]:
    first, second = int(match[1]), int(match[2])
    yield _date(*((first, second) if first <= 12 else (second, first)), match[3], today)


@_reads(rf"(?<![:/]){_CLOCK}{_UNTIL}{_CLOCK}{_HALF_OF_DAY}", _HALF_OF_DAY)
def _time_range(match: re.Match[str], today: date) -> Iterator[Value]:
    start, end, afternoon = _integer(match[1]), _integer(match[3]), _is_afternoon(match[5])
    yield _time(start, int(match[2] or 0), afternoon if start % 12 <= end % 12 else None)
    yield _time(end, int(match[4] or 0), afternoon)


@_reads(_CLOCK + _HALF_OF_DAY, _HALF_OF_DAY)
def _time_with_half_of_day(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _time(_integer(match[1]), int(match[2] or 0), _is_afternoon(match[3]))
    if match[3].lower().startswith("this"):
        yield _date(today.month, today.day, None, today)


@_reads(rf"(早上|上午|凌晨|中午|下午|晚上)?{_CHINESE_NUMBER}[点點](?:(半)|{_CHINESE_NUMBER}分?)?", "[点點]", start="")
def _chinese_time(match: re.Match[str], today: date) -> Iterator[Value]:
    afternoon = match[1] in ("中午", "下午", "晚上") if match[1] else None
    yield _time(_integer(match[2]), 30 if match[3] else _integer(match[4] or "0"), afternoon)


@_reads(r"(2[0-3]|[01]?[0-9]):([0-5][0-9])(:[0-5][0-9])?(?![0-9])", ":")
def _clock_time(match: re.Match[str], today: date) -> Iterator[Value]:
    is_24_hour = match[3] or match[1].startswith("0")
    yield _time(int(match[1]), int(match[2]), int(match[1]) >= 12 if is_24_hour else None)


@_reads(rf"(?:(half|quarter) past {_HOUR}|{_HOUR} o'clock)\b", "past|clock")
def _spoken_time(match: re.Match[str], today: date) -> Iterator[Value]:
    minute = {"half": 30, "quarter": 15}[match[1].lower()] if match[1] else 0
    yield _time(_integer(match[2] or match[3]), minute, None)


@_reads(r"(?:12(?::00)? )?(noon|midday|midnight)\b")
def _named_time(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _time(12, 0, match[1].lower() != "midnight")


@_reads(
    rf"(half(?: an)?|an?|[0-9]{{1,4}}(?:\.5)?|{_SPELLED})[ -]?(hours?|hrs?|minutes?|mins?)\b( and a half)?",
    "hour|hr|min",
)
def _duration(match: re.Match[str], today: date) -> Iterator[Value]:
    word, unit = match[1].lower(), 60 if match[2][0] in "hH" else 1
    named = {"half": "0.5", "half an": "0.5", "a": "1", "an": "1"}.get(word)
    amount = Decimal(named or (word if word[0].isdigit() else _integer(word))) + Decimal("0.5") * bool(match[3])
    offered = {f"number:{amount.normalize():f}", "word:hour" if unit == 60 else "word:minut"}
    yield Value("duration", frozenset({f"minutes:{int(amount * unit)}"}), frozenset(offered))


@_reads(rf"({'|'.join(english.DAYS_FROM_NOW)}|this (?:morning|afternoon|evening))\b|([昨今明后])[天晚早]")
def _relative_day(match: re.Match[str], today: date) -> Iterator[Value]:
    word = match[0].lower()
    day = today + timedelta("昨今明后".index(match[2]) - 1 if match[2] else english.DAYS_FROM_NOW.get(word, 0))
    value = _date(day.month, day.day, str(day.year), today)
    yield Value("date", value.means, value.implies | {f"word:{word.split()[-1].removesuffix('ing')}"})


@_reads(rf"({'|'.join([*english.WEEKDAYS, *english.WEEKDAY_ABBREVIATIONS])})s?\b|(?-i:S(at|un))\b(?=[.,]| [A-Z0-9])")
def _weekday_name(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _weekday(next(n for n, name in enumerate(english.WEEKDAYS) if name[:3] == match[0][:3].lower()), today)


@_reads("(?:周|星期|礼拜)([一二三四五六日天])", "[周期拜]", start="")
def _chinese_weekday(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _weekday(min("一二三四五六日天".index(match[1]), 6), today)


@_reads(rf"(?:{'|'.join(m for m in english.MONTHS if m != 'may')}|(?-i:May)(?! (?:I|we)\b))\b")
def _month_name(match: re.Match[str], today: date) -> Iterator[Value]:
    yield Value("date", frozenset({f"month:{_month(match[0])}"}))


@_reads(r"([0-9]{1,3})(?:st|nd|rd|th)\b", _DIGIT)
def _ordinal(match: re.Match[str], today: date) -> Iterator[Value]:
    number = int(match[1])
    coming = next((d for n in range(62) if (d := today + timedelta(n)).day == number), None)
    implies = {f"date:{coming.month}-{coming.day}"} if coming else set()
    yield Value("date", frozenset({f"day:{number}", f"number:{number}"}), frozenset(implies))


@_reads(
    r"([0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,24})(\.[0-9]{1,12})?(?:°?[FC]|mph|in|ft|lbs?|kg|km)?(?![0-9a-z])", _DIGIT
)
def _digits(match: re.Match[str], today: date) -> Iterator[Value]:
    is_negative = match.string.endswith((" -", "(-"), 0, match.start())
    yield _number(Decimal("-" * is_negative + match[1].replace(",", "") + (match[2] or "")))


@_reads(r"[a-z]{0,32}[0-9][0-9a-z]{0,64}", _DIGIT)
def _letters_and_digits(match: re.Match[str], today: date) -> Iterator[Value]:
    numbers = (f"number:{int(digits)}" for digits in re.findall("[0-9]+", match[0]))
    yield _code(match[0], *numbers, *(f"word:{part}" for part in re.findall("[a-z]+", match[0].lower())))


@_reads(rf"(?:{_SPELLED})\b")
def _spelled_number(match: re.Match[str], today: date) -> Iterator[Value]:
    number = _number(_integer(match[0]))
    # "One" is too often a pronoun to count as a claim.
    yield Value("word", number.means, number.implies) if match[0].lower() == "one" else number
