"""Reviewing a round: the win probabilities after each action, and the mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass

from wildfour.bots.evaluation import expand_seat_values
from wildfour.game.event_decoding import split_segments
from wildfour.game.match import Match
from wildfour.review.decisions import list_decisions
from wildfour.review.estimation import estimate_win_probabilities
from wildfour.review.levels import Level, estimate_level
from wildfour.review.mistakes import Mistake, find_mistakes

CHART_ACTION_BUDGET, MISTAKE_ACTION_BUDGET = 2_000_000, 4_500_000

# These bound the time for a long round: its chart is subsampled, and only its end is analysed.
MAX_CHART_POINTS = 150
MAX_ANALYSED_ACTIONS = 400


@dataclass(frozen=True)
class Review:
    # Win probabilities by seat, at the deal and each action. Partners both hold the pair's.
    chances: tuple[tuple[float, ...], ...]
    mistakes: tuple[Mistake, ...]  # By descending cost.


def review_round(
    match: Match, number: int | None = None, *, bots: str | Sequence[Level | None] | None = None
) -> Review:
    """Review round `number` of `match`, by default the latest.

    `bots` names the built-in bot in each seat. For None, the level is fitted to the seat's moves.
    """
    record = match.record(match.round_number if number is None else number)
    game = Match.from_record(record).round
    action_count = len(split_segments(game.event_log)) - 1
    decisions = list_decisions(record, action_count - MAX_ANALYSED_ACTIONS)
    known_levels = expand_seat_values("bots", bots or [None] * game.players, game.players)
    levels = [
        level or estimate_level(decision for decision in decisions if decision.view.seat == seat)
        for seat, level in enumerate(known_levels)
    ]
    chances = _estimate_chances(record, action_count, levels)
    return Review(chances, find_mistakes(decisions, MISTAKE_ACTION_BUDGET))


def _estimate_chances(
    record: str, action_count: int, levels: Sequence[Level]
) -> tuple[tuple[float, ...], ...]:
    stride = action_count // MAX_CHART_POINTS + 1
    point_budget = CHART_ACTION_BUDGET // (action_count // stride + 1)
    chances: list[tuple[float, ...]] = []
    for action_index, match in enumerate(Match.replay(record)):
        if action_index == 0 or (action_count - action_index) % stride == 0:
            chances.append(estimate_win_probabilities(match.round, levels, point_budget))
        else:
            chances.append(chances[-1])
    return tuple(chances)
