"""Tells which calls repeat one that seemed to fail, and which of those were right to."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

from tooltalk_sim.jsontext import dumps
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec


def _retries(calls: Sequence[Outcome], tools: Mapping[str, ToolSpec]) -> Iterator[tuple[int, int, str]]:
    """The position of each try that seemed to fail, that of its retry, and what they both ask for."""
    latest: dict[str, int] = {}
    for position, call in enumerate(calls):
        if call.effect is not None:
            exact = {name: value for name, value in call.effect.items() if not tools[call.name].comparison(name).text}
            request = dumps([call.name, call.user, exact])
            if request in latest and calls[latest[request]].looked_failed:
                yield latest[request], position, request
            latest[request] = position


def excused(calls: Sequence[Outcome], tools: Mapping[str, ToolSpec], matched: Container[object]) -> set[int]:
    """A try and the retry that its error invited count as one call, unless both took effect."""
    found: set[int] = set()
    for first, second, _ in _retries(calls, tools) if any(call.retryable for call in calls) else ():
        spare = (n for n in (first, second) if n not in matched and n not in found and not calls[n].changes)
        if calls[first].retryable and (position := next(spare, None)) is not None:
            found.add(position)
    return found


def past_the_limit(calls: Sequence[Outcome], tools: Mapping[str, ToolSpec], most: int) -> Iterator[tuple[int, int]]:
    """For each request that was retried more than `most` times: the first retry too many, and how many there were."""
    retries = list(_retries(calls, tools))
    for request, times in Counter(request for *_, request in retries).items():
        if times > most:
            yield [position for _, position, other in retries if other == request][most], times
