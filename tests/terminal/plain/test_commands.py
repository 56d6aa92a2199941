"""The input and output of `--plain`, at arranged positions."""

from dataclasses import replace

import pytest

from wildfour.terminal.transport.local import LOCKSTEP_TIMING

OPPONENT_HAND = "Y1 Y2 Y3"


@pytest.mark.parametrize(
    ("input_lines", "expected"),
    [
        ("r1", "You play Red 1."),
        ("  Play RED one ", "You play Red 1."),
        ("wild green", "You play Wild, naming green."),
        ("wild; hand; green", "You play Wild, naming green."),
        ("wild; no; r1", "You play Red 1."),
        ("+4 blue; yes", "You play Wild Draw Four, naming blue."),
        ("+4 blue; +4 blue", "You play Wild Draw Four, naming blue."),
        ("+4; y; b", "You play Wild Draw Four, naming blue."),
        ("blue 2", "Blue 2 does not go on Red 7: play a red card, a 7 or a wild."),
        ("draw", "may draw only when nothing does"),
        ("x" * 5000 + "; r1", "You play Red 1."),
        ("banana", "That is not a move."),
        ("table", "It is your turn. Play goes clockwise."),
        ("scores", "Scores, first to 500: You 0, Pip 0."),
        ("rules", "Calling Uno."),
        ("jump", "You cannot jump in"),
        ("1", "You play Red 1."),
        ("2", "Blue 2 does not go on Red 7"),
        ("skip", "You hold no such card."),
        ("draw a card", "may draw only when nothing does"),
        ("D", "may draw only when nothing does"),
        ("j", "You cannot jump in"),
        ("r", "Calling Uno."),
        ("h", "Your chance of winning"),
        ("wild\rgreen", "You play Wild, naming green."),
        ("wild; r", "You play Wild, naming red."),
        ("wild; banana", "That is not an answer. Type no to go back. Which colour"),
        ("wild; banana; green", "You play Wild, naming green."),
        ("wild; reverse; green", "You play Wild, naming green."),
        ("+4 blue; banana; yes", "You play Wild Draw Four, naming blue."),
    ],
)
def test_input_line_produces_expected_output(run_plain_session, input_lines, expected):
    assert expected in run_plain_session(input_lines, "R1 B2 W W4", OPPONENT_HAND)


def test_declined_bluff_is_not_played(run_plain_session):
    output = run_plain_session("+4 blue; no", "R1 B2 W4", OPPONENT_HAND)
    assert "You can play Red 1 or Wild Draw Four (a bluff)." in output
    assert "this Wild Draw Four is a bluff" in output
    assert "You play" not in output


@pytest.mark.parametrize("input_lines", ["red 7 fig", "r7@2", "R7 swap with FIG", "red 7; Fig"])
def test_swap_target_is_parsed_from_name(run_plain_session, input_lines):
    output = run_plain_session(
        input_lines, "R7 G1 G2", OPPONENT_HAND, "B4 B5", rules=("seven_zero",)
    )
    assert "You swap hands with Fig." in output


def test_two_player_swap_needs_no_target(run_plain_session):
    assert "You swap hands with Pip." in run_plain_session(
        "red 7", "R7 G1 G2", OPPONENT_HAND, rules=("seven_zero",)
    )


@pytest.mark.parametrize(
    "input_lines", ["red 1 uno", "r1!", "uno; r1", "uno red 1", "u; u; r1", "uno 1"]
)
def test_every_uno_call_syntax_is_accepted(run_plain_session, input_lines):
    output = run_plain_session(input_lines, "R1 G2", OPPONENT_HAND)
    assert "You call Uno!" in output and "catches" not in output


@pytest.mark.parametrize(
    ("input_lines", "expected"),
    [
        ("skip", "You play Red Skip."),
        ("play reverse", "You play Red Reverse."),
        ("+2", "You play Red Draw Two."),
        ("7", "Which one: Green 7 or Blue 7?"),
        ("7; banana; b", "You play Blue 7."),
        ("seven; green 7", "You play Green 7."),
    ],
)
def test_card_without_color_resolves_to_playable_card(run_plain_session, input_lines, expected):
    assert expected in run_plain_session(input_lines, "RS BS RR RD G7 B7", OPPONENT_HAND)


def test_call_at_color_question_keeps_question_open(run_plain_session):
    output = run_plain_session("wild; uno; green", "W G2", OPPONENT_HAND)
    assert "You play Wild, naming green." in output and "You call Uno!" in output


def test_call_advice_names_the_swap_that_needs_it(run_plain_session):
    output = run_plain_session("", "R7 R1 G1 G2", OPPONENT_HAND, "B4", rules=("seven_zero",))
    assert "If you swap with Fig, add uno to call it." in output


def test_jump_in_with_a_7_asks_for_the_partner(run_plain_session):
    hands = "R7 G2 G3", "R7 Y2 Y3 Y4", "R4 B5"
    output = run_plain_session(
        "j; banana; fig", *hands, top="R1", turn=1, rules=("jump_in", "seven_zero")
    )
    assert "You jump in with Red 7." in output and "You swap hands with Fig." in output


def test_x_shortcut_sends_challenge(run_plain_session):
    assert "You challenge" in run_plain_session("x", "G1 G2 G3", "W4 Y8 Y9", turn=1)


def test_bot_catches_missed_call(run_plain_session):
    assert "Pip catches you not calling Uno!" in run_plain_session("r1", "R1 G2", OPPONENT_HAND)


@pytest.mark.parametrize(
    ("input_lines", "has_jumped"), [("jump", True), ("red 1", True), ("no", False)]
)
def test_lockstep_table_waits_for_jump_decision(run_plain_session, input_lines, has_jumped):
    output = run_plain_session(
        input_lines, "R1 G2 G3", "R1 Y2 Y3", "R4 B5 B6", turn=1, rules=("jump_in",)
    )
    assert "You can jump in with Red 1" in output
    assert ("You jump in with Red 1." in output) == has_jumped
    assert has_jumped or "Fig plays Red 4." in output


@pytest.mark.parametrize(
    ("input_lines", "is_caught"), [("catch", True), ("c", True), ("no", False), ("p", False)]
)
def test_lockstep_table_waits_for_catch_decision(run_plain_session, input_lines, is_caught):
    timing = replace(LOCKSTEP_TIMING, missed_call_probability=1)
    output = run_plain_session(
        input_lines, "G1 G2 G3", "R1 Y2", "R4 B5 B6", turn=1, bots="easy", timing=timing
    )
    assert "Pip has not called Uno: type catch." in output
    assert ("You catch Pip" in output) == is_caught
    assert "Fig plays Red 4." in output
