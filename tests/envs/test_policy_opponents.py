"""A policy bot as the opponent in the Gymnasium environments."""

import copy

import gymnasium
import numpy as np
import pytest
from support.policies import choose_by_hash, choose_first

from wildfour import bots, envs
from wildfour.simulation import BotError

GYM_ID = "wildfour.envs:Wildfour-v0"


@pytest.mark.parametrize("rules", ["official", "house+multiples"])
def test_opponents_receive_their_own_seat_in_batches(rules):
    """The mask of each query must be that of a seat which holds the observed hand."""
    batch_sizes = {105: [], 203: []}

    def choose_and_check(observations, masks):
        batch_sizes[masks.shape[1] - 40 * ("multiples" in rules)].append(len(masks))
        assert (observations[:, :52] >= masks[:, :52]).all() and masks.sum(axis=1).min() > 1
        return choose_by_hash(observations, masks)

    auto, manual = (bots.from_policy(choose_and_check, calls) for calls in ("auto", "manual"))
    env = gymnasium.make_vec(GYM_ID, 200, opponents=[auto, "expert", manual, auto], rules=rules)
    rng, (_, info), episode_count = np.random.default_rng(1), env.reset(seed=1), 0
    for _ in range(40):
        actions = envs.random_actions(info["action_mask"], rng)
        observations, rewards, terminated, _, info = env.step(actions)
        sizes = observations[:, env.layout.fields["sizes"]]
        assert (observations[:, env.layout.fields["hand"]].sum(axis=1) == sizes[:, 0]).all()
        assert (rewards == terminated * np.where(sizes[:, 0] == 0, 1, -0.25)).all()
        episode_count += terminated.sum()
    assert episode_count > 50 and min(map(max, batch_sizes.values())) > 50


def test_vector_env_with_policy_opponent_equals_self_play():
    """Both deal the same first rounds from one seed, so the same choices give the same results."""
    vector_env = gymnasium.make_vec(GYM_ID, 50, opponents=[bots.from_policy(choose_by_hash)])
    self_play, expected, actual = envs.SelfPlay(50, reward="win"), {}, {}
    step, traces = self_play.reset(seed=1), [[] for _ in range(50)]
    while len(expected) < 50:
        for index in np.flatnonzero(step.seats == 0):
            traces[index].append(step.observations[index].tobytes())
        hashed = choose_by_hash(step.observations, step.masks)
        step = self_play.step(np.where(step.seats == 0, step.masks.argmax(axis=1), hashed))
        for index in np.flatnonzero(step.terminated):
            expected.setdefault(index, (traces[index].copy(), step.rewards[index, 0]))
    (observations, info), traces = vector_env.reset(seed=1), [[] for _ in range(50)]
    while len(actual) < 50:
        for trace, observation in zip(traces, observations, strict=True):
            trace.append(observation.tobytes())
        actions = info["action_mask"].argmax(axis=1)
        observations, rewards, terminated, _, info = vector_env.step(actions)
        for index in np.flatnonzero(terminated):
            actual.setdefault(index, (traces[index].copy(), rewards[index]))
    assert actual == expected


def test_deep_copy_with_policy_opponent_continues_identically():
    env = gymnasium.make_vec(GYM_ID, 8, opponents=[bots.from_policy(choose_first), "casual"])
    actions = env.reset(seed=1)[1]["action_mask"].argmax(axis=1)
    assert np.array_equal(copy.deepcopy(env).step(actions)[0], env.step(actions)[0])


def test_single_env_plays_policy_opponent():
    env = gymnasium.make(GYM_ID, opponents=bots.from_policy(choose_first))
    env.reset(seed=1)
    while not env.step(env.action_masks().argmax())[2]:
        pass
    assert env.round().winner is not None


def test_opponent_error_requires_reset():
    env = gymnasium.make_vec(GYM_ID, 32, opponents=[bots.from_policy(lambda _, masks: 1 / 0)])
    with pytest.raises(BotError, match="seat 1 raised ZeroDivisionError"):
        env.reset(seed=1)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(np.zeros(32, int))
