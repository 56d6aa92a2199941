"""Runs the kernel's scoring on hand values that were counted by people. Everything is by seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from wildfour.game.ranking import list_team_seats, rank_match
from wildfour.game.state_builder import create_empty_state
from wildfour.kernel.scoring import apply_scoring_options, get_match_winner, get_next_dealer
from wildfour.kernel.state import OVER, Public, State
from wildfour.protocol.settings import TableSettings
from wildfour.table.state.table_rules import get_rules

_UNIVERSAL_SEAT_COUNT = 4  # Every combination of options allows it.


@dataclass(frozen=True, slots=True)
class RoundScore:
    """The part of a round's result that does not depend on earlier rounds."""

    winner: int  # The seat that went out.
    hand_points: tuple[int, ...]
    changes: tuple[int, ...]  # What the round adds to each total.
    round_winners: tuple[int, ...]
    points: int  # The change of each of `round_winners`.


def score_round(settings: TableSettings, winner: int, hand_points: Sequence[int]) -> RoundScore:
    state = _create_finished_state(settings, [0] * len(hand_points), winner, hand_points)
    state.points = sum(hand_points)
    apply_scoring_options(state)
    changes, round_winners = tuple(state.scores[: state.players]), list_team_seats(state, winner)
    return RoundScore(winner, tuple(hand_points), changes, round_winners, state.points)


def find_match_winners(
    settings: TableSettings, totals: Sequence[int], score: RoundScore
) -> tuple[int, ...]:
    """`totals` includes `score`."""
    state = _create_finished_state(settings, totals, score.winner, score.hand_points)
    return list_team_seats(state, get_match_winner(state))


def rank_after_round(
    settings: TableSettings, totals: Sequence[int], score: RoundScore
) -> tuple[int, ...]:
    """`totals` includes `score`, which decides the ranks in a match of one round."""
    return rank_match(_create_finished_state(settings, totals, score.winner, score.hand_points))


def rank_totals(settings: TableSettings, totals: Sequence[int]) -> tuple[int, ...]:
    return rank_match(_create_state(settings, totals))


@lru_cache(maxsize=1024)
def list_scoring_seats(settings: TableSettings, seat_count: int, winner: int) -> tuple[int, ...]:
    """Return each seat whose hand affects a total when `winner` goes out."""
    zeros = [0] * seat_count

    def get_changes(seat: int, points: int) -> tuple[int, ...]:
        hand_points = [*zeros[:seat], points, *zeros[seat + 1 :]]
        return score_round(settings, winner, hand_points).changes

    other_seats = (seat for seat in range(seat_count) if seat != winner)
    return tuple(seat for seat in other_seats if get_changes(seat, 1) != get_changes(seat, 0))


def are_hands_scored(settings: TableSettings) -> bool:
    return bool(list_scoring_seats(settings, _UNIVERSAL_SEAT_COUNT, 0))


@cache
def find_next_dealer(dealer: int, seat_count: int) -> int:
    return get_next_dealer(Public(players=seat_count, dealer=dealer))


def _create_state(settings: TableSettings, totals: Sequence[int]) -> State:
    state = create_empty_state(len(totals), get_rules(settings), settings.target)
    state.scores[: state.players] = totals
    return state


def _create_finished_state(
    settings: TableSettings, totals: Sequence[int], winner: int, hand_points: Sequence[int]
) -> State:
    state = _create_state(settings, totals)
    state.hand_points[: state.players] = hand_points
    state.winner, state.phase = winner, OVER
    return state
