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

ENV_ID = "wildfour.envs:Wildfour-v0"
TRAINING_ENV_COUNT = 64
EVALUATION_ENV_COUNT, ROUNDS_PER_ENV = 1000, 20


def scale_observations(observations):
    """Counts range up to 108, and a network trains faster on small inputs."""
    return np.log1p(observations, dtype=np.float32)


def make_env():
    env = gymnasium.make(ENV_ID, opponents=["random"])
    space = gymnasium.spaces.Box(0, scale_observations(env.observation_space.high))
    return gymnasium.wrappers.TransformObservation(env, scale_observations, space)


def evaluate_policy(model, opponent):
    """Count a fixed number of rounds per environment, to avoid a bias toward short rounds."""
    vector_env = gymnasium.make_vec(ENV_ID, EVALUATION_ENV_COUNT, opponents=[opponent])
    observations, info = vector_env.reset(seed=2)
    win_count, episode_counts = 0, np.zeros(EVALUATION_ENV_COUNT, int)
    while episode_counts.min() < ROUNDS_PER_ENV:
        masks = info["action_mask"].astype(bool)
        actions, _ = model.predict(
            scale_observations(observations), action_masks=masks, deterministic=True
        )
        observations, rewards, terminated, truncated, info = vector_env.step(actions)
        win_count += np.count_nonzero(rewards[episode_counts < ROUNDS_PER_ENV] > 0)
        episode_counts += terminated | truncated
    round_count = EVALUATION_ENV_COUNT * ROUNDS_PER_ENV
    low, high = share_interval(win_count, round_count)
    interval = f"{low:.1%} to {high:.1%}"
    print(f"Wins {win_count / round_count:.1%} of {round_count:,} against {opponent} ({interval})")


def main(step_count=2_500_000):
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_env, TRAINING_ENV_COUNT, seed=1),
        learning_rate=lambda remaining_fraction: 2e-3 * remaining_fraction,
        n_steps=128,
        batch_size=1024,
        n_epochs=2,
        gamma=1.0,
        gae_lambda=0.9,
        seed=1,
        device="cpu",
    )
    evaluate_policy(model, "random")
    start_time = time.perf_counter()
    model.learn(int(step_count))
    elapsed_seconds = time.perf_counter() - start_time
    print(f"Trained for {model.num_timesteps:,} steps in {elapsed_seconds:.0f} s")
    evaluate_policy(model, "random")
    evaluate_policy(model, "casual")


if __name__ == "__main__":
    main(*sys.argv[1:])
