"""Runs on a real Dask scheduler and worker processes, all on loopback."""

import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from distributed import Client
from support.policies import choose_with_global_rng

from wildfour import simulate
from wildfour.bots import from_policy
from wildfour.simulation import BotError, compare, run_tournament, workers

pytestmark = pytest.mark.slow

EXAMPLE_BOT = f"{Path(__file__).parents[2] / 'examples' / 'my_bot.py'}:MyBot"
LOOPBACK_ARGUMENTS = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class DaskCluster:
    def __init__(self, directory):
        self.directory, self.processes = directory, []
        scheduler_path = str(directory / "scheduler.json")
        self.start_process("scheduler", "--port", "0", "--scheduler-file", scheduler_path)
        self.client = Client(scheduler_file=scheduler_path, timeout=60, set_as_default=False)
        self.address = self.client.scheduler.address

    def start_process(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK_ARGUMENTS]
        redirections = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.processes.append(subprocess.Popen(command, cwd=self.directory, **redirections))

    def scale_up(self, worker_count):
        """Start the missing workers. Without a nanny process, a killed worker is not restarted."""
        for _ in range(worker_count - len(self.client.nthreads())):
            self.start_process("worker", self.address, "--no-nanny", "--nthreads", "1")
        self.client.wait_for_workers(worker_count, timeout=60)
        return self


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    local_cluster = DaskCluster(tmp_path_factory.mktemp("dask"))
    yield local_cluster
    local_cluster.client.close()
    for process in local_cluster.processes:
        process.kill()
        process.wait()


def test_scheduler_without_workers_raises_connection_error(cluster, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_TIMEOUT_SECONDS", 1)
    with pytest.raises(ConnectionError, match="has no workers"):
        simulate("casual,random", rounds=1, scheduler=cluster.address)


def test_unreachable_scheduler_raises_connection_error(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_TIMEOUT_SECONDS", 0.3)
    with socket.socket() as unlistening_socket:
        unlistening_socket.bind(("127.0.0.1", 0))
        port = unlistening_socket.getsockname()[1]
        with pytest.raises(ConnectionError, match="No Dask scheduler answers"):
            simulate("casual,random", rounds=1, scheduler=f"127.0.0.1:{port}")


@pytest.mark.parametrize(
    "run",
    [
        partial(simulate, "casual,random,random", rounds=50_000, rules="house"),
        partial(simulate, [EXAMPLE_BOT, "casual"], matches=30),
        partial(simulate, [from_policy(choose_with_global_rng), "casual"], rounds=3000),
        partial(compare, "stacking", rounds=50),
        partial(run_tournament, [EXAMPLE_BOT, "casual", "random"], rounds=100),
    ],
)
def test_cluster_result_equals_local_result(cluster, run):
    assert run(seed=1, scheduler=cluster.scale_up(2).address) == run(seed=1, jobs=1)


def test_bot_error_from_cluster_includes_seed(cluster):
    class FailingBot:
        def choose(self, view):
            return 1 / 0

    with pytest.raises(BotError, match=r"(?s)FailingBot .* ZeroDivisionError.* round 1 .* seed 3"):
        simulate([FailingBot, "casual"], rounds=50, seed=3, scheduler=cluster.scale_up(2).address)


def test_killed_worker_does_not_change_result(cluster):
    worker_process, counts_at_kill = cluster.scale_up(2).processes[-1], []

    def kill_worker(completed_count, total_count):
        if (
            completed_count > 1000
            and not counts_at_kill
            and all(cluster.client.processing().values())
        ):
            worker_process.kill()
            counts_at_kill.append(completed_count)

    run = partial(simulate, "casual,random", rounds=1_500_000, seed=2)
    result = run(scheduler=cluster.address, progress=kill_worker)
    assert counts_at_kill and counts_at_kill[0] < result.rounds
    assert len(cluster.client.nthreads()) == 1
    assert result == run()
