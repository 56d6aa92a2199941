import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildfour import Action, Card, IllegalAction
from wildfour.game.actions import ACTIONS_BY_NOTATION

INPUTS_BY_ACTION = {
    "R7": ["r7", " red 7 ", "Red Seven", "7 red", "red7", "play red 7", "\ufeffR7\r\n", "ｒ７"],
    "R7!": ["r7!", "red 7 uno", "red 7, Uno!", "r7 !", "uno red 7", "Uno! r7", "r7 and call uno"],
    "R7@2": ["r7@2", "red 7 @ 2", "red 7 swap 2", "red 7 swap with seat 2"],
    "R7+": ["r7+", "red 7 +", "7 red plus", "Red seven and more", "red 7, more"],
    "R7+!": ["r7+!", "red 7 + uno"],
    "R2+": ["r2+", "red 2 +"],
    "B4+": ["b4+", "blue 4 plus"],
    "RR": ["rr", "red reverse", "reverse red"],
    "GR": ["gr", "green reverse", "reverse green", "g rev", "GRv", "grn rev"],
    "YS": ["yellow skip", "skip yellow", "y sk", "YSk", "yel skip", "play the yellow skip"],
    "YD": ["y d2", "yd2", "d2 y", "yellow d2", "2+ y", "yellow draw 2"],
    "R2": ["red 2", "red2"],
    "R4": ["red 4"],
    "Y4": ["yellow 4"],
    "W4:Y": ["yellow +4", "yellow draw four", "wd4 y", "d4 yellow", "W+4 y", "4+ y"],
    "BD": ["bd", "blue +2", "blue draw two", "b+2", "draw 2 blue", "blue plus two"],
    "W:G": ["wild green", "wg", "w g", "green wild", "Wild: Green"],
    "W4:B": ["w4 b", "+4 blue", "wild draw four blue", "wild 4 blue", "blue +4", "wild +4 b"],
    "W4:B!": ["+4 blue uno"],
    "color:G": ["green", "colour green", "COLOR:g", "g"],
    "draw": ["DRAW", " Draw\t", "draw a card", "draw one", "draw card", "take a card", "pick up"],
    "pass": ["keep it"],
    "uno": ["UNO!", "Uno", "call uno", "uno !!"],
    "catch": ["Catch!"],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [(text, action) for action, texts in INPUTS_BY_ACTION.items() for text in texts],
)
def test_typed_input_parses_to_action(text, expected):
    assert Action(text) == expected


def test_notation_and_labels_round_trip():
    assert all(Action(text.swapcase()) is action for text, action in ACTIONS_BY_NOTATION.items())
    assert all(Card.parse(card.label) is card for card in Card)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "R10",
        "red 1 0",
        "R5@1",
        "R7@10",
        "R7:G",
        "draw!",
        "W:X",
        "r7" * 999,
        None,
        7,
        "reverse",
    ],
)
def test_invalid_notation_is_rejected(text):
    with pytest.raises(IllegalAction) as error_info:
        Action(text)
    assert error_info.value.code == "bad_notation"


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.text("rygbw47sd+@:! "))
def test_arbitrary_text_parses_or_raises_illegal_action(text):
    try:
        action = Action(text)
    except IllegalAction as error:
        assert error.message.isprintable()
    else:
        assert ACTIONS_BY_NOTATION[action] is action
