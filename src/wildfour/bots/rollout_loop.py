"""Compiled rollouts: playing a position to the end of its round with built-in bots."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from wildfour.bots.bluffing import estimate_bluff_probability
from wildfour.bots.neural.reward import compute_reward
from wildfour.inference.sampling import sample_state
from wildfour.jit.decorators import kernel, nogil_entry_point
from wildfour.jit.function_pointers import call_address
from wildfour.jit.stack_alloc import create_stack_allocator
from wildfour.jit.structs import Struct, copy_struct, define_struct
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import ALL_CARDS
from wildfour.kernel.dice import derive_substream, fraction, generate_word
from wildfour.kernel.effects import apply_action
from wildfour.kernel.legality import get_legal_mask, is_bluff
from wildfour.kernel.memory import get_slot_count, set_slot
from wildfour.kernel.moves import CHALLENGE, DECLINE, add_uno_call
from wildfour.kernel.sight import Sight, update_sight
from wildfour.kernel.state import NOBODY, SeatArray, State, get_public_state
from wildfour.runtime.round_loop import create_round_loop
from wildfour.runtime.turn_order import ALL_SEATS, get_next_player

MAX_ROLLOUT_LENGTH = 2000
MAX_SAMPLING_ATTEMPTS = 200

_allocate_state, _allocate_sight = create_stack_allocator(State), create_stack_allocator(Sight)


@define_struct
class RolloutLineup(Struct):
    """Policies are called by address, so that rollouts reuse the code compiled for play."""

    policy_addresses: SeatArray
    memory_updater_address: int  # 0 if no policy reads its memory.


# All seats share one spectator's memory, which is cheaper than updating a memory for each.
type _Context = tuple[RolloutLineup, Sight]


@kernel
def _choose_action(state: State, context: _Context, previous_action: int) -> tuple[int, int]:
    lineup, observer = context
    seat = observer.seat = get_next_player(state, ALL_SEATS if previous_action == DECLINE else 0)
    update_sight(observer, state, get_legal_mask(state, seat))
    action = call_address(lineup.policy_addresses[seat], get_public_state(state), observer)
    return seat, add_uno_call(action)


@kernel
def _apply_and_observe(state: State, context: _Context, seat: int, action: int) -> None:
    lineup, observer = context
    if action >= 0:
        apply_action(state, seat, action)
        if lineup.memory_updater_address:
            observer.seat = NOBODY
            call_address(lineup.memory_updater_address, state, observer)


@kernel
def _is_at_limit(_state: State, iteration_count: int) -> bool:
    return iteration_count >= MAX_ROLLOUT_LENGTH


_run_loop = create_round_loop(_choose_action, _apply_and_observe, _is_at_limit)


@kernel
def _sample_hidden_cards(state: State, position: State, sight: Sight) -> None:
    """Sample so that a pending Wild Draw Four is a bluff at the estimated rate."""
    public_state, can_challenge = get_public_state(position), has_bit(sight.options, CHALLENGE)
    is_bluff_required = can_challenge and (
        fraction(sight) < estimate_bluff_probability(public_state, sight)
    )
    for _ in range(MAX_SAMPLING_ATTEMPTS):
        sample_state(state, public_state, sight)
        if not can_challenge or (
            is_bluff(state.challenge_held, public_state.accused_color) == is_bluff_required
        ):
            break


@nogil_entry_point
def run_rollouts(
    position: State,
    sight: Sight,
    lineup: RolloutLineup,
    actions: NDArray[np.int64],
    action_budget: int,
    winners: Annotated[NDArray[np.int64], 2],
    rewards: Annotated[NDArray[np.float32], 2],
) -> int:
    """Fill rows of `winners` and `rewards` until `action_budget` is spent. Return the row count.

    A row is one deal, on which `sight.seat` takes each of `actions` with the same random numbers.
    The hidden cards are sampled from `sight`. For a spectator's `sight` they are those of
    `position`, and the only action is NO_ACTION. An unfinished rollout's winner is NOBODY.
    """
    deal, state, observer = _allocate_state(), _allocate_state(), _allocate_sight()
    copy_struct(deal, position)
    seat, row = sight.seat, 0
    while row < len(winners) and action_budget > 0:
        if seat != NOBODY:
            _sample_hidden_cards(deal, position, sight)
        deal.rng_state = derive_substream(sight.rng_state, generate_word(sight))
        for column in range(len(actions)):
            copy_struct(state, deal)
            copy_struct(observer, sight)
            # The other seats read `observer`, so it must not reveal this seat's hand.
            for slot_index in range(0 if seat == NOBODY else get_slot_count(sight, seat)):
                set_slot(observer, seat, slot_index, ALL_CARDS)
            _, _, action_count = _run_loop(state, (lineup, observer), seat, actions[column])
            action_budget -= action_count
            winners[row, column] = state.winner
            rewards[row, column] = compute_reward(get_public_state(state), max(seat, 0))
        row += 1
    return row
