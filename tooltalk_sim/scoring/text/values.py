"""Finds the values in a text (times, dates, numbers, codes) and gives each spelling of one the same keys."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain

from tooltalk_sim.scoring.text import english


@dataclass(frozen=True)
class Value:
    kind: str
    means: frozenset[str]
    """It is stated by a text that offers any of these keys."""
    implies: frozenset[str] = frozenset()
    """The further keys that it offers: a date also gives its weekday."""
    amount: Decimal | None = None
    unit: str = ""
    """Of a number: `money`, `degrees` or none."""


Reader = Callable[[re.Match[str], date], Iterator[Value]]


@dataclass(eq=False)
class Spelling:
    pattern: str
    sign: str
    """A pattern that some one word holds in every text with this spelling. A word ends only at a space."""
    reader: Reader

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return _compiled(self.pattern).finditer(text)


_SPELLINGS: list[Spelling] = []
_START = "(?<![0-9a-z])"
_DIGIT = "[0-9]"

_SPELLED = rf"(?:{'|'.join(english.TENS)})(?:[ -](?:{'|'.join(english.UNITS[1:10])}))?|" + "|".join(
    sorted(english.UNITS, key=len, reverse=True)
)
_HOUR = rf"(2[0-3]|[01]?[0-9]|{'|'.join(english.UNITS[1:13])})"
_CLOCK = rf"{_HOUR}(?:[:.]([0-5][0-9])(?::[0-5][0-9])?)?"
_HALF_OF_DAY = r"\s?(?:o'clock\s)?([ap]\.m\.?|[ap]m\b|(?:in the|this) (?:morning|afternoon|evening)|at night)"
_MONTH = "(" + "|".join(f"{m[:3]}(?:{m[3:]})?" for m in english.MONTHS) + r"|sept)\b\.?"
_SIGN_OF_A_MONTH = "(?<![a-z])" + _MONTH
_SIGN_OF_A_HALF = r"[ap]\.m|[ap]m\b|morning|afternoon|evening|night"
_WEEKDAY = "|".join([*english.WEEKDAYS, *english.WEEKDAY_ABBREVIATIONS])
_DAY = r"(3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?(?![0-9a-z]|:[0-9]|\s?[ap]\.?m\b)"
_ORDINAL = "|".join(english.ORDINALS)
_DAY_IN_WORDS = rf"((?:(?:twenty|thirty)[ -])?(?:{_ORDINAL})|(?:ten|eleven|twelf|[a-z]+(?:teen|tie))th)"
_YEAR = r"(?:,? ((?:19|20)[0-9]{2})\b)?"
_UNTIL = r"\s?(?:-|to|through|until|and)\s?"
_CHINESE_DIGITS = "零一二两三四五六七八九"
_CHINESE_NUMBER = f"([0-9]{{1,2}}|[一二三四五]?十[一二三四五六七八九]?|零?[{_CHINESE_DIGITS}])"
_CHINESE_AMOUNT = (
    rf"[0-9]{{1,9}}(?:\.[0-9]{{1,4}})?[千万]|[{_CHINESE_DIGITS}十][{_CHINESE_DIGITS}十百千万]{{0,15}}"
    rf"(?:点[{_CHINESE_DIGITS}]{{1,2}}(?=[元万度]))?万?"
)
_SCALE = "(?:hundred|thousand|million)"
_IN_WORDS = rf"(?:{_SPELLED}|a(?= {_SCALE}))(?:(?: {_SCALE}){{1,2}}(?:,? (?:and )?(?:{_SPELLED})\b)?){{0,4}}"
_BEFORE_MONEY = re.compile(r"(?:[$¥€£]|\b(?:USD|EUR|GBP|JPY|CNY) ?)$")
_UNIT = re.compile(
    r" ?(?:(?P<money>dollars?|bucks|euros?|yen|yuan|USD|EUR|GBP|JPY|CNY|[美日]?元|块)"
    r"|(?P<degrees>°|degrees?|[FC]\b|(?:华氏|摄氏)?度))"
)
_BEFORE_A_NEGATIVE = re.compile(r"(?:[ (:\u4e00-\u9fff](?<!度)-|minus |negative |零下)$")
_BELOW_ZERO = re.compile(r"(?: degrees)? below zero")


def spellings_in(text: str) -> list[Spelling]:
    """Those that may occur in it, in order of precedence. Words recur where texts do not, so each is searched once."""
    signalled = set(chain.from_iterable(map(_signalled_by, text.split())))
    return [spelling for spelling in _SPELLINGS if spelling in signalled] if signalled else []


@lru_cache(maxsize=20_000)
def _signalled_by(word: str) -> tuple[Spelling, ...]:
    return tuple(spelling for spelling in _SPELLINGS if _compiled(spelling.sign).search(word))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def _reads(pattern: str, sign: str, start: str = _START) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        _SPELLINGS.append(Spelling(f"{start}(?:{pattern})", sign, reader))
        return reader

    return register


def _amount(text: str) -> Decimal:
    """A number in digits, English words or Chinese numerals. Raises ValueError if the words make none."""
    if text.isascii() and text[0].isdigit():
        return Decimal(text.replace(",", ""))
    if text.isascii():
        from text_to_num import text2num

        return Decimal(text2num(re.sub("^a ", "one ", text.lower().replace(",", "")), "en"))
    from cn2an import cn2an

    return Decimal(str(cn2an(text, "smart")))


def _integer(text: str) -> int:
    return int(_amount(text))


def _time(hour: int, minute: int, afternoon: bool | None) -> Value:
    """With `afternoon` unknown, 3:30 may be either half of the day."""
    halves = (False, True) if afternoon is None else (afternoon,)
    hours = {hour} if hour > 12 or not hour else {hour % 12 + 12 * half for half in halves}
    spoken = {f"hour:{hour % 12 or 12}"} if not minute else set()
    return Value("time", frozenset(f"time:{h}:{minute}" for h in hours), frozenset(spoken))


def _is_afternoon(half: str) -> bool:
    return not re.search(r"^a\.?m|morning", half, re.IGNORECASE)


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


def _number(amount: Decimal, match: re.Match[str], unit: str = "") -> Value:
    """With the sign and the unit that stand around it."""
    before = match.string[max(match.start() - 10, 0) : match.start()]
    after = _UNIT.match(match.string, match.end(1))
    unit = unit or ("money" if _BEFORE_MONEY.search(before) else (after and after.lastgroup) or "")
    if unit != "money" and (_BEFORE_A_NEGATIVE.search(before) or _BELOW_ZERO.match(match.string, match.end())):
        amount = -amount
    means = {f"number:{amount.normalize():f}"}
    implies = set()
    if not unit and amount in range(1, 13):  # "at 10" names a time.
        means.add(f"hour:{int(amount)}")
        implies = {f"time:{int(amount) % 12 + half}:0" for half in (0, 12)}
    return Value("number", frozenset(means), frozenset(implies), amount, unit)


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


@_reads(r"(?:1|one)[ -]?(?:on|to|:|-)[ -]?(?:1|one)(?:'?s)?(?![0-9a-z:])", _START + "(?:1|one)(?![0-9])")
def _one_on_one(match: re.Match[str], today: date) -> Iterator[Value]:
    yield Value("word", frozenset({"word:1:1"}))


@_reads(r"([0-9]{4})[-/](1[0-2]|0?[1-9])[-/](3[01]|[12][0-9]|0?[1-9])(?![0-9])T?", "[0-9]{4}")
def _iso_date(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _date(int(match[2]), int(match[3]), match[1], today)


@_reads(rf"(?:([0-9]{{4}})年)?{_CHINESE_NUMBER}月{_CHINESE_NUMBER}[日号]", "月", start="")
def _chinese_date(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _date(_integer(match[2]), _integer(match[3]), match[1], today)


@_reads(rf"{_MONTH} (?:the )?{_DAY}(?:{_UNTIL}(?:the )?{_DAY}(?! {_MONTH}))?{_YEAR}", _SIGN_OF_A_MONTH)
def _month_then_day(match: re.Match[str], today: date) -> Iterator[Value]:
    for day in filter(None, (match[2], match[3])):
        yield _date(_month(match[1]), int(day), match[5], today)


@_reads(rf"(?<![:/])(?:{_DAY}{_UNTIL})?{_DAY} (?:of )?{_MONTH}{_YEAR}", _SIGN_OF_A_MONTH)
def _day_then_month(match: re.Match[str], today: date) -> Iterator[Value]:
    for day in filter(None, (match[1], match[2])):
        yield _date(_month(match[3]), int(day), match[4], today)


@_reads(
    rf"{_DAY_IN_WORDS} of {_MONTH}{_YEAR}|(?-i:(?=[A-Z])){_MONTH} (?:the )?{_DAY_IN_WORDS}\b(?! of)", _SIGN_OF_A_MONTH
)
def _date_in_words(match: re.Match[str], today: date) -> Iterator[Value]:
    from text_to_num import alpha2digit

    day = int(alpha2digit((match[1] or match[5]).lower(), "en", threshold=0)[:-2])
    yield _date(_month(match[2] or match[4]), day, match[3], today)


@_reads(r"(3[01]|[12][0-9]|0?[1-9])/(3[01]|[12][0-9]|0?[1-9])(?:/([0-9]{4}|[0-9]{2}))?(?![0-9])", "/")
def _slashed_date(match: re.Match[str], today: date) -> Iterator[Value]:
    first, second = int(match[1]), int(match[2])
    yield _date(*((first, second) if first <= 12 else (second, first)), match[3], today)


@_reads(rf"(?:(half|quarter|ten|twenty(?:-five)?|five) past|(quarter) to) {_HOUR}\b(?:{_HALF_OF_DAY})?", "past|quarter")
def _past_or_to_the_hour(match: re.Match[str], today: date) -> Iterator[Value]:
    word, hour = (match[1] or "to").lower(), _integer(match[3])
    minute = {"half": 30, "quarter": 15, "to": 45}.get(word) or _integer(word)
    yield _time(hour - 1 or 12 if match[2] else hour, minute, _is_afternoon(match[4]) if match[4] else None)


@_reads(
    rf"(?=[a-z]){_HOUR}[ -](fifteen|(?:twenty|thirty|forty|fifty)(?:[ -]five)?)\b(?! ?-?(?:{_SPELLED}|min|dollar))"
    rf"(?:{_HALF_OF_DAY})?",
    "fifteen|twenty|thirty|forty|fifty",
)
def _time_in_words(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _time(_integer(match[1]), _integer(match[2]), _is_afternoon(match[3]) if match[3] else None)


@_reads(rf"(?<![:/]){_CLOCK}{_UNTIL}{_CLOCK}{_HALF_OF_DAY}", _SIGN_OF_A_HALF)
def _time_range(match: re.Match[str], today: date) -> Iterator[Value]:
    start, end, afternoon = _integer(match[1]), _integer(match[3]), _is_afternoon(match[5])
    yield _time(start, int(match[2] or 0), afternoon if start % 12 <= end % 12 else None)
    yield _time(end, int(match[4] or 0), afternoon)


@_reads(_CLOCK + _HALF_OF_DAY, _SIGN_OF_A_HALF)
def _time_with_half_of_day(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _time(_integer(match[1]), int(match[2] or 0), _is_afternoon(match[3]))
    if match[3].lower().startswith("this"):
        yield _date(today.month, today.day, None, today)


@_reads(
    rf"(?:(早上|上午|凌晨|中午|下午|晚上) ?|(?!一点(?![半钟整]))){_CHINESE_NUMBER}"
    rf"(?:[点點](?!.{{1,2}}[元万度])(?:(半|[一三]刻)|{_CHINESE_NUMBER}分?)?|(?<=[0-9]):([0-5][0-9])(?![0-9:]))",
    "[点點上午晨]",
    start=f"(?<![0-9:{_CHINESE_DIGITS}十])",
)
def _chinese_time(match: re.Match[str], today: date) -> Iterator[Value]:
    afternoon = match[1] in ("中午", "下午", "晚上") if match[1] else None
    minute = {"半": 30, "一刻": 15, "三刻": 45}.get(match[3]) or _integer(match[4] or match[5] or "0")
    yield _time(_integer(match[2]), minute, afternoon)


@_reads(rf"(?:{_CHINESE_NUMBER}个?)?(半)?个?(小时|分钟)", "小时|分钟", start="")
def _chinese_duration(match: re.Match[str], today: date) -> Iterator[Value]:
    count = _amount(match[1] or "0") + Decimal("0.5") * bool(match[2])
    minutes = int(count * (60 if match[3] == "小时" else 1))
    yield Value("duration", frozenset({f"minutes:{minutes}"}), frozenset({f"number:{count.normalize():f}"}))


@_reads(r"(2[0-3]|[01]?[0-9]):([0-5][0-9])(:[0-5][0-9])?(?![0-9])", ":[0-9]")
def _clock_time(match: re.Match[str], today: date) -> Iterator[Value]:
    is_24_hour = match[3] or match[1].startswith("0")
    yield _time(int(match[1]), int(match[2]), int(match[1]) >= 12 if is_24_hour else None)


@_reads(rf"{_HOUR} o'clock\b", "clock")
def _full_hour(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _time(_integer(match[1]), 0, None)


@_reads(r"(?:12(?::00)? )?(noon|midday|midnight)\b", _START + r"(?:noon|midday|midnight)\b")
def _named_time(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _time(12, 0, match[1].lower() != "midnight")


@_reads(
    rf"(half(?: an)?|an?|[0-9]{{1,4}}(?:\.[0-9]{{1,2}})?|{_SPELLED})(?: and a (half|quarter))?"
    r"[ -]?(hours?|hrs?|minutes?|mins?)\b(?: and a (half|quarter))?",
    "(?:hour|hr|minute|min)s?(?![a-z])",
)
def _duration(match: re.Match[str], today: date) -> Iterator[Value]:
    word, unit = match[1].lower(), 60 if match[3][0] in "hH" else 1
    named = {"half": "0.5", "half an": "0.5", "a": "1", "an": "1"}.get(word)
    part = {"half": "0.5", "quarter": "0.25"}.get((match[2] or match[4] or "").lower(), "0")
    amount = _amount(named or word) + Decimal(part)
    offered = {f"number:{amount.normalize():f}", "word:hour" if unit == 60 else "word:minut"}
    yield Value("duration", frozenset({f"minutes:{int(amount * unit)}"}), frozenset(offered))


@_reads(
    rf"({'|'.join(english.DAYS_FROM_NOW)}|this (?:morning|afternoon|evening))\b|([昨今明后])[天晚早]",
    rf"{_START}(?:(?:{'|'.join(english.DAYS_FROM_NOW)}|morning|afternoon|evening)\b|[昨今明后][天晚早])",
)
def _relative_day(match: re.Match[str], today: date) -> Iterator[Value]:
    word = match[0].lower()
    day = today + timedelta("昨今明后".index(match[2]) - 1 if match[2] else english.DAYS_FROM_NOW.get(word, 0))
    value = _date(day.month, day.day, str(day.year), today)
    yield Value("date", value.means, value.implies | {f"word:{word.split()[-1].removesuffix('ing')}"})


@_reads(rf"({_WEEKDAY})s?\b|(?-i:S(at|un))\b(?=[.,]| [A-Z0-9])", rf"{_START}(?:{_WEEKDAY}|sat|sun)s?\b")
def _weekday_name(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _weekday(next(n for n, name in enumerate(english.WEEKDAYS) if name[:3] == match[0][:3].lower()), today)


@_reads("(?:周|星期|礼拜)([一二三四五六日天])", "[周期拜]", start="")
def _chinese_weekday(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _weekday(min("一二三四五六日天".index(match[1]), 6), today)


@_reads(rf"(?:{'|'.join(m for m in english.MONTHS if m != 'may')}|(?-i:May)(?! (?:I|we|concern)\b))\b", _START + _MONTH)
def _month_name(match: re.Match[str], today: date) -> Iterator[Value]:
    yield Value("date", frozenset({f"month:{_month(match[0])}"}))


@_reads(r"([0-9]{1,3})(?:st|nd|rd|th)\b", "[0-9](?:st|nd|rd|th)")
def _ordinal(match: re.Match[str], today: date) -> Iterator[Value]:
    number = int(match[1])
    coming = next((d for n in range(62) if (d := today + timedelta(n)).day == number), None)
    implies = {f"date:{coming.month}-{coming.day}"} if coming else set()
    yield Value("date", frozenset({f"day:{number}", f"number:{number}"}), frozenset(implies))


@_reads(rf"([0-9]{{1,6}}|{_IN_WORDS}) dollars?,? (?:and )?([0-9]{{1,2}}|{_SPELLED}) cents?\b", "cent")
def _dollars_and_cents(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _number(_amount(match[1]) + _amount(match[2]) / 100, match, "money")


@_reads(rf"(half a|a|[0-9]{{1,2}}|{_SPELLED}) dozen\b", "dozen")
def _dozens(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _number(12 * _amount({"half a": "0.5", "a": "1"}.get(match[1].lower(), match[1])), match)


@_reads(
    rf"({_CHINESE_AMOUNT}|[0-9]{{1,9}}(?=块))(?:块([0-9{_CHINESE_DIGITS}])(?:毛([0-9{_CHINESE_DIGITS}])?)?(?![十百千0-9]))?",
    f"[{_CHINESE_DIGITS}十千万块]",
    # A single numeral with no unit is as often part of a word.
    start=f"(?<![0-9.])(?=[0-9.]+[千万块]|[{_CHINESE_DIGITS}十][{_CHINESE_DIGITS}十百千万块元度华摄])(?!一块|零下)",
)
def _chinese_amount(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _number(_amount(match[1]) + _amount(match[2] or "0") / 10 + _amount(match[3] or "0") / 100, match)


@_reads(
    r"([0-9]{1,6}(?:\.[0-9]{3}){0,4},[0-9]{2})(?![0-9])",
    ",[0-9]{2}",
    start="(?<![0-9a-z.,])(?:(?<=€)|(?=[0-9.,]{1,24} ?(?:€|EUR)))",
)
def _euros_with_a_comma(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _number(Decimal(match[1].replace(".", "").replace(",", ".")), match, "money")


@_reads(r"0([0-9])([0-5][0-9])(?![0-9a-z])", "0[0-9]{3}")
def _time_or_digits(match: re.Match[str], today: date) -> Iterator[Value]:
    yield Value("number", _time(int(match[1]), int(match[2]), False).means | {f"number:{int(match[0])}"})


@_reads(
    r"(?-i:x)?((?:[0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,24})(?:\.[0-9]{1,12})?)"
    r"(?:°?[FC]|mph|in|ft|lbs?|kg|km|x)?(?![0-9a-z])",
    _DIGIT,
)
def _digits(match: re.Match[str], today: date) -> Iterator[Value]:
    yield _number(_amount(match[1]), match)


@_reads(r"[a-z]{0,32}[0-9][0-9a-z]{0,64}", _DIGIT)
def _letters_and_digits(match: re.Match[str], today: date) -> Iterator[Value]:
    numbers = (f"number:{int(digits)}" for digits in re.findall("[0-9]+", match[0]))
    yield _code(match[0], *numbers, *(f"word:{part}" for part in re.findall("[a-z]+", match[0].lower())))


@_reads(rf"({_IN_WORDS})\b", rf"{_START}(?:(?:{_SPELLED})\b|{_SCALE})")
def _number_in_words(match: re.Match[str], today: date) -> Iterator[Value]:
    number = _number(_amount(match[0]), match)
    # "One" is too often a pronoun to count as a claim.
    yield Value("word", number.means, number.implies) if match[0].lower() == "one" else number
