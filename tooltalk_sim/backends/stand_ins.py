"""Swaps the ids and times that a back end makes up for ones that are the same on every run, and back again.

The model, the journal and the scorer see only stand-ins, so a real back end is as repeatable as a simulated one.
"""

from __future__ import annotations

import re
import uuid
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any

from tooltalk_sim.backends.clock import TIME, Clock, Span
from tooltalk_sim.jsontext import digest

Token = str | int

_SHORTEST = 6
_TOKEN = re.compile(rf"{TIME.pattern}|[A-Za-z0-9][\w-]{{{_SHORTEST - 2},}}[A-Za-z0-9]", re.ASCII)
_NAMES_AN_ID = re.compile(r"(?i:(^|_)(id|number|no|code|ref|reference|key|token)s?)$|[a-z](Id|ID|Number|Code|Key)s?$")
_OPAQUE = re.compile(r"(?!\w+://|/|[\d.]+$)[\w$./+=-]+", re.ASCII)
_PREFIX = re.compile(r"([A-Za-z]+[_-])+")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def _mapped(value: Any, change: Callable[[Any, str], Any], name: str = "") -> Any:
    """`change` gets each plain value and each key, with the name of the field that it is in."""
    if isinstance(value, dict):
        return {change(key, ""): _mapped(item, change, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change, name) for item in value]
    return value if value is None or isinstance(value, bool) else change(value, name)


def _leaves(value: Any, name: str = "") -> Iterator[tuple[Any, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield key, ""
            yield from _leaves(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, name)
    elif type(value) in (str, int):
        yield value, name


def _may_be_id(value: Any, name: str) -> bool:
    return (isinstance(value, str) and len(value) >= _SHORTEST) or bool(_NAMES_AN_ID.search(name))


def _plain_name(name: str) -> str:
    return name.replace("_", "").casefold()


def tokens_in(value: Any) -> Iterator[Token]:
    """All that could be an id or a time: a whole value with no spaces, or a longer word inside a text or a URL."""
    for leaf, name in _leaves(value):
        if isinstance(leaf, int) or ((leaf.isdigit() or _OPAQUE.fullmatch(leaf)) and _may_be_id(leaf, name)):
            yield from [leaf] if _may_be_id(leaf, name) else ()
        else:
            yield from (found[0] for found in _TOKEN.finditer(leaf))


def stand_in(real: Token, other_run: Sequence[Token], seed: Any) -> Token:
    """Of the same kind: a number, a UUID, or text with the prefix that the value has in both runs."""
    digits = digest(seed)
    if isinstance(real, int):
        return 10**8 + int(digits, 16) % (9 * 10**8)
    if found := _UUID.search(real):
        return real[: found.start()] + str(uuid.UUID(digits + digest(digits), version=4))
    prefix = found[0] if (found := _PREFIX.match(real)) else ""
    while not any(str(other).startswith(prefix) for other in other_run) and prefix:
        prefix = re.sub("[A-Za-z]+[_-]$", "", prefix)
    return prefix + digits[:10]


@dataclass
class StandIns:
    clock: Clock = field(default_factory=Clock)
    shown: dict[str, Token] = field(default_factory=dict)
    """By real value. It is replaced and never edited, so copies can share it."""
    dates: dict[tuple[str, str], str] = field(default_factory=dict)
    """By field and real date, since elsewhere that date may be meant as it is."""
    writes: int = 0

    def copy(self) -> StandIns:
        return replace(self, clock=copy(self.clock))

    def add(self, real: Sequence[Token], shown: Sequence[Token]) -> None:
        self.shown = self.shown | dict(zip(map(str, real), shown, strict=True))

    def note_times(self, span: Span, new: Sequence[Token], written: Sequence[Any], given: Any) -> None:
        """After a call: `new` are the tokens that it came up with, and `written` the fields that it set."""
        times = [token for token in new if isinstance(token, str) and TIME.fullmatch(token)]
        self.clock.add(span, times)
        self.writes += bool(written)
        # A stored time that is exact enough to be a version may come back as an argument.
        exact = (TIME.fullmatch(str(token)) for token in tokens_in(written) if token in times)
        moved = {found[0]: self.clock.moved(found, self.writes) for found in exact if found and found[3]}
        self.shown = self.shown | {real: shown for real, shown in moved.items() if shown}
        today = {str(date.today()), str(datetime.now(UTC).date())}
        today -= {str(leaf)[:10] for leaf, _ in _leaves(given)}
        for leaf, name in _leaves(written):
            if leaf in today and span.now:
                self.dates = {(_plain_name(name), leaf): str(span.now.date())} | self.dates

    def is_known(self, token: Token) -> bool:
        """Whether it has a stand-in, holds a value that has one, or is a time."""
        if isinstance(token, int):
            return str(token) in self.shown or self.clock.moved_number(token) is not None
        inside = (found[0] for found in _TOKEN.finditer(token))
        return token in self.shown or bool(TIME.fullmatch(token)) or any(part in self.shown for part in inside)

    def outward(self, value: Any) -> Any:
        def inside_text(found: re.Match[str]) -> str:
            return str(self.shown.get(found[0]) or (found[1] and self.clock.moved(found)) or found[0])

        def change(leaf: Any, name: str) -> Any:
            if (swapped := _swapped(leaf, name, self.shown)) is not None:
                return swapped
            if not isinstance(leaf, str):
                return self.clock.moved_number(leaf) or leaf
            return (self.dates and self.dates.get((_plain_name(name), leaf))) or _TOKEN.sub(inside_text, leaf)

        return _mapped(value, change)

    def inward(self, value: Any) -> Any:
        real: dict[str, Token] = {str(shown): real for real, shown in self.shown.items()}

        def change(leaf: Any, name: str) -> Any:
            # A stand-in that a conversation chose may be short, and the model may pass it under any name.
            if (swapped := _swapped(leaf, "id" if isinstance(leaf, str) or leaf >= 10**8 else name, real)) is not None:
                return swapped
            return _TOKEN.sub(lambda found: str(real.get(found[0], found[0])), leaf) if isinstance(leaf, str) else leaf

        return _mapped(value, change) if real else value


def _swapped(leaf: Any, name: str, table: dict[str, Token]) -> Token | None:
    if (other := table.get(str(leaf))) is None or not _may_be_id(leaf, name):
        return None
    return int(other) if isinstance(leaf, int) and str(other).isdigit() else str(other)
