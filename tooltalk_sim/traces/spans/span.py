"""Defines a span as every export of traces is read into it."""

from dataclasses import dataclass, field

from tooltalk_sim.jsontext import Json


@dataclass(frozen=True)
class Span:
    """Several with one id are parts of one span, such as the events that were exported as logs."""

    trace: str
    id: str
    origin: str
    parent: str = ""
    name: str = ""
    start: int = 0
    """In nanoseconds since 1970, as `end` is."""
    end: int = 0
    attributes: Json = field(default_factory=dict)
    events: tuple[tuple[str, Json], ...] = ()
    error: str | None = None
    """Why it failed, which may be empty, if it did."""
