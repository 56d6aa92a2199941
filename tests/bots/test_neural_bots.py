"""`expert` and `master`: legality, strength, and independence of hidden cards."""

import random
from collections import Counter
from functools import partial

import numpy as np
import pytest
from support.option_sets import draw_table
from support.positions import play_random_actions, shuffle_hidden_cards

from wildfour import Match, Round, Rules, bots, simulate
from wildfour.bots.neural import candidates, master_features
from wildfour.bots.neural.candidates import MAX_CANDIDATES
from wildfour.bots.neural.master_policy import generate_master_candidates
from wildfour.bots.neural.network import WEIGHTS_DIRECTORY
from wildfour.game.match_history import MatchHistory
from wildfour.inference.memory_update import observe_latest_events
from wildfour.kernel.bitset import find_lowest_bit
from wildfour.kernel.sight import Sight

parametrize_neural_bots = pytest.mark.parametrize("bot_spec", ["expert", "master"])

ALL_RULE_SETS = list(Rules.every())
DRAW_BY_CHOICE = Rules(draw_by_choice=True)


def measure_action_rate(bot_spec, view, action_prefix, sample_count=300):
    bot = bots.make(bot_spec, seed=1)
    return (
        sum(bot.choose(view).startswith(action_prefix) for _ in range(sample_count)) / sample_count
    )


@pytest.mark.slow
@parametrize_neural_bots
def test_round_finishes_legally_under_all_rule_sets(bot_spec):
    for seed, rules in enumerate(ALL_RULE_SETS):
        game = Round(2 + seed % 9, rules, seed)
        lineup = [bots.make(bot_spec, seed + seat) for seat in range(game.players)]
        assert bots.play_round(game, lineup) is not None


@pytest.mark.slow
@parametrize_neural_bots
def test_action_is_independent_of_hidden_cards(bot_spec):
    rng, decision_count = random.Random(1), 0
    for seed in range(30):
        game = Round(*draw_table(rng), seed)
        for seat, _ in play_random_actions(game, rng, max_actions=60):
            shuffled_game = shuffle_hidden_cards(game, seat, rng)
            answers = [
                bots.make(bot_spec, seed).choose(position.view(seat))
                for position in (game, shuffled_game)
            ]
            assert answers[0] == answers[1]
            decision_count += len(game.legal(seat)) > 1
    assert decision_count > 500


def test_incremental_memory_equals_memory_rebuilt_from_view():
    rng = random.Random(2)
    for seed in range(6):
        game = Round(*draw_table(rng), seed)
        incremental_sight = Sight(seat=0, assumes_no_voluntary_draw=True)
        for _ in play_random_actions(game, rng, max_actions=80):
            observe_latest_events(incremental_sight, game.state)
            rebuilt_sight = Sight(assumes_no_voluntary_draw=True)
            game.view(0).populate_sight(rebuilt_sight, include_history=True)
            game.view(0).populate_sight(incremental_sight)
            assert bytes(incremental_sight) == bytes(rebuilt_sight)


@pytest.mark.slow
def test_each_level_outperforms_previous_level():
    for lineup, min_win_rate in [("expert,casual", 0.60), ("master,expert", 0.6)]:
        assert (
            simulate(lineup, rounds=20_000, rules=DRAW_BY_CHOICE, seed=1, jobs=1).bots[0].low
            > min_win_rate
        )


@parametrize_neural_bots
def test_prefers_matching_card_to_wild(bot_spec):
    game = Round.arrange(["W R1 G2 G5", "Y1 Y2 Y3 B4 B5"], top="R7")
    assert measure_action_rate(bot_spec, game.view(0), "R1", sample_count=20) == 1


@parametrize_neural_bots
def test_prefers_voluntary_draw_to_wild(bot_spec):
    game = Round.arrange(["W G1 B2 Y4", "Y1 Y2 Y3 B4 B5 G8"], top="R7", rules=DRAW_BY_CHOICE)
    assert measure_action_rate(bot_spec, game.view(0), "draw", sample_count=20) == 1


@parametrize_neural_bots
@pytest.mark.parametrize(("void_color", "held_color"), [("G", "B"), ("B", "G")])
def test_names_color_in_which_opponent_is_void(bot_spec, void_color, held_color):
    game = Round.arrange(
        [f"W G1 B1 {void_color}5", f"{held_color}8 {held_color}9"],
        top=f"{void_color}7",
        draw="R5",
        turn=1,
    )
    for seat, action in [(1, "draw"), (1, "pass"), (0, f"{void_color}5"), (1, "R5")]:
        game.act(seat, action)
    assert measure_action_rate(bot_spec, game.view(0), f"W:{void_color}", sample_count=20) > 0.9


@pytest.mark.parametrize("bot_spec", ["casual", "expert"])
def test_tied_swap_targets_are_chosen_uniformly(bot_spec):
    hands = ["R7 G1 G2 B3 B4 Y6 Y8 Y9", "B1 B2", "Y1 Y2", "G3 G4"]
    view = Round.arrange(hands, top="R5", rules=Rules(seven_zero=True)).view(0)
    assert all(0.2 < measure_action_rate(bot_spec, view, f"R7@{seat}") < 0.5 for seat in (1, 2, 3))


