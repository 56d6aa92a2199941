import pytest

from wildfour import Round, Rules
from wildfour.kernel.state import NOBODY
from wildfour.runtime.turn_order import find_first_seat, get_automatic_catcher, get_next_seat


def list_query_order(game):
    """Return the seats in the order in which they are queried, if each declines."""
    seats = []
    while game.turn not in seats:
        seats.append(get_next_seat(game.state, sum(1 << seat for seat in seats)))
    return seats


@pytest.fixture
def missed_call_game():
    game = Round.arrange(["R1 R2", "Y1 Y2", "G1 G2", "B1 B2"], top="R7")
    game.act(0, "R1")
    return game


@pytest.mark.parametrize(
    ("direction", "seat_mask", "expected"),
    [(1, 0b1011, 3), (-1, 0b1011, 0), (1, 0b0001, 0), (1, 0b0010, 1), (1, 0, 1)],
)
def test_first_seat_follows_direction_and_defaults_to_origin(direction, seat_mask, expected):
    game = Round.arrange(["R1", "Y1", "G1", "B1"], top="R7", direction=direction)
    assert find_first_seat(game.state, 1, seat_mask) == expected


def test_catchers_precede_late_call_and_turn(missed_call_game):
    assert list_query_order(missed_call_game) == [2, 3, 0, 1]


def test_partner_is_not_queried_for_catch():
    game = Round.arrange(["R1 R2", "Y1 Y2", "G1 G2", "B1 B2"], top="R7", rules=Rules(partners=True))
    game.act(0, "R1")
    assert list_query_order(game) == [3, 0, 1]
    assert get_automatic_catcher(game.state, 0) == 3
    assert get_automatic_catcher(game.state, 0b1010) == NOBODY


def test_partner_of_uncalled_seat_is_queried_for_jump():
    rules = Rules(partners=True, jump_in=True)
    game = Round.arrange(["R1 R2", "Y1 Y2", "R1 G2", "B1 B2"], top="R7", rules=rules)
    game.act(0, "R1")
    assert list_query_order(game) == [3, 2, 0, 1]


def test_no_catcher_without_uno_penalty():
    game = Round.arrange(["R1 R2", "Y1 Y2", "G1 G2"], top="R7", rules=Rules(uno_penalty=0))
    game.act(0, "R1")
    assert list_query_order(game) == [1]
    assert get_automatic_catcher(game.state, 0) == NOBODY


def test_only_same_seat_is_queried_after_continued_play():
    rules = Rules(multiples=True, jump_in=True)
    game = Round.arrange(["R5 G5", "Y5 Y2", "R5 B1"], top="R7", rules=rules)
    game.act(0, "R5+")
    assert list_query_order(game) == [0]


def test_jumper_precedes_turn():
    game = Round.arrange(["R5 R1 R2", "Y5 Y2", "R5 B1"], top="R7", rules=Rules(jump_in=True))
    assert list_query_order(game) == [0]
    game.act(0, "R5")
    assert list_query_order(game) == [2, 1]


@pytest.mark.parametrize(
    ("manual_caller_mask", "expected"), [(0, 2), (0b0100, 3), (0b1100, 1), (0b1110, NOBODY)]
)
def test_automatic_catcher_skips_manual_callers(missed_call_game, manual_caller_mask, expected):
    assert get_automatic_catcher(missed_call_game.state, manual_caller_mask) == expected
