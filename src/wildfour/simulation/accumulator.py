"""Fixed-size integer counters for a chunk of games. Their sum does not depend on the chunking."""

from ctypes import c_int32, c_int64
from typing import Annotated

import numpy as np

from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.structs import IntArray, Struct, define_struct
from wildfour.kernel.cards import DECK_SIZE
from wildfour.kernel.partners import get_partner
from wildfour.kernel.rule_options import SCORING_WINNER
from wildfour.kernel.scoring import get_match_winner, get_score_change
from wildfour.kernel.state import NOBODY, OVER, SeatArray
from wildfour.runtime.compiled_driver import RoundState
from wildfour.runtime.round_loop import ACTION_LIMIT

OUTCOME_BUFFER_SIZE = 1024


@define_struct
class Accumulator(Struct):
    """A *game* is a round or a match, whichever the run counts. A game number of 0 means none.

    Under `partners`, each win and each point counts for both seats of the pair.
    """

    game_count: int
    round_count: int
    unfinished_count: int
    game_wins: SeatArray
    game_wins_by_position: SeatArray  # Position 0 is the seat after the game's first dealer.
    round_wins: SeatArray
    point_sums: SeatArray
    squared_point_sums: SeatArray
    max_turn_count: int
    longest_game_number: int
    first_unfinished_number: int
    max_hand_size_histogram: Annotated[IntArray, c_int64 * DECK_SIZE]
    turn_count_histogram: Annotated[IntArray, c_int64 * (ACTION_LIMIT + 1)]
    # Each game's outcome, at its index modulo the size. They are valid for that many games at most.
    game_winners: Annotated[IntArray, c_int32 * OUTCOME_BUFFER_SIZE]  # The seat + 1, or 0.
    winning_scores: Annotated[IntArray, c_int32 * OUTCOME_BUFFER_SIZE]


@kernel
def _add_points(accumulator: Accumulator, seat: int, points: int) -> None:
    accumulator.point_sums[seat] += points
    accumulator.squared_point_sums[seat] += points * points


@kernel
def _add_round_result(accumulator: Accumulator, state: RoundState) -> None:
    accumulator.round_wins[state.winner] += 1
    if state.partners:
        accumulator.round_wins[get_partner(state, state.winner)] += 1
    elif state.scoring == SCORING_WINNER:  # The fast path: no other score changed.
        _add_points(accumulator, state.winner, state.points)
        return
    for seat in range(state.players):
        _add_points(accumulator, seat, get_score_change(state, seat))


@kernel
def _add_game_win(
    accumulator: Accumulator, state: RoundState, seat: int, first_dealer: int
) -> None:
    accumulator.game_wins[seat] += 1
    position = seat - first_dealer - 1 + state.players * (seat <= first_dealer)
    accumulator.game_wins_by_position[position] += 1


@entry_point
def accumulate_round(
    accumulator: Accumulator, state: RoundState, game_index: int, first_dealer: int
) -> bool:
    """Add a stopped round to `accumulator`, and return whether its game is over."""
    accumulator.round_count += 1
    if state.phase != OVER:
        accumulator.game_count += 1
        accumulator.unfinished_count += 1
        if not 0 < accumulator.first_unfinished_number <= game_index:
            accumulator.first_unfinished_number = game_index + 1
        return True
    accumulator.max_hand_size_histogram[state.max_hand_size] += 1
    accumulator.turn_count_histogram[state.turn_count] += 1
    # A tie goes to the lowest number, in whatever order the games end.
    if (
        state.turn_count + (game_index < accumulator.longest_game_number)
        > accumulator.max_turn_count
    ):
        accumulator.max_turn_count = state.turn_count
        accumulator.longest_game_number = game_index + 1
    _add_round_result(accumulator, state)
    winner = get_match_winner(state)
    if winner == NOBODY:
        return False
    accumulator.game_count += 1
    accumulator.game_winners[game_index & (OUTCOME_BUFFER_SIZE - 1)] = winner + 1
    accumulator.winning_scores[game_index & (OUTCOME_BUFFER_SIZE - 1)] = state.scores[winner]
    _add_game_win(accumulator, state, winner, first_dealer)
    if state.partners:
        _add_game_win(accumulator, state, get_partner(state, winner), first_dealer)
    return True


def merge_accumulators(earlier: Accumulator, later: Accumulator) -> Accumulator:
    """Return the totals of two consecutive chunks."""
    sums = np.frombuffer(bytes(earlier), np.int64) + np.frombuffer(bytes(later), np.int64)
    merged = Accumulator.from_buffer_copy(sums.data)
    longest = later if later.max_turn_count > earlier.max_turn_count else earlier
    merged.max_turn_count = longest.max_turn_count
    merged.longest_game_number = longest.longest_game_number
    merged.first_unfinished_number = (
        earlier.first_unfinished_number or later.first_unfinished_number
    )
    return merged
