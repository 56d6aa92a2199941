"""Bradley-Terry ratings on the Elo scale, with intervals that allow for shared deals."""

from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from wildfour.simulation.statistics import Z_95

MEAN_RATING = 1500
ELO_PER_LOGIT = 400 / log(10)
# Added to each bot's wins in each pairing, so that a bot that never loses has a finite rating.
PRIOR_WIN_COUNT = 0.5
MAX_NEWTON_STEPS, TOLERANCE = 100, 1e-10
DEALS_PER_BLOCK = 4096  # Bounds the memory for the residuals.

type Floats = NDArray[np.float64]


def estimate_ratings(
    pairings: Sequence[tuple[int, int]], wins: NDArray[np.int8], losses: NDArray[np.int8]
) -> tuple[Floats, Floats]:
    """Return each bot's rating, and the half-width of its 95% interval.

    `wins` and `losses` count the games of a pairing's first bot, by deal and then by pairing.
    Games on one deal are correlated, so the covariance is a sandwich estimate clustered by deal.
    """
    first_bots, second_bots = np.transpose(pairings)
    identity = np.eye(np.max(pairings) + 1)
    design = identity[first_bots] - identity[second_bots]
    win_counts = wins.sum(axis=0) + PRIOR_WIN_COUNT
    game_counts = win_counts + losses.sum(axis=0) + PRIOR_WIN_COUNT

    strengths = np.zeros(len(identity))
    for _ in range(MAX_NEWTON_STEPS):
        probabilities = 1 / (1 + np.exp(-design @ strengths))
        weights = game_counts * probabilities * (1 - probabilities)
        # The likelihood ignores a shift of all strengths. The pseudoinverse keeps their mean at 0.
        inverse_hessian = np.linalg.pinv(design.T * weights @ design, rtol=TOLERANCE)
        step = inverse_hessian @ design.T @ (win_counts - game_counts * probabilities)
        strengths += step / max(1, np.abs(step).max())  # A full step can overshoot.
        if np.abs(step).max() < TOLERANCE:
            break

    prior_variances = PRIOR_WIN_COUNT * (probabilities**2 + (1 - probabilities) ** 2)
    score_covariance = design.T * prior_variances @ design
    for start in range(0, len(wins), DEALS_PER_BLOCK):
        block = slice(start, start + DEALS_PER_BLOCK)
        scores = (wins[block] * (1 - probabilities) - losses[block] * probabilities) @ design
        score_covariance += scores.T @ scores
    variances = np.diag(inverse_hessian @ score_covariance @ inverse_hessian)
    return MEAN_RATING + ELO_PER_LOGIT * strengths, Z_95 * ELO_PER_LOGIT * np.sqrt(variances)
