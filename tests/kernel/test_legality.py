"""Checks that only compiled callers reach, because an `Action` cannot be malformed."""

import pytest

from wildfour import Round, Rules
from wildfour.kernel.effects import try_apply_action
from wildfour.kernel.legality import find_jumper
from wildfour.kernel.moves import ACTION_CODE_COUNT, CATCH, DRAW, UNO_CALL_FLAG
from wildfour.kernel.state import NOBODY


@pytest.mark.parametrize(
    "action", [DRAW | UNO_CALL_FLAG, DRAW + ACTION_CODE_COUNT, DRAW - ACTION_CODE_COUNT]
)
def test_malformed_action_with_legal_move_is_rejected(action):
    state = Round.arrange(["G1", "Y1"], top="R7").state
    assert try_apply_action(state, 0, action)[0] == 0
    assert try_apply_action(state, 0, DRAW)[0] > 0


@pytest.mark.parametrize(
    ("hands", "expected_seat"),
    [
        (["R5 G1 G2", "Y1", "B1", "R5 G3"], 3),
        (["R5 R5 G2", "Y1", "B1", "G3"], 0),
        (["R5 G1 G2", "R5 Y1", "B1", "G3"], NOBODY),
    ],
)
def test_find_jumper_returns_out_of_turn_holder_of_twin(hands, expected_seat):
    game = Round.arrange(hands, top="R7", rules=Rules(jump_in=True))
    game.act(0, "R5")
    assert find_jumper(game.state) == expected_seat


def test_out_of_range_seat_is_rejected():
    game = Round.arrange(["R1 R2", "Y1"], top="R7")
    game.act(0, "R1")
    results = [try_apply_action(game.state, seat, CATCH)[0] > 0 for seat in (-1, 2, 1)]
    assert results == [False, False, True]
