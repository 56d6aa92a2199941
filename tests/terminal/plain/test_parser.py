"""Parsing typed moves and rule options."""

import pytest

from wildfour import IllegalAction
from wildfour.table.broadcast.texts import get_texts
from wildfour.terminal.plain.parser import parse_move, parse_option_selection


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("red 7 mary ann uno", "R7@2!"),
        ("red seven, ann", "R7@1"),
        ("g7@山田", "G7@3"),
        ("b7 with [x]+ !", "B7@4!"),
        ("r7@1", "R7@1"),
        ("red 7 uno", "R7!"),
    ],
)
def test_player_name_resolves_to_seat(line, expected):
    assert parse_move(line, ["Me", "Ann", "Mary Ann", "山田", "[x]+", "1", "Uno"]) == expected


def test_unknown_player_name_is_rejected():
    with pytest.raises(IllegalAction):
        parse_move("red 7 bob", ["Me", "Ann"])


@pytest.mark.parametrize(
    ("line", "expected_names"),
    [
        ("none", []),
        ("3, 1", ["stacking", "jump_in"]),
        ("Seven zero and JUMP-IN", ["seven_zero", "jump_in"]),
        ("--no-action-finish", ["no_action_finish"]),
        ("17", None),
        ("red 7", None),
    ],
)
def test_switches_are_selected_by_number_or_name(line, expected_names):
    expected = None if expected_names is None else dict.fromkeys(expected_names, True)
    assert parse_option_selection(line, get_texts().options) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hand size 5", {"hand_size": 5}),
        ("--Hand-Size=15, 1", {"stacking": True, "hand_size": 15}),
        ("playing a +4: No bluffing and deflect", {"wild_four": "honest", "deflect": True}),
        ("8 wild_four", {"hand_size": None, "wild_four": None}),
        ("hand size 2", None),
        ("wild four 1", None),
        ("wild four=never", None),
    ],
)
def test_integer_and_choice_values_are_parsed(line, expected):
    assert parse_option_selection(line, get_texts().options) == expected
