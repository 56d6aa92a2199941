"""Time `simulate` with custom bots and on two cores: python benchmarks/simulations.py

With `memory`, it instead measures the peak memory of a million rounds and of a hundred million.
"""

import sys
from functools import partial
from pathlib import Path

import peer
import psutil
from cores import use_cores
from engine import report_ratio

from wildfour import simulate

SAMPLE_SECONDS = 0.5
EXAMPLES_DIRECTORY = Path(__file__).parent.parent / "examples"
PYTHON_BOT = f"{EXAMPLES_DIRECTORY}/my_bot.py:MyBot"
NUMBA_BOT = f"{EXAMPLES_DIRECTORY}/fast_bot.py:blocker"


def measure_simulation(bots, round_count, jobs=1, rules="official"):
    result = simulate(bots, rounds=round_count, rules=rules, jobs=jobs, progress=False)
    return result.rounds / result.seconds


@use_cores(1)
def report_one_core():
    print("On one core, against RLCard's Env.step (target: 2 x for a Python bot)")
    for label, bots, round_count, rules in (
        ("Python bot, random", [PYTHON_BOT, "random"], 2000, "official"),
        ("two Python bots", [PYTHON_BOT] * 2, 1000, "official"),
        ("Python bot, 6 casual, house", [PYTHON_BOT, *["casual"] * 6], 2000, "house"),
        ("Numba bot, random", [NUMBA_BOT, "random"], 200_000, "official"),
    ):
        measure_subject = partial(measure_simulation, bots, round_count, rules=rules)
        report_ratio(
            label,
            "rounds",
            measure_subject,
            lambda: peer.measure_env_step(SAMPLE_SECONDS).rounds_per_second,
        )


def report_two_cores():
    print("On two cores, against one (target: 1.8 x)")
    for label, bots, round_count in (
        ("casual, random", "casual,random", 1_000_000),
        ("Python bot, random", [PYTHON_BOT, "random"], 20_000),
    ):
        measure_parallel, measure_serial = (
            use_cores(jobs)(partial(measure_simulation, bots, round_count, jobs)) for jobs in (2, 1)
        )
        report_ratio(label, "rounds", measure_parallel, measure_serial)


def measure_peak_memory(round_count):
    process, peak_bytes = psutil.Process(), 0

    def sample_memory(_completed_count, _total_count):
        nonlocal peak_bytes
        peak_bytes = max(peak_bytes, process.memory_info().rss)

    simulate("casual,random", rounds=round_count, jobs=2, progress=sample_memory)
    return peak_bytes


@use_cores(2)
def report_memory():
    for round_count in (10**6, 10**8):
        peak_mib = measure_peak_memory(round_count) / 2**20
        print(f"  {round_count:11,} rounds: {peak_mib:.1f} MiB at the peak")


if __name__ == "__main__":
    if sys.argv[1:] == ["memory"]:
        report_memory()
    else:
        report_one_core()
        report_two_cores()
