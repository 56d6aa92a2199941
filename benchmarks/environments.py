"""Time the environments against RLCard's Env.step: python benchmarks/environments.py

Both run on one core, and include observations, masks, deals and a uniform legal choice.
"""

import random

import gymnasium
import numpy as np
import peer
from cores import use_cores
from engine import report_ratio

from wildfour import bots, envs, simulate

SAMPLE_SECONDS = 0.2
DEFAULT_SLOT_COUNT = 4096
GYM_ID = "wildfour.envs:Wildfour-v0"


def create_aec_workload(player_count, rules):
    env, choose_action = envs.aec_env(player_count, rules), random.Random(1).choice

    def play_round():
        env.reset()
        step_count = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            is_done = terminated or truncated
            env.step(None if is_done else choose_action(observation["action_mask"].nonzero()[0]))
            step_count += not is_done
        return step_count

    return play_round


def create_single_workload(player_count, rules):
    env = gymnasium.make(GYM_ID, opponents=["random"] * (player_count - 1), rules=rules)
    choose_action = random.Random(1).choice

    def play_round():
        _, info = env.reset()
        step_count = terminated = truncated = 0
        while not (terminated or truncated):
            _, _, terminated, truncated, info = env.step(
                choose_action(info["action_mask"].nonzero()[0])
            )
            step_count += 1
        return step_count

    return play_round


def create_vector_workload(player_count, rules, slot_count=DEFAULT_SLOT_COUNT, opponent="random"):
    """Count only the learner's decisions, excluding the opponents' and the autoreset steps."""
    opponents = [opponent] * (player_count - 1)
    env = gymnasium.make_vec(GYM_ID, slot_count, opponents=opponents, rules=rules)
    rng, (_, info) = np.random.default_rng(1), env.reset(seed=1)

    def step_batch():
        nonlocal info
        _, _, terminated, truncated, info = env.step(envs.random_actions(info["action_mask"], rng))
        return slot_count - np.count_nonzero(terminated | truncated)

    return step_batch


def create_self_play_workload(player_count, rules, slot_count=DEFAULT_SLOT_COUNT):
    env = envs.SelfPlay(slot_count, player_count, rules)
    rng, last_step = np.random.default_rng(1), env.reset(seed=1)

    def step_batch():
        nonlocal last_step
        last_step = env.step(envs.random_actions(last_step.masks, rng))
        return slot_count

    return step_batch


def create_simulation_workload(player_count, rules, opponent):
    """Count turns, because the length of a round depends on the bots."""
    lineup = ["random"] + [opponent] * (player_count - 1)

    def run_simulation():
        result = simulate(lineup, rounds=50_000, rules=rules, seed=1, jobs=1, progress=False)
        return result.rounds * result.mean_turns

    return run_simulation


@bots.from_policy
def first_legal(_observations, masks):
    """A policy that costs almost nothing. Its time is included."""
    return masks.argmax(axis=1)


def warm_up_sampler(workload):
    """Return a function that measures `workload`, once its slots are at different points."""
    workload()
    peer.measure_throughput(workload, SAMPLE_SECONDS)
    return lambda: peer.measure_throughput(workload, SAMPLE_SECONDS).decisions_per_second


def report_policy_opponents():
    print("A policy opponent, against the built-in `random` (target: 0.5 x)")
    for title, unit, create_workload in (
        ("vector", "steps", create_vector_workload),
        ("simulate", "turns", create_simulation_workload),
    ):
        for player_count in (2, 4, 10):
            samplers = [
                warm_up_sampler(create_workload(player_count, "official", opponent=opponent))
                for opponent in (first_legal, "random")
            ]
            report_ratio(f"{title}, {player_count} players", unit, *samplers)


def report_workload(label, workload):
    report_ratio(
        label,
        "steps",
        warm_up_sampler(workload),
        lambda: peer.measure_env_step(SAMPLE_SECONDS).decisions_per_second,
    )


def main():
    for title, create_workload in (
        ("PettingZoo AEC (target: 2 x with 2 players)", create_aec_workload),
        ("Gymnasium, single", create_single_workload),
        (
            f"Gymnasium vector, {DEFAULT_SLOT_COUNT} slots (target: 60 x with 10 players)",
            create_vector_workload,
        ),
        (
            f"Self-play, {DEFAULT_SLOT_COUNT} slots (target: 150 x with 2 players)",
            create_self_play_workload,
        ),
    ):
        print(title)
        report_workload("2 players", create_workload(2, "official"))
        report_workload("4 players, all house rules", create_workload(4, "house"))
        report_workload(
            "4 players, party, pairs, multiples", create_workload(4, "party+partners+multiples")
        )
        report_workload("10 players", create_workload(10, "official"))
        if create_workload in (create_vector_workload, create_self_play_workload):
            for slot_count in (64, 1024, 32_768):
                report_workload(
                    f"2 players, {slot_count:,} slots", create_workload(2, "official", slot_count)
                )


if __name__ == "__main__":
    with use_cores(1):
        main()
        report_policy_opponents()
