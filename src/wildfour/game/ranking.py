"""The kernel's teams, ranks and leaders, as tuples."""

from collections.abc import Callable

from wildfour.kernel.partners import get_team_mask
from wildfour.kernel.scoring import (
    get_leader_mask,
    get_match_sort_key,
    get_rank,
    get_round_sort_key,
)
from wildfour.kernel.state import NOBODY, OVER, Public


def list_team_seats(public_state: Public, seat: int) -> tuple[int, ...]:
    """Return `seat` and its partner in ascending order, or no seat for NOBODY."""
    return _list_seats(public_state, 0 if seat == NOBODY else get_team_mask(public_state, seat))


def list_leaders(public_state: Public) -> tuple[int, ...]:
    """Return the seats of rank 1 in the match."""
    return _list_seats(public_state, get_leader_mask(public_state))


def rank_round(public_state: Public) -> tuple[int, ...]:
    """Return each seat's rank in the round, or no ranks during play."""
    return _list_ranks(public_state, get_round_sort_key) if public_state.phase == OVER else ()


def rank_match(public_state: Public) -> tuple[int, ...]:
    """Return each seat's rank in the match so far."""
    return _list_ranks(public_state, get_match_sort_key)


def _list_seats(public_state: Public, seat_mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(public_state.players) if seat_mask >> seat & 1)


def _list_ranks(
    public_state: Public, get_sort_key: Callable[[Public, int], int]
) -> tuple[int, ...]:
    seats = range(public_state.players)
    sort_keys = [get_sort_key(public_state, seat) for seat in seats]
    return tuple(get_rank(public_state, sort_keys, seat) for seat in seats)
