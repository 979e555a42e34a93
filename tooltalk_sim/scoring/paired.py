"""Paired differences between two runs, with the conversation as the unit of chance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, product
from math import sqrt
from random import Random

from tooltalk_sim.scoring.statistics import Cluster, t_95

SHUFFLES = 4000

_LOWEST_BIT = bytes(value & 1 for value in range(256))
_TOLERANCE = 1e-9

Pair = tuple[Cluster, Cluster]
"""One conversation, in the base run and in the other."""


@dataclass(frozen=True)
class RateDifference:
    value: float
    interval: tuple[float, float]
    p_value: float
    adjusted_p_value: float
    """Allowing for the other metrics that were tested with it."""


def paired_differences(metrics: Mapping[str, Sequence[Pair]], shuffles: int = SHUFFLES) -> dict[str, RateDifference]:
    """The other run's rate less the base's, for each metric that both have.

    If the runs do not differ, their labels can be swapped within any conversation. The p-value is how often
    such swaps give as large a difference (for single trials, McNemar's exact test), and the adjusted one how
    often they do in any metric (Westfall and Young's max-T).
    """
    defined = {name: pairs for name, pairs in metrics.items() if all(_size(pairs, side) for side in (0, 1))}
    if not defined:
        return {}
    evidence = [_evidence(pairs) for pairs in defined.values()]
    rows = [row for row in zip(*evidence, strict=True) if any(abs(part) > _TOLERANCE for part in row)]
    columns = [[row[n] for row in rows] for n in range(len(defined))]
    totals = [sum(column) for column in columns]
    swapped = [
        [abs(total - 2 * sum(compress(column, swaps))) for total, column in zip(totals, columns, strict=True)]
        for swaps in _swaps(len(rows), shuffles)
    ]
    return {
        name: RateDifference(
            *_estimate(pairs),
            p_value=sum(sizes[n] >= abs(totals[n]) - _TOLERANCE for sizes in swapped) / len(swapped),
            adjusted_p_value=sum(max(sizes) >= abs(totals[n]) - _TOLERANCE for sizes in swapped) / len(swapped),
        )
        for n, (name, pairs) in enumerate(defined.items())
    }


def _size(pairs: Sequence[Pair], side: int) -> float:
    return sum(pair[side][1] for pair in pairs)


def _rate(pairs: Sequence[Pair], side: int) -> float:
    return sum(pair[side][0] for pair in pairs) / _size(pairs, side)


def _evidence(pairs: Sequence[Pair]) -> list[float]:
    """How far each conversation favours the other run, on a scale that all metrics share."""
    pooled = sum(base[0] + other[0] for base, other in pairs) / (_size(pairs, 0) + _size(pairs, 1))
    parts = [(other[0] - base[0]) - pooled * (other[1] - base[1]) for base, other in pairs]
    scale = sqrt(sum(part**2 for part in parts))
    return [part / scale if scale > _TOLERANCE else 0.0 for part in parts]


def _swaps(count: int, shuffles: int) -> Iterator[Sequence[int]]:
    if 2**count <= shuffles:
        yield from product((0, 1), repeat=count)
        return
    random = Random(0)
    yield ()  # What was observed is one of the arrangements, so a p-value is never zero.
    yield from (random.randbytes(count).translate(_LOWEST_BIT) for _ in range(shuffles - 1))


def _estimate(pairs: Sequence[Pair]) -> tuple[float, tuple[float, float]]:
    rates, sizes = [_rate(pairs, side) for side in (0, 1)], [_size(pairs, side) for side in (0, 1)]
    counted = [pair for pair in pairs if pair[0][1] or pair[1][1]]
    value, freedom = rates[1] - rates[0], len(counted) - 1
    if not freedom:
        return value, (-1.0, 1.0)
    residuals = ([(hits - rates[n] * size) / sizes[n] for n, (hits, size) in enumerate(pair)] for pair in counted)
    variance = sum((other - base) ** 2 for base, other in residuals) * len(counted) / freedom
    # One imagined disagreement, so that runs which happen to agree everywhere are not called identical.
    margin = t_95(freedom) * sqrt(variance + 1 / min(sizes) ** 2)
    return value, (max(-1.0, value - margin), min(1.0, value + margin))
