"""Access to the golden files, the command line and a server process."""

import gzip
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

GOLDEN_DIRECTORY = Path(__file__).parent / "golden"
TIMEOUT_SECONDS = 600  # A cold compile cache counts toward it.
COMMAND = [sys.executable, "-um", "wildfour"]


def read_golden_bytes(name):
    content = (GOLDEN_DIRECTORY / name).read_bytes()
    return gzip.decompress(content) if name.endswith(".gz") else content


def read_golden_json(name):
    return json.loads(read_golden_bytes(name))


def build_environment(**variables):
    """Return `os.environ` with English output, and with no setting but `variables`."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("WILDFOUR_") or name == "WILDFOUR_CACHE_DIR"
    }
    overrides = {name: str(value) for name, value in variables.items()}
    return inherited | {"LANGUAGE": "en", "PYTHONUTF8": "1"} | overrides


def run_command(*arguments, input_text="", expect_success=True, **variables):
    """Run `wildfour` with `arguments` and the environment `variables`."""
    process = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input_text,
        capture_output=True,
        encoding="utf-8",
        env=build_environment(**variables),
        timeout=TIMEOUT_SECONDS,
    )
    assert (process.returncode == 0) == expect_success, process.stdout + process.stderr
    return process


def get_flags(command):
    help_text = run_command(command, "--help").stdout
    option_columns = re.findall(r"(?m)^  (-\S+(?: \S+)*)", help_text)
    return sorted(set(re.findall(r"(?<!\S)--?[a-z][a-z-]*", " ".join(option_columns))))


@dataclass(frozen=True)
class Server:
    url: str
    metrics_url: str

    def request(self, method, path, **options):
        return httpx.request(
            method, self.url + path, trust_env=False, timeout=TIMEOUT_SECONDS, **options
        )

    def get_metric_types(self):
        """Return the Prometheus type of each metric family, by name."""
        text = httpx.get(self.metrics_url, trust_env=False, timeout=TIMEOUT_SECONDS).text
        return dict(re.findall(r"# TYPE (wildfour_\w+) (\w+)", text))


@contextmanager
def run_server(data_directory):
    """Run `wildfour serve` on loopback, configured only by environment variables."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        metrics_port = listener.getsockname()[1]
    environment = build_environment(
        WILDFOUR_PORT=0,
        WILDFOUR_DATA=data_directory,
        WILDFOUR_BROWSER="no",
        WILDFOUR_METRICS=metrics_port,
        WILDFOUR_PUBLIC_URL="https://wildfour.test",
        WILDFOUR_KEEP_ABANDONED=0,  # The golden tables only get older.
    )
    with subprocess.Popen(
        [*COMMAND, "serve"], stdout=subprocess.PIPE, encoding="utf-8", env=environment
    ) as process:
        try:
            matches = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stdout)
            match = next(filter(None, matches), None)
            assert match, f"wildfour serve exited with {process.wait()} before printing its URL"
            server = Server(match[0], f"http://127.0.0.1:{metrics_port}/metrics")
            assert server.request("GET", "/healthz").text == "ok"
            yield server
        finally:
            process.kill()


def build_move_input(repeat_count):
    """Return lines for `wildfour play --plain` that try every move, `repeat_count` times."""
    cards = [f"{color}{face}" for color in "RYGB" for face in "0123456789SRD"]
    moves = [*cards, "wild green", "+4 blue", "color:G", "draw", "pass", "accept"]
    return "".join(f"{move}\n" for move in moves) * repeat_count
