"""Train a network of `master`. A run continues from the checkpoint in its output directory."""

import argparse
import os
import time
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wildfour.training.league import LEAGUES, Scenario
from wildfour.training.learner import Learner

REPORT_INTERVAL_SECONDS = 20


def generate_schedule(
    seconds: float, learning_rates: Sequence[float], entropy_coefficients: Sequence[float]
) -> Iterator[tuple[float, float]]:
    """Interpolate both pairs from their first value to their second, over `seconds`."""
    start_time = time.monotonic()
    while (elapsed := time.monotonic() - start_time) < seconds:
        yield (
            float(np.interp(elapsed, (0, seconds), learning_rates)),
            float(np.interp(elapsed, (0, seconds), entropy_coefficients)),
        )


def format_results(scenarios: Sequence[Scenario], results: NDArray[np.int64]) -> str:
    """Return the share of rounds won in each scenario, with its 95% interval."""
    cells = []
    for scenario, (win_count, round_count) in zip(scenarios, results, strict=True):
        if round_count:
            rate = win_count / round_count
            margin = 1.96 * sqrt(rate * (1 - rate) / round_count)
            cells.append(f"{scenario.name} {100 * rate:.1f} ± {100 * margin:.1f}")
    return ", ".join(cells)


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m wildfour.training", description=__doc__)
    parser.add_argument("league", choices=LEAGUES)
    parser.add_argument("output_directory", type=Path, help="for the checkpoint and the weights")
    parser.add_argument("--seconds", type=float, default=3600, help="the length of this run")
    for flag, default in (("--learning-rate", (0.004, 0.0001)), ("--entropy", (0.008, 0.003))):
        parser.add_argument(flag, type=float, nargs=2, default=default, metavar=("FIRST", "LAST"))
    parser.add_argument("--batch-size", type=int, default=4096, help="decisions per update")
    parser.add_argument("--threads", type=int, default=os.process_cpu_count(), help="for games")
    parser.add_argument("--evaluation-batches", type=int, default=100, help="played at the end")
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> None:
    arguments = parse_arguments(argv)
    scenarios = LEAGUES[arguments.league]
    learner = Learner(scenarios, arguments.batch_size, arguments.threads)
    arguments.output_directory.mkdir(parents=True, exist_ok=True)
    checkpoint_path = arguments.output_directory / f"master-{arguments.league}.npz"
    if checkpoint_path.exists():
        learner.load_checkpoint(checkpoint_path)
    schedule = generate_schedule(arguments.seconds, arguments.learning_rate, arguments.entropy)
    report_time, results = time.monotonic(), []
    for progress in learner.train(schedule):
        results.append(progress.results)
        if time.monotonic() - report_time > REPORT_INTERVAL_SECONDS:
            learner.save_checkpoint(checkpoint_path)
            metrics = ", ".join(f"{name} {value:.4f}" for name, value in progress.metrics.items())
            print(
                f"{learner.update_count:,} updates, {learner.decision_count:,} decisions: {metrics}"
            )
            print(" ", format_results(scenarios, np.sum(results, axis=0)), flush=True)
            report_time, results = time.monotonic(), []
    learner.save_checkpoint(checkpoint_path)
    learner.save_weights(checkpoint_path.with_suffix(".npy"))
    final_results = learner.evaluate(arguments.evaluation_batches)
    print("Without exploration:", format_results(scenarios, final_results))


if __name__ == "__main__":
    main()
