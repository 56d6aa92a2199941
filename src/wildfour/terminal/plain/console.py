"""Line input from stdin, and line output to stdout."""

import asyncio
import io
import sys
import threading
import unicodedata
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from wildfour.terminal.plain.line_editor import LineEditor, enter_cbreak_mode
from wildfour.terminal.sentences import sanitize_text

MAX_LINE_LENGTH = 1000


class Console:
    def __init__(self) -> None:
        self.is_interactive = sys.stdin.isatty()
        # Unbuffered, because Python cannot exit while a thread waits inside a buffer's lock.
        raw_input = io.FileIO(sys.stdin.fileno(), closefd=False)
        self._input = io.TextIOWrapper(raw_input, sys.stdin.encoding, errors="replace")
        self._pending_line: asyncio.Future[str | None] | None = None
        self._editor: LineEditor | None = None
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")

    @contextmanager
    def enable_line_editing(self) -> Iterator[None]:
        """On a POSIX terminal, print each line above the half-typed input during the block."""
        if not (self.is_interactive and sys.stdout.isatty()) or sys.platform == "win32":
            yield
            return
        self._editor = LineEditor(self._input, sys.stdout, MAX_LINE_LENGTH)
        with enter_cbreak_mode():
            yield

    def print_lines(self, *lines: str) -> None:
        for line in map(sanitize_text, lines):
            if self._editor:
                self._editor.print_line(line)
            else:
                print(line, flush=True)

    def print_status(self, line: str) -> None:
        """Print a status `line` to stderr, so that stdout stays deterministic."""
        print(line, file=sys.stderr, flush=True)

    def peek_line(self) -> asyncio.Future[str | None]:
        """Return a future for the next line, the same until `read_line` consumes it.

        Its result is None at the end of input.
        """
        if self._pending_line is None:
            future: Future[str | None] = Future()
            future.set_running_or_notify_cancel()
            # A daemon thread, so that Ctrl-C exits without waiting for another line.
            threading.Thread(target=self._read_into_future, args=(future,), daemon=True).start()
            self._pending_line = asyncio.wrap_future(future)
        return self._pending_line

    async def read_line(self) -> str:
        """Consume the next line, or raise `EOFError`."""
        line = await self.peek_line()
        self._pending_line = None
        if line is None:
            raise EOFError
        if not self.is_interactive:
            self.print_lines(f"> {line}")
        return line

    def _read_into_future(self, future: Future[str | None]) -> None:
        try:
            future.set_result(self._read_normalized_line())
        except OSError:  # Unreadable input, as under nohup or after a hang-up, is end of input.
            future.set_result(None)

    def _read_normalized_line(self) -> str | None:
        """Return the next normalized line. Blank lines are skipped unless stdin is a TTY."""
        while raw_line := self._read_raw_line():
            text = raw_line.replace("\ufeff", "")
            line = " ".join(unicodedata.normalize("NFC", text).split())
            if line or self.is_interactive:
                return line
        return None

    def _read_raw_line(self) -> str:
        """Return the next line, truncated to `MAX_LINE_LENGTH`, or "" at the end of input."""
        if self._editor:
            return self._editor.read_line()
        raw_line = remainder = self._input.readline(MAX_LINE_LENGTH)
        while remainder and not remainder.endswith("\n"):
            remainder = self._input.readline(MAX_LINE_LENGTH)
        return raw_line
