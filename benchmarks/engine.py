"""Time the engine against RLCard, on one core: python benchmarks/engine.py"""

import itertools
import random
from dataclasses import replace
from statistics import median

import peer
from cores import use_cores

from wildfour import Round, Rules
from wildfour.game.presets import PRESETS
from wildfour.game.rules import HOUSE_RULES
from wildfour.simulation import simulate

REPEAT_COUNT = 5
SAMPLE_SECONDS = 0.6
CONFIGURATIONS = {
    "2 players": (2, Rules()),
    "4 players": (4, Rules()),
    "10 players": (10, Rules()),
    "2 players, all house rules": (2, Rules.from_names(HOUSE_RULES)),
    "4 players, all house rules": (4, Rules.from_names(HOUSE_RULES)),
    "10 players, all house rules": (10, Rules.from_names(HOUSE_RULES)),
    "4 players, party, pairs, multiples": (
        4,
        replace(PRESETS["party"].rules, partners=True, multiples=True),
    ),
}


def measure_simulation(player_count, rules):
    result = simulate(
        ["random"] * player_count, rounds=200_000, rules=rules, jobs=1, progress=False
    )
    return result.rounds / result.seconds


def measure_python_loop(player_count, rules, seeds):
    choose_action = random.Random(1).choice

    def play_round():
        game = Round(player_count, rules, next(seeds))
        decision_count = 0
        while game.winner is None:
            seat = game.turn
            game.act(seat, choose_action(game.legal(seat)))
            decision_count += 1
        return decision_count

    play_round()
    return peer.measure_throughput(play_round, SAMPLE_SECONDS).decisions_per_second


def report_ratio(label, unit, measure_subject, measure_baseline):
    """Interleave the two measurements, so that machine load affects both equally."""
    samples = [(measure_subject(), measure_baseline()) for _ in range(REPEAT_COUNT)]
    rate, baseline_rate = (median(column) for column in zip(*samples, strict=True))
    print(f"  {label:34} {rate:12,.0f} {unit}/s {rate / baseline_rate:8.2f} x {baseline_rate:,.0f}")


def main():
    print("simulate, against RLCard's two-player Env.step (target: 700 x with 2 players)")
    print("Env.step also builds an observation, and simulate does not.")
    for label, configuration in CONFIGURATIONS.items():
        report_ratio(
            label,
            "rounds",
            lambda configuration=configuration: measure_simulation(*configuration),
            lambda: peer.measure_env_step(SAMPLE_SECONDS).rounds_per_second,
        )
    print("A loop of legal and act, against its Game.step (target: 2 x at every table)")
    seeds = itertools.count()
    loop_cases = {label: (*configuration, seeds) for label, configuration in CONFIGURATIONS.items()}
    loop_cases["2 players, no seed"] = (2, Rules(), itertools.repeat(None))
    for label, arguments in loop_cases.items():
        report_ratio(
            label,
            "decisions",
            lambda arguments=arguments: measure_python_loop(*arguments),
            lambda: peer.measure_game_step(SAMPLE_SECONDS).decisions_per_second,
        )


if __name__ == "__main__":
    with use_cores(1):
        main()
