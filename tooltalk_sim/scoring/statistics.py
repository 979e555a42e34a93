"""Rates with intervals that treat the conversation, not the call or the trial, as the unit of chance."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import comb, sqrt

Z_95 = 1.959964

Cluster = tuple[float, float]
"""One conversation's hits, and how many there could have been."""


@dataclass(frozen=True)
class Rate:
    value: float | None = None
    interval: tuple[float, float] | None = None


def clustered_rate(clusters: Iterable[Cluster]) -> Rate:
    """Hits over totals, with Wilson's 95% interval at the sample size that the clustering leaves."""
    counted = [(hits, size) for hits, size in clusters if size]
    if not counted:
        return Rate()
    total = sum(size for _, size in counted)
    rate = sum(hits for hits, _ in counted) / total
    # With no spread to measure, assume the worst: that each conversation is a single observation.
    effective = total**2 / sum(size**2 for _, size in counted)
    spread = sum((hits - rate * size) ** 2 for hits, size in counted) / total**2
    if spread > 1e-12 and 1 < len(counted) < total:
        # The variance is itself estimated from few conversations, which Student's t allows for.
        freedom = len(counted) - 1
        variance = spread * len(counted) / freedom * (t_95(freedom) / Z_95) ** 2
        effective = min(total, max(effective, rate * (1 - rate) / variance))
    return Rate(rate, wilson(rate, effective))


def by_family(clusters: Mapping[str, Cluster], families: Mapping[str, str]) -> list[Cluster]:
    """Generated conversations of one family are one cluster, unless there is no other to set it against."""
    merged: dict[str, Cluster] = {}
    for name, (hits, size) in clusters.items():
        so_far = merged.get(family := families.get(name, name), (0, 0))
        merged[family] = so_far[0] + hits, so_far[1] + size
    return list((merged if len(merged) > 1 else clusters).values())


def t_95(freedom: int) -> float:
    """Student's two-sided 95% quantile, by the Cornish-Fisher series (within 1% from 3 degrees of freedom)."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    z = Z_95
    terms = ((z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def wilson(rate: float, size: float) -> tuple[float, float]:
    pull = Z_95**2 / size
    centre = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (0.0 if rate == 0 else centre - margin), (1.0 if rate == 1 else centre + margin)


def pass_all(passes: int, trials: int, k: int) -> float:
    """pass^k: the chance that k of these trials, drawn at random, all pass."""
    return comb(passes, k) / comb(trials, k)


def pass_any(passes: int, trials: int, k: int) -> float:
    """pass@k: the chance that at least one of them does."""
    return 1 - comb(trials - passes, k) / comb(trials, k)
