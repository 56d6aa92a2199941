"""Garbage collection with short pauses.

CPython's collector is generational, and holds the GIL throughout. With thousands of tables, a
young collection blocks for a tenth of a second and a full one for most of a second: see
docs/operating.md. So automatic collection is disabled. Instead, new objects are collected on a
timer and the survivors are frozen. A full collection runs only when the memory per connection has
grown, which is rare as long as closed connections and evicted tables leave few reference cycles.
"""

import gc
import math
import sys
import time
from collections.abc import Callable
from typing import NoReturn

from wildfour.server.websocket_protocol import WebSocketProtocol

_COLLECTION_INTERVAL = 0.25
_COLLECTIONS_PER_GROWTH_CHECK = 40
_MAX_GROWTH_RATIO = 1.5  # Play alone adds about a third to the memory of a new table.
_BASELINE_CONNECTION_COUNT = 1000  # An idle server uses the memory of this many connections.


class AcyclicWebSocketProtocol(WebSocketProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._codec.parser.close()  # The suspended generator and `_codec` form a reference cycle.


class GarbageCollectionScheduler:
    def __init__(self, get_connection_count: Callable[[], int]) -> None:
        self._get_connection_count = get_connection_count
        self._min_blocks_per_connection = math.inf  # Since the last full collection.

    def run(self) -> NoReturn:
        gc.disable()
        while True:
            for _ in range(_COLLECTIONS_PER_GROWTH_CHECK):
                gc.collect()
                gc.freeze()
                time.sleep(_COLLECTION_INTERVAL)
            self.collect_all_if_grown()

    def collect_all_if_grown(self) -> None:
        """Collect frozen objects too, if memory per connection grew by `_MAX_GROWTH_RATIO`."""
        block_count = self._measure_blocks_per_connection()
        self._min_blocks_per_connection = min(self._min_blocks_per_connection, block_count)
        if block_count > self._min_blocks_per_connection * _MAX_GROWTH_RATIO:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
            self._min_blocks_per_connection = self._measure_blocks_per_connection()

    def _measure_blocks_per_connection(self) -> float:
        connection_count = self._get_connection_count() + _BASELINE_CONNECTION_COUNT
        return sys.getallocatedblocks() / connection_count
