"""Train MaskablePPO against `random`, on one core: python examples/train_ppo.py [STEPS]

It needs the rl extra, and sb3-contrib.
"""

import sys
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from wildfour.simulation.statistics import share_interval

ENV = "wildfour.envs:Wildfour-v0"
TABLES = 64
TEST_TABLES, TEST_ROUNDS = 1000, 20


def scaled(observations):
    """Counts run up to 108, and a network learns faster from small numbers."""
    return np.log1p(observations, dtype=np.float32)


def make_table():
    table = gymnasium.make(ENV, opponents=["random"])
    space = gymnasium.spaces.Box(0, scaled(table.observation_space.high))
    return gymnasium.wrappers.TransformObservation(table, scaled, space)


def report(model, opponent):
    """Count each table's first rounds. The first to end anywhere would be the short ones."""
    tables = gymnasium.make_vec(ENV, TEST_TABLES, opponents=[opponent])
    observations, info = tables.reset(seed=2)
    wins, played = 0, np.zeros(TEST_TABLES, int)
    while played.min() < TEST_ROUNDS:
        masks = info["action_mask"].astype(bool)
        actions, _ = model.predict(scaled(observations), action_masks=masks, deterministic=True)
        observations, rewards, terminated, truncated, info = tables.step(actions)
        wins += np.count_nonzero(rewards[played < TEST_ROUNDS] > 0)
        played += terminated | truncated
    rounds = TEST_TABLES * TEST_ROUNDS
    low, high = share_interval(wins, rounds)
    print(f"Wins {wins / rounds:.1%} of {rounds:,} against {opponent} ({low:.1%} to {high:.1%})")


def main(steps=2_500_000):
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_table, TABLES, seed=1),
        learning_rate=lambda left: 2e-3 * left,
        n_steps=128,
        batch_size=1024,
        n_epochs=2,
        gamma=1.0,
        gae_lambda=0.9,
        seed=1,
        device="cpu",
    )
    report(model, "random")
    start = time.perf_counter()
    model.learn(int(steps))
    print(f"Trained for {model.num_timesteps:,} steps in {time.perf_counter() - start:.0f} s")
    report(model, "random")
    report(model, "casual")


if __name__ == "__main__":
    main(*sys.argv[1:])
