"""The specialized loops play the same games as the general one."""

import pytest

from wildfour import Rules, bots
from wildfour.game.rules import HOUSE_RULES
from wildfour.simulation.accumulator import Accumulator
from wildfour.simulation.compiled_loop import get_game_loop
from wildfour.simulation.driver_structs import create_lineup, create_round_state

GAME_COUNT = 300


def play_games(game_loop, lineup_bots, rules, target):
    state, accumulator = create_round_state(len(lineup_bots), rules, target), Accumulator()
    game_loop(state, *create_lineup(lineup_bots), 1, 0, GAME_COUNT, accumulator)
    assert accumulator.game_count == GAME_COUNT
    return bytes(accumulator)


@pytest.mark.slow
@pytest.mark.parametrize("target", [None, 200])
@pytest.mark.parametrize(
    ("bot_name", "player_count", "rule_names"),
    [
        ("random", 2, []),
        ("random", 10, []),
        ("random", 3, ["jump_in"]),
        ("random", 10, HOUSE_RULES),
        ("casual", 4, [*HOUSE_RULES, "deflect", "multiples", "partners"]),
        ("casual", 6, ["hand_size=15", "force_play", "wild_four=honest", "scoring=lowest"]),
    ],
)
def test_uniform_loop_matches_general_loop_with_events(bot_name, player_count, rule_names, target):
    rules = Rules.from_names(rule_names)
    lineup_bots = [bots.make(bot_name, 0) for _ in range(player_count)]
    uniform_loop = get_game_loop(lineup_bots, rules)
    totals = play_games(uniform_loop, lineup_bots, rules, target)
    lineup_bots[0].remembers = True  # Its memory needs every event.
    general_loop = get_game_loop(lineup_bots, rules)
    assert general_loop is not uniform_loop
    assert play_games(general_loop, lineup_bots, rules, target) == totals


def test_different_policies_use_general_loop():
    mixed_loop = get_game_loop([bots.make("random"), bots.make("casual")], Rules())
    assert mixed_loop is get_game_loop([bots.make("expert")] * 2, Rules())
