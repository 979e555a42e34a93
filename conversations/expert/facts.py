"""Defines a fact: one typed statement, which can be put into words in many ways."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from random import Random
from typing import Annotated, Any, ClassVar, dataclass_transform

_CHOICE = re.compile(r"\[([^][]*)\]")


def worded(template: str, random: Random) -> str:
    """Picks one alternative from each `[this|that]`."""
    return _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), template)


def dollars(cents: int) -> str:
    return f"${cents // 100:,}.{cents % 100:02}".removesuffix(".00")


def clock(minutes: int) -> str:
    return f"{(minutes // 60 - 1) % 12 + 1}:{minutes % 60:02} {'am' if minutes < 720 else 'pm'}"


def month_day(day: date) -> str:
    return f"{day:%B} {day.day}"


@cache
def full_day(day: date) -> str:
    return f"{day:%A}, {month_day(day)}"


def later_or_earlier(minutes: int) -> str:
    return f"{abs(minutes)} minutes {'later' if minutes > 0 else 'earlier'}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def tabled(rows: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {number}" for name, number in rows)


Cents = Annotated[int, dollars]
Clock = Annotated[int, clock]
"""Minutes since midnight."""
Day = Annotated[date, full_day]
Offset = Annotated[int, later_or_earlier]
Names = Annotated[tuple[str, ...], listed]
Figures = Annotated[tuple[tuple[str, int], ...], tabled]


@dataclass_transform(frozen_default=True)
class Fact:
    """A subclass is a frozen dataclass. Its fields fill its wordings, each spelt as its annotation says."""

    wordings: ClassVar[tuple[str, ...]]
    _spellings: ClassVar[dict[str, Callable[[Any], str]]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
        cls._spellings = {name: getattr(kind, "__metadata__", [str])[0] for name, kind in cls.__annotations__.items()}

    def sentence(self, random: Random) -> str:
        spelt = {name: spell(getattr(self, name)) for name, spell in self._spellings.items()}
        return worded(random.choice(self.wordings), random).format(**spelt)
