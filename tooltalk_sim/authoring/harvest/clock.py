"""Finds when a logged dialogue took place."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import chain, takewhile

from tooltalk_sim.scoring.text.question import ANY_DAY
from tooltalk_sim.scoring.text.reading import read
from tooltalk_sim.scoring.text.sentences import sentences
from tooltalk_sim.traces.dialogue import Dialogue

_AFTER_A_CUE = re.compile(
    r"(?:(?:\btoday(?:['\u2019]s date)?|\bcurrent[ _](?:local )?(?:date(?: and time)?|datetime|time)"
    r"|^[^\w\n]{0,8}(?:date|now))(?: is\b|\W{0,2}[:=])|\bit is (?:now|currently)|\bthe date is"
    r"|(?:今天|现在|当前日期|当前时间)[是为:\uff1a])\s{0,4}(?=(.{0,50}))",
    re.IGNORECASE | re.MULTILINE,
)
_NOON = "time:12:0"


def logged_time(dialogue: Dialogue) -> datetime | None:
    """Its first timestamp, or else the day that its system prompt gives as today."""
    stated = (_time_in(found[1]) for text in dialogue.opening for found in _AFTER_A_CUE.finditer(text))
    return next(filter(None, chain((turn.now for turn in dialogue.turns), stated)), None)


def _time_in(text: str) -> datetime | None:
    tokens = read(next(iter(sentences(text)), ""), ANY_DAY).tokens
    # Not the time in "Today is May 5, and we close at 5 pm".
    near = takewhile(lambda token: not token.is_word or token.word in ("at", "time", "and", "the", "is", "it"), tokens)
    clock = next((min(token.value.means) for token in near if token.value.kind == "time"), _NOON)
    for value in (token.value for token in tokens if token.value.kind == "date"):
        with suppress(KeyError, ValueError):
            parts = dict(key.split(":", 1) for key in value.implies)
            year, month, day = (int(parts[name]) for name in ("number", "month", "day"))
            hour, minute = map(int, clock.split(":")[1:])
            # A date with no year is read as one near `ANY_DAY`.
            return datetime(year, month, day, hour, minute) if year > ANY_DAY.year else None
    return None
