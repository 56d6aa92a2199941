"""Entry points that return Python objects, so that a decision from Python needs no Python loop.

*Grouped events* are encoded events with GROUP_SEPARATOR between groups. A group is a run of events
of one kind and seat, with any events that complete it. It decodes without the other groups.
"""

import numpy as np
from numpy.typing import NDArray

from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.python_objects import create_bytes, gather_items
from wildfour.jit.stack_alloc import allocate_int32s, allocate_ints
from wildfour.kernel.bitset import find_lowest_bit, has_bit, to_int64
from wildfour.kernel.cards import NO_CARD
from wildfour.kernel.effects import try_apply_action
from wildfour.kernel.event_buffer import (
    EVENT_BYTES,
    JUDGED,
    SCORED,
    WAS_SHOWN,
    is_hidden,
    pack_event,
    read_event,
    unpack_event,
)
from wildfour.kernel.legality import LegalMasks, get_choice_mask
from wildfour.kernel.moves import MOVE_COUNT, MULTIPLE_FLAG, with_choice
from wildfour.kernel.state import EVENT_BUFFER_SIZE, MAX_PLAYERS, State

_SEPARATOR_EVENT = -1  # No event ends in the byte 0xFF, so a match is always aligned.
GROUP_SEPARATOR = np.int32(_SEPARATOR_EVENT).tobytes()

_COMPLETING_KINDS = 1 << JUDGED | 1 << WAS_SHOWN | 1 << SCORED
_MAX_GROUPED_COUNT = 2 * EVENT_BUFFER_SIZE
_MAX_LEGAL_COUNT = MOVE_COUNT * (MAX_PLAYERS + 1)


@entry_point
def gather_legal_actions(
    actions_by_code: object, legal_mask: int, swap_mask: int, multiple_mask: int
) -> object:
    """Return the items of the tuple `actions_by_code` that are legal by `get_legal_masks`."""
    codes, count = allocate_ints(_MAX_LEGAL_COUNT), 0
    while legal_mask:
        move = find_lowest_bit(legal_mask)
        legal_mask &= legal_mask - 1
        choice_mask = get_choice_mask(move, swap_mask)
        if not choice_mask:
            codes[count], count = move, count + 1
        while choice_mask:
            codes[count], count = with_choice(move, find_lowest_bit(choice_mask)), count + 1
            choice_mask &= choice_mask - 1
        if has_bit(multiple_mask, move):
            codes[count], count = move | MULTIPLE_FLAG, count + 1
    return gather_items(actions_by_code, codes, count)


@kernel
def _append_grouped(output: NDArray[np.int32], count: int, event: int) -> int:
    """Append `event` to `output[:count]`, after a separator if needed. Return the new count."""
    if count:
        kind, seat, _ = unpack_event(event)
        previous_kind, previous_seat, _ = unpack_event(to_int64(output[count - 1]))
        if (kind != previous_kind or seat != previous_seat) and not has_bit(
            _COMPLETING_KINDS, kind
        ):
            output[count], count = _SEPARATOR_EVENT, count + 1
    output[count] = event
    return count + 1


@entry_point
def group_events(encoded_events: bytes, scratch: NDArray[np.int32]) -> bytes:
    """Return `encoded_events` grouped. `scratch` must have two items for each event."""
    count = 0
    for index in range(len(encoded_events) // EVENT_BYTES):
        count = _append_grouped(scratch, count, read_event(encoded_events, index))
    grouped_events: bytes = create_bytes(scratch, count)
    return grouped_events


@entry_point
def apply_and_report(state: State, seat: int, action: int) -> tuple[bytes, bytes, int, LegalMasks]:
    """Call `try_apply_action`. Return its events, which are empty if `action` is illegal.

    Also return those events grouped and redacted for `seat`, the seat in turn, and its masks.
    """
    event_count, turn, legal_masks = try_apply_action(state, seat, action)
    output, count = allocate_int32s(_MAX_GROUPED_COUNT), 0
    for index in range(event_count):
        kind, event_seat, value = unpack_event(to_int64(state.events[index]))
        visible_value = NO_CARD if is_hidden(kind, event_seat, seat) else value
        count = _append_grouped(output, count, pack_event(kind, event_seat, visible_value))
    return create_bytes(state.events, event_count), create_bytes(output, count), turn, legal_masks
