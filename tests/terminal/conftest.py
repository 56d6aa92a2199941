"""Fixtures that run the terminal clients: as processes, in a headless window, or on piped input."""

import subprocess
import sys
import threading
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import pytest
from support.serving import serve_in_thread
from support.terminal_clients import create_remote_client, wait_until

from wildfour import Round
from wildfour.game.limits import DEFAULT_TARGET
from wildfour.protocol.settings import TableSettings
from wildfour.table.config import TimingConfig
from wildfour.terminal.bot_levels import BOT_LEVELS
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.app import TableApp
from wildfour.terminal.session import run_session
from wildfour.terminal.transport import warmup
from wildfour.terminal.transport.local import LOCKSTEP_TIMING, LocalTransport

COMMAND = [sys.executable, "-m", "wildfour"]


@pytest.fixture(scope="session", autouse=True)
def compile_bots():
    """Compile the bots and the hint first, so that no test's wait includes compilation."""
    for spec in (*BOT_LEVELS, None):
        warmup._compile_spec(spec)


@pytest.fixture(autouse=True)
def skip_repeated_warmup(monkeypatch):
    """`compile_bots` has run every warm-up task. Repeating them for each match only costs CPU."""
    monkeypatch.setattr(warmup, "_compile_spec", lambda _spec: None)


@pytest.fixture(autouse=True)
def data_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("WILDFOUR_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "data"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def server_url(tmp_path):
    with serve_in_thread(
        tmp_path / "server", timing=TimingConfig().scale_delays(0), seed=2
    ) as server_url:
        yield server_url


@pytest.fixture
async def join_table():
    """Return a function that connects a headless client, and awaits its entry's response."""
    async with AsyncExitStack() as stack:

        async def join_table(link, name):
            transport, client = create_remote_client(link, name)
            await stack.enter_async_context(transport.connect())
            await wait_until(client, lambda: not client.pending_requests)
            return client

        yield join_table


@pytest.fixture
def run_command():
    """Return a function that runs `wildfour` to completion, with lines or bytes as stdin."""

    def run_command(*arguments, input_lines=(), cwd=None):
        input_bytes = (
            input_lines
            if isinstance(input_lines, bytes)
            else "".join(f"{line}\n" for line in input_lines).encode()
        )
        result = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=input_bytes,
            capture_output=True,
            cwd=cwd,
            timeout=300,
        )
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        assert "Traceback" not in result.stderr
        return result

    return run_command


class InteractiveCommand:
    """A `wildfour` process with line-by-line access to its stdin and stdout."""

    def __init__(self, arguments):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], stdin=pipe, stdout=pipe, encoding="utf-8"
        )
        self.output_lines = []
        self.watchdog = threading.Timer(300, self.process.kill)
        self.watchdog.start()

    def send_line(self, line):
        print(line, file=self.process.stdin, flush=True)

    def wait_for(self, *expected):
        for line in self.process.stdout:
            self.output_lines.append(line.rstrip("\n"))
            if any(text in line for text in expected):
                return self.output_lines[-1]
        raise AssertionError(
            f"The output ended without any of {expected}: {self.output_lines[-10:]}"
        )

    def answer_prompt(self, prompt):
        """Send the first action that `prompt` lists."""
        actions = prompt.removeprefix("You can ")
        if actions.startswith("play "):
            card = actions[5:].split(",")[0].split(" or ")[0].split(".")[0]
            self.send_line(f"{card.removesuffix(' (a bluff)')}{' red' * ('Wild' in card)} uno")
            if "bluff" in card:
                self.send_line("yes")
        else:
            self.send_line("red" if actions.startswith("name") else actions.split()[0].strip(".,"))

    def play_until(self, text):
        while text not in (line := self.wait_for("You can ", text)):
            self.answer_prompt(line)
        return line


@pytest.fixture
def start_command():
    commands = []

    def start_command(*arguments):
        commands.append(InteractiveCommand(arguments))
        return commands[-1]

    yield start_command
    for command in commands:
        command.watchdog.cancel()
        command.process.kill()
        command.process.wait()
        command.process.stdout.close()


class WindowDriver:
    """Drives the full-screen client through its displayed text."""

    def __init__(self, pilot):
        self.pilot, self.app, self.client = pilot, pilot.app, pilot.app.client
        self.press = pilot.press

    @property
    def text(self):
        return str(self.app.canvas_widget.canvas)

    async def wait_for(self, expected):
        """Wait until `expected` is displayed or, if it is callable, returns true."""
        for _ in range(3000):
            if expected() if callable(expected) else expected in " ".join(self.text.split()):
                return
            await self.pilot.pause(0.01)
        raise AssertionError(f"{expected!r} was never displayed:\n{self.text}")

    async def click_text(self, text):
        """Click the last row that displays `text`."""
        await self.wait_for(text)
        y, row = [(y, row) for y, row in enumerate(self.text.split("\n")) if text in row][-1]
        await self.pilot.click(offset=(row.index(text), y))

    async def activate(self, input_method, key, text):
        await self.wait_for(text)
        await (self.click_text(text) if input_method == "mouse" else self.press(*key.split()))

    async def wait_for_log(self, sentence):
        await self.wait_for(lambda: any(sentence in line.text for line in self.client.log))


@pytest.fixture
def open_window():
    @asynccontextmanager
    async def open_window(transport, client, size=(80, 24)):
        app = TableApp(client)
        app.animation_level = "none"
        async with transport.connect(), app.run_test(size=size) as pilot:
            window = WindowDriver(pilot)
            await window.wait_for(lambda: client.update)
            yield window

    return open_window


@pytest.fixture
def create_arranged_transport():
    """Return a factory for a local match at a position. By default, bots never move."""

    def create_arranged_transport(
        *hands, rules=(), target=DEFAULT_TARGET, timing=None, bots="medium", top="R7", **position
    ):
        def arrange(_player_count, agreed_rules, round_number):
            if round_number == 1:
                return Round.arrange(hands, top=top, rules=agreed_rules, seed=1, **position)
            return None

        return LocalTransport.create(
            "Ann",
            [bots] * (len(hands) - 1),
            TableSettings(rules, target),
            should_ask_rules=False,
            seed=1,
            timing=timing
            or replace(
                TimingConfig().scale_delays(0), move_delay=(1e6, 1e6), person_catch_delay=(1e6, 1e6)
            ),
            arrange=arrange,
        )

    return create_arranged_transport


@pytest.fixture
def open_arranged_window(create_arranged_transport, open_window):
    def open_arranged_window(*hands, size=(80, 24), **options):
        transport = create_arranged_transport(*hands, **options)
        return open_window(transport, Client(transport), size)

    return open_arranged_window


@pytest.fixture
def run_plain_session(create_arranged_transport, tmp_path, monkeypatch, capsys):
    def run_plain_session(input_text, *hands, timing=LOCKSTEP_TIMING, **options):
        (tmp_path / "input.txt").write_text(input_text.replace("; ", "\n"), encoding="utf-8")
        transport = create_arranged_transport(*hands, timing=timing, **options)
        with (tmp_path / "input.txt").open(encoding="utf-8") as input_file:
            monkeypatch.setattr(sys, "stdin", input_file)
            run_session(transport, Client(transport), is_plain=True)
        return capsys.readouterr().out

    return run_plain_session
