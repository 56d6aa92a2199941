"""Errors and log messages, as single lines that do not corrupt the full-screen display."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def format_error(error: BaseException) -> str:
    """Return the type of `error` and the first line of its message."""
    return ": ".join([type(error).__name__, *str(error).strip().splitlines()[:1]])


class _BufferingHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        self.lines.append(record.getMessage() + (f" {format_error(error)}" if error else ""))


@contextmanager
def defer_log_output() -> Iterator[None]:
    """Print the block's logged warnings after it. Textual discards stderr while it runs."""
    logger, handler = logging.getLogger("wildfour"), _BufferingHandler()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        for line in dict.fromkeys(handler.lines):
            print(f"wildfour: {line}", file=sys.stderr)
