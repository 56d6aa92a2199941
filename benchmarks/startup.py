"""Start-up latency of `serve`, `play`, `simulate` and `Round`, with and without a compile cache.

Each figure is the wall time from starting the real command until a marker string appears in its
pseudo-terminal of 80 by 24, or a client gets a response. Each first run has its own empty cache.
The bots play at the speed `fast`. It runs on two cores, and needs Linux or macOS.
"""

import json
import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
from cores import use_cores
from websockets.sync.client import connect

RUN_COUNT = 5
TIMEOUT_SECONDS = 200
# With this seed the human is not first, so a bot has to move before "Your turn".
WILDFOUR = ("-m", "wildfour")
PLAY_ARGUMENTS = (*WILDFOUR, "play", "--official", "--seed", "1")
TABLE_MARKER, TURN_MARKER, HINT_MARKER = "7 cards", "Your turn", "Hint:"
KEYS_BY_MARKER = {TURN_MARKER: b"h"}  # Sent when the marker appears.
ROUND_SCRIPT = "from wildfour import Round; Round(seed=1).legal(0); print('Dealt')"
PAGE_TARGET, BOTS_TARGET, HINT_TARGET, ROUND_TARGET, SIMULATE_TARGET = 3, 8, 12, 3, 8


def create_environment(directory: Path) -> dict[str, str]:
    return os.environ | {
        "WILDFOUR_CACHE_DIR": str(directory / "cache"),
        "WILDFOUR_DATA": str(directory / "data"),
        "TERM": "xterm-256color",
        "LANGUAGE": "en",
    }


def measure_markers(directory: Path, arguments: tuple[str, ...], *markers: str) -> list[float]:
    """Run Python with `arguments`, and return the seconds until each of `markers` appeared."""
    primary_fd, secondary_fd = pty.openpty()
    termios.tcsetwinsize(secondary_fd, (24, 80))
    command, environment = [sys.executable, *arguments], create_environment(directory)
    start_time, output, elapsed_times = time.perf_counter(), b"", []
    with subprocess.Popen(
        command, stdin=secondary_fd, stdout=secondary_fd, stderr=secondary_fd, env=environment
    ) as process:
        try:
            for marker in markers:
                while marker.encode() not in output:
                    if not select.select([primary_fd], [], [], TIMEOUT_SECONDS)[0]:
                        sys.exit(f"{marker!r} did not appear within {TIMEOUT_SECONDS} s.")
                    output += os.read(primary_fd, 1 << 16)
                elapsed_times.append(time.perf_counter() - start_time)
                os.write(primary_fd, KEYS_BY_MARKER.get(marker, b""))
        finally:
            process.kill()
    os.close(primary_fd)
    os.close(secondary_fd)
    return elapsed_times


def measure_server(directory: Path) -> list[float]:
    """Return the seconds until the page, a turn that follows the bots' moves, and a hint."""
    # Python opens a page by running $BROWSER, so this prints the address at that moment.
    environment = create_environment(directory) | {"BROWSER": "echo Opening %s"}
    command = [sys.executable, *WILDFOUR, "serve", "--port=0"]
    start_time = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            url = next(line for line in process.stdout if line.startswith("Opening")).split()[-1]
            return [time.perf_counter() - start_time for _ in play_until_hint(url)]
        finally:
            process.kill()


def play_until_hint(url: str) -> Iterator[None]:
    """Play as the front page's button does. Yield at each milestone of `measure_server`."""
    with httpx.Client(base_url=url, timeout=TIMEOUT_SECONDS, trust_env=False) as client:
        for path in ("/", "/static/styles.css", "/static/main.js", "/static/home/home-page.js"):
            client.get(path).raise_for_status()
        yield
        new_table = {"bots": ["medium"] * 3, "start": True}
        table = client.post("/api/tables", json=new_table).raise_for_status().json()
    with connect(f"{url.replace('http', 'ws')}/t/{table['table']}/ws", proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": table["token"]}))
        socket.send(json.dumps({"type": "set_bot_speed", "id": "speed", "speed": "fast"}))
        has_bot_had_turn, acted_moment = False, None
        while True:
            message = json.loads(socket.recv(TIMEOUT_SECONDS))
            assert message["type"] != "error", message
            if message["type"] != "update":
                continue
            (view,), moment = message["views"], message["game"]["moment"]
            if message["game"]["turn"] != view["seat"]:
                has_bot_had_turn = True
            elif has_bot_had_turn and not view["automatic"]:
                break
            elif not view["automatic"] and moment != acted_moment:
                acted_moment, action = moment, view["legal"][0]["action"]
                fields = {"seat": view["seat"], "action": action, "moment": moment}
                socket.send(json.dumps({"type": "act", "id": str(moment), **fields}))
        yield
        socket.send(json.dumps({"type": "ask_hint", "id": "hint"}))
        while (message := json.loads(socket.recv(TIMEOUT_SECONDS)))["type"] != "hint":
            assert message["type"] != "error", message
        yield


def measure_median(directory: Path, arguments: tuple[str, ...], marker: str) -> float:
    return statistics.median(
        measure_markers(directory, arguments, marker)[0] for _ in range(RUN_COUNT)
    )


def print_result(label: str, seconds: float, target: float | None = None) -> None:
    target_text = (
        "" if target is None else f"  target {target} s: {'met' if seconds < target else 'MISSED'}"
    )
    print(f"{label:48}{seconds:6.2f} s{target_text}", flush=True)


def print_first_game(command_name: str, elapsed_times: list[float]) -> None:
    labels = "the page or table", "the bots have moved", "a hint, asked for then"
    targets = PAGE_TARGET, BOTS_TARGET, HINT_TARGET
    for label, seconds, target in zip(labels, elapsed_times, targets, strict=True):
        print_result(f"first {command_name}: {label}", seconds, target)


def measure_first_runs(root: Path) -> None:
    print_first_game("serve", measure_server(root / "serve"))
    markers = "Compiling", TABLE_MARKER, TURN_MARKER, HINT_MARKER
    notice_time, *game_times = measure_markers(root / "play", (*PLAY_ARGUMENTS, "--fast"), *markers)
    print_result("first play: it says that it is compiling", notice_time)
    print_first_game("play", game_times)
    (seconds,) = measure_markers(root / "round", ("-c", ROUND_SCRIPT), "Dealt")
    print_result("first Round(...), with its imports", seconds, ROUND_TARGET)
    for label, flags in (("default bots", ()), ("random bots", ("--bots=random,random",))):
        arguments = (*WILDFOUR, "simulate", "--rounds=1000", "--json", *flags)
        (seconds,) = measure_markers(root / label, arguments, '"rounds"')
        print_result(f"first simulate, {label}", seconds, SIMULATE_TARGET)


def measure_later_runs(directory: Path) -> None:
    hard_arguments = (*PLAY_ARGUMENTS, "--players", "10", "--bots", "hard")
    for label, arguments, marker, target in (
        ("--help", (*WILDFOUR, "--help"), "Commands", 0.3),
        ("the table", PLAY_ARGUMENTS, TABLE_MARKER, 1.5),
        ("the table, with nine hard bots", hard_arguments, TABLE_MARKER, 1.5),
        ("the question of house rules", (*WILDFOUR, "play"), "Which rules", 1.5),
        ("--resume", (*WILDFOUR, "play", "--resume"), " cards", 1.5),
    ):
        print_result(f"later runs: {label}", measure_median(directory, arguments, marker), target)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary_directory:
        root = Path(temporary_directory)
        measure_first_runs(root)
        measure_later_runs(root / "play")


if __name__ == "__main__":
    with use_cores(2):
        main()
