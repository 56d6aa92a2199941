"""Telling opponents from a partner, and the plays that would set a partner back."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.cards import ALL_CARDS, DECK_SIZE, DRAW_TWOS, SAME_FACE_MASKS, WILD_FOUR, ZERO
from wildfour.kernel.partners import get_partner, get_team_mask
from wildfour.kernel.state import Public, seat_after

NEARLY_OUT_HAND_SIZE = 2  # A seat with at most this many cards is about to go out.


@kernel
def get_opponent_mask(public_state: Public, seat: int) -> int:
    return ((1 << public_state.players) - 1) ^ get_team_mask(public_state, seat)


@kernel
def get_min_opponent_size(public_state: Public, seat: int) -> int:
    """Return the size of the smallest hand among the opponents of `seat`."""
    min_size, opponent_mask = DECK_SIZE, get_opponent_mask(public_state, seat)
    for other_seat in range(public_state.players):
        if has_bit(opponent_mask, other_seat):
            min_size = min(min_size, public_state.sizes[other_seat])
    return min_size


@kernel
def _is_skipped_by_jump(public_state: Public, seat: int, jumper: int) -> bool:
    """Return whether `seat` would act before `jumper` if `jumper` did not jump in."""
    next_seat = public_state.turn
    while next_seat not in (seat, jumper):
        next_seat = seat_after(public_state, next_seat)
    return next_seat == seat


@kernel
def get_harmful_mask(public_state: Public, seat: int) -> int:
    """Return the cards with which `seat` would set back a partner that is about to go out.

    Partners are never adjacent, so no Skip or penalty reaches one directly. Requires `partners`.
    """
    partner = get_partner(public_state, seat)
    partner_size = public_state.sizes[partner]
    if partner_size > NEARLY_OUT_HAND_SIZE or partner_size >= public_state.sizes[seat] - 1:
        return 0
    if _is_skipped_by_jump(public_state, partner, seat) and not public_state.pending:
        return ALL_CARDS
    harmful_mask = 0
    if public_state.seven_zero and partner_size < get_min_opponent_size(public_state, seat):
        harmful_mask |= SAME_FACE_MASKS[ZERO]  # The partner's hand would pass to an opponent.
    is_second_seat = partner == seat_after(public_state, seat_after(public_state, seat))
    if public_state.stacking and is_second_seat and not public_state.pending:
        harmful_mask |= DRAW_TWOS | 1 << WILD_FOUR  # The target could pass the penalty on.
    return harmful_mask
