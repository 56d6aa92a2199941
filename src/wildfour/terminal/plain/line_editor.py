"""Line editing that keeps a half-typed line intact while output arrives."""

import re
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from rich.cells import cell_len, chop_cells

from wildfour.terminal.sentences import sanitize_text

_ESCAPE_PREFIX = re.compile(r"\x1b(O|\[[0-?]*)?")
_CTRL_D, _CTRL_U, _CTRL_W, _BACKSPACES = "\x04", "\x15", "\x17", ("\x7f", "\b")


@contextmanager
def enter_cbreak_mode() -> Iterator[None]:
    """Disable the echo and the line buffering of stdin during the block. Requires POSIX."""
    import termios
    import tty

    attributes = tty.setcbreak(sys.stdin, termios.TCSANOW)
    # The shell resets the mode when it suspends a job.
    previous_handler = signal.signal(
        signal.SIGCONT, lambda _signal, _frame: tty.setcbreak(sys.stdin, termios.TCSANOW)
    )
    try:
        yield
    finally:
        signal.signal(signal.SIGCONT, previous_handler)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, attributes)


class LineEditor:
    """Echoes a terminal that is in cbreak mode. `read_line` can run on its own thread."""

    def __init__(self, input_stream: TextIO, output_stream: TextIO, max_length: int) -> None:
        self._input, self._output, self._max_length = input_stream, output_stream, max_length
        self._draft = ""
        self._lock = threading.Lock()

    def print_line(self, line: str) -> None:
        """Print `line` above the draft."""
        with self._lock:
            self._write(f"{self._get_erase_sequence()}{line}\n{self._draft}")

    def read_line(self) -> str:
        """Return the next line with its newline, or "" at the end of input."""
        while (key := self._read_key()) and (key != _CTRL_D or self._draft):
            with self._lock:
                draft = self._draft
                if key == "\n":
                    self._draft = ""
                    self._write(key)
                    return draft + key
                if key in _BACKSPACES:
                    self._truncate_draft(draft[:-1])
                elif key == _CTRL_W:
                    self._truncate_draft(re.sub(r"\S*\s*$", "", draft, count=1))
                elif key == _CTRL_U:
                    self._truncate_draft("")
                elif sanitize_text(key) == key and len(draft) < self._max_length:
                    self._draft += key
                    self._write(key)
        return ""

    def _read_key(self) -> str:
        """Return one character, or the whole escape sequence of a key such as an arrow."""
        key = self._input.read(1)
        while _ESCAPE_PREFIX.fullmatch(key) and (character := self._input.read(1)):
            # After a lone Esc, `character` is a key of its own.
            key = character if key == "\x1b" and character not in "O[" else key + character
        return key

    def _truncate_draft(self, prefix: str) -> None:
        width = cell_len(self._draft)
        if width < shutil.get_terminal_size().columns:
            self._write("\b \b" * (width - cell_len(prefix)))
        else:
            self._write(self._get_erase_sequence() + prefix)
        self._draft = prefix

    def _get_erase_sequence(self) -> str:
        if not self._draft:
            return ""
        row_count = len(chop_cells(self._draft, shutil.get_terminal_size().columns))
        return "\r" + "\x1b[A" * (row_count - 1) + "\x1b[J"

    def _write(self, text: str) -> None:
        self._output.write(text)
        self._output.flush()
