"""Finds the dates in a text, and writes each again, moved, in the spelling that it had."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
# A date without a year is more often ahead than behind.
_DAYS_BEHIND = 120

_MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + r"|Sept)\b"
_NUMBER = r"(?P<day>3[01]|[12][0-9]|0?[1-9])"
_SUFFIX = "(?P<suffix>st|nd|rd|th)"
_DAY = rf"{_NUMBER}{_SUFFIX}?(?!\w|[:.,][0-9]|\s?[ap]\.?m\b)"
_YEAR = r"(?:,? (?P<year>(?:19|20)[0-9]{2})\b)?"
# What follows a day, and not a count or a rank such as "20 guests" or "the 3rd floor".
_NO_NOUN = r"(?=\s*(?:$|[^\w\s-])|\s+(?:and|or|to|at|in|for|from|by|is|was|as|so|but|if|then|instead|starts|ends)\b)"

_ISO = re.compile(r"(?<![\w-])(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})(?![0-9])")
_MONTH_FIRST = re.compile(rf"\b{_MONTH}\.?\s(?:the )?{_DAY}{_YEAR}", re.I)
_DAY_FIRST = re.compile(rf"(?<![\w:.,/$#-]){_DAY} (?:of )?(?!(?-i:may)){_MONTH}(?!\.? [0-9]{{1,2}}\b){_YEAR}", re.I)
_ORDINAL = re.compile(rf"\bthe {_NUMBER}{_SUFFIX}{_NO_NOUN}", re.I)
_JOINED = re.compile(rf"(?: (?:and|or|to|through|until) | ?[-\u2013] ?)(?P<rest>{_DAY}){_NO_NOUN}", re.I)
_FIELDS = ("year", "month", "day", "suffix")

_NEEDS_CALENDAR = re.compile(
    rf"\b(?:{'|'.join(name for name in _MONTHS if name != 'May')}|(?-i:May)(?! (?:I|we)\b)|(?:in|of|for|this|next) may"
    r"|month(?:s|ly)?|[0-9]{1,2}(?:st|nd|rd|th)|[0-9]{1,2}/[0-9]{1,2}|[0-9]{4}-[0-9]{2})\b|月",
    re.I,
)


@dataclass(frozen=True)
class Mention:
    day: date
    spelling: tuple[tuple[str, str], ...]
    """The text in pieces, each with the name of its field, or with none where it stays as it is."""
    after: date | None = None
    """For a day written without its month: the date that a reader would take the month from."""
    ahead: bool = False
    """It is read as the next such day from `after`, rather than as a day of the same month."""

    def moved(self, shift: timedelta) -> str:
        day = _plus(self.day, shift)
        if shift and self.after and not self._is_clear(day, _plus(self.after, shift)):
            return f"{_MONTHS[day.month - 1]} {day.day}"
        padded = any(field == "month" and text.isdigit() for field, text in self.spelling)
        return "".join(_written(field, text, day, padded) if shift else text for field, text in self.spelling)

    def _is_clear(self, day: date, after: date) -> bool:
        return day == _next_numbered(day.day, after) if self.ahead else day.month == after.month


def _plus(day: date, shift: timedelta) -> date:
    try:
        return day + shift
    except OverflowError:  # 9999-12-31 means "never", wherever the rest moves to.
        return day


def _written(field: str, text: str, day: date, padded: bool) -> str:
    if field == "year":
        return f"{day.year:04}"
    if field == "day":
        return f"{day.day:02}" if padded or text.startswith("0") else str(day.day)
    if field == "suffix":
        return "th" if day.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    if field != "month":
        return text
    if padded:
        return f"{day.month:02}"
    name = _MONTHS[day.month - 1][: None if text.title() in _MONTHS else 3]
    return name.lower() if text.islower() else name.upper() if text.isupper() else name


def leading_date(text: str) -> date | None:
    """The date of a value such as '2026-03-04 09:00:00'."""
    found = _ISO.match(text)
    return found and _date(int(found["year"]), int(found["month"]), int(found["day"]))


def needs_calendar(text: str) -> bool:
    """Whether what is left between dates speaks of months, or of a day in a way that is not rewritten."""
    return bool(_NEEDS_CALENDAR.search(text))


def split_dates(text: str, written_on: date, names: Collection[str]) -> Iterator[str | Mention]:
    """The text in pieces. `names` are lower-case words, such as 'jan', that are people here and not months."""
    patterns = (_ISO, _MONTH_FIRST, _DAY_FIRST, _ORDINAL) if re.search("[0-9]", text) else ()
    position, previous = 0, None
    for found in sorted((m for p in patterns for m in p.finditer(text)), key=lambda m: (m.start(), -m.end())):
        month = found.groupdict().get("month") or ""
        if found.start() < position or (month.lower() in names and month.title() not in _MONTHS):
            continue
        if mention := _mention(found, written_on, previous):
            yield from (text[position : found.start()], mention)
            position, previous = found.end(), mention.day
            while found.re is not _ISO and (joined := _JOINED.match(text, position)):
                day = _next_numbered(int(joined["day"]), previous)
                yield from (text[position : joined.start("rest")], Mention(day, _spelling(joined, "rest"), previous))
                position, previous = joined.end(), day
    yield text[position:]


def _mention(found: re.Match[str], written_on: date, previous: date | None) -> Mention | None:
    number, spelling = int(found["day"]), _spelling(found, 0)
    if found.re is _ORDINAL and previous:
        return Mention(_next_numbered(number, _plus(previous, timedelta(-15))), spelling, previous)
    if found.re is _ORDINAL:
        return Mention(_next_numbered(number, written_on), spelling, written_on, ahead=True)
    name = found["month"]
    month = int(name) if name.isdigit() else [month[:3] for month in _MONTHS].index(name[:3].title()) + 1
    earliest = _plus(written_on, timedelta(-_DAYS_BEHIND))
    year = int(found["year"] or earliest.year + ((month, number) < (earliest.month, earliest.day)))
    day = _date(year, month, number)
    return Mention(day, spelling) if day else None


def _spelling(found: re.Match[str], whole: str | int) -> tuple[tuple[str, str], ...]:
    position, end = found.span(whole)
    pieces = []
    for field in sorted((field for field in _FIELDS if found.groupdict().get(field)), key=found.start):
        pieces += [("", found.string[position : found.start(field)]), (field, found[field])]
        position = found.end(field)
    return (*pieces, ("", found.string[position:end]))


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _next_numbered(number: int, start: date) -> date:
    days = (_plus(start, timedelta(ahead)) for ahead in range(62))
    return next((day for day in days if day.day == number), start)
