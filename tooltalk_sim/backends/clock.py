"""Moves the times that a back end reads from the real clock onto the conversation's clock."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Self

TIME = re.compile(r"(\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:?\d\d)?")

_QUARTER_HOUR_S = 900
_ROUNDING_S = 0.001


@dataclass(frozen=True)
class Span:
    """The real time that a call took, and the simulated time that it stands for."""

    start: float
    end: float
    now: datetime | None
    """None for the seeding, until a conversation gives it its time."""

    def holds(self, instant: float, precision_s: float) -> bool:
        return self.start - precision_s - _ROUNDING_S < instant <= self.end + _ROUNDING_S

    def shifted(self, seconds: int) -> Self:
        now = self.now and self.now + timedelta(seconds=seconds)
        return replace(self, start=self.start + seconds, end=self.end + seconds, now=now)


@dataclass
class Clock:
    spans: tuple[Span, ...] = ()
    latest: Span | None = None
    has_whole_seconds: bool = False

    def begin(self, now: datetime) -> None:
        """Where times are in whole seconds, calls at different simulated times must not share a real second."""
        self.spans = tuple(span if span.now else replace(span, now=now) for span in self.spans)
        if self.latest and self.latest.now != now and self.has_whole_seconds:
            time.sleep(max(0.0, self.latest.end + 1 + _ROUNDING_S - time.time()))

    def add(self, span: Span, new_times: Iterable[str]) -> None:
        """Also learn the times that the call derived from the clock, such as an expiry in 30 days."""
        self.spans, self.latest = (*self.spans, span), span
        for found in filter(None, map(TIME.fullmatch, new_times)):
            for instant in () if self.moved(found) else list(_instants(found))[:1]:
                shift = round((instant - span.start) / _QUARTER_HOUR_S) * _QUARTER_HOUR_S
                is_round = not instant % _QUARTER_HOUR_S
                if span.holds(instant - shift, _precision(found)) and not is_round:
                    self.spans = (*self.spans, span.shifted(shift))

    def moved(self, found: re.Match[str], serial: int = 0) -> str | None:
        """In the same format. `serial` goes in the fraction of a second, to keep the times of calls apart."""
        for instant in _instants(found):
            if now := self._simulated(instant, _precision(found)):
                fraction = f".{serial:03}" if found[3] else ""
                return f"{now.isoformat(found[2], 'seconds')}{fraction}{found[4] or ''}"
        return None

    def moved_number(self, number: float) -> float | None:
        """Of seconds or milliseconds since 1970."""
        for per_second in (1, 1000) if 1e9 < number < 1e13 else ():
            if now := self._simulated(number / per_second, 1 / per_second if isinstance(number, int) else 0):
                return type(number)(now.replace(tzinfo=UTC).timestamp() * per_second)
        return None

    def _simulated(self, instant: float, precision_s: float) -> datetime | None:
        span = next((span for span in reversed(self.spans) if span.holds(instant, precision_s)), None)
        self.has_whole_seconds |= bool(span) and precision_s == 1
        return span.now if span else None


def _precision(found: re.Match[str]) -> float:
    return 10.0 ** (1 - len(found[3])) if found[3] else 1


def _instants(found: re.Match[str]) -> Iterator[float]:
    """A time with no zone may be in UTC or in this machine's."""
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.fromisoformat(found[0])
        yield moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        yield moment.timestamp()
