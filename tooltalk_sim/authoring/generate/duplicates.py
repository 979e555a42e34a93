"""Detects a draft that only rewords an existing conversation, or swaps its names and numbers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.jsontext import digest
from tooltalk_sim.scoring.text.reading import read

_ALIKE = 0.6
_ALIKE_WITH_THE_SAME_TOOLS = 0.35


@dataclass(frozen=True)
class Fingerprint:
    name: str
    words: frozenset[str]
    """The stems of what the user says. A time, a date or a number counts only as its kind."""
    tools: tuple[str, ...]
    actions: frozenset[str]
    """Those that change something."""

    @classmethod
    def of(cls, conversation: Conversation) -> Fingerprint:
        today, turns = date.fromisoformat(conversation.now[:10]), conversation.turns
        tokens = [token for turn in turns for token in read(turn.user, today).tokens if token.is_substance]
        needed = [reference.outcome for turn in turns for reference in turn.references if not reference.optional]
        return cls(
            conversation.name,
            frozenset(max(token.value.means) if token.is_word else token.value.kind for token in tokens),
            tuple(sorted(call.name for call in needed)),
            frozenset(digest([call.name, call.user, call.effect]) for call in needed if call.changes),
        )

    def resembles(self, other: Fingerprint) -> bool:
        shared = len(self.words & other.words) / len(either) if (either := self.words | other.words) else 1
        if self.tools != other.tools:
            return shared >= _ALIKE
        return shared >= _ALIKE_WITH_THE_SAME_TOOLS or (bool(self.actions) and self.actions == other.actions)

    def original_among(self, others: Iterable[Fingerprint]) -> str | None:
        return next((other.name for other in others if self.resembles(other)), None)
