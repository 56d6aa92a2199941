"""Swapping and rotating hands, under the `seven_zero` option."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.event_buffer import RECEIVED, ROTATED, SWAPPED, emit_card_events, emit_event
from wildfour.kernel.state import State, get_hand, seat_after, set_hand


@kernel
def exchange_hands(state: State, seat: int, other_seat: int) -> None:
    """Exchange two hands without emitting events."""
    hand, hand_size = get_hand(state, seat), state.sizes[seat]
    set_hand(state, seat, get_hand(state, other_seat), state.sizes[other_seat])
    set_hand(state, other_seat, hand, hand_size)


@kernel
def swap_hands(state: State, seat: int, other_seat: int) -> None:
    exchange_hands(state, seat, other_seat)
    emit_event(state, SWAPPED, seat, other_seat)
    for receiver in (seat, other_seat):
        emit_card_events(state, RECEIVED, receiver, get_hand(state, receiver))


@kernel
def rotate_hands(state: State, seat: int) -> None:
    """Move every hand to the next seat in the direction of play."""
    receiver, hand, hand_size = seat, get_hand(state, seat), state.sizes[seat]
    for _ in range(state.players):
        receiver = seat_after(state, receiver)
        next_hand, next_size = get_hand(state, receiver), state.sizes[receiver]
        set_hand(state, receiver, hand, hand_size)
        hand, hand_size = next_hand, next_size
    emit_event(state, ROTATED, seat, int(state.direction == 1))
    for receiver in range(state.players):
        emit_card_events(state, RECEIVED, receiver, get_hand(state, receiver))
