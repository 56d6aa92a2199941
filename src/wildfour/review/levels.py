"""How well each seat plays: a known bot, or a mixture of bots fitted to a person's moves."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, log

import numpy as np

from wildfour import bots
from wildfour.review.decisions import Decision, list_decisions

# A built-in bot's name, or the probability that a seat plays like each of several.
type Level = str | Mapping[str, float]

PRIOR = {"random": 0.1, "casual": 0.4, "expert": 0.35, "master": 0.15}
MAX_DECISION_COUNT = 30  # The latest ones. More would add time, and no certainty.
QUERIES_PER_DECISION = 8  # A bot's choice may be random.
ERROR_RATE = 0.15  # The probability that a player of any level picks an arbitrary action.


def fit_level(records: Iterable[str], seat: int) -> dict[str, float]:
    """Return the probability that `seat` plays like each built-in bot, from its moves."""
    decisions = (decision for record in records for decision in list_decisions(record))
    return estimate_level(decision for decision in decisions if decision.view.seat == seat)


def estimate_level(decisions: Iterable[Decision]) -> dict[str, float]:
    """Return the posterior probability of each bot of PRIOR, given one player's `decisions`."""
    choices = [decision for decision in decisions if len(decision.view.legal) > 1]
    log_weights = {
        name: log(prior) + _compute_log_likelihood(name, choices[-MAX_DECISION_COUNT:])
        for name, prior in PRIOR.items()
    }
    weights = {name: exp(log_weight) for name, log_weight in log_weights.items()}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def list_lineups(levels: Sequence[Level], lineup_count: int) -> list[tuple[str, ...]]:
    """Return lineups in which each seat has each bot about as often as its level says."""
    rng, columns = np.random.default_rng(0), []
    quantiles = (np.arange(lineup_count) + 0.5) / lineup_count
    for level in levels:
        weights = {level: 1.0} if isinstance(level, str) else level
        names, cumulative_weights = list(weights), np.cumsum(list(weights.values()))
        indexes = cumulative_weights.searchsorted(quantiles * cumulative_weights[-1])
        columns.append([names[index] for index in rng.permutation(indexes)])
    return list(zip(*columns, strict=True))


def _compute_log_likelihood(bot_name: str, decisions: Sequence[Decision]) -> float:
    log_likelihood = 0.0
    for decision in decisions:
        bot, view = bots.make(bot_name, decision.action_index), decision.view
        answers = [bot.choose(view) for _ in range(QUERIES_PER_DECISION)]
        match_rate = answers.count(decision.played_action) / QUERIES_PER_DECISION
        log_likelihood += log((1 - ERROR_RATE) * match_rate + ERROR_RATE / len(view.legal))
    return log_likelihood
