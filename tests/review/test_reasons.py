import random

import pytest
from support.option_sets import draw_table
from support.positions import play_random_actions, shuffle_hidden_cards

from wildfour import Action, Round, Rules
from wildfour.review import hint
from wildfour.review.reasons import explain_action

pytestmark = pytest.mark.slow

NAMES = ("Ann", "Pip", "Cy", *"DEFGHIJ")


@pytest.mark.parametrize(
    ("hands", "rules", "earlier_actions", "action", "expected"),
    [
        ("R1 / Y1", "", "", "R1", "It wins the round."),
        ("R1 G2 / Y1", "", "", "R1", "It is your only move."),
        ("R1 W G2 / Y1 Y2", "", "", "R1", "It keeps your wild."),
        ("RS R1 G2 / Y1 Y2 Y3", "", "", "RS", "You play again."),
        ("RD R1 G2 / Y1 Y2 / B1 B2 B3", "", "", "RD", "Pip has only 2 cards."),
        ("R7 R1 G2 G3 / Y1", "seven_zero", "", "R7@1", "Pip has only 1 card."),
        ("R7 W G2 / Y1 Y2 Y3", "seven_zero", "", "R7@1", "The hard bot rates it above"),
        ("G7 R1 G2 G3 / Y1 Y2", "", "", "G7", "Your longest colour is green."),
        ("G7 R1 R2 G3 / Y1 Y2", "", "", "G7", "The hard bot rates it above"),
        ("G7 R1 B2 B3 / Y1 Y2", "", "", "R1", "It is your last red card."),
        ("G7 G1 R1 W / Y1 Y2", "", "G7 draw pass", "W:G", "Pip has shown no green."),
        ("RD R1 B1 B2 / YD Y1", "stacking", "RD", "YD", "It passes the penalty on."),
        ("W4 B1 B2 / Y1 Y2", "", "W4:B", "accept", "A wrong challenge costs 2 more cards."),
        ("W4 B1 B2 / Y1 Y2", "", "W4:B", "challenge", "Right or wrong, you see the hand of Ann."),
    ],
)
def test_reason_names_fact_of_position(hands, rules, earlier_actions, action, expected):
    game = Round.arrange(
        hands.split("/"), top="R7", draw="B9", rules=Rules.from_names(rules.split())
    )
    for earlier_action in earlier_actions.split():
        game.act(game.turn, earlier_action)
    assert explain_action(game.view(game.turn), Action(action), NAMES).startswith(expected)


def test_every_legal_action_has_a_reason_that_ignores_hidden_cards():
    rng = random.Random(1)
    for seed in range(30):
        game = Round(*draw_table(rng), seed)
        for _ in play_random_actions(game, rng, max_actions=60):
            seat = rng.choice([seat for seat in range(game.players) if game.legal(seat)])
            view, shuffled_view = game.view(seat), shuffle_hidden_cards(game, seat, rng).view(seat)
            for action in view.legal:
                reason = explain_action(view, action, NAMES)
                assert reason == explain_action(shuffled_view, action, NAMES)
                if reason == "You play again.":
                    next_position = game.copy()
                    next_position.act(seat, action)
                    assert next_position.turn == seat


def test_alternatives_have_other_cards_and_no_bluff():
    result = hint(Round.arrange(["R1 R2 W W4 G3", "Y1 Y2 Y3 Y4"], top="R7").view(0))
    cards = [action.card for action in result.alternatives]
    assert len({*cards, result.action.card}) == 3 and "W4" not in cards
