import pickle

import pytest

from wildfour import Card, IllegalAction, Round, Rules
from wildfour.game.refusals import explain_unplayable_card


@pytest.mark.parametrize(
    ("hands", "rules", "moves", "code", "pattern"),
    [
        (
            "B3 R1|Y1",
            "",
            "0 B3",
            "no_match",
            "Blue 3 does not go on Red 7: play a red card, a 7",
        ),
        ("W G1|Y1 Y2", "", "0 W:G,1 Y1", "no_match", "play a green card or a wild"),
        ("B3 R1|Y1", "", "0 Y1", "not_in_hand", "You do not hold Yellow 1"),
        ("B3 R1|Y7", "", "1 Y7", "not_your_turn", "not your turn"),
        ("B3 R1|Y1", "", "0 draw", "must_play", "only when nothing does"),
        ("B3 B1|Y1", "", "0 pass", "cannot_pass", "draw a card first"),
        ("B3 B1|Y1", "", "0 draw,0 draw", "after_draw", "pass to end your turn"),
        ("W B1|Y1", "", "0 W", "needs_color", "W:G"),
        ("B7 B1|Y1", "", "0 B7@1", "no_swap", "seven-zero"),
        ("B7 B1|Y1", "seven_zero", "0 B7", "needs_seat", "B7@1"),
        ("B7|Y1", "seven_zero", "0 B7@1", "no_swap", "simply wins"),
        ("RS|Y1", "no_action_finish", "0 RS", "action_finish", "must be a number"),
        ("W4 B1|Y1", "", "0 W4:Y,1 Y1", "penalty_owed", "accept and draw 4, or challenge"),
        ("RD B1|R1", "stacking", "0 RD,1 R1", "penalty_owed", "stack another Draw Two"),
        ("RD B1|R1", "stacking", "0 RD,1 challenge", "no_challenge", "Only a Wild Draw Four"),
        ("W4 B1|Y1|G1", "", "0 W4:Y,2 challenge", "not_your_turn", "who faces"),
        ("R1 B1|Y1", "", "0 accept", "no_penalty", "nothing to accept"),
        ("R1 B1|Y1", "", "0 color:G", "no_color_to_name", "with the wild"),
        ("R1 B1|Y1", "", "1 catch", "nobody_to_catch", "failed to call"),
        ("R1 B1|Y1", "", "0 R1,0 catch", "nobody_to_catch", "yourself"),
        ("R1 B1|Y1", "", "0 uno", "no_call_owed", "second-to-last"),
        ("R1 B1|Y2|G1", "jump_in", "0 R1,2 G1", "no_twin", "exact twin"),
        ("R1 B1|Y2|R1", "jump_in", "0 R1,1 draw,2 R1", "too_late_to_jump", "before the next"),
        ("R1|Y1", "", "0 R1,1 draw", "round_over", "over"),
        ("R1|Y1", "", "0 R11", "bad_notation", "'R11' is not a move"),
    ],
)
def test_illegal_action_has_code_and_explanation(hands, rules, moves, code, pattern):
    game = Round.arrange(
        hands.split("|"), top="R7", draw="G9", rules=Rules.from_names(rules.split())
    )
    *setup_moves, (seat, illegal_action) = [(int(move[0]), move[2:]) for move in moves.split(",")]
    for move in setup_moves:
        game.act(*move)
    with pytest.raises(IllegalAction, match=pattern) as error_info:
        game.act(seat, illegal_action)
    assert pickle.loads(pickle.dumps(error_info.value)).code == code


def test_only_unplayable_card_has_explanation():
    view = Round.arrange(["W B3", "Y1"], top="R8").view(0)
    assert explain_unplayable_card(view, Card.W) is None
    assert "an 8" in explain_unplayable_card(view, Card.B3)


def test_penalty_refusal_lists_every_answer_that_options_allow():
    rules = Rules(stacking=True, deflect=True, two_on_four=True)
    game = Round.arrange(["W4 G1 G2", "GS Y1 Y2", "B1 B2"], top="R7", rules=rules)
    messages = []
    for seat, action in (0, "W4:G"), (1, "GS"):
        game.act(seat, action)
        with pytest.raises(IllegalAction) as error_info:
            game.act(seat + 1, "draw")
        messages.append(error_info.value.message)
    stack_sentence = (
        "You face a penalty: accept and draw 4, or stack Green Draw Two or a Wild Draw Four."
    )
    assert messages == [
        f"{stack_sentence} To deflect it, play Green Skip or Green Reverse. "
        "You may also challenge.",
        f"{stack_sentence} To deflect it, play a Skip or Green Reverse.",
    ]
