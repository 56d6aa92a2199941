"""The reward of a finished round, for search and training. Partners get the same reward."""

from math import exp, sqrt

from wildfour.bots.teamwork import get_opponent_mask
from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import count_bits, has_bit
from wildfour.kernel.partners import get_team_mask
from wildfour.kernel.rule_options import SCORING_LOWEST, SCORING_ROUNDS
from wildfour.kernel.scoring import find_winner_by_score, get_score_change
from wildfour.kernel.state import NOBODY, OVER, Public

TYPICAL_HAND_POINTS = 60  # The approximate score of one losing hand.
MATCH_WIN_BONUS = 100  # The points added for winning the match.
RISK_AVERSION = 0.3  # Low variance favours the stronger player, so the utility is concave.


@kernel
def has_won_round(public_state: Public, seat: int) -> bool:
    """Return whether `seat` or its partner has gone out."""
    team_mask = get_team_mask(public_state, seat)
    return public_state.phase == OVER and has_bit(team_mask, public_state.winner)


@kernel
def _count_opposing_teams(public_state: Public) -> int:
    return public_state.players // count_bits(get_team_mask(public_state, 0)) - 1


@kernel
def _compute_winner_gain(public_state: Public, seat: int) -> float:
    """Return the scaled points up to `target` that the round won, or a share of them as a loss."""
    points = public_state.points
    excess_points = public_state.scores[public_state.winner] - public_state.target
    effective_points = points if excess_points < 0 else points - excess_points + MATCH_WIN_BONUS
    opponent_count = count_bits(get_opponent_mask(public_state, seat))
    scaled_points = effective_points / (2 * TYPICAL_HAND_POINTS * sqrt(opponent_count))
    if has_won_round(public_state, seat):
        return scaled_points
    return -scaled_points / _count_opposing_teams(public_state)


@kernel
def _compute_lowest_gain(public_state: Public, seat: int) -> float:
    """Return the scaled points that the mean opponent added, less those that `seat` added."""
    opponent_mask, opponent_points = get_opponent_mask(public_state, seat), 0
    for other_seat in range(public_state.players):
        if has_bit(opponent_mask, other_seat):
            opponent_points += get_score_change(public_state, other_seat)
    lead = opponent_points / count_bits(opponent_mask) - get_score_change(public_state, seat)
    match_winner = find_winner_by_score(public_state)
    if match_winner != NOBODY:
        is_lost = has_bit(opponent_mask, match_winner)
        lead += MATCH_WIN_BONUS / (-_count_opposing_teams(public_state) if is_lost else 1)
    return lead / (2 * TYPICAL_HAND_POINTS)


@kernel
def compute_reward(public_state: Public, seat: int) -> float:
    """Return 1 for a win and 0 for a loss, or in a match for points the utility of the points."""
    if public_state.phase != OVER:
        return 0.0
    if not public_state.target or public_state.scoring == SCORING_ROUNDS:
        return 1.0 if has_won_round(public_state, seat) else 0.0
    if public_state.scoring == SCORING_LOWEST:
        gain = _compute_lowest_gain(public_state, seat)
    else:
        gain = _compute_winner_gain(public_state, seat)
    return (1 - exp(-RISK_AVERSION * gain)) / RISK_AVERSION
