"""Every bot under the options beyond the five house rules."""

import random
from pathlib import Path

import pytest
from support.option_sets import draw_table

from wildfour import Round, Rules, bots, simulate
from wildfour.game.match_history import EMPTY_HISTORY

LEVEL_SPECS = ["casual", "expert", "master"]
FAST_BOT_SPEC = f"{Path(__file__).parents[2] / 'examples' / 'fast_bot.py'}:blocker"
OPPONENT_HANDS = "Y1 Y2 Y3 B1 B2", "G1 G4 Y4 B5 B6"

parametrize_all_bots = pytest.mark.parametrize("bot_spec", ["random", *LEVEL_SPECS])
parametrize_levels = pytest.mark.parametrize("bot_spec", LEVEL_SPECS)
parametrize_neural_bots = pytest.mark.parametrize("bot_spec", LEVEL_SPECS[1:])


def arrange_lowest_match(hands):
    game = Round.arrange(hands, top="R5", rules=Rules(scoring="lowest"))
    game.state.target = 500  # Points do not count in a single round.
    return Round.from_state(game.state, game.rules, game.event_log, EMPTY_HISTORY)


def sample_actions(bot_spec, game, seat=0):
    bot, view = bots.make(bot_spec, seed=1), game.view(seat)
    return {bot.choose(view) for _ in range(40)}


def arrange_pairs(hand, partner_hand, *, top="R5", turn=0, draw="", **options):
    """Return a round of two pairs, in which seat 0 holds `hand` and seat 2 `partner_hand`."""
    hands = [hand, OPPONENT_HANDS[0], partner_hand, OPPONENT_HANDS[1]]
    return Round.arrange(
        hands, top=top, turn=turn, draw=draw, rules=Rules(partners=True, **options)
    )


@pytest.mark.slow
@pytest.mark.parametrize("bot_spec", ["random", *LEVEL_SPECS, FAST_BOT_SPEC])
def test_round_finishes_legally_under_random_options(bot_spec):
    rng = random.Random(bot_spec.rpartition(":")[2])
    for seed in range(100):
        game = Round(*draw_table(rng), seed)
        lineup = [bots.make(bot_spec, seed + seat) for seat in range(game.players)]
        assert bots.play_round(game, lineup) is not None, game.rules


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    ["stacking+deflect", "multiples", "partners", "scoring=lowest", "kids", "family", "party"],
)
@pytest.mark.parametrize(
    "lineup", [["casual", "random"], ["expert", "casual"], ["master", "expert"]]
)
def test_each_level_outperforms_previous_level(lineup, rules):
    run_size = {"matches": 1000, "target": 200} if "lowest" in rules else {"rounds": 3000}
    lineup = lineup * 2 if rules == "partners" else lineup
    assert simulate(lineup, rules=rules, seed=1, jobs=1, **run_size).bots[0].low > 0.5


@parametrize_all_bots
def test_plays_every_card_of_number(bot_spec):
    rules = Rules(multiples=True, seven_zero=True, draw_by_choice=True)
    game = Round.arrange(["R7 G7 B7", "Y1 Y2"], top="R5", rules=rules)
    assert bots.play_round(game, [bots.make(bot_spec, seed=1)] * 2, limit=3) == 0


@parametrize_neural_bots
@pytest.mark.parametrize(("other_card", "expected"), [("R2", "R2"), ("W", "R4+")])
def test_plays_multiple_after_single_card_and_before_wild(bot_spec, other_card, expected):
    hands = [f"R4 G4 B4 {other_card}", "Y1 Y2 Y3 B1", "G1 G2 G3 B2"]
    game = Round.arrange(hands, top="R5", rules=Rules(multiples=True))
    assert sample_actions(bot_spec, game) == {expected}


@parametrize_neural_bots
def test_multiple_ends_on_longest_color(bot_spec):
    game = Round.arrange(["R4 G4 B4 B1 B2 B9", "Y1 Y2 Y3"], top="R5", rules=Rules(multiples=True))
    game.act(0, "R4+")
    assert sample_actions(bot_spec, game) == {"G4+"}