def arrange_after_wild_fours(earlier_hand, response, round_count, hands):
    """Return a round after `round_count` others in which seat 0's W4 received `response`."""
    earlier_round = Round.arrange([earlier_hand, "Y1 Y2"], top="R7")
    earlier_round.act(0, "W4:G")
    earlier_round.act(1, response)
    game = Round.arrange(hands, top="R7")
    game.state.target, game.state.scores[0] = 500, 30
    event_logs = MatchHistory([earlier_round.view(None).event_log] * round_count)
    return Round.from_state(game.state, game.rules, game.event_log, event_logs)


def test_expert_challenge_rate_increases_with_observed_bluff_rate():
    rates = []
    for hand, round_count in [("W4 G1 G2", 5), ("W4 G1 G2", 0), ("W4 R1 G2", 3)]:
        game = arrange_after_wild_fours(hand, "challenge", round_count, ["W4 R1 G2 G3 G4", "Y1 B2"])
        game.act(0, "W4:G")
        rates.append(measure_action_rate("expert", game.view(1), "challenge"))
    honest_rate, unknown_rate, bluffer_rate = rates
    assert honest_rate < 0.1 < unknown_rate < 0.9 < bluffer_rate


@pytest.mark.parametrize(("bot_spec", "max_ratio"), [("expert", 0), ("master", 0.8)])
def test_bluffs_less_against_constant_challenger(bot_spec, max_ratio):
    hands = ["W4 R1 G2", "W4 R1", "W4 R1 R2", "W4 R1 GS G2", "W4 R1 R2 B3 G4"]
    rate_against_accepter, rate_against_challenger = (
        sum(
            measure_action_rate(
                bot_spec,
                arrange_after_wild_fours("W4 G1 G2", response, 5, [hand, "Y1"]).view(0),
                "W4",
                sample_count=40,
            )
            for hand in hands
        )
        for response in ("accept", "challenge")
    )
    assert rate_against_accepter > 0.5
    assert rate_against_challenger <= max_ratio * rate_against_accepter


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["bluff=always", "challenge=no"])
def test_master_outperforms_own_network_with_fixed_habit(habit):
    assert simulate(["master", f"master:{habit}"], rounds=5000, seed=1, jobs=1).bots[0].low > 0.5


@parametrize_neural_bots
def test_options_override_bluff_and_challenge_rates(bot_spec):
    game = Round.arrange(["W4 R1 G2 G3", "Y1 B2"], top="R7")
    assert measure_action_rate(f"{bot_spec}:bluff=no", game.view(0), "W4") == 0
    assert measure_action_rate(f"{bot_spec}:bluff=always", game.view(0), "W4") == 1
    game.act(0, "W4:G")
    assert measure_action_rate(f"{bot_spec}:challenge=no", game.view(1), "challenge") == 0
    assert measure_action_rate(f"{bot_spec}:challenge=always", game.view(1), "challenge") == 1


def test_seeded_master_match_is_deterministic():
    records = Counter()
    for _ in range(2):
        match = Match(2, target=None, seed=4)
        bots.play_round(match.round, [bots.make("master", seat) for seat in range(2)])
        records[match.record()] += 1
    assert len(records) == 1


def test_largest_action_set_fits_candidate_buffer():
    largest_hand = "R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 RS RR RD Y7 G7 B7 W W4"
    hands = [largest_hand, *(f"Y{number}" for number in range(1, 7)), "G1", "G2", "G3"]
    game = Round.arrange(hands, top="R7", rules=Rules(seven_zero=True, draw_by_choice=True))
    assert 56 < len(game.legal(0)) <= MAX_CANDIDATES
    assert bots.make("master").choose(game.view(0)) in game.legal(0)


def test_master_writes_every_feature_and_no_more(monkeypatch):
    # The kernels are interpreted here, so they need allocators that Python can call.
    monkeypatch.setattr(master_features, "allocate_ints", partial(np.zeros, dtype=object))
    monkeypatch.setattr(master_features, "allocate_floats", np.zeros)
    monkeypatch.setattr(candidates, "sample_bit", lambda _, mask: find_lowest_bit(mask))
    rng, checked_count = random.Random(3), 0
    for seed in range(4):
        game, sight = Round(*draw_table(rng), seed), Sight()
        actions, colors = [0] * MAX_CANDIDATES, [0] * MAX_CANDIDATES
        for seat, _ in play_random_actions(game, rng, max_actions=10):
            public_state = game.view(seat).populate_sight(sight, include_history=True)
            action_count = generate_master_candidates(public_state, sight, actions)
            buffer = np.full(master_features.FEATURE_BUFFER_SIZE, np.nan, np.float32)
            master_features.write_features(
                public_state, sight, actions, action_count, buffer, colors
            )
            action_feature_count = action_count * master_features.ACTION_FEATURE_COUNT
            stop = master_features.ACTIONS_OFFSET + action_feature_count
            assert np.isfinite(buffer[:stop]).all() and np.isnan(buffer[stop:]).all()
            checked_count += 1
    assert checked_count > 30


def test_weights_are_under_two_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS_DIRECTORY.iterdir()) < 2_000_000


def test_rollouts_option_does_not_change_play():
    results = [
        simulate([spec, "casual"], rounds=200, seed=1, jobs=1).bots[0].win_rate
        for spec in ("master", "master:rollouts=0", "master:rollouts=200")
    ]
    assert len(set(results)) == 1
