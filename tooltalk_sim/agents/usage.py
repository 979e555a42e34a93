"""Reads the usage that an agent reports, since we do not see its requests."""

from time import time

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import as_count, as_text, storable
from tooltalk_sim.runs.entries import Exchange

UNREPORTED = Exchange(requests=0)
NOTHING_MORE = Exchange(requests=0, prompt_tokens=0, completion_tokens=0)

_COUNTS = ("prompt_tokens", "completion_tokens", "cached_tokens", "requests")


def reported(
    input_tokens: object, output_tokens: object, cached_tokens: object, requests: object, model: object
) -> Exchange:
    """Raises ValueError for what cannot be a count."""
    given = input_tokens, output_tokens, cached_tokens, requests
    for value in given:
        if as_count(value) is None:
            raise ValueError(f"usage is given in whole numbers of at least 0, and {shorten(repr(value))} is not one")
    usage = Exchange.model_validate(dict(zip(_COUNTS, given, strict=True), model=storable(as_text(model)) or None))
    if usage.cached_tokens > (usage.prompt_tokens or 0):
        raise ValueError("cached_tokens are a part of input_tokens, so they cannot be more")
    return usage.replace(at=int(time()))


def added(first: Exchange, second: Exchange) -> Exchange:
    """The sum for two models names neither, so that it is not charged at one's list price."""
    counts = {name: getattr(first, name) + getattr(second, name) for name in _COUNTS}
    return first.replace(**counts, model=first.model if first.model == second.model else None)


def as_recorded(usage: Exchange | None) -> Exchange:
    """A reply that came with no count of tokens is marked, so that it is not taken for a free one."""
    return usage if usage and usage.prompt_tokens is not None else (usage or UNREPORTED).replace(requests=0)
