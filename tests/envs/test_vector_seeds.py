import gymnasium
import numpy as np
import pytest


def make_env(slot_count, opponent="random"):
    return gymnasium.make_vec("wildfour.envs:Wildfour-v0", slot_count, opponents=[opponent])


def collect_trajectories(env, seed):
    """Return each slot's observations, as bytes, over several episodes of a fixed policy."""
    observations, info = env.reset(seed=seed)
    rows, episode_counts = [observations], np.zeros(env.num_envs)
    for _ in range(400):
        observations, _, terminated, _, info = env.step(info["action_mask"].argmax(axis=1))
        rows.append(observations)
        episode_counts += terminated
    assert episode_counts.min() >= 2
    return [trajectory.tobytes() for trajectory in np.stack(rows, axis=1)]


@pytest.mark.parametrize("opponent", ["random", "expert"])
def test_trajectory_depends_only_on_slot_seed(opponent):
    first, second, third = collect_trajectories(make_env(3, opponent), [7, 7, 8])
    assert first == second != third
    assert collect_trajectories(make_env(2, opponent), np.array([8, 7])) == [third, first]


def test_none_seed_continues_slot_generator():
    env = make_env(2)
    seeded = collect_trajectories(env, [7, 7])
    continued = collect_trajectories(env, None)
    assert continued[0] == continued[1] != seeded[0]
    env.reset(seed=[7, 7])
    assert collect_trajectories(env, [7, None]) == [seeded[0], continued[1]]


def test_integer_seed_replaces_slot_seeds():
    env = make_env(2)
    expected = collect_trajectories(env, 7)
    env.reset(seed=[1, None])
    assert collect_trajectories(env, 7) == expected
    assert expected[0] != expected[1]


@pytest.mark.parametrize("seeds", [[], [1, 2], [1, 2, 3, 4]])
def test_seed_list_of_wrong_length_raises(seeds):
    with pytest.raises(ValueError, match=f"num_envs=3 items, got {len(seeds)}"):
        make_env(3).reset(seed=seeds)
