"""Which seat acts next. These functions run both compiled and as plain Python."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.legality import find_jumper, get_catcher_mask
from wildfour.kernel.state import NOBODY, Public, State, seat_after

ALL_SEATS = -1  # A seat mask with every bit set.


@kernel
def find_first_seat(public_state: Public, origin_seat: int, seat_mask: int) -> int:
    """Return the first seat of `seat_mask` after `origin_seat`, or else `origin_seat`."""
    seat = seat_after(public_state, origin_seat)
    while seat != origin_seat and not has_bit(seat_mask, seat):
        seat = seat_after(public_state, seat)
    return seat


@kernel
def get_next_player(state: State, declined_mask: int) -> int:
    """Return the seat that may jump in, unless it is in `declined_mask`, or else `state.turn`."""
    seat = find_jumper(state)
    return state.turn if seat == NOBODY or has_bit(declined_mask, seat) else seat


@kernel
def get_next_seat(state: State, declined_mask: int) -> int:
    """Return the next seat to query: catchers, then a late call or a jump, then the turn.

    A seat in `declined_mask` is skipped, unless it is in turn.
    """
    if state.uncalled == NOBODY:
        return get_next_player(state, declined_mask)
    seat = find_first_seat(state, state.turn, get_catcher_mask(state) & ~declined_mask)
    if seat != state.turn:
        return seat
    seat_mask = 1 << state.uncalled | 1 << get_next_player(state, declined_mask)
    return find_first_seat(state, state.turn, seat_mask & ~declined_mask)


@kernel
def get_automatic_catcher(state: State, manual_caller_mask: int) -> int:
    """Return the seat for which the driver catches a missed Uno call, or NOBODY."""
    catcher_mask = get_catcher_mask(state) & ~manual_caller_mask
    return find_first_seat(state, state.turn, catcher_mask) if catcher_mask else NOBODY
