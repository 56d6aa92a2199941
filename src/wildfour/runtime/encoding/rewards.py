"""The rewards of a stopped round. Partners always receive equal rewards."""

import numpy as np
from numpy.typing import NDArray

from wildfour.jit.decorators import entry_point, kernel
from wildfour.kernel import cards
from wildfour.kernel.bitset import count_bits, has_bit
from wildfour.kernel.partners import get_team_mask
from wildfour.kernel.rule_options import SCORING_ROUNDS
from wildfour.kernel.scoring import get_team_hand_points
from wildfour.kernel.state import NOBODY, OVER
from wildfour.runtime.compiled_driver import RoundState

type Float32Array = NDArray[np.float32]

# More than any hands can cost, so that forfeiting never reduces a loss.
FORFEIT_POINTS = int(cards.CARD_POINTS[cards.DECK].sum())


@kernel
def write_zero_sum_rewards(
    state: RoundState, team_mask: int, team_reward: int, rewards: Float32Array
) -> None:
    """Give `team_reward` to each seat of `team_mask`. The other teams share its negation."""
    team_size = count_bits(team_mask)
    other_reward = -team_reward * team_size / (state.players - team_size)
    for seat in range(state.players):
        rewards[seat] = team_reward if has_bit(team_mask, seat) else other_reward


@entry_point
def write_rewards(
    state: RoundState, uses_point_rewards: bool, forfeiting_seat: int, rewards: Float32Array
) -> None:
    """Write a stopped round's rewards. `rewards` must be zero-filled."""
    counts_cards = uses_point_rewards and state.scoring != SCORING_ROUNDS
    if forfeiting_seat != NOBODY:
        penalty = FORFEIT_POINTS if counts_cards else 1
        write_zero_sum_rewards(state, get_team_mask(state, forfeiting_seat), -penalty, rewards)
    elif state.phase == OVER and counts_cards:
        winner_mask = get_team_mask(state, state.winner)
        for seat in range(state.players):
            is_winner = has_bit(winner_mask, seat)
            rewards[seat] = state.points if is_winner else -get_team_hand_points(state, seat)
    elif state.phase == OVER:
        write_zero_sum_rewards(state, get_team_mask(state, state.winner), 1, rewards)
