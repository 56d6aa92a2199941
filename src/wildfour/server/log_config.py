"""Logging configuration: one line for each event, with no token, link or card in it."""

import logging
import traceback
from typing import Any

_DEDUPLICATION_WINDOW = 10  # Seconds.
_MAX_TRACKED_MESSAGES = 1000


class RedactingFormatter(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        """Return the traceback and the type, but not the message, which may name a hidden card."""
        exception_type, _, exception_traceback = exc_info
        return "".join(traceback.format_tb(exception_traceback)) + str(exception_type.__name__)


class DeduplicatingFilter(logging.Filter):
    """Drops repeated messages, so that a failure that hits every table does not flood the log."""

    def __init__(self) -> None:
        super().__init__()
        self._last_logged_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        message = record.getMessage()
        if record.created < self._last_logged_at.get(message, 0) + _DEDUPLICATION_WINDOW:
            return False
        if len(self._last_logged_at) >= _MAX_TRACKED_MESSAGES:
            self._last_logged_at.clear()
        self._last_logged_at[message] = record.created
        return True


def configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        RedactingFormatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
    )
    handler.addFilter(DeduplicatingFilter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("wildfour").setLevel(logging.INFO)
