"""RLCard's Uno with two random players: the baseline of the speed ratios."""

import random
import time
from dataclasses import dataclass

import rlcard


@dataclass(frozen=True)
class Throughput:
    rounds_per_second: float
    decisions_per_second: float


def measure_throughput(play_round, seconds):
    """Call `play_round`, which returns its decision count, repeatedly for `seconds`."""
    round_count = decision_count = 0
    start_time = time.perf_counter()
    while (elapsed := time.perf_counter() - start_time) < seconds:
        decision_count += play_round()
        round_count += 1
    return Throughput(round_count / elapsed, decision_count / elapsed)


def measure_env_step(seconds):
    """Time `Env.step`, which builds an observation."""
    env, choose_action = rlcard.make("uno", config={"seed": 1}), random.Random(1).choice

    def play_round():
        state, _ = env.reset()
        decision_count = 0
        while not env.is_over():
            state, _ = env.step(choose_action(list(state["legal_actions"])))
            decision_count += 1
        return decision_count

    return measure_throughput(play_round, seconds)


def measure_game_step(seconds):
    """Time the bare `Game.step`."""
    game, choose_action = rlcard.make("uno", config={"seed": 1}).game, random.Random(1).choice

    def play_round():
        state, _ = game.init_game()
        decision_count = 0
        while not game.is_over():
            state, _ = game.step(choose_action(state["legal_actions"]))
            decision_count += 1
        return decision_count

    return measure_throughput(play_round, seconds)
