"""Signals stop a run, whatever its bots are doing, and leave no process behind."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

pytestmark = pytest.mark.slow

TIMEOUT_SECONDS = 60
BOT_SOURCE = """
import multiprocessing
from numba import njit
from wildfour.bots.casual import choose_casual
from wildfour.kernel.dice import roll

@njit
def loop_forever(table, me):
    print("ready")
    while table.players:
        roll(me, 2)
    return 0

@njit
def loop_rarely(table, me):
    return choose_casual(table, me) if roll(me, 5_000_000) else loop_forever(table, me)

class FirstLegalBot:
    def choose(self, view):
        return view.legal[0]

class WorkerLoopingBot:
    def choose(self, view):
        if multiprocessing.current_process().name != "MainProcess":
            print("ready", flush=True)
            while True:
                pass
        return view.legal[0]
"""


@contextmanager
def start_until_ready(directory, *arguments):
    """Yield a Python process and its descendants, once a bot has printed "ready"."""
    (directory / "b.py").write_text(BOT_SOURCE)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen([sys.executable, "-u", *arguments], cwd=directory, **pipes) as process:
        descendants = []
        try:
            assert any("ready" in line for line in process.stderr)
            descendants = process.children(recursive=True)
            yield process, descendants
        finally:
            for remaining_process in (process, *descendants):
                with suppress(psutil.NoSuchProcess):
                    remaining_process.kill()


def start_simulation(directory, bots, jobs, options=""):
    command = f"-m wildfour simulate --bots {bots} --jobs {jobs} --rounds 1e9 --seed 1 --json"
    return start_until_ready(directory, *command.split(), *options.split())


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_workers_exit_when_simulate_is_killed(signal_number, tmp_path):
    with start_simulation(tmp_path, "b.py:WorkerLoopingBot,random", 2) as (process, descendants):
        assert len(descendants) >= 2
        process.send_signal(signal_number)
        # Every descendant inherits the pipes, so they reach EOF only when all have exited.
        process.communicate(timeout=TIMEOUT_SECONDS)
        assert process.returncode == -signal_number


def test_sigterm_deletes_the_temporary_file_of_a_dataset(tmp_path):
    (output_directory := tmp_path / "output").mkdir()
    options = f"--dataset {output_directory.name}/decisions.parquet"
    with start_simulation(tmp_path, "b.py:WorkerLoopingBot,random", 2, options) as (process, _):
        assert any(output_directory.iterdir())
        process.terminate()
        process.communicate(timeout=TIMEOUT_SECONDS)
    assert (process.returncode, [*output_directory.iterdir()]) == (130, [])


@pytest.mark.parametrize(
    ("bots", "jobs"),
    [
        ("b.py:loop_forever,random", 1),
        ("b.py:loop_rarely,random", 2),
        ("b.py:loop_forever,b.py:FirstLegalBot", 1),
    ],
    ids=["one_thread", "thread_pool", "with_python_bot"],
)
def test_sigint_stops_simulation_with_looping_numba_bot(bots, jobs, tmp_path):
    with start_simulation(tmp_path, bots, jobs) as (process, _):
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate(timeout=TIMEOUT_SECONDS)
    assert process.returncode == 130
    assert json.loads(output)["interrupted"]


@pytest.mark.parametrize(
    "statement",
    [
        "bots.make(bot).choose(Round(seed=1, dealer=1).view(0))",
        "make_vec(gym_id, 8, opponents=[bot]).reset(seed=1)",
        "env = make(gym_id, opponents=[bot]); [env.reset(seed=n) for n in range(8)]",
    ],
    ids=["choose", "vector_env", "single_env"],
)
def test_sigint_stops_library_call_with_looping_numba_bot(statement, tmp_path):
    setup = (
        "import sys; from gymnasium import make, make_vec; from wildfour import Round, bots; "
        "sys.stdout, bot, gym_id = sys.stderr, 'b.py:loop_forever', 'wildfour.envs:Wildfour-v0'"
    )
    with start_until_ready(tmp_path, "-c", f"{setup}; {statement}") as (process, _):
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    assert errors.endswith("KeyboardInterrupt\n")
