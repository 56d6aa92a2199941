"""Play and results in the plain client, under the options that change them."""

import pytest

OPPONENT_HAND = "Y1 Y2 Y3"
PARTNER_HANDS = "R1", "Y1 Y2", "G9 GS", "B4"


@pytest.mark.parametrize(
    "input_text",
    ["r7 g7 b7", "Red 7, green 7 and blue 7", "r7+ g7+ b7", "r7g7b7", "r7+; g7 b7", "r7+; g7+; 7"],
)
def test_multiple_is_played_in_typed_order(run_plain_session, input_text):
    output = run_plain_session(input_text, "R7 G7 B7 R1 R2", OPPONENT_HAND, rules=("multiples",))
    assert "type them in order: r7 g7 b7." in output
    positions = [output.index(f"You play {color} 7") for color in ("Red", "Green", "Blue")]
    assert positions == sorted(positions)


@pytest.mark.parametrize("input_text", ["r7 g7 b7 uno", "uno r7 g7 b7", "uno; r7 g7 b7"])
def test_call_applies_to_last_card_of_multiple(run_plain_session, input_text):
    output = run_plain_session(input_text, "R7 G7 B7 R1", OPPONENT_HAND, rules=("multiples",))
    assert "If that leaves one card, add uno" in output and "You call Uno" in output


@pytest.mark.parametrize("input_text", ["r7 g7 fig", "r7 g7; fig"])
def test_last_card_of_multiple_swaps_hands(run_plain_session, input_text):
    output = run_plain_session(
        input_text, "R7 G7 R1 R2", OPPONENT_HAND, "B1 B2", rules=("multiples", "seven_zero")
    )
    assert "You swap hands with Fig." in output
    assert ("Swap hands with whom" in output) == (";" in input_text)


@pytest.mark.parametrize(
    ("input_text", "rules", "expected"),
    [
        ("r7 g7 g7", ("multiples",), "After Red 7, you can add only: Green 7"),
        ("r7 g7 r1", ("multiples",), "After Red 7, you can add only: Green 7"),
        ("r7 g7", (), "one card"),
    ],
)
def test_invalid_multiple_plays_no_card(run_plain_session, input_text, rules, expected):
    output = run_plain_session(input_text, "R7 G7 R1 R2", OPPONENT_HAND, rules=rules)
    assert expected in output and "You play" not in output


def test_deflection_is_offered_and_narrated(run_plain_session):
    output = run_plain_session(
        "rr", "RR G1 G2", "Y1 Y2", "RD Y8 Y9", turn=2, rules=("stacking", "deflect")
    )
    assert "You can accept 2 cards, or play Red Reverse (to deflect)." in output
    assert "You deflect the +2 to Fig." in output


def test_help_and_prompt_omit_moves_that_options_remove(run_plain_session):
    output = run_plain_session(
        "help", "R1 W4", OPPONENT_HAND, rules=("wild_four=free", "uno_penalty=0")
    )
    assert "Other moves: draw, pass, accept." in output
    assert not any(text in output for text in ("uno", "catch", "challenge", "bluff"))


@pytest.mark.parametrize(
    ("rules", "target", "expected"),
    [
        ((), None, "each hand: 1. You 0, 2. Pip 3, 3. Bolt 4, 4. Fig 29."),
        (("partners",), None, "each hand: 1. You 0 and Fig 29, 2. Pip 3 and Bolt 4."),
        (("partners",), 5, "1. You and Fig 7, 2. Pip and Bolt 0.\nYou and Fig win the match."),
        (("scoring=lowest",), 20, "lowest at 20: 1. You 0, 2. Pip 3, 3. Bolt 4, 4. Fig 29."),
        (("scoring=rounds",), 1, "first to 1 round: 1. You 1, 2. Pip 0, 2. Fig 0, 2. Bolt 0."),
    ],
)
def test_result_ranks_every_player(run_plain_session, rules, target, expected):
    assert expected in run_plain_session("r1", *PARTNER_HANDS, rules=rules, target=target)
