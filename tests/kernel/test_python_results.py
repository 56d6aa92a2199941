import random
import sys

import pytest

from wildfour import Round, Rules
from wildfour.game.event_decoding import decode_event_log, decode_segment, split_segments
from wildfour.game.rules import HOUSE_RULES
from wildfour.kernel.cards import WILD
from wildfour.kernel.moves import ACTION_CODE_COUNT, DRAW, MULTIPLE_FLAG, with_choice
from wildfour.kernel.python_results import apply_and_report, gather_legal_actions


def test_legal_actions_list_each_choice_and_then_multiple():
    red_seven = 7
    legal_mask = 1 << red_seven | 1 << WILD | 1 << DRAW
    codes = gather_legal_actions(tuple(range(ACTION_CODE_COUNT)), legal_mask, 0b101, 1 << red_seven)
    assert codes == (
        with_choice(red_seven, 0),
        with_choice(red_seven, 2),
        red_seven | MULTIPLE_FLAG,
        *(with_choice(WILD, color) for color in range(4)),
        DRAW,
    )


def test_results_leak_no_reference():
    item = object()
    items = (item,) * ACTION_CODE_COUNT
    initial_counts = sys.getrefcount(item), sys.getrefcount(items)
    assert gather_legal_actions(items, 0b111, 0, 0) == (item,) * 3
    assert (sys.getrefcount(item), sys.getrefcount(items)) == initial_counts
    segment, grouped_events, _, _ = apply_and_report(
        Round.arrange(["G1", "Y1"], top="R7").state, 0, DRAW
    )
    copied_segment = bytes(bytearray(segment))
    assert (
        sys.getrefcount(segment)
        == sys.getrefcount(grouped_events)
        == sys.getrefcount(copied_segment)
    )


@pytest.mark.parametrize("seed", range(5))
def test_actions_segments_and_whole_log_decode_to_same_events(seed):
    rules = Rules.from_names([*HOUSE_RULES, "multiples", "partners", "deflect"])
    game, rng = Round(6, rules, seed), random.Random(seed)
    while game.winner is None:
        seat = rng.choice([seat for seat in range(game.players) if game.legal(seat)])
        assert game.act(seat, rng.choice(game.legal(seat))) == game.latest(seat)
    segments = split_segments(game.event_log)
    assert game.history == tuple(event for segment in segments for event in decode_segment(segment))


def test_empty_log_has_no_events():
    assert decode_event_log(b"") == ()
