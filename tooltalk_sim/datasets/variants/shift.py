"""Chooses how many whole weeks a variant's dates move, so that weekdays and intervals stay true."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from random import Random

from tooltalk_sim.datasets.variants.date_text import Mention, needs_calendar
from tooltalk_sim.datasets.variants.rules import DateMode, VaryRules
from tooltalk_sim.datasets.variants.template import Piece


def possible_shifts(rules: VaryRules, middle: date, now: date, pieces: Sequence[Piece], seed: int) -> list[timedelta]:
    """The shifts for a conversation of `pieces`, in the order that its variants take them.

    They are measured at `middle`, a date of the world, so that its conversations agree and can share it.
    """
    mode = rules.dates or _safe_mode(pieces, now)
    if mode == "fixed":
        return [timedelta()]
    shifts = sorted(set(_whole_weeks(middle, rules.years, rules.days if mode == "weeks" else (0, 0))))
    Random(f"{seed} dates").shuffle(shifts)
    if mode == "years":
        # Both ends of the year count, or a leap day could lie between `now` and a month that is only named.
        days = {date(now.year, 1, 1), date(now.year, 12, 31), *(p.day for p in pieces if isinstance(p, Mention))}
        shifts = [shift for shift in shifts if all(_keeps_its_name(day, shift) for day in days)]
    return shifts or [timedelta()]


def _safe_mode(pieces: Sequence[Piece], now: date) -> DateMode:
    rest = "\n".join(piece for piece in pieces if isinstance(piece, str))
    if re.search(rf"(?<![0-9]){now.year}(?![0-9])|[0-9]/[0-9]{{1,2}}/[0-9]{{2}}", rest):
        return "fixed"
    guessed = any(isinstance(piece, Mention) and piece.after for piece in pieces)
    return "years" if guessed or needs_calendar(rest) else "weeks"


def _whole_weeks(middle: date, years: Sequence[int], days: Sequence[int]) -> Iterator[timedelta]:
    for year in range(middle.year + years[0], middle.year + years[1] + 1):
        with suppress(ValueError):
            distance = (middle.replace(year=year) - middle).days
            totals = range(distance + days[0], distance + days[1] + 1)
            yield from (timedelta(total) for total in totals if total and total % 7 == 0)


def _keeps_its_name(day: date, shift: timedelta) -> bool:
    with suppress(OverflowError):
        return (day + shift).timetuple()[1:3] == day.timetuple()[1:3]
    return True
