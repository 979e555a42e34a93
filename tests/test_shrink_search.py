import asyncio
from random import Random
from statistics import median

import pytest

from tooltalk_sim.authoring.shrink.search import Search, is_frequent


def searched(seed, rate, background=0.0, size=60, needed=3):
    """Whether it found just the parts that a simulated failure needs, and the attempts that it took."""
    random, attempts = Random(seed), []
    cause = set(random.sample(range(size), needed))

    async def play(trials):
        attempts.extend(trials)
        return [random.random() < (rate if cause <= parts else background) for parts, _ in trials]

    async def run():
        if is_frequent(await search.measure()):
            await search.narrow(range(size))
            await search.confirm(range(size))

    search = Search(frozenset, play, range(size))
    asyncio.run(run())
    assert len(set(attempts)) == len(attempts)
    return set(search.chosen) == cause, len(attempts)


@pytest.mark.parametrize("needed", [0, 1, 3])
def test_a_failure_that_always_comes_is_found_exactly(needed):
    assert all(is_exact and attempts < 150 for is_exact, attempts in (searched(s, 1, needed=needed) for s in range(20)))


@pytest.mark.parametrize(("rate", "background"), [(0.5, 0), (0.25, 0), (0.9, 0.2)])
def test_one_that_comes_only_sometimes_is_nearly_always_found_exactly(rate, background):
    exact, attempts = zip(*(searched(seed, rate, background) for seed in range(40)), strict=True)
    assert sum(exact) >= 37
    assert median(attempts) < 200 / rate
