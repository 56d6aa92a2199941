"""Generating the candidate actions that a network scores."""

import numpy as np
from numpy.typing import NDArray

from wildfour.bots.bluffing import (
    ALWAYS,
    can_bluff,
    sample_bluff_decision,
    sample_challenge_decision,
)
from wildfour.bots.manners import CALL_MOVES_MASK, get_call_move, get_multiple_plays, sample_bit
from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import find_lowest_bit, has_bit
from wildfour.kernel.cards import ALL_CARDS, WILD_FOUR
from wildfour.kernel.legality import get_choice_mask, get_swap_mask
from wildfour.kernel.moves import ACCEPT, CHALLENGE, DECLINE, DRAW, MULTIPLE_FLAG, PASS, with_choice
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public

# The worst case is thirteen cards of a colour and three of a face, four of them 7s with nine swap
# targets each, two wilds with four colours each, and a draw.
MAX_CANDIDATES = 64

# A round in which every seat keeps drawing never ends, so at either limit a bot plays if it can.
FORCED_PLAY_HAND_SIZE = 14
FORCED_PLAY_RESHUFFLE_COUNT = 2


@kernel
def expand_moves(
    public_state: Public, sight: Sight, move_mask: int, actions: NDArray[np.int64]
) -> int:
    """Write each move of `move_mask` with each of its choices to `actions`. Return the count.

    A card that may take `+` always does: the other cards of its number then cost no turn.
    """
    action_count, swap_mask = 0, get_swap_mask(public_state, sight.seat)
    multiple_mask = get_multiple_plays(public_state, sight)
    while move_mask:
        move = find_lowest_bit(move_mask)
        move_mask &= move_mask - 1
        is_multiple = has_bit(multiple_mask, move)
        choice_mask = 0 if is_multiple else get_choice_mask(move, swap_mask)
        actions[action_count] = move | MULTIPLE_FLAG * is_multiple
        action_count += choice_mask == 0
        while choice_mask:
            # Ties go to the first candidate, so ascending order would bias swaps towards seat 0.
            choice = sample_bit(sight, choice_mask) if swap_mask else find_lowest_bit(choice_mask)
            actions[action_count] = with_choice(move, choice)
            choice_mask ^= 1 << choice
            action_count += 1
    if sight.seat != public_state.turn:
        actions[action_count] = DECLINE
        action_count += 1
    return action_count


@kernel
def limit_stalling(public_state: Public, sight: Sight, move_mask: int) -> int:
    """Return `move_mask`, without DRAW and PASS if it has a play and either limit is reached."""
    is_at_limit = (
        public_state.sizes[sight.seat] >= FORCED_PLAY_HAND_SIZE
        or sight.reshuffle_count >= FORCED_PLAY_RESHUFFLE_COUNT
    )
    is_forced = is_at_limit and move_mask & ALL_CARDS != 0
    return move_mask & ~(1 << DRAW | 1 << PASS) if is_forced else move_mask


@kernel
def generate_candidates(public_state: Public, sight: Sight, actions: NDArray[np.int64]) -> int:
    """Decide calls, challenges and bluffs, and write the remaining `actions`. Return the count."""
    move_mask = sight.options
    if move_mask & CALL_MOVES_MASK:
        actions[0] = get_call_move(sight)
        return 1
    if has_bit(move_mask, CHALLENGE):
        if sample_challenge_decision(public_state, sight):
            move_mask &= ~(1 << ACCEPT)
        else:
            move_mask &= ~(1 << CHALLENGE)
    if can_bluff(public_state, sight):
        if sight.bluff_setting == ALWAYS:
            move_mask = 1 << WILD_FOUR
        elif not sample_bluff_decision(public_state, sight):
            move_mask &= ~(1 << WILD_FOUR)
    return expand_moves(
        public_state, sight, limit_stalling(public_state, sight, move_mask), actions
    )
