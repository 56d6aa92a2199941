"""The effects of an action, as 32-bit events: a kind, a seat and a value, from the low byte up.

`State.events` holds the events of the latest action. A round's history is their concatenation.
A loop that reads no history can save work with `State.muted_event_mask`.
"""

from wildfour.jit.decorators import entry_point, kernel
from wildfour.kernel.bitset import has_bit, to_int64
from wildfour.kernel.cards import NO_CARD
from wildfour.kernel.multiset import CardMultiset, get_first_card, remove_card
from wildfour.kernel.state import EVENT_BUFFER_SIZE, State

EVENT_BYTES = 4
_SEAT_BITS = 4

(
    STARTED,  # seat: the dealer
    TURNED_UP,  # value: the card, encoded as the action that plays it
    PUT_BACK,  # value: the turned-up Wild Draw Four
    ACTED,  # value: the action
    JUMPED,  # value: the action
    CALLED,
    CAUGHT,  # seat: the caught seat; value: the catcher
    SKIPPED,
    REVERSED,  # value: 1 if the new direction is clockwise
    JUDGED,  # seat: the accused; value: 1 for a bluff
    SWAPPED,  # value: the other seat
    ROTATED,  # value: 1 if the hands moved clockwise
    RESHUFFLED,  # value: the size of the new draw pile
    LEFT_WITH,  # value: a card still held at the end of the round
    WON,  # value: points
    SCORED,  # Follows WON, except in official scoring. seat: the partner + 1; value: `scoring`
    DEFLECTED,  # value: see `emit_deflected_event`
    ACCUSED,  # In snapshots. seat: `State.accused`; value: `State.accused_color`
    # In the remaining kinds the value is one card, visible only to the event's seat.
    DEALT,
    DREW,
    DREW_PENALTY,
    DREW_CAUGHT,
    WAS_SHOWN,  # A card of the accused's hand.
    RECEIVED,  # A card of a swapped or rotated hand.
) = range(24)
FIRST_PRIVATE = DEALT
ALL_KINDS = -1  # A mask of event kinds with every bit set.


@kernel
def is_muted(state: State, kind: int) -> bool:
    return has_bit(state.muted_event_mask, kind)


@kernel
def emit_event(state: State, kind: int, seat: int, value: int) -> None:
    if not is_muted(state, kind):
        state.events[state.event_count & (EVENT_BUFFER_SIZE - 1)] = pack_event(kind, seat, value)
        state.event_count += 1


@kernel
def emit_card_events(state: State, kind: int, seat: int, cards: CardMultiset) -> None:
    """Emit one event for each of `cards`, in sorted order so that the draw order cannot leak."""
    if is_muted(state, kind):
        return
    while cards[0]:
        card = get_first_card(cards)
        emit_event(state, kind, seat, card)
        cards = remove_card(cards, card)


@kernel
def emit_deflected_event(state: State, seat: int, target: int) -> None:
    emit_event(state, DEFLECTED, seat, pack_deflected_value(target, state.pending))


@kernel
def pack_deflected_value(target: int, card_count: int) -> int:
    return target | card_count << _SEAT_BITS


def unpack_deflected_value(value: int) -> tuple[int, int]:
    """Return the penalty's new target and its card count."""
    return value & ((1 << _SEAT_BITS) - 1), value >> _SEAT_BITS


@kernel
def pack_event(kind: int, seat: int, value: int) -> int:
    return kind | seat << 8 | value << 16


@kernel
def unpack_event(event: int) -> tuple[int, int, int]:
    """Return the kind, seat and value of `event`."""
    return event & 0xFF, (event >> 8) & 0xFF, event >> 16


@kernel
def read_event(history: bytes, index: int) -> int:
    start = index * EVENT_BYTES
    low_bits = history[start] | history[start + 1] << 8
    return to_int64(low_bits | history[start + 2] << 16 | history[start + 3] << 24)


@kernel
def is_hidden(kind: int, seat: int, viewer: int) -> bool:
    """Return whether the value of an event with this `kind` and `seat` is hidden from `viewer`."""
    return kind >= FIRST_PRIVATE and seat != viewer


@entry_point
def mask_hidden_cards(history: bytearray, viewer: int) -> None:
    """Replace each card hidden from `viewer` with NO_CARD. A spectator's `viewer` is NOBODY."""
    for offset in range(0, len(history), EVENT_BYTES):
        if is_hidden(history[offset], history[offset + 1], viewer):
            history[offset + 2] = NO_CARD
