"""The real server for tests, with timing and deals that no command-line flag can configure."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from support.databases import create_connector

from wildfour.server import runner
from wildfour.server.app import Application
from wildfour.server.limits import Limits, Rate
from wildfour.server.origins import OriginPolicy
from wildfour.storage.table_store import TableStore
from wildfour.table.config import TimingConfig
from wildfour.table.dependencies import Dependencies
from wildfour.table.warmup import warm_up_rules

# With no delays, a scripted client exceeds the default message rate.
RELAXED_LIMITS = Limits(message_rate=Rate(100_000, 100_000), store_retry_delay=0)
NO_DELAYS = TimingConfig().scale_delays(0)


def create_application(location, limits=RELAXED_LIMITS, origins=None, **dependencies):
    store = TableStore(create_connector(location))
    return Application(store, origins or OriginPolicy(), Dependencies(**dependencies), limits)


def wait_until_healthy(url, is_alive, **options):
    while is_alive():
        try:
            httpx.get(f"{url}/healthz", trust_env=False, timeout=120, **options).raise_for_status()
            return
        except httpx.TransportError:
            time.sleep(0.05)
    raise AssertionError(f"The server at {url} exited before it answered.")


@contextmanager
def serve_in_thread(location, *, limits=RELAXED_LIMITS, origins=None, port=0, **dependencies):
    """Yield the server's URL. Other keyword arguments are the fields of `Dependencies`."""
    listener = runner.create_listener(port)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    server = runner.create_server(create_application(location, limits, origins, **dependencies))
    warm_up_rules()
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        wait_until_healthy(url, thread.is_alive)
        yield url
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def serve_with_cli(*flags, **options):
    """Run `wildfour serve`, and yield its process with a `url`. `options` go to Popen."""
    command = [sys.executable, "-um", "wildfour", "serve", "--no-browser", "--port=0", *flags]
    with subprocess.Popen(
        [*map(str, command)], bufsize=0, stdout=subprocess.PIPE, **options
    ) as process:
        try:
            process.url = process.stdout.readline().decode().split()[-1]
            wait_until_healthy(process.url, lambda: process.poll() is None)
            yield process
        finally:
            process.kill()


def invoke_cli(*arguments):
    """Run a `wildfour` command in this process, and return its result."""
    from typer.testing import CliRunner

    from wildfour.cli import app

    return CliRunner().invoke(app, [*map(str, arguments)])


class ServerProcess:
    """A server process that can be killed and restarted on the same port."""

    def __init__(self, location, delay_scale=0.0):
        self._location, self._delay_scale, self._port = location, delay_scale, 0
        self._process = self.url = None

    def start(self):
        arguments = map(str, [self._location, self._port, self._delay_scale])
        self._process = subprocess.Popen(
            [sys.executable, "-m", "support.serving", *arguments],
            cwd=Path(__file__).parents[1],
            stdout=subprocess.PIPE,
        )
        self.pid = self._process.pid
        self._port = int(self._process.stdout.readline())
        self.url = f"http://127.0.0.1:{self._port}"
        wait_until_healthy(self.url, lambda: self._process.poll() is None)
        return self

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self._process.poll() is None:
            self.kill()


if __name__ == "__main__":
    location, port, delay_scale = sys.argv[1:]
    warm_up_rules()
    listener = runner.create_listener(int(port))
    print(listener.getsockname()[1], flush=True)
    timing = TimingConfig().scale_delays(float(delay_scale))
    runner.run_server(create_application(location, timing=timing), listener)