@parametrize_all_bots
@pytest.mark.parametrize("card", ["RS", "RR"])
@pytest.mark.parametrize("seven_zero", [False, True])
def test_deflects_penalty(bot_spec, card, seven_zero):
    rules = Rules(stacking=True, deflect=True, seven_zero=seven_zero)
    game = Round.arrange(["RD Y1 Y2", f"{card} G1 B2", "B3 B4 B5"], top="R5", rules=rules)
    game.act(0, "RD")
    assert sample_actions(bot_spec, game, 1) == {card}


@parametrize_all_bots
def test_free_wild_four_is_not_treated_as_bluff(bot_spec):
    rules = Rules(wild_four="free", stacking=True)
    game = Round.arrange(["W4 Y1 Y2", "W4 G1 G2"], top="R5", rules=rules)
    game.act(0, "W4:G")
    spec = bot_spec if bot_spec in ("random", "casual") else f"{bot_spec}:bluff=no"
    assert {action.card for action in sample_actions(spec, game, 1)} == {"W4"}


@parametrize_levels
def test_sheds_dearest_card_under_lowest(bot_spec):
    game = arrange_lowest_match(["R1 R9 G2 B3 Y4", "Y1 Y2 Y3 B4", "G1 G3 G4"])
    assert sample_actions(bot_spec, game) == {"R9"}


@parametrize_levels
def test_sheds_wild_under_lowest_if_opponent_holds_one_card(bot_spec):
    game = arrange_lowest_match(["W R1 G2 B3 Y4 Y6", "Y1", "G1 G3 G4"])
    assert {action.card for action in sample_actions(bot_spec, game)} == {"W"}


@parametrize_levels
def test_swaps_with_opponent_instead_of_partner(bot_spec):
    game = arrange_pairs("R7 G2 G3 B3 B4 Y6 Y8 Y9 B9", "G9", seven_zero=True)
    assert sample_actions(bot_spec, game) <= {"R7@1", "R7@3"}


@parametrize_levels
def test_forced_swap_keeps_small_hand_within_pair(bot_spec):
    game = arrange_pairs("R7 G2", "G9 G8 B8 B9 Y8 Y9", seven_zero=True)
    assert sample_actions(bot_spec, game) == {"R7@2"}


@parametrize_levels
def test_does_not_rotate_last_card_of_partner(bot_spec):
    game = arrange_pairs("R0 R1 G2 G3 B3 B4 Y6 Y8", "G9", seven_zero=True)
    assert sample_actions(bot_spec, game) == {"R1"}


@parametrize_levels
def test_does_not_start_penalty_that_could_reach_partner(bot_spec):
    game = arrange_pairs("RD R1 G2 G3 B3", "G9", stacking=True)
    assert sample_actions(bot_spec, game) == {"R1"}


@parametrize_levels
@pytest.mark.parametrize(("partner_hand", "expected"), [("G9", None), ("G9 G8 B8 B9 Y8", "Y2")])
def test_jumps_over_partner_unless_partner_is_about_to_go_out(bot_spec, partner_hand, expected):
    game = arrange_pairs("Y2 R1 G2 G3 B3", partner_hand, top="Y5", turn=1, jump_in=True)
    game.act(1, "Y2")
    assert sample_actions(bot_spec, game) == {expected}


@parametrize_neural_bots
@pytest.mark.parametrize("color", ["G", "B"])
def test_names_color_that_partner_named(bot_spec, color):
    hands = ["W G2 B2 Y6 Y8", OPPONENT_HANDS[0], f"W {color}9", f"{color}3 R3 R4 R6 R8"]
    game = Round.arrange(hands, top="R5", turn=2, rules=Rules(partners=True))
    game.act(2, f"W:{color}!")
    game.act(3, f"{color}3")
    assert {action.color or action.card.color for action in sample_actions(bot_spec, game)} == {
        color
    }
