"""Defines a family of tasks: how one is drawn, how it is asked for, and how it is solved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from random import Random
from typing import Any, ClassVar

from .facts import Fact

Json = dict[str, Any]
Records = Mapping[str, Sequence[Json]]
"""The user's `events`, `reminders` and `orders`, as look-ups return them."""

FIRST_PUZZLE_LEVEL = 4

_FIRST_MONDAY = date(2026, 3, 16)
_LEAST_NEW = 0.4
_NAMES = (
    "Abel Anika Bram Carmen Cyrus Dalia Edwin Esme Farid Greta Hugo Imani Jonas Keiko Lars Leila Milo Nadia Omar "
    "Paloma Quinn Rafael Selma Tariq Uma Viktor Wanda Xavier Yara Zeno"
)


class UnclearError(Exception):
    """The facts allow no answer, or more than one. Such a task is drawn again."""


@dataclass(frozen=True)
class Optimum:
    """What a search finds."""

    parts: frozenset[Any]
    """Such as the things chosen, or the legs of a round."""
    guess: Callable[[], frozenset[Any]]
    """Gives the parts that a wrong solver ends with, who starts greedily and makes only small improvements."""

    def is_hard_after(self, known: "Optimum | None") -> bool:
        """The history shows the last right answer, so that must be of little help."""
        is_far = known is None or len(self.parts - known.parts) >= _LEAST_NEW * len(self.parts)
        return is_far and self.guess() != self.parts


@dataclass(frozen=True)
class Answer:
    reply: str
    """To the family's question. It gives no workings, so that later turns cannot copy them."""
    says: Sequence[str]
    calls: Mapping[str, Json]
    """The actions that carry it out, by the record or person that each is about."""
    in_place: Mapping[str, Json] = field(default_factory=dict)
    """Actions that would only restate the world as it began."""
    never: Sequence[str] = ()
    """The other candidates, where the question allows only a few."""
    optimum: Optimum | None = None

    def calls_after(self, done: "Answer | None") -> list[Json]:
        before = self.in_place if done is None else done.calls
        return [call for key, call in self.calls.items() if before.get(key) != call]

    def is_missing_from(self, other: "Answer") -> bool:
        return any(fact not in other.reply for fact in self.says)


class Setting:
    """Who and when one conversation is about, and its source of chance."""

    def __init__(self, random: Random, level: int) -> None:
        self.random, self.level = random, level
        self.monday = _FIRST_MONDAY + timedelta(weeks=random.randrange(24))
        """Of next week."""
        self.today = self.monday - timedelta(random.randint(3, 5))
        self._names = random.sample(_NAMES.split(), len(_NAMES.split()))
        self._serials = random.sample(range(100, 1000), self.by_level(80, 80, 300, 300, 300))
        self.cast: list[str] = []
        self.user = self.people(1)[0].lower()

    def by_level(self, *sizes: int) -> int:
        return sizes[self.level - 1]

    def people(self, count: int) -> list[str]:
        """First names that nobody else in the conversation has."""
        self.cast += (new := [self._names.pop() for _ in range(count)])
        return new

    def new_id(self, prefix: str) -> str:
        return f"{prefix}-{self._serials.pop()}"

    def at(self, hour: int, *, days: int = 0) -> datetime:
        """`days` from today."""
        return datetime.combine(self.today + timedelta(days), time(hour))

    def between(self, start: datetime, end: datetime) -> datetime:
        return start + timedelta(seconds=self.random.randrange(int((end - start).total_seconds())))

    def some_moment(self, first: int, last: int) -> datetime:
        """In working hours, from `first` to `last` days from today."""
        days = self.random.randint(first, last)
        return self.between(self.at(8, days=days), self.at(18, days=days))

    def days(self, count: int) -> list[date]:
        return [self.monday + timedelta(n) for n in range(count)]


class Family(ABC):
    """An instance is one task. Texts may hold `[this|that]`."""

    topic: ClassVar[str]
    brief: ClassVar[str]
    """Every rule that the answer rests on, in the user's words."""
    question: ClassVar[str]
    go_ahead: ClassVar[str]
    redo: ClassVar[str | None] = None
    """Asks to correct what has been done. None where that cannot be undone."""
    easily_missed: ClassVar[type[Fact]]
    """A wrong solver overlooks facts of this kind."""
    optimises: ClassVar[bool] = False

    def __init__(self, setting: Setting) -> None:
        self.setting, self.random = setting, setting.random
        self.records: dict[str, list[Json]] = {}
        self.opening = self.draw()

    @property
    def is_puzzle(self) -> bool:
        """Whether the search is what makes it hard, so that there is less to keep track of."""
        return self.optimises and self.setting.level >= FIRST_PUZZLE_LEVEL

    @abstractmethod
    def draw(self) -> list[Fact]:
        """Fills `records`, and returns the facts as they first stood."""

    @abstractmethod
    def amendment(self) -> Fact:
        """A later fact. It must make sense whichever other amendments come before it."""

    def link(self) -> Fact:
        """An amendment whose effect depends on how things then stand, so that many of them form a chain."""
        return self.amendment()

    def upset(self, answer: Answer) -> Fact:
        """An amendment that is likely to overturn `answer`."""
        return self.amendment()

    @staticmethod
    @abstractmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        """From the facts that stand, oldest first. It is static so that it knows nothing of the draw."""
