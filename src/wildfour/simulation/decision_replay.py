"""Replaying a logged round, to encode each decision as an environment would have shown it."""

from collections.abc import Sequence
from ctypes import c_float, c_int8, c_int16, c_int32
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.stack_alloc import allocate_floats
from wildfour.jit.structs import Struct, define_struct
from wildfour.kernel.event_buffer import ACTED, JUMPED, read_event, unpack_event
from wildfour.kernel.moves import ACTION_CODE_COUNT, DECLINE, add_uno_call
from wildfour.kernel.state import MAX_PLAYERS, NOBODY
from wildfour.runtime.compiled_driver import (
    Lineup,
    RoundState,
    Sights,
    advance_round,
    call_policy_by_address,
    seed_game,
)
from wildfour.runtime.encoding.layout import DECLINE_ID, INVALID_ACTION_CODE, EnvLayout
from wildfour.runtime.encoding.rewards import write_rewards
from wildfour.runtime.encoding.writers import Int8Matrix, write_observation
from wildfour.runtime.round_loop import DEAL, STOPPED


@define_struct
class DecisionRow(Struct):
    """The scalar columns of a dataset."""

    game: int
    round: Annotated[int, c_int32]
    seat: Annotated[int, c_int8]
    action: Annotated[int, c_int16]
    outcome: Annotated[float, c_float]
    points: Annotated[float, c_float]


type DecisionRows = Annotated[Sequence[DecisionRow], DecisionRow]


def index_action_ids(layout: EnvLayout) -> NDArray[np.int64]:
    """Return the ID of each logged action, by seat and action code."""
    action_ids = np.full((layout.player_count, ACTION_CODE_COUNT), -1)
    for seat, action_codes in enumerate(layout.action_codes.tolist()):
        # A play with a call has the play's own ID, unless a later ID is for that call.
        for action_id, code in enumerate(action_codes):
            if code not in (DECLINE, INVALID_ACTION_CODE):
                action_ids[seat, [code, add_uno_call(code)]] = action_id
    return action_ids


@kernel
def _write_outcomes(state: RoundState, rows: DecisionRows) -> None:
    outcomes, points = allocate_floats(MAX_PLAYERS), allocate_floats(MAX_PLAYERS)
    for seat in range(MAX_PLAYERS):
        outcomes[seat] = points[seat] = 0
    write_rewards(state, False, NOBODY, outcomes)
    write_rewards(state, True, NOBODY, points)
    for index in range(len(rows)):
        row = rows[index]
        row.outcome, row.points = outcomes[row.seat], points[row.seat]


@entry_point
def replay_decisions(
    state: RoundState,
    lineup: Lineup,
    sights: Sights,
    seed: int,
    action_ids: Annotated[NDArray[np.int64], 2],
    game_index: int,
    round_number: int,
    event_log: bytes,
    rows: DecisionRows,
    observations: Int8Matrix,
    masks: Int8Matrix,
) -> int:
    """Fill the last three arrays with a row for each decision of a round, and return the count.

    `lineup` must have no bots, and the rounds of a match must be replayed in order on `state`.
    """
    if round_number == 1:
        seed_game(state, sights, seed, game_index)
    _, logged_seat, logged_action = unpack_event(read_event(event_log, 0))  # The seat deals.
    seat, action = logged_seat, DEAL
    row_count = event_index = read_action_count = 0
    while True:
        seat, exit_code = advance_round(state, lineup, sights, seat, action, call_policy_by_address)
        if exit_code == STOPPED:
            _write_outcomes(state, rows[:row_count])
            return row_count
        while read_action_count <= state.action_count:  # This also skips automatic catches.
            event_index += 1
            kind, logged_seat, logged_action = unpack_event(read_event(event_log, event_index))
            read_action_count += kind in (ACTED, JUMPED)
        # A log has no event for declining: the next action is another seat's.
        action = logged_action if seat == logged_seat else DECLINE
        row = rows[row_count]
        row.game, row.round, row.seat = game_index + 1, round_number, seat
        row.action = DECLINE_ID if action == DECLINE else action_ids[seat, action]
        write_observation(state, seat, True, observations[row_count], masks[row_count])
        row_count += 1
