"""The round loop over a `Lineup`, whose compiled policies are called by address."""

from collections.abc import Callable, Sequence
from ctypes import c_int32
from typing import Annotated

from wildfour.inference.memory_update import observe_latest_events
from wildfour.inference.void_tracking import VoidTrackingState, reset_voids, update_voids
from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.function_pointers import call_address
from wildfour.jit.specialization import lower_to_specialization
from wildfour.jit.structs import IntArray, Struct, define_struct
from wildfour.kernel.bitset import find_lowest_bit, has_bit
from wildfour.kernel.cards import CARD_KIND_COUNT, NO_COLOR
from wildfour.kernel.dealing import deal_round
from wildfour.kernel.dice import derive_substream
from wildfour.kernel.effects import apply_action
from wildfour.kernel.legality import get_legal_mask, get_playable_mask, is_legal
from wildfour.kernel.moves import CATCH, DECLINE, add_uno_call
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import (
    EVENT_BUFFER_SIZE,
    MAX_PLAYERS,
    NOBODY,
    OVER,
    SeatArray,
    get_hand,
    get_public_state,
)
from wildfour.runtime.round_loop import (
    ACTION_LIMIT,
    BOT_FAULT,
    DEAL,
    LOG_FULL,
    NEEDS_INPUT,
    STOPPED,
    create_round_loop,
)
from wildfour.runtime.turn_order import get_automatic_catcher, get_next_seat

EVENT_LOG_SIZE = 8 * EVENT_BUFFER_SIZE

type Sights = Annotated[Sequence[Sight], Sight]


@define_struct
class Lineup(Struct):
    """The policy of each seat, and what the driver must do for it."""

    policy_addresses: SeatArray  # 0 for a seat whose actions the caller supplies.
    memory_updater_address: int  # Of `memory_updater`. Required only if `memory_mask` is not 0.
    memory_mask: int  # The seats whose memory is updated after each action.
    manual_caller_mask: int  # The seats that call Uno and catch for themselves.
    needs_validation: bool  # Whether any policy is a user's.


@define_struct
class RoundState(VoidTrackingState):
    """A round's state, with the driver's counters."""

    declined_mask: int  # The seats that have declined to act since the latest action.
    action_count: int


@define_struct
class EventLog(Struct):
    """The events of one call of `advance_logged_round`."""

    events: Annotated[IntArray, c_int32 * EVENT_LOG_SIZE]
    count: int


type PolicyCaller = Callable[[RoundState, Lineup, Sight], int]
type _Context = tuple[Lineup, Sights]
type _LoggingContext = tuple[_Context, EventLog]


@entry_point
def seed_game(state: RoundState, sights: Sights, seed: int, game_index: int) -> None:
    """Reset the scores, and derive all generators from `seed` and `game_index` alone."""
    state.rng_state = derive_substream(seed, game_index)
    for seat in range(state.players):
        state.scores[seat] = 0
    for seat in range(len(sights)):
        sights[seat].rng_state = derive_substream(state.rng_state, seat)


def memory_updater(state: RoundState, sight: Sight) -> int:
    """Update a bot's memory. It is called by address, so it compiles once, and only if needed."""
    observe_latest_events(sight, state)
    return 0


@kernel
def is_in_play(state: RoundState) -> bool:
    return (state.phase != OVER) & (state.action_count < ACTION_LIMIT)


@kernel
def is_valid_answer(state: RoundState, seat: int, action: int) -> bool:
    """Return whether `action` is legal for `seat`, or is DECLINE from a seat out of turn."""
    return seat != state.turn if action == DECLINE else is_legal(state, seat, action)


@lower_to_specialization(
    top=range(CARD_KIND_COUNT),
    drawn=range(CARD_KIND_COUNT),
    color=range(NO_COLOR + 1),
    turn=range(MAX_PLAYERS),
)
def _assume_valid_state(state: RoundState) -> RoundState:
    return state


@lower_to_specialization()
def _assume_no_aliasing(sight: Sight) -> Sight:
    return sight


@kernel
def _is_at_limit(state: RoundState, _iteration_count: int) -> bool:
    return state.action_count >= ACTION_LIMIT


@kernel
def call_policy_by_address(state: RoundState, lineup: Lineup, sight: Sight) -> int:
    return call_address(lineup.policy_addresses[sight.seat], get_public_state(state), sight)


@kernel
def _query_seats(
    state: RoundState, context: _Context, call_policy: PolicyCaller
) -> tuple[int, int]:
    """Return the next seat to act, with its action, NEEDS_INPUT or BOT_FAULT."""
    lineup, sights = context
    catcher = get_automatic_catcher(state, lineup.manual_caller_mask)
    if is_unlikely(catcher != NOBODY):
        return catcher, CATCH
    while True:
        seat = get_next_seat(state, state.declined_mask)
        if not lineup.policy_addresses[seat]:
            return seat, NEEDS_INPUT
        sight, legal_mask = _assume_no_aliasing(sights[seat]), get_legal_mask(state, seat)
        (sight.held, sight.spare), sight.options = get_hand(state, seat), legal_mask
        rng_state = sight.rng_state
        action = call_policy(state, lineup, sight)
        if is_unlikely(lineup.needs_validation) and not is_valid_answer(state, seat, action):
            sight.rng_state = rng_state  # A repeated query must reproduce the fault.
            return seat, BOT_FAULT
        if action != DECLINE or seat == state.turn:
            return seat, action
        state.declined_mask |= 1 << seat


