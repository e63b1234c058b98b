from random import Random

import pytest

from fabrication.rules import Result, Rules
from fabrication.rules.estimates import Sums, wilson
from fabrication.rules.findings import Outcome, sum_up


def sums_of(*games):
    sums = Sums()
    for game in games:
        sums.add(*game)
    return sums


def test_wilsons_interval_has_the_textbook_values():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_mean_has_students_interval():
    # 1 to 10 have a standard error of 0.9574, and t is 2.262 for 9 degrees of freedom.
    mean = sums_of(*((x,) for x in range(1, 11))).mean()
    assert (mean.low, mean.value, mean.high) == pytest.approx((3.334, 5.5, 7.666), abs=2e-3)


def test_observations_that_repeat_within_a_game_narrow_nothing():
    once = sums_of(*((game % 2, 1) for game in range(100))).share()
    fifty_times = sums_of(*((game % 2 * 50, 50) for game in range(100))).share()
    assert (fifty_times.low, fifty_times.high) == pytest.approx((once.low, once.high))


def test_intervals_cover_the_truth_nineteen_times_in_twenty():
    random, covered = Random(1), 0
    for _ in range(400):
        games = [(random.choice((0.1, 0.5)), random.randint(1, 9)) for _ in range(60)]
        share = sums_of(*((sum(random.random() < p for _ in range(n)), n) for p, n in games)).share()
        covered += share.low < 0.3 < share.high
    assert 0.92 < covered / 400 < 0.98


@pytest.mark.parametrize(("wins", "uneven"), [((260, 240, 275, 225), ()), ((310, 230, 230, 230), (0,))])
def test_only_a_real_edge_is_called_uneven(wins, uneven):
    results = [Result.ranked([seat == winner for seat in range(4)], "won") for winner in range(4)]
    outcomes = [
        Outcome(result, 1, {}) for result, count in zip(results, wins, strict=True) for _ in range(count)
    ]
    assert sum_up(Rules, 4, 1, outcomes).uneven_seats == uneven
