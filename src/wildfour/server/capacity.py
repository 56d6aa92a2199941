"""Admission control: a full server rejects new tables, and keeps serving the existing ones."""

import asyncio
import logging
import time
from collections.abc import Sized
from typing import NoReturn

from starlette.requests import Request

from wildfour.language import _
from wildfour.server.client_info import get_client_address
from wildfour.server.limits import Limits, TokenBucket
from wildfour.table.errors import RequestError

_SAMPLE_INTERVAL = 0.1
_SMOOTHING_FACTOR = 0.05  # The moving average then spans a few seconds.
# With fewer connections, a loop delay has a cause other than load, such as compilation.
_MIN_OVERLOAD_CONNECTIONS = 200

logger = logging.getLogger("wildfour")


def create_server_full_error() -> RequestError:
    return RequestError("unavailable", _("This server is full. Try again in a few minutes."))


class CapacityMonitor:
    def __init__(self, limits: Limits, live_tables: Sized) -> None:
        self._limits, self._live_tables = limits, live_tables
        self.connection_count = 0
        self.loop_delay = 0.0  # The moving average of the event loop's lag, in seconds.

    @property
    def is_full(self) -> bool:
        """Whether new tables must be rejected."""
        limits = self._limits
        return (
            len(self._live_tables) >= limits.max_live_tables
            or self.connection_count >= limits.soft_connection_limit
            or (
                self.connection_count >= _MIN_OVERLOAD_CONNECTIONS
                and self.loop_delay > limits.max_loop_delay
            )
        )

    @property
    def is_over_hard_limit(self) -> bool:
        """Whether connections must be rejected, to leave file descriptors for the database."""
        return self.connection_count > self._limits.hard_connection_limit

    async def measure_loop_delay(self) -> NoReturn:
        """Update `loop_delay` until cancelled."""
        while True:
            due_at = time.monotonic() + _SAMPLE_INTERVAL
            await asyncio.sleep(_SAMPLE_INTERVAL)
            sample = max(0, time.monotonic() - due_at)
            self.loop_delay += (sample - self.loop_delay) * _SMOOTHING_FACTOR


class TableAdmission:
    def __init__(self, limits: Limits, capacity: CapacityMonitor) -> None:
        self._capacity, self._bucket = capacity, TokenBucket(limits.new_table_rate)

    def admit_table(self, request: Request) -> None:
        """Raise RequestError if the server is full, or the address exceeds `new_table_rate`."""
        if self._capacity.is_full:
            logger.warning("The server is full, and refuses new tables.")
            raise create_server_full_error()
        if not self._bucket.try_acquire(get_client_address(request)):
            raise RequestError(
                "too_many", _("Too many tables were opened from your address: wait a bit.")
            )
