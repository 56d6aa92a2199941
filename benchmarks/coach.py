"""Measure the calibration and speed of hints and reviews: python benchmarks/coach.py [ROUNDS]"""

import random
import sys
import time

import numpy as np
from cores import use_cores

from wildfour import Match, Rules, bots
from wildfour.game.rules import HOUSE_RULES
from wildfour.review import fit_level, hint, review_round
from wildfour.review.estimation import estimate_win_probabilities, evaluate_actions
from wildfour.review.rounds import CHART_ACTION_BUDGET

DEFAULT_ROUND_COUNT = 3000
SAMPLING_RATE = 0.1
LINEUPS = [("expert", "expert"), ("casual", "casual"), ("casual", "expert"), ("casual", "master")]
BIN_EDGES = np.linspace(0, 1, 6)
ACTION_BUDGET = CHART_ACTION_BUDGET // 60  # As in the chart of a round of 60 actions.


def sample_predictions(bot_name, opponent_name, rng):
    """Play a round. Return (hint probability, chart probability, outcome) for sampled turns.

    As at a table, a hint knows the opponents' level, and fits the player's to the moves so far.
    As in a replay, the chart fits every level to the whole round.
    """
    player_count, seed = rng.choice([2, 2, 3, 4]), rng.getrandbits(60)
    match = Match(player_count, target=None, seed=seed)
    opponent_names = [opponent_name] * (player_count - 1)
    lineup = [bots.make(name, seed + seat) for seat, name in enumerate([bot_name, *opponent_names])]
    # Sampling each turn independently reveals nothing about the round's remaining length.
    game, hint_probabilities, positions = match.round, [], []
    while game.winner is None:
        seat, action = bots.choose_next_action(game, lineup)
        if seat == game.turn == 0 and rng.random() < SAMPLING_RATE:
            levels = [fit_level([match.record()], 0), *opponent_names]
            results = evaluate_actions(game.view(0), [action], levels, ACTION_BUDGET, seed)
            hint_probabilities.append(results.wins.mean())
            positions.append(game.copy())
        game.act(seat, action)
    if not positions:
        return []
    levels = [fit_level([match.record()], seat) for seat in range(player_count)]
    return [
        (
            probability,
            estimate_win_probabilities(position, levels, ACTION_BUDGET)[0],
            game.winner == 0,
        )
        for probability, position in zip(hint_probabilities, positions, strict=True)
    ]


def report_calibration(bot_name, opponent_name, round_count):
    rng = random.Random(1)
    rounds = [sample_predictions(bot_name, opponent_name, rng) for _ in range(round_count)]
    *probability_columns, outcomes = np.array([row for rows in rounds for row in rows]).T
    round_indexes = np.repeat(range(round_count), [len(rows) for rows in rounds])
    for name, probabilities in zip(("hint", "chart"), probability_columns, strict=True):
        bin_indexes, errors = np.digitize(probabilities, BIN_EDGES[1:-1]), probabilities - outcomes
        masks = [bin_indexes == index for index in range(len(BIN_EDGES) - 1)] + [bin_indexes >= 0]
        cells = [format_mean_error(errors[mask], round_indexes[mask]) for mask in masks]
        print(f"{name}, {bot_name} among {opponent_name}:", " | ".join(cells), flush=True)


def format_mean_error(errors, round_indexes):
    """Return the mean in points, with a 95% interval that treats each round as one sample."""
    round_sums = np.bincount(round_indexes, errors - errors.mean())
    margin = 1.96 * np.linalg.norm(round_sums) / len(errors)
    return f"{100 * errors.mean():+.1f} ± {100 * margin:.1f}"


def report_timing():
    hint(Match(seed=1, dealer=1).round.view(0))
    for player_count in (2, 4, 10):
        for rules in (Rules(), Rules.from_names(HOUSE_RULES)):
            match = Match(player_count, rules, seed=player_count)
            start_time = time.perf_counter()
            hint(match.round.view(match.round.turn))
            hint_end_time = time.perf_counter()
            bots.play_round(
                match.round, [bots.make("casual", seat) for seat in range(player_count)]
            )
            review_start_time = time.perf_counter()
            action_count = len(review_round(match).chances)
            review_seconds = time.perf_counter() - review_start_time
            print(
                f"{player_count} players, {len(rules.names)} house rules: "
                f"hint {hint_end_time - start_time:.2f} s, "
                f"review of {action_count} actions {review_seconds:.2f} s"
            )


if __name__ == "__main__":
    with use_cores(1):
        for bot_names in LINEUPS:
            report_calibration(
                *bot_names, int(sys.argv[1]) if sys.argv[1:] else DEFAULT_ROUND_COUNT
            )
        report_timing()
