"""Collects what a model has read before a call, and tests whether a value can follow from it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product
from typing import Any

from tooltalk_sim.datasets.model import Conversation, Turn
from tooltalk_sim.jsontext import leaves, loads
from tooltalk_sim.scoring.text.reading import Reading, read
from tooltalk_sim.world.calls import Outcome

_SPOKEN_SIGN = re.compile(r" (at|dot|dash|hyphen|underscore) ")
_AMOUNT_KEY = re.compile(r"(?:number|minutes):([0-9]+(?:\.[0-9]+)?)")
_LONGEST_VALUE = 200
_SHORTEST_PIECE = 3
_SLIP_LIKENESS = 0.8
_MOST_AMOUNTS = 100
_UNIT_FACTORS = (1, 60, 100, 1000)
_EVERYDAY_NUMBERS = frozenset(map(Decimal, range(5)))


@dataclass(frozen=True)
class Evidence:
    today: date
    request: str
    """The user's latest message."""
    texts: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
    """The arguments of the calls that have failed."""

    @classmethod
    def at_start_of(cls, turn: Turn, conversation: Conversation) -> Evidence:
        clock = conversation.clock(turn)
        evidence = cls(date.fromisoformat(clock[:10]), turn.user).plus(
            [conversation.user, conversation.location, clock]
        )
        for earlier in conversation.before(turn):
            for outcome in earlier.history:
                evidence = evidence.after(outcome)
            evidence = evidence.plus([earlier.user, earlier.reply])
        return evidence.plus(turn.user)

    def plus(self, value: Any) -> Evidence:
        return replace(self, texts=(*self.texts, *leaves(value)))

    def after(self, outcome: Outcome) -> Evidence:
        refused = self.refused if outcome.ok else (*self.refused, *leaves(outcome.arguments))
        return replace(self, refused=refused).plus([outcome.arguments, loads(outcome.shown())])

    def spells(self, value: str) -> bool:
        return _spelled_in(self.texts, value)

    def has_words_of(self, value: str) -> bool:
        """In any inflection or order, as when a new surname joins a first name that was looked up."""
        keys = frozenset().union(*(reading.keys for reading in self._readings))
        return all(token.is_in(keys) for token in read(value, self.today).tokens if token.is_content)

    def adds_up_to(self, value: Decimal) -> bool:
        """An amount that was given, in this or another unit, or one step of arithmetic away; or a sum of three."""
        given = {amount * factor for amount in self._amounts() for factor in _UNIT_FACTORS}
        operands = given | _EVERYDAY_NUMBERS
        return (
            value in operands
            or any({value - n, value + n, value * n} & given for n in operands)
            or any({value / n, value * 100 / n} & given for n in operands if n)
            or any(value - first - second in given for first, second in product(given, repeat=2))
        )

    def hints_at(self, value: str) -> bool:
        """Whether the user may be describing it: as a slip in a refused value, or by a new part for a known one."""
        value = value[:_LONGEST_VALUE]
        if any(
            SequenceMatcher(None, value, tried[:_LONGEST_VALUE]).ratio() >= _SLIP_LIKENESS for tried in self.refused
        ):
            return True
        halves = [(value[: sign.start()], value[sign.end() :]) for sign in re.finditer(r"[\W_]", value)]
        return any(
            # A bare word is no such part: "tell Ben" does not give ben@example.com.
            not new.isalpha() and _spelled_in((self.request,), new) and self.spells(known)
            for pair in halves
            if min(map(len, pair)) >= _SHORTEST_PIECE
            for new, known in (pair, pair[::-1])
        )

    @cached_property
    def _readings(self) -> list[Reading]:
        return [read(text, self.today) for text in self.texts]

    def _amounts(self) -> list[Decimal]:
        """The latest ones. The digits of dates and ids are no amounts."""
        keys = (key for reading in self._readings for token in reading.tokens for key in sorted(token.value.means))
        return [Decimal(found[1]) for key in keys if (found := _AMOUNT_KEY.fullmatch(key))][-_MOST_AMOUNTS:]


def _spelled_in(texts: tuple[str, ...], value: str) -> bool:
    """As a whole, however it is spaced or punctuated: 612-555-0141 is in "(612) 555 0141"."""
    letters = re.findall(r"[^\W_]", value) or list(map(re.escape, value))
    ending = "" if letters[_LONGEST_VALUE:] else "(?![a-z0-9])"
    pattern = re.compile("(?<![a-z0-9])" + r"[\W_]{0,3}".join(letters[:_LONGEST_VALUE]) + ending, re.IGNORECASE)
    return any(pattern.search(text) or pattern.search(_SPOKEN_SIGN.sub(" ", text)) for text in texts)
