"""Encoding of observations and masks. An observation uses only what its seat may know."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from wildfour.inference.void_tracking import TRAIT_COUNT, VoidTrackingState
from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.byte_rows import ROW_SIZE
from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.intrinsics import copy_bytes, store_bit_sums
from wildfour.jit.selection import select
from wildfour.kernel import cards
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import (
    CARD_KIND_COUNT,
    COLOR_COUNT,
    FACES_PER_COLOR,
    SEVEN,
    SKIP,
    WILD,
    WILD_FOUR,
)
from wildfour.kernel.legality import can_challenge, get_legal_mask, get_multiple_mask, get_swap_mask
from wildfour.kernel.moves import CATCH, DRAW, NAME_COLOR, UNO
from wildfour.kernel.multiset import CardMultiset, count_copies
from wildfour.kernel.state import (
    MAX_PLAYERS,
    MULTIPLE,
    NOBODY,
    OVER,
    PENALTY,
    Public,
    get_discards,
    get_hand,
    get_public_state,
)
from wildfour.runtime.compiled_driver import RoundState, is_in_play
from wildfour.runtime.encoding import layout

type Int8Array = NDArray[np.int8]
type Int8Matrix = Annotated[NDArray[np.int8], 2]

_SEVENS_MASK = int(cards.SAME_FACE_MASKS[SEVEN])
_MAX_OPPONENT_COUNT = MAX_PLAYERS - 1
_SWAP_ACTION_COUNT = COLOR_COUNT * _MAX_OPPONENT_COUNT
_ONE_HOT_STORE_SIZE = 16  # The smallest vector with a byte for every seat.
_NUMBERS_PER_COLOR = SKIP  # The number faces precede it.


@kernel
def write_card_counts(observation: Int8Array, offset: int, multiset: CardMultiset) -> None:
    store_bit_sums(observation, offset, WILD, multiset[0], multiset[1])
    for card in range(WILD, CARD_KIND_COUNT):
        observation[offset + card] = count_copies(multiset, card)


@kernel
def write_public_fields(observation: Int8Array, public_state: Public) -> None:
    write_card_counts(observation, layout.DISCARDS_OFFSET, get_discards(public_state))
    is_challengeable = (public_state.phase == PENALTY) & can_challenge(public_state)
    color_before_mask = is_challengeable << public_state.accused_color
    store_bit_sums(observation, layout.TOP_OFFSET, CARD_KIND_COUNT, 1 << public_state.top, 0)
    store_bit_sums(observation, layout.COLOR_OFFSET, COLOR_COUNT, 1 << public_state.color, 0)
    store_bit_sums(observation, layout.COLOR_BEFORE_OFFSET, COLOR_COUNT, color_before_mask, 0)
    store_bit_sums(observation, layout.PHASE_OFFSET, OVER, 1 << public_state.phase, 0)
    observation[layout.CLOCKWISE_OFFSET] = public_state.direction == 1
    observation[layout.PENDING_OFFSET] = min(public_state.pending, layout.MAX_CARD_COUNT)
    observation[layout.DRAW_COUNT_OFFSET] = public_state.draw_count
    observation[layout.JUMP_OPEN_OFFSET] = public_state.jump_open
    # BASE_SWITCHES, in order. No other option has an entry here.
    observation[layout.RULES_OFFSET] = public_state.stacking
    observation[layout.RULES_OFFSET + 1] = public_state.seven_zero
    observation[layout.RULES_OFFSET + 2] = public_state.jump_in
    observation[layout.RULES_OFFSET + 3] = public_state.draw_to_match
    observation[layout.RULES_OFFSET + 4] = public_state.no_action_finish
    observation[layout.RULES_OFFSET + 5] = public_state.four_on_two
    observation[layout.RULES_OFFSET + 6] = public_state.draw_by_choice


@kernel
def _add_seats(seat: int, distance: int, player_count: int) -> int:
    return select(seat + distance < player_count, seat + distance, seat + distance - player_count)


@kernel
def write_seat_fields(observation: Int8Array, state: VoidTrackingState, observer: int) -> None:
    """Each store may be wider than its field, because the next one overwrites the excess."""
    player_count, offset = state.players, layout.SIZES_OFFSET
    for distance in range(player_count):
        observation[offset + distance] = state.sizes[_add_seats(observer, distance, player_count)]
    for seat in (state.turn, state.uncalled):
        offset += player_count
        distance = _add_seats(max(seat, 0), player_count - observer, player_count)
        seat_bit = (seat != NOBODY) << distance
        store_bit_sums(observation, offset, _ONE_HOT_STORE_SIZE, seat_bit, 0)
    offset += player_count
    seat = observer
    for _ in range(player_count - 1):
        copy_bytes(observation, offset, ROW_SIZE, state.void_counts[seat])
        seat, offset = _add_seats(seat, 1, player_count), offset + TRAIT_COUNT
    copy_bytes(observation, offset, TRAIT_COUNT, state.void_counts[seat])


@kernel
def write_option_fields(observation: Int8Array, public_state: Public) -> None:
    offset = layout.SIZES_OFFSET + public_state.players * layout.SEAT_ENTRY_COUNT
    if public_state.deflect:
        is_pending = public_state.phase == PENALTY
        observation[offset] = is_pending & (public_state.penalty_card == WILD_FOUR)
        offset += 1
    if public_state.multiples:
        observation[offset] = public_state.phase == MULTIPLE


@kernel
def write_multiple_actions(mask: Int8Array, multiple_mask: int) -> None:
    """Write the last MULTIPLE_ACTION_COUNT entries of `mask`."""
    for color in range(COLOR_COUNT):
        offset = len(mask) - layout.MULTIPLE_ACTION_COUNT + color * _NUMBERS_PER_COLOR
        number_bits = multiple_mask >> color * FACES_PER_COLOR
        store_bit_sums(mask, offset, _NUMBERS_PER_COLOR, number_bits, 0)


@kernel
def write_action_mask(mask: Int8Array, public_state: Public, seat: int, legal_mask: int) -> None:
    """A seat that is not required to act may decline, so that no mask is empty."""
    mask[layout.DECLINE_ID] = (seat != public_state.turn) | (legal_mask == 0)
    swap_mask, player_count = get_swap_mask(public_state, seat), public_state.players
    store_bit_sums(mask, 0, WILD, legal_mask & ~(_SEVENS_MASK * (swap_mask != 0)), 0)
    # Rotate `swap_mask`, so that bit 0 is the next seat clockwise from `seat`.
    rotated_mask = (swap_mask | swap_mask << player_count) >> seat + 1 & (1 << player_count - 1) - 1
    seven_bits = 0
    for color in range(COLOR_COUNT):
        is_playable = has_bit(legal_mask, color * FACES_PER_COLOR + SEVEN)
        seven_bits |= is_playable << color * _MAX_OPPONENT_COUNT
    first_swap_id = layout.FIRST_CHOICE_IDS[SEVEN]
    store_bit_sums(mask, first_swap_id, _SWAP_ACTION_COUNT, seven_bits * rotated_mask, 0)
    for move in (WILD, WILD_FOUR, NAME_COLOR):
        color_mask = ~0 * has_bit(legal_mask, move)
        store_bit_sums(mask, layout.FIRST_CHOICE_IDS[move], COLOR_COUNT, color_mask, 0)
    for move in range(DRAW, UNO):
        mask[layout.SIMPLE_MOVE_IDS[move]] = has_bit(legal_mask, move)
    if len(mask) >= layout.UNO_CALL_OFFSET + layout.PLAY_ACTION_COUNT:  # Manual calls.
        for move in (UNO, CATCH):
            mask[layout.SIMPLE_MOVE_IDS[move]] = has_bit(legal_mask, move)
        copy_bytes(mask, layout.UNO_CALL_OFFSET, layout.PLAY_ACTION_COUNT, mask)


@kernel
def write_visible_state(
    state: VoidTrackingState,
    seat: int,
    hand: CardMultiset,
    legal_mask: int,
    observation: Int8Array,
    mask: Int8Array,
) -> None:
    """Write every entry of `observation` and `mask`. Only public fields of `state` are read."""
    public_state = get_public_state(state)
    write_card_counts(observation, layout.HAND_OFFSET, hand)
    write_public_fields(observation, public_state)
    write_seat_fields(observation, state, seat)
    write_action_mask(mask, public_state, seat, legal_mask)
    if is_unlikely(state.deflect | state.multiples):
        write_option_fields(observation, public_state)
        if state.multiples:
            write_multiple_actions(mask, get_multiple_mask(public_state, seat, hand, legal_mask))


@entry_point
def write_observation(
    state: RoundState, seat: int, is_running: bool, observation: Int8Array, mask: Int8Array
) -> None:
    """Write the observation and the mask of `seat`.

    Neither depends on the acting seat, so a chance to jump in is not leaked to other seats.
    """
    legal_mask = get_legal_mask(state, seat) if is_running and is_in_play(state) else 0
    write_visible_state(state, seat, get_hand(state, seat), legal_mask, observation, mask)