@kernel
def _choose_action(state: RoundState, context: _Context, _previous_action: int) -> tuple[int, int]:
    return _query_seats(state, context, call_policy_by_address)


@kernel
def _update_memories(state: RoundState, context: _Context) -> None:
    lineup, sights = context
    observer_mask = lineup.memory_mask
    while observer_mask:
        call_address(lineup.memory_updater_address, state, sights[find_lowest_bit(observer_mask)])
        observer_mask &= observer_mask - 1


@kernel
def _deal_and_observe(state: RoundState, context: _Context, dealer: int) -> None:
    """Deal, reset the counters, and update the bots' memories."""
    deal_round(state, dealer)
    state.declined_mask = state.action_count = 0
    _update_memories(state, context)


@kernel
def _apply_and_observe(state: RoundState, context: _Context, seat: int, action: int) -> None:
    """Apply a legal `action`, and update the counters and the bots' memories."""
    lineup, _ = context
    is_manual_caller = has_bit(lineup.manual_caller_mask, seat)
    apply_action(state, seat, action if is_manual_caller else add_uno_call(action))
    state.declined_mask = 0
    state.action_count += 1
    _update_memories(state, context)


@kernel
def _apply_and_update_voids(state: RoundState, context: _Context, seat: int, action: int) -> None:
    previous_phase, playable_mask = state.phase, get_playable_mask(state, seat)
    _apply_and_observe(state, context, seat, action)
    update_voids(state, seat, action, previous_phase, playable_mask)


@kernel
def _apply_and_track_voids(state: RoundState, context: _Context, seat: int, action: int) -> None:
    """Apply DEAL, DECLINE or a legal action, and update `state.void_counts`."""
    if action == DECLINE:
        state.declined_mask |= 1 << seat
        state.event_count = 0
    elif action == DEAL:
        _deal_and_observe(state, context, seat)
        reset_voids(state)
    else:
        _apply_and_update_voids(state, context, seat, action)


@kernel
def _choose_unless_log_full(
    state: RoundState, logging_context: _LoggingContext, previous_action: int
) -> tuple[int, int]:
    context, event_log = logging_context
    if event_log.count > EVENT_LOG_SIZE - EVENT_BUFFER_SIZE:
        return state.turn, LOG_FULL
    return _choose_action(state, context, previous_action)


@kernel
def _apply_and_log(
    state: RoundState, logging_context: _LoggingContext, seat: int, action: int
) -> None:
    context, event_log = logging_context
    if action != LOG_FULL:
        _apply_and_track_voids(state, context, seat, action)
        start = event_log.count
        for index in range(state.event_count):
            event_log.events[start + index] = state.events[index]
        event_log.count += state.event_count


_run_logging_loop = create_round_loop(_choose_unless_log_full, _apply_and_log, _is_at_limit)


@kernel
def run_round(
    state: RoundState, lineup: Lineup, sights: Sights, dealer: int, call_policy: PolicyCaller
) -> int:
    """Play a round of compiled bots, without void tracking. Return STOPPED or BOT_FAULT."""
    valid_state, context = _assume_valid_state(state), (lineup, sights)
    _deal_and_observe(valid_state, context, dealer)
    while is_in_play(valid_state):
        seat, action = _query_seats(valid_state, context, call_policy)
        if action < DECLINE:
            return action
        _apply_and_observe(valid_state, context, seat, action)
    return STOPPED


@kernel
def advance_round(
    state: RoundState,
    lineup: Lineup,
    sights: Sights,
    seat: int,
    action: int,
    call_policy: PolicyCaller,
) -> tuple[int, int]:
    """Apply DEAL, DECLINE or a legal action, then let the compiled bots play.

    Return a seat with NEEDS_INPUT or BOT_FAULT, or NOBODY with STOPPED.
    """
    valid_state, context = _assume_valid_state(state), (lineup, sights)
    # The first action has a copy of the code, so that a bot's branches continue into its action's.
    _apply_and_track_voids(valid_state, context, seat, action)
    while is_in_play(valid_state):
        seat, action = _query_seats(valid_state, context, call_policy)
        if action < DECLINE:
            return seat, action
        _apply_and_update_voids(valid_state, context, seat, action)
    return NOBODY, STOPPED


@kernel
def advance_logged_round(
    state: RoundState, lineup: Lineup, sights: Sights, event_log: EventLog, seat: int, action: int
) -> tuple[int, int]:
    """Like `advance_round`, but overwrite `event_log` with the events, and never return NOBODY.

    After the exit code LOG_FULL, pass LOG_FULL as `action` to resume.
    """
    event_log.count = 0
    last_seat, exit_code, _ = _run_logging_loop(state, ((lineup, sights), event_log), seat, action)
    return last_seat, exit_code
