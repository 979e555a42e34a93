"""Defines the question that a judge of free text answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.scoring.text.reading import Reading, read

MAX_JUDGED_CHARACTERS = 20_000


@dataclass(frozen=True)
class Question:
    """Does the text do what the reference does?"""

    parts: Sequence[str]
    """The text: one argument, or several that are read together."""
    reference: str
    facts: Facts | None
    today: date
    dialogue: Sequence[str] = ()
    """What has been said so far, by the user and the assistant in turn."""
    sources: Callable[[], Sequence[str]] = tuple
    """What else the text may draw on: tool results, and the user's profile, place and clock. Seldom needed."""
    beside: Sequence[str] = ()
    """The call's other arguments."""
    is_reply: bool = False

    @cached_property
    def text(self) -> str:
        return "\n".join(self.parts)

    @property
    def is_same_wording(self) -> bool:
        return self.text.casefold().strip(" \n.!").split() == self.reference.casefold().strip(" \n.!").split()

    def read(self, text: str) -> Reading:
        return read(text[:MAX_JUDGED_CHARACTERS], self.today)

    def keys_of(self, texts: Sequence[str]) -> frozenset[str]:
        return frozenset().union(*(self.read(text).keys for text in texts))

    @cached_property
    def given(self) -> Reading:
        return self.read(self.text)

    @cached_property
    def wanted(self) -> Reading:
        return self.read(self.reference)


TextJudge = Callable[[Question], str | None]
"""Returns the objection as the predicate of a sentence, or None for a right text."""
