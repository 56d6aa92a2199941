"""Rewards, termination, seeding and invalid input, in each environment."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from numba import njit

from wildfour import IllegalAction, Rules, bots, envs, simulate
from wildfour.runtime.round_loop import ACTION_LIMIT
from wildfour.simulation import BotError

GYM_ID = "wildfour.envs:Wildfour-v0"
EXAMPLE_BOT = f"{Path(__file__).parents[2] / 'examples' / 'my_bot.py'}:MyBot"


def play_episode(env, seed):
    """Let `casual` play every agent, and return their rewards."""
    bot, rewards = bots.make("casual", seed), {}
    env.reset(seed=seed)
    for agent in env.agent_iter(1000):
        _, rewards[agent], terminated, _, _ = env.last()
        seat = env.possible_agents.index(agent)
        answer = bot.choose(env.round().view(seat))
        env.step(None if terminated else env.layout.number_of(seat, answer))
    return [rewards[agent] for agent in env.possible_agents]


@pytest.mark.parametrize("seed", range(5))
def test_win_and_point_rewards(seed):
    env = envs.aec_env(5, "house")
    rewards, winner = play_episode(env, seed), env.round().winner
    assert rewards == [1 if seat == winner else -0.25 for seat in range(5)]
    env = envs.aec_env(5, "house", reward="points")
    rewards, game = play_episode(env, seed), env.round()
    assert rewards.pop(winner) == game.points
    assert rewards == [
        -sum(card.points for card in game.hand(seat)) for seat in range(5) if seat != winner
    ]


@pytest.mark.parametrize("player_count", [4, 6])
@pytest.mark.parametrize("scoring", ["winner", "lowest", "rounds"])
@pytest.mark.parametrize("has_partners", [False, True])
def test_rewards_follow_partners_and_scoring(player_count, scoring, has_partners):
    rules, seats = Rules(scoring=scoring, partners=has_partners), range(player_count)
    env = envs.aec_env(player_count, rules)
    win_rewards, game = play_episode(env, seed=1), env.round()
    losing_team_count = player_count // len(game.winners) - 1
    assert win_rewards == pytest.approx(
        [1 if seat in game.winners else -1 / losing_team_count for seat in seats]
    )
    team_points = [
        sum(game.hand_points[member] for member in seats if member in (seat, game.partner(seat)))
        for seat in seats
    ]
    expected = {
        "winner": [game.points if seat in game.winners else -team_points[seat] for seat in seats],
        "lowest": [-points for points in game.score_changes],
        "rounds": win_rewards,
    }
    assert play_episode(envs.aec_env(player_count, rules, reward="points"), 1) == expected[scoring]


def test_forfeit_costs_both_partners():
    env = envs.SelfPlay(1, 6, "partners", illegal="forfeit")
    step = env.reset(seed=1)
    rewards = env.step(step.masks.argmin(axis=1)).rewards[0]
    assert rewards.tolist() == [-1 if seat % 3 == step.seats[0] % 3 else 0.5 for seat in range(6)]


def test_learner_is_rewarded_when_its_partner_goes_out():
    vector_env = gymnasium.make_vec(GYM_ID, 16, opponents=["casual"] * 3, rules="party+partners")
    sizes_slice, outcomes = vector_env.layout.fields["sizes"], set()
    for observations, rewards, terminated, _, _ in generate_vector_steps(vector_env, 200, 1):
        winners = observations[terminated, sizes_slice].argmin(axis=1)
        outcomes.update(zip(winners.tolist(), rewards[terminated].tolist(), strict=True))
    assert outcomes == {(0, 1), (1, -1), (2, 1), (3, -1)}


@pytest.mark.parametrize("calls", ["auto", "manual"])
def test_calls_option_controls_uno_and_catch(calls):
    env, event_counts = envs.aec_env(3, calls=calls), Counter()
    for seed in range(3):  # `casual` never adds the call to a play itself.
        play_episode(env, seed)
        event_counts.update(type(event).__name__ for event in env.round().history)
    assert (event_counts["Caught"] > 0, event_counts["CalledUno"] > 0) == (
        calls == "manual",
        calls == "auto",
    )


def test_illegal_action_raises_without_changing_state():
    env = envs.aec_env(2, "seven-zero")
    env.reset(seed=1)
    view_before, mask = env.round().view(0), env.last()[0]["action_mask"]
    for action in [*np.flatnonzero(mask == 0), -1, len(mask), 2**70]:
        with pytest.raises(IllegalAction):
            env.step(action)
    for action in (None, 1.0, "R1"):
        with pytest.raises(TypeError, match="action must be an integer"):
            env.step(action)
    assert env.round().view(0) == view_before


def test_forfeit_terminates_episode_and_sets_info():
    env = envs.aec_env(3, illegal="forfeit")
    env.reset(seed=1)
    forfeiting_agent = env.agent_selection
    env.step(env.last()[0]["action_mask"].argmin())
    assert all(env.terminations.values())
    assert env.rewards == {agent: -1 if agent == forfeiting_agent else 0.5 for agent in env.agents}
    assert [agent for agent in env.agents if env.infos[agent].get("forfeit")] == [forfeiting_agent]

    gym_env = gymnasium.make(GYM_ID, illegal="forfeit", reward="points")
    _, info = gym_env.reset(seed=1)
    assert not info["forfeit"]
    _, reward, terminated, truncated, info = gym_env.step(gym_env.action_masks().argmin())
    assert (reward, terminated, truncated, info["forfeit"]) == (-1240, True, False, True)
    with pytest.raises(RuntimeError, match="reset"):
        gym_env.step(0)


def test_deep_copy_produces_same_transitions():
    env = gymnasium.make(GYM_ID, opponents=["casual", EXAMPLE_BOT])
    env.reset(seed=1)

    def play_to_end(gym_env):
        transitions = []
        while not transitions or not transitions[-1][2]:
            observation, *outcomes, _ = gym_env.step(gym_env.action_masks().argmax())
            transitions.append((observation.tolist(), *outcomes))
        return transitions

    assert play_to_end(copy.deepcopy(env)) == play_to_end(env)


@pytest.mark.slow
def test_unpickled_envs_run_in_another_process():
    gym_env, vector_env = gymnasium.make(GYM_ID), gymnasium.make_vec(GYM_ID, 2)
    code = (
        "import pickle, sys; env, vector_env = pickle.load(sys.stdin.buffer); "
        "print(env.reset(seed=1)[0].tolist(), vector_env.reset(seed=1)[0].tolist())"
    )
    pickled_envs = pickle.dumps((gym_env, vector_env))
    process = subprocess.run([sys.executable, "-c", code], input=pickled_envs, capture_output=True)
    expected = f"{gym_env.reset(seed=1)[0].tolist()} {vector_env.reset(seed=1)[0].tolist()}"
    assert process.stdout.decode().strip() == expected


def generate_vector_steps(vector_env, step_count, seed):
    rng, (observations, info) = np.random.default_rng(seed), vector_env.reset(seed=seed)
    for _ in range(step_count):
        assert observations in vector_env.observation_space
        observations, *outcomes, info = vector_env.step(
            envs.random_actions(info["action_mask"], rng)
        )
        yield observations, *outcomes, info


@pytest.mark.parametrize("opponent", ["casual", EXAMPLE_BOT])
def test_vector_env_autoresets_on_next_step(opponent):
    vector_env = gymnasium.make_vec(GYM_ID, 8, opponents=[opponent])
    assert vector_env.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    sizes_slice, has_ended, episode_count = vector_env.layout.fields["sizes"], np.zeros(8, bool), 0
    wrapped_env = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector_env)
    for observations, rewards, terminated, truncated, info in generate_vector_steps(
        wrapped_env, 200, 1
    ):
        assert not (terminated & has_ended).any() and not truncated.any()
        is_hand_empty = observations[:, sizes_slice] == 0
        assert (is_hand_empty.any(axis=1) == terminated).all()
        assert (rewards == is_hand_empty[:, 0] * 1 - is_hand_empty[:, 1]).all()
        assert terminated.any() == ("episode" in info)
        has_ended, episode_count = terminated, episode_count + terminated.sum()
    assert episode_count > 20


def test_seed_reproduces_vector_trajectories():
    vector_env = gymnasium.make_vec(GYM_ID, 16, opponents="casual,random", rules="house")
    first, repeated, other = (
        [step[0] for step in generate_vector_steps(vector_env, 100, seed)] for seed in (1, 1, 2)
    )
    assert np.array_equal(first, repeated) and not np.array_equal(first, other)
    assert len({row.tobytes() for row in first[0]}) == 16


class UniformBot:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def choose(self, view):
        return view.legal[self.rng.integers(len(view.legal))]


@pytest.mark.slow
def test_learner_win_rate_matches_simulation():
    vector_env, win_count, episode_counts = (
        gymnasium.make_vec(GYM_ID, 1000, opponents=["casual"]),
        0,
        np.zeros(1000),
    )
    for _, rewards, terminated, _, _ in generate_vector_steps(vector_env, 600, 1):
        win_count += np.count_nonzero(rewards[episode_counts < 5] > 0)
        episode_counts += terminated
    assert episode_counts.min() >= 5
    expected_rate = simulate([UniformBot, "casual"], rounds=4000, seed=1, jobs=1).bots[0].win_rate
    assert win_count / 5000 == pytest.approx(expected_rate, abs=0.035)


def test_self_play_rewards_all_seats_and_redeals_in_same_step():
    env, rng = envs.SelfPlay(64, 3, reward="points"), np.random.default_rng(1)
    step, episode_count = env.reset(seed=1), 0
    for _ in range(300):
        acting_seats, step = step.seats, env.step(envs.random_actions(step.masks, rng))
        has_ended = step.terminated
        assert not step.rewards.sum(axis=1).any() and not step.rewards[~has_ended].any()
        assert (
            step.rewards[has_ended, acting_seats[has_ended]] == step.rewards[has_ended].max(axis=1)
        ).all()
        assert (step.observations[has_ended, env.layout.fields["sizes"]] >= 7).all()
        episode_count += has_ended.sum()
    assert episode_count > 100


def test_illegal_action_leaves_all_slots_unchanged():
    env, reference_env = envs.SelfPlay(4), envs.SelfPlay(4)
    masks = env.reset(seed=1).masks
    reference_env.reset(seed=1)
    legal_actions = masks.argmax(axis=1)
    for invalid_action in (masks[2].argmin(), -1, 10**9):
        masks[:] = True  # Modifying a returned mask must not affect validation.
        with pytest.raises(IllegalAction, match=r"actions\[2\]"):
            env.step([*legal_actions[:2], invalid_action, legal_actions[3]])
    for invalid_action, message in (
        (legal_actions[:3], r"shape \(4,\)"),
        (legal_actions * 1.0, "integer dtype"),
    ):
        with pytest.raises((TypeError, ValueError), match=message):
            env.step(invalid_action)
    assert np.array_equal(
        env.step(legal_actions).observations, reference_env.step(legal_actions).observations
    )


def test_forfeit_affects_only_its_slot():
    vector_env = gymnasium.make_vec(GYM_ID, 3, illegal="forfeit")
    actions = vector_env.reset(seed=1)[1]["action_mask"].argmax(axis=1)
    _, rewards, terminated, _, info = vector_env.step([actions[0], -1, actions[2]])
    assert terminated.tolist() == info["forfeit"].tolist() == [False, True, False]
    assert rewards.tolist() == [0, -1, 0]


def choose_stalling_action(mask, names):
    passive_ids = [
        action_id for action_id in map(names.index, ("draw", "pass", "accept")) if mask[action_id]
    ]
    return passive_ids[0] if passive_ids else mask.argmax()


@pytest.mark.slow
def test_round_at_action_limit_is_truncated_with_zero_reward():
    env = envs.SelfPlay(1, rules="draw-by-choice")
    step = env.reset(seed=1)
    for _ in range(ACTION_LIMIT):
        assert not step.truncated[0]
        step = env.step([choose_stalling_action(step.masks[0], env.layout.actions)])
    assert step.truncated[0] and not step.terminated[0] and not step.rewards.any()

    env = envs.aec_env(rules="draw-by-choice")
    env.reset(seed=1)
    for _ in range(ACTION_LIMIT):
        env.step(choose_stalling_action(env.last()[0]["action_mask"], env.layout.actions))
    assert env.last()[1:4] == (0, False, True)


def test_random_actions_are_legal_and_uniform():
    masks = np.zeros((40_000, 105), bool)
    masks[:, [0, 45, 63, 64, 104]] = True
    action_counts = Counter(envs.random_actions(masks, np.random.default_rng(1)).tolist())
    assert action_counts == pytest.approx(dict.fromkeys([0, 45, 63, 64, 104], 8000), abs=300)


@pytest.mark.slow
def test_opponent_failure_raises_bot_error():
    @njit
    def choose_red_zero(public_state, sight):
        return 0

    with pytest.raises(BotError, match="choose_red_zero in seat 1"):
        list(
            generate_vector_steps(gymnasium.make_vec(GYM_ID, 8, opponents=[choose_red_zero]), 5, 1)
        )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: envs.aec_env(11), "players must be from 2 to 10"),
        (lambda: envs.aec_env(reward="score"), "'win' or 'points'"),
        (lambda: envs.aec_env(rules="stack"), "no rule 'stack'"),
        (lambda: envs.aec_env(render_mode="rgb_array"), "render_mode"),
        (lambda: envs.aec_env().step(0), "reset"),
        (lambda: envs.aec_env().last(), "reset"),
        (lambda: envs.aec_env().render(), "reset"),
        (lambda: envs.SelfPlay(10**9), "tables must be from 1"),
        (lambda: envs.SelfPlay(2).step([0, 0]), "reset"),
        (lambda: gymnasium.make(GYM_ID, opponents=[]), "from 1 to 9 bots"),
        (lambda: gymnasium.make_vec(GYM_ID, 0, opponents=[EXAMPLE_BOT]), "num_envs must be from 1"),
    ],
)
def test_invalid_use_error_names_cause(call, message):
    with pytest.raises((ValueError, RuntimeError), match=message):
        call()


@pytest.mark.slow
def test_aec_env_without_gymnasium_names_extra():
    code = "import sys; sys.modules['gymnasium'] = None; from wildfour import envs; envs.aec_env()"
    errors = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    last_line = errors.splitlines()[-1]
    assert "aec_env needs the rl extra" in last_line
    assert last_line.endswith('pip install ".[rl]"')


@pytest.mark.parametrize(
    ("version", "expected"), [((3, 14), "needs the rl extra"), ((3, 15), "needs Python 3.14")]
)
def test_aec_env_without_pettingzoo_names_cause(version, expected, monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(ImportError, match=f"aec_env {expected}"):
        envs.aec_env()
