"""Publicly known voids, the cards that a hand cannot hold, for the environments' observations.

A *trait* is a colour or a face. `void_counts[seat][trait]` is the number of the seat's oldest cards
that certainly lack the trait. A `Memory` deduces more, but costs several times a step of self-play,
and trained policies need an observation that does not change when the bots improve.
"""

from ctypes import c_int8
from typing import Annotated

from wildfour.jit.byte_rows import ROW_SIZE, clamp_below, decrement_above
from wildfour.jit.decorators import kernel
from wildfour.jit.structs import IntMatrix, define_struct
from wildfour.kernel.bitset import has_bit, to_int64
from wildfour.kernel.cards import (
    CARD_FACES,
    COLOR_COUNT,
    COLOR_MASKS,
    FACES_PER_COLOR,
    WILD,
    WILD_FOUR,
    WILD_FOUR_FACE,
    get_color,
    is_wild,
)
from wildfour.kernel.event_buffer import ROTATED, SWAPPED, unpack_event
from wildfour.kernel.legality import is_bluff
from wildfour.kernel.moves import CHALLENGE, DRAW, PASS, get_move, is_play
from wildfour.kernel.multiset import count_cards
from wildfour.kernel.rule_options import FOUR_HONEST
from wildfour.kernel.state import DRAWN, MAX_PLAYERS, TURN, State

TRAIT_COUNT = COLOR_COUNT + WILD_FOUR_FACE + 1  # The four colours, then the fifteen faces.
UNREAD_EVENT_MASK = ~(1 << SWAPPED | 1 << ROTATED)  # The kinds that `update_voids` does not need.


@define_struct
class VoidTrackingState(State):
    """A `State` with the void counts of every hand."""

    void_counts: Annotated[IntMatrix, c_int8 * ROW_SIZE * MAX_PLAYERS]  # Rows are zero-padded.


@kernel
def reset_voids(state: VoidTrackingState) -> None:
    for seat in range(state.players):
        for trait in range(ROW_SIZE):
            state.void_counts[seat][trait] = 0


@kernel
def get_trait_mask(card_mask: int) -> int:
    """Return the mask of the traits all of whose cards are in `card_mask`."""
    color_bits, face_bits = 0, ~0
    for color in range(COLOR_COUNT):
        color_bits |= (COLOR_MASKS[color] & ~card_mask == 0) << color
        face_bits &= card_mask >> color * FACES_PER_COLOR
    face_bits = face_bits & (1 << FACES_PER_COLOR) - 1 | card_mask >> WILD << FACES_PER_COLOR
    return color_bits | face_bits << COLOR_COUNT


@kernel
def mark_void(state: VoidTrackingState, seat: int, card_count: int, card_mask: int) -> None:
    """Store that none of the `card_count` oldest cards of `seat` is in `card_mask`."""
    clamp_below(state.void_counts[seat], card_count, get_trait_mask(card_mask))


@kernel
def mark_honest_four(state: VoidTrackingState, card_count: int) -> None:
    """Store that the `card_count` cards that `accused` kept lack the colour under its +4."""
    mark_void(state, state.accused, card_count, COLOR_MASKS[state.accused_color])


@kernel
def remove_played_card(state: VoidTrackingState, seat: int, card: int) -> None:
    """Remove `card` at the oldest index that it could have had, so that the counts stay certain."""
    counts = state.void_counts[seat]
    face_void_count = to_int64(counts[COLOR_COUNT + CARD_FACES[card]])
    color_void_count = counts[get_color(card)] * (not is_wild(card))
    decrement_above(counts, max(face_void_count, to_int64(color_void_count)))


@kernel
def extend_voids(state: VoidTrackingState, seat: int, card_mask: int) -> None:
    """Store that the newest card of `seat` is not in `card_mask`, where the older ones are not."""
    counts, trait_mask = state.void_counts[seat], get_trait_mask(card_mask)
    for trait in range(TRAIT_COUNT):
        if has_bit(trait_mask, trait) and counts[trait] == state.sizes[seat] - 1:
            counts[trait] += 1


@kernel
def exchange_voids(state: VoidTrackingState, seat: int, other_seat: int) -> None:
    counts, other_counts = state.void_counts[seat], state.void_counts[other_seat]
    for trait in range(TRAIT_COUNT):
        counts[trait], other_counts[trait] = other_counts[trait], counts[trait]


@kernel
def apply_hand_transfers(state: VoidTrackingState) -> None:
    """Move the counts with the hands that the latest action swapped or rotated."""
    for index in range(state.event_count):
        kind, seat, value = unpack_event(to_int64(state.events[index]))
        if kind == SWAPPED:
            exchange_voids(state, seat, value)
        elif kind == ROTATED:
            for offset in range(1, state.players):
                exchange_voids(state, 0, offset if value else state.players - offset)


@kernel
def update_voids(
    state: VoidTrackingState, seat: int, action: int, phase: int, playable_mask: int
) -> None:
    """Update the counts after `action`. `phase` and `playable_mask` are the values before it."""
    if is_play(action):
        if phase != DRAWN:  # A card just drawn is the newest, so no count includes it.
            remove_played_card(state, seat, get_move(action))
        if state.wild_four == FOUR_HONEST and get_move(action) == WILD_FOUR:
            mark_honest_four(state, state.sizes[seat])
        if state.seven_zero:
            apply_hand_transfers(state)
    elif phase == TURN and (action == PASS or (action == DRAW and not state.draw_by_choice)):
        mark_void(state, seat, state.sizes[seat] - (action == DRAW), playable_mask)
    elif state.force_play and action == PASS:  # A Wild Draw Four that is a bluff may be kept.
        extend_voids(state, seat, playable_mask & ~(1 << WILD_FOUR))
    elif action == CHALLENGE and not is_bluff(state.challenge_held, state.accused_color):
        mark_honest_four(state, count_cards((state.challenge_held, state.challenge_spare)))
