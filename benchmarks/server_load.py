"""Drive `wildfour serve` over WebSockets on loopback, and time each action to its last update.

    python benchmarks/server_load.py --players 5000 --seconds 120 --json

Tables of four play legal games, one action a table every 2 s. On Linux the server has one core, and
this script has the others. The clock starts once everyone is seated.
"""

import argparse
import asyncio
import gc
import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager

import psutil
import uvloop
from cores import AVAILABLE_CORES, assert_core_count, get_cpu_seconds, pin_cores
from server_crowd import SEAT_COUNT, LoadMetrics, RequestFailedError, TableSession

from wildfour.server.runner import raise_open_file_limit
from wildfour.table.warmup import warm_up_bots, warm_up_hint, warm_up_rules

MAX_CONCURRENT_SETUPS = 8
SETUP_TIMEOUT_SECONDS = 300
WARMUP_SECONDS = 5


@contextmanager
def run_server(*flags):
    """Yield the process and port of a real server on one core. The caller gets the other cores."""
    for warm_up in (warm_up_rules, warm_up_bots, warm_up_hint):
        warm_up()  # Fill the compile cache, as on any start after the first.
    command = [sys.executable, "-um", "wildfour", "serve", "--no-browser", "--port=0", *flags]
    with pin_cores(AVAILABLE_CORES[-1:]):
        process = psutil.Popen(command, stdout=subprocess.PIPE, text=True)
    with process, pin_cores(AVAILABLE_CORES[:-1] or AVAILABLE_CORES):
        try:
            port = int(process.stdout.readline().split(":")[-1])
            with assert_core_count(1, process):
                yield process, port
        finally:
            process.terminate()


class LoadGenerator:
    def __init__(self, port, mean_session_seconds, uses_deltas):
        self.port, self.mean_session_seconds = port, mean_session_seconds
        self.uses_deltas = uses_deltas
        self.metrics, self.client_count, self.rejected_count = LoadMetrics(), 0, 0
        self.session_indexes = itertools.count(1)
        self.setup_semaphore = asyncio.Semaphore(MAX_CONCURRENT_SETUPS)

    async def run_sessions(self, bot_level, setup_attempted):
        """Play at successive tables if sessions expire, otherwise at one table indefinitely."""
        while True:
            index = next(self.session_indexes)
            session = TableSession(
                self.port, index, self.metrics, bot_level, uses_deltas=self.uses_deltas
            )
            try:
                try:
                    async with self.setup_semaphore:
                        await session.create_table()
                finally:
                    setup_attempted.set()
                await self.play_session(session)
            except (RequestFailedError, OSError) as error:
                if "server is full" in str(error):
                    self.rejected_count += 1
                else:
                    self.metrics.errors.append(str(error) or repr(error))
                if not self.mean_session_seconds:
                    return
                await asyncio.sleep(1)
            finally:
                session.close()

    async def play_session(self, session):
        self.client_count += len(session.clients)
        try:
            mean_seconds = self.mean_session_seconds
            duration = mean_seconds and random.uniform(0, 2 * mean_seconds)
            async with asyncio.timeout(duration) as session_timeout:
                await session.play_forever()
        except TimeoutError:
            if not session_timeout.expired():
                raise
        finally:
            self.client_count -= len(session.clients)


def get_quantile_ms(latencies, quantile):
    if not latencies:
        return None
    return round(sorted(latencies)[int(quantile * (len(latencies) - 1))] * 1e3, 1)


async def measure_load(process, port, options):
    generator = LoadGenerator(port, options.stay, not options.full_updates)
    bot_levels = [None] * (options.players // SEAT_COUNT) + ["hard"] * options.bot_tables
    setup_events = [asyncio.Event() for _ in bot_levels]
    tasks = [
        asyncio.create_task(generator.run_sessions(*arguments))
        for arguments in zip(bot_levels, setup_events, strict=True)
    ]
    for event in setup_events:
        await event.wait()
    # A garbage collection pause in this script would be attributed to the server.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000, 10 if options.stay else 10**6)
    await asyncio.sleep(WARMUP_SECONDS)

    metrics, rss_samples = generator.metrics, []
    metrics.action_latencies, metrics.bot_latencies = [], []
    metrics.action_count = metrics.received_bytes = 0
    process.cpu_percent()
    start_cpu_seconds, start_own_cpu_seconds = get_cpu_seconds(process), time.process_time()
    start_time = time.perf_counter()
    while (seconds := time.perf_counter() - start_time) < options.seconds:
        await asyncio.sleep(1)
        rss_samples.append(round(process.memory_info().rss / 1e6))
    action_count = max(metrics.action_count, 1)
    result = {
        "players": generator.client_count,
        "p50_ms": get_quantile_ms(metrics.action_latencies, 0.5),
        "p99_ms": get_quantile_ms(metrics.action_latencies, 0.99),
        "max_ms": get_quantile_ms(metrics.action_latencies, 1),
        "rss_mb": max(rss_samples),
        "errors": len(metrics.errors),
        "seconds": round(seconds),
        "actions_a_second": round(metrics.action_count / seconds),
        "kb_an_action": round(metrics.received_bytes / action_count / 1e3, 2),
        "cpu_percent": process.cpu_percent(),
        "cpu_us_an_action": round(
            (get_cpu_seconds(process) - start_cpu_seconds) / action_count * 1e6
        ),
        # Near 100, the delays are this script's own.
        "script_cpu_percent": round((time.process_time() - start_own_cpu_seconds) / seconds * 100),
        "tables_opened": next(generator.session_indexes) - 1 - generator.rejected_count,
        "tables_refused": generator.rejected_count,
        "bot_wait_p99_ms": get_quantile_ms(metrics.bot_latencies, 0.99),
        "rss_mb_each_minute": rss_samples[59::60],
    }
    for error, count in Counter(metrics.errors).items():
        print(f"{count} x {error}", file=sys.stderr)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks, timeout=10)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add_argument = parser.add_argument
    add_argument("--players", type=int, default=5000, help="people, four to a table")
    add_argument("--seconds", type=int, default=120)
    add_argument(
        "--bot-tables", type=int, default=0, help="more tables, of a person and three hard bots"
    )
    add_argument(
        "--stay", type=float, help="mean seconds until a table is left and a new one opened"
    )
    add_argument("--max-players", type=int, help="the server's setting, to see it refuse")
    add_argument(
        "--database", help="a PostgreSQL database to fill, instead of a temporary SQLite file"
    )
    add_argument("--full-updates", action="store_true", help="do not ask for deltas")
    add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds is at least 1")
    if raise_open_file_limit() * 0.8 < options.players + options.bot_tables:
        parser.error("that many players need a higher limit on open files: see `ulimit -Hn`")
    timeout = options.seconds + SETUP_TIMEOUT_SECONDS
    max_players = options.max_players or options.players * 2 + 10_000
    with tempfile.TemporaryDirectory() as data_directory:
        storage_flag = (
            f"--database={options.database}" if options.database else f"--data={data_directory}"
        )
        flags = storage_flag, "--trusted-proxy=127.0.0.1", f"--max-players={max_players}"
        with run_server(*flags) as (process, port):
            result = uvloop.run(asyncio.wait_for(measure_load(process, port, options), timeout))
    lines = (f"{name:20}{value}" for name, value in result.items() if value not in (None, []))
    print(json.dumps(result) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
