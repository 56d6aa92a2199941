"""Monte Carlo estimates of win probabilities, with each seat played at its own level.

Budgets are counted in actions, not seconds, so that results are reproducible. An action costs about
the same for any rules and number of players.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from wildfour.bots.evaluation import RolloutResults, RolloutRunner, get_win_mask
from wildfour.bots.registry import resolve_built_in_name
from wildfour.game.actions import Action
from wildfour.game.round import Round, View
from wildfour.kernel.state import NOBODY
from wildfour.review.levels import Level, list_lineups

MAX_SAMPLES = 10_000
LINEUP_COUNT = 12
MASTER_ACTION_COST = 4  # In actions of any other bot.


class ActionResults(NamedTuple):
    """Matrices with one row per sampled deal and one column per action."""

    wins: NDArray[np.float32]
    rewards: NDArray[np.float32]


def evaluate_actions(
    view: View,
    actions: Sequence[Action],
    levels: Sequence[Level],
    action_budget: int,
    seed: int = 0,
) -> ActionResults:
    """Roll out each of `actions` from sampled deals that are consistent with `view`."""
    runner = RolloutRunner(view, [action.code for action in actions], seed)
    winners, rewards = _run_lineups(runner, levels, action_budget)
    wins = get_win_mask(view, cast(int, view.seat), winners)
    return ActionResults(wins.astype(np.float32), rewards)


def estimate_win_probabilities(
    game: Round, levels: Sequence[Level], action_budget: int
) -> tuple[float, ...]:
    """Return the probability that each seat or its partner goes out, given the actual hands."""
    winners = _run_lineups(RolloutRunner.from_round(game, 0), levels, action_budget).winners
    winners, view = winners[winners != NOBODY], game.view(None)
    if not winners.size:
        winners = np.arange(game.players)
    return tuple(float(get_win_mask(view, seat, winners).mean()) for seat in range(game.players))


def _run_lineups(
    runner: RolloutRunner, levels: Sequence[Level], action_budget: int
) -> RolloutResults:
    """Weight the lineups of `levels` by their sample counts. The first one's budget sets these."""
    lineups = list_lineups(levels, LINEUP_COUNT)
    action_cost = fmean(
        MASTER_ACTION_COST if resolve_built_in_name(name) == "master" else 1
        for lineup in lineups
        for name in lineup
    )
    lineup_budget = max(int(action_budget / action_cost) // LINEUP_COUNT, 1)
    batches = [runner.run(lineups[0], MAX_SAMPLES // LINEUP_COUNT, lineup_budget)]
    sample_count = len(batches[0].winners)
    batches += [
        runner.run(lineup, sample_count * multiplicity)
        for lineup, multiplicity in Counter(lineups[1:]).items()
    ]
    return RolloutResults(*map(np.concatenate, zip(*batches, strict=True)))
