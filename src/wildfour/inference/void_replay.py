"""Rebuilding the void counts from a round's public events, for a view, which has no `State`."""

from wildfour.inference.void_tracking import (
    VoidTrackingState,
    mark_honest_four,
    reset_voids,
    update_voids,
)
from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.structs import define_struct
from wildfour.kernel import event_buffer
from wildfour.kernel.cards import WILD_FOUR
from wildfour.kernel.event_buffer import EVENT_BYTES, emit_event, read_event, unpack_event
from wildfour.kernel.legality import get_playable_mask
from wildfour.kernel.moves import (
    CATCH,
    CHALLENGE,
    NAME_COLOR,
    UNO,
    get_choice,
    get_move,
    get_resulting_color,
    is_play,
)
from wildfour.kernel.state import DRAWN, TURN


@define_struct
class ReplayState(VoidTrackingState):
    """A state without hands, of which a replay maintains only what the deductions read."""

    accused_size: int  # The number of cards that `accused` kept after its Wild Draw Four.


@kernel
def _replay_wild_four(state: ReplayState, seat: int, color: int) -> None:
    state.accused, state.accused_color, state.accused_size = seat, color, state.sizes[seat]


@kernel
def _replay_top_card(state: ReplayState, action: int) -> None:
    state.top, state.color = get_move(action), get_resulting_color(action)


@kernel
def _replay_action(state: ReplayState, seat: int, action: int) -> None:
    if action not in (UNO, CATCH):
        state.phase = TURN  # The deductions distinguish only DRAWN from the other phases.
    if is_play(action):
        state.sizes[seat] -= 1
        if get_move(action) == WILD_FOUR:
            _replay_wild_four(state, seat, state.color)
        _replay_top_card(state, action)
    elif get_move(action) == NAME_COLOR:
        state.color = get_choice(action)


@kernel
def _replay_effects(state: ReplayState, event_log: bytes, start: int) -> int:
    """Replay the events from `start` up to the next action, and return that action's index."""
    state.event_count = 0
    for index in range(start, len(event_log) // EVENT_BYTES):
        kind, seat, value = unpack_event(read_event(event_log, index))
        if kind in (event_buffer.ACTED, event_buffer.JUMPED):
            return index
        if kind == event_buffer.TURNED_UP:
            _replay_top_card(state, value)
        elif kind == event_buffer.ACCUSED:
            _replay_wild_four(state, seat, value)
        elif kind == event_buffer.JUDGED and not value:
            mark_honest_four(state, state.accused_size)
        elif kind in (event_buffer.SWAPPED, event_buffer.ROTATED):
            emit_event(state, kind, seat, value)
            for receiver in range(state.players):  # RECEIVED events refill these hands.
                if kind == event_buffer.ROTATED or receiver in (seat, value):
                    state.sizes[receiver] = 0
        elif kind >= event_buffer.FIRST_PRIVATE and kind != event_buffer.WAS_SHOWN:
            state.sizes[seat] += 1
            if kind == event_buffer.DREW:
                state.phase = DRAWN
    return len(event_log) // EVENT_BYTES


@entry_point
def replay_voids(state: ReplayState, event_log: bytes) -> None:
    """Set `state.void_counts` from `event_log`, which may be redacted.

    `state` must have the round's options and player count. Its other fields are overwritten.
    """
    reset_voids(state)
    state.phase = TURN
    for seat in range(state.players):
        state.sizes[seat] = 0
    index = _replay_effects(state, event_log, 0)
    while index < len(event_log) // EVENT_BYTES:
        _, seat, action = unpack_event(read_event(event_log, index))
        previous_phase, playable_mask = state.phase, get_playable_mask(state, seat)
        _replay_action(state, seat, action)
        index = _replay_effects(state, event_log, index + 1)
        if action != CHALLENGE:  # `update_voids` would read the hidden hand, instead of JUDGED.
            update_voids(state, seat, action, previous_phase, playable_mask)
