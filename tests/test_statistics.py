from random import Random

import pytest

from tooltalk_sim.scoring.statistics import Rate, clustered_rate, pass_all, pass_any


def test_single_trials_get_wilsons_interval():
    rate = clustered_rate([(1, 1)] * 25 + [(0, 1)] * 25)
    assert rate.value == 0.5
    assert rate.interval == pytest.approx((0.3664, 0.6336), abs=1e-4)


def test_repeating_the_same_outcome_adds_no_certainty():
    once = clustered_rate([(1, 1)] * 10 + [(0, 1)] * 10)
    assert clustered_rate([(8, 8)] * 10 + [(0, 8)] * 10).interval == pytest.approx(once.interval)


def test_a_perfect_score_is_still_uncertain():
    assert clustered_rate([(5, 5)] * 3).interval == pytest.approx((0.4385, 1), abs=1e-4)


def test_an_empty_denominator_is_no_rate():
    assert clustered_rate([(0, 0)]) == Rate(None, None)


def test_pass_k():
    assert (pass_all(2, 4, 2), pass_any(2, 4, 2)) == pytest.approx((1 / 6, 5 / 6))
    assert (pass_all(3, 4, 4), pass_any(1, 4, 4)) == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "sizes"), [((2, 1), (1, 1)), ((1, 1), (5, 5)), ((4, 1), (3, 12)), ((0.3, 3), (3, 12))]
)
def test_intervals_cover_about_95_percent(shape, sizes):
    random, truth, runs = Random(1), shape[0] / sum(shape), 3000

    def conversation():
        chance, size = random.betavariate(*shape), random.randint(*sizes)
        return sum(random.random() < chance for _ in range(size)), size

    intervals = [clustered_rate(conversation() for _ in range(50)).interval for _ in range(runs)]
    assert 0.925 <= sum(low <= truth <= high for low, high in intervals) / runs <= 0.975
