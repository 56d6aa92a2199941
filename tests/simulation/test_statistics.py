import random

import pytest

from wildfour.simulation.statistics import Distribution, compute_mean_margin, share_interval


def test_wilson_interval_matches_reference_values():
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert share_interval(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


def test_mean_interval_has_95_percent_coverage():
    rng, covered_count = random.Random(1), 0
    for _ in range(1000):
        values = [rng.randrange(101) for _ in range(100)]
        margin = compute_mean_margin(sum(values), sum(value**2 for value in values), 100)
        covered_count += abs(sum(values) / 100 - 50) <= margin
    assert 925 < covered_count < 970


def test_distribution_quantiles():
    uniform = Distribution.from_histogram([0, *[1] * 100])
    quantiles = uniform.least, uniform.median, uniform.p90, uniform.p99, uniform.most
    assert quantiles == (1, 50, 90, 99, 100)
    assert Distribution.from_histogram([0, 0]) == Distribution(0, 0, 0, 0, 0, 0, {})
