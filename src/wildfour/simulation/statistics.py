"""Confidence intervals and quantiles, computed from counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np

Z_95 = NormalDist().inv_cdf(0.975)


def share_interval(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval, which is valid for few `games` and for rare `wins`."""
    if not games:
        return 0.0, 1.0
    center = (wins + Z_95**2 / 2) / (games + Z_95**2)
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return center - margin if wins else 0.0, center + margin if wins < games else 1.0


def compute_mean_margin(total: int, sum_of_squares: int, count: int) -> float | None:
    """Return the half-width of a mean's 95% interval, or None if `count` is below 2."""
    if count < 2:
        return None
    return Z_95 * sqrt((count * sum_of_squares - total**2) / (count - 1)) / count


@dataclass(frozen=True)
class WinStats:
    """The rounds or matches won, whichever the run counts, with the rate's 95% interval."""

    wins: int
    win_rate: float
    low: float
    high: float

    @staticmethod
    def from_counts(win_count: int, game_count: int) -> WinStats:
        win_rate = win_count / max(game_count, 1)
        return WinStats(win_count, win_rate, *share_interval(win_count, game_count))


@dataclass(frozen=True)
class Distribution:
    """The distribution of an integer over the finished rounds. All fields are 0 with no rounds."""

    mean: float
    least: int
    median: int
    p90: int  # 90% of rounds had at most this value.
    p99: int
    most: int
    counts: dict[int, int]  # The number of rounds, by value.

    @classmethod
    def from_histogram(cls, histogram: Sequence[int]) -> Distribution:
        """`histogram[value]` is the number of rounds with `value`."""
        bins = np.asarray(histogram)
        counts = {int(value): int(bins[value]) for value in bins.nonzero()[0]}
        round_count = sum(counts.values())
        scaled_cumulative_counts = 100 * bins.cumsum()
        median, p90, p99 = (
            int(scaled_cumulative_counts.searchsorted(percentile * round_count))
            for percentile in (50, 90, 99)
        )
        mean = sum(value * count for value, count in counts.items()) / max(round_count, 1)
        return cls(mean, min(counts, default=0), median, p90, p99, max(counts, default=0), counts)
