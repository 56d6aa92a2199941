from collections import Counter
from math import sqrt

import pytest

from wildfour import Round, Rules, bots, simulate


def count_actions(bot_name, game, seat=0, sample_count=1200):
    bot, view = bots.make(bot_name, seed=1), game.view(seat)
    return Counter(bot.choose(view) for _ in range(sample_count))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player_count", "unit", "game_count", "published_win_rate"),
    [
        (2, "rounds", 200_000, 0.6009),
        (4, "rounds", 100_000, 0.3107),
        (10, "rounds", 50_000, 0.1199),
        (2, "matches", 10_000, 0.8179),
    ],
)
def test_casual_win_rate_against_random_matches_published_rate(
    player_count, unit, game_count, published_win_rate
):
    lineup = ["casual"] + ["random"] * (player_count - 1)
    result = simulate(lineup, rules=Rules(draw_by_choice=True), seed=1, **{unit: game_count})
    standard_error = sqrt(published_win_rate * (1 - published_win_rate) / game_count)
    assert result.bots[0].win_rate == pytest.approx(published_win_rate, abs=3 * standard_error)
    if unit == "matches":
        assert result.rounds / game_count == pytest.approx(15.77, abs=0.15)


def test_random_is_uniform_over_physical_cards():
    action_counts = count_actions("random", Round.arrange(["R1 R1 B7 W W W G2", "Y1"], top="R7"))
    card_counts = Counter(action.card for action in action_counts.elements())
    assert card_counts == pytest.approx({"R1": 400, "B7": 200, "W": 600}, abs=55)
    assert {action.color for action in action_counts if action.color} == set("RYGB")


@pytest.mark.parametrize("bot_name", ["random", "casual"])
def test_baselines_never_bluff_challenge_or_draw_by_choice(bot_name):
    rules = Rules(stacking=True, draw_by_choice=True)
    game = Round.arrange(["W4 R1 G1", "W4 Y1"], top="R7", rules=rules)
    assert set(count_actions(bot_name, game)) == {"R1"}
    game.act(0, "W4:Y")
    assert set(count_actions(bot_name, game, 1)) == {"accept"}


@pytest.mark.parametrize("bot_name", ["random", "casual"])
def test_baselines_catch_jump_and_stack(bot_name):
    rules = Rules(stacking=True, jump_in=True)
    game = Round.arrange(["RD R1", "YD Y1", "RD G1"], top="R7", rules=rules)
    game.act(0, "RD")
    assert set(count_actions(bot_name, game, 2)) == {"catch"}
    assert set(count_actions(bot_name, game, 0)) == {"uno"}
    game.act(0, "uno")
    assert [set(count_actions(bot_name, game, seat)) for seat in range(3)] == [
        {None},
        {"YD"},
        {"RD"},
    ]


def test_casual_plays_wilds_last_and_names_longest_color():
    assert set(count_actions("casual", Round.arrange(["W R1 G2", "Y1"], top="R7"))) == {"R1"}
    game = Round.arrange(["W G1 G1 B2 B3 Y4", "Y1"], top="R7")
    assert set(count_actions("casual", game)) == {"W:G", "W:B"}


def test_casual_swaps_with_smallest_hand():
    hands = ["R7 G1", "Y1", "Y2 Y3", "B1"]
    game = Round.arrange(hands, top="R5", rules=Rules(seven_zero=True))
    assert set(count_actions("casual", game)) == {"R7@1", "R7@3"}
