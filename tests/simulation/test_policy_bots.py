"""Bots from `from_policy`, in `simulate` and wherever else a bot can play."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest
from numba import njit
from support.option_sets import draw_table
from support.policies import ViewBot, choose_by_hash, choose_first, choose_with_global_rng

from wildfour import Round, bots, envs, simulate
from wildfour.simulation import BotError, compare, play_game, run_tournament, scheduler
from wildfour.simulation.accumulator import OUTCOME_BUFFER_SIZE, merge_accumulators
from wildfour.simulation.policy_blocks import MAX_BLOCK_SIZE, get_block

POLICY_SOURCE = """
from wildfour import bots, envs

@bots.from_policy
def uniform(observations, masks):
    return envs.random_actions(masks)
"""


@pytest.fixture
def policy_path(tmp_path):
    path = tmp_path / "policy.py"
    path.write_text(POLICY_SOURCE)
    return path


def summarize(result):
    summary = result.to_dict() | {"seconds": 0}
    for stats in summary["bots"] + summary.get("pairs", []):
        del stats["name"]
    return summary


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_batched_run_equals_run_of_single_views(seed):
    rng = random.Random(seed)
    player_count, rules = draw_table(rng)
    policies = [bots.from_policy(choose_by_hash, rng.choice(["auto", "manual"]))]
    policies += [bots.from_policy(choose_first)] * (seed % 2)
    lineup = policies[:1] + rng.choices([*policies, "casual", "expert"], k=player_count - 1)
    view_lineup = [bot if isinstance(bot, str) else ViewBot(bot) for bot in lineup]
    length = {"rounds": 20} if seed % 3 else {"matches": 3, "target": 2}
    batched, expected = (
        simulate(seats, rules=rules, seed=seed, jobs=1, **length) for seats in (lineup, view_lineup)
    )
    assert summarize(batched) == summarize(expected)
    assert batched.record(2).record() == expected.record(2).record()


@pytest.mark.parametrize("opponents", [["random"] * 3, ["casual", "random"], []])
def test_loops_for_official_rules_equal_run_of_single_views(opponents):
    policy = bots.from_policy(choose_by_hash)
    batched, expected = (
        simulate([bot, *opponents, bot], matches=3, target=100, seed=1, jobs=1)
        for bot in (policy, ViewBot(policy))
    )
    assert summarize(batched) == summarize(expected)


def test_function_is_called_in_batches_and_only_for_real_choices():
    batch_sizes = []

    @bots.from_policy
    def policy(observations, masks):
        assert (observations.dtype, masks.dtype) == (np.int8, bool)
        assert masks.sum(axis=1).min() > 1
        batch_sizes.append(len(masks))
        action_ids = masks.argmax(axis=1)
        observations[:], masks[:] = 0, False
        return action_ids.tolist()

    assert simulate([policy, "random"], rounds=10_000, jobs=1).bots[0].name == "policy"
    assert max(batch_sizes) > 1000 and np.mean(batch_sizes) > 50


def test_blocks_partition_games_and_fit_outcome_buffer():
    block = get_block(0)
    while block.start < 20_000:
        assert get_block(block[-1]) == block and len(block) <= max(16, block.start // 4)
        assert get_block(block.stop).start == block.stop
        block = get_block(block.stop)
    assert len(block) == MAX_BLOCK_SIZE <= OUTCOME_BUFFER_SIZE


def test_random_policy_is_independent_of_chunks_and_replays_exactly():
    lineup = [bots.from_policy(choose_with_global_rng), "casual"]
    np.random.seed(1)
    result = simulate(lineup, rounds=70, seed=1, jobs=1)
    assert np.random.random() == np.random.RandomState(1).random()
    job = result._job
    merged = merge_accumulators(job.play_games(0, 21), job.play_games(21, 70))
    assert merged.point_sums[:2] == [stats.points for stats in result.bots]
    rounds = [play_game(lineup, number, seed=1).round for number in range(1, 71)]
    assert sum(game.points for game in rounds if game.winner == 0) == result.bots[0].points


@pytest.mark.slow
def test_result_is_the_same_in_worker_processes(policy_path, monkeypatch):
    lineup = [f"{policy_path}:uniform", bots.from_policy(choose_with_global_rng), "random"]
    expected = summarize(simulate(lineup, rounds=3000, seed=1, jobs=1))
    monkeypatch.setattr(scheduler, "PROCESS_START_SECONDS", 0)
    monkeypatch.setattr(scheduler, "TRIAL_SECONDS", 1e-9)
    assert summarize(simulate(lineup, rounds=3000, seed=1, jobs=2)) == expected


def test_policy_plays_rounds_comparisons_and_tournaments(policy_path):
    policy = bots.make(str(policy_path))
    game = Round(3, seed=1)
    assert bots.play_round(game, [policy, bots.make("casual"), policy]) == game.winner is not None
    comparison = compare(["jump-in"], bots=["casual", policy], rounds=300, seed=1, jobs=1)
    assert comparison.weaker == "uniform" and comparison.rows[1].skill.win_rate > 0.25
    ratings = run_tournament([policy, "casual", "random"], rounds=5000, seed=1, jobs=1).bots
    assert [rating.name for rating in ratings] == ["casual", "random", "uniform"]
    with pytest.raises(ValueError, match="uniform has no option 'depth'"):
        bots.make(f"{policy_path}:uniform:depth=3")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda _, masks: masks.argmin(axis=1), r"chose action \d+ \(R\d\), which is not legal"),
        (lambda _, masks: [-1] * len(masks), r"chose action -1 \(out of range\)"),
        (lambda _, masks: masks * 1.0, "integer dtype, got float64"),
        (lambda _, masks: masks.argmax(), r"shape \(\d+,\), got \(\)"),
        (lambda _, masks: 1 / 0, r"ZeroDivisionError.*test_policy_bots.py"),
    ],
)
def test_faulty_function_raises_bot_error(function, message):
    bot = bots.from_policy(function)
    with pytest.raises(BotError, match=message) as caught:
        simulate(["casual", bot], rounds=10, seed=1)
    error = caught.value
    assert (error.seat, error.seed, error.position.turn) == (1, 1, 1) and error.game_number >= 1
    with pytest.raises((ValueError, TypeError, ZeroDivisionError)):
        bot.choose(error.position.view(1))


@pytest.mark.slow
def test_faulty_numba_opponent_raises_bot_error():
    @njit
    def choose_red_zero(public_state, sight):
        return 0

    with pytest.raises(BotError, match="choose_red_zero in seat 1"):
        simulate([bots.from_policy(choose_first), choose_red_zero], rounds=10, seed=1)


def test_non_callable_is_refused():
    with pytest.raises(TypeError, match="function must be callable"):
        bots.from_policy("weights.npz")


@pytest.mark.slow
def test_command_line_plays_policy_without_gymnasium_or_pettingzoo(policy_path):
    code = (
        "import sys; sys.modules['gymnasium'] = sys.modules['pettingzoo'] = None; "
        "from wildfour import Round, envs; envs.observe(Round().view(0)); "
        "from wildfour.cli import main; main()"
    )
    lineup = f"{policy_path}:uniform,casual"
    command = [sys.executable, "-c", code, "simulate", "--bots", lineup, "--rounds", "99"]
    output = subprocess.check_output([*command, "--seed", "1", "--json"])
    uniform = bots.from_policy(lambda _, masks: envs.random_actions(masks))
    expected = simulate([uniform, "casual"], rounds=99, seed=1)
    assert json.loads(output)["bots"][0]["points"] == expected.bots[0].points
