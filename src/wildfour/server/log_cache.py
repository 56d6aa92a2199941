"""Live tables or score pads in memory. Any other is restored from its log on demand."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn

import msgspec

from wildfour.language import _
from wildfour.server.limits import Limits
from wildfour.server.metrics import Metrics
from wildfour.storage.batch import LogBatch
from wildfour.storage.errors import (
    CorruptionError,
    StorageError,
    UnknownOutcomeError,
    WriteConflictError,
)
from wildfour.storage.identifiers import is_valid_id
from wildfour.storage.table_store import TableStore
from wildfour.table.dependencies import Dependencies
from wildfour.table.drivers.live import LiveTable, StateMachine
from wildfour.table.errors import RequestError

_SCANS_PER_IDLE_TIMEOUT = 12

logger = logging.getLogger("wildfour")


class LogCache[Machine: StateMachine](ABC):
    """The state machines of one kind. A log's key in storage is `key_prefix` followed by its id."""

    key_prefix = ""
    path_prefix: str  # Of each one's URL.
    request_decoder: msgspec.json.Decoder[Any]  # For its WebSocket.

    def __init__(
        self, store: TableStore, dependencies: Dependencies, limits: Limits, metrics: Metrics
    ) -> None:
        self._store, self._limits, self._metrics = store, limits, metrics
        self._dependencies = dependencies
        self.live_tables: dict[str, LiveTable[Machine]] = {}
        self._load_tasks: dict[str, asyncio.Task[LiveTable[Machine]]] = {}
        self._corrupt_writes: dict[str, str] = {}  # The error message, by table id.
        self._restore_pool = ThreadPoolExecutor(1, "restore")
        self._job_executors: tuple[Executor, ...] = ()  # For `LiveTable`.

    @abstractmethod
    def _restore_machine(self, encoded_entries: list[bytes]) -> Machine:
        """Raise ValueError if `encoded_entries` is corrupt. It runs on another thread."""

    @abstractmethod
    def _get_seq(self, table: Machine) -> int:
        """Return the sequence number of the latest log entry."""

    async def _record_outcomes(self, table_id: str, batch: LogBatch) -> None:
        """Append the operations that store `batch.outcomes` in a group's history."""
        raise NotImplementedError(f"{type(self).__name__} does not store outcomes.")

    @abstractmethod
    def _create_not_found_error(self) -> RequestError: ...

    async def has_table(self, table_id: str) -> bool:
        """Return whether the table exists, in memory or in storage."""
        if table_id in self.live_tables:
            return True
        if not is_valid_id(table_id):
            return False
        try:
            return await self._store.read_last_seq(self.key_prefix + table_id) > 0
        except CorruptionError:
            return True  # The page loads, and then reports the corruption.

    async def require_table_id(self, requested_id: str) -> str:
        """Return `requested_id` in lower case. Raise RequestError if no table has that id."""
        if not await self.has_table(table_id := requested_id.lower()):
            raise self._create_not_found_error()
        return table_id

    async def get_table(self, table_id: str) -> LiveTable[Machine]:
        """Return a running table, reloading it if another server has appended to its log."""
        if not is_valid_id(table_id):
            raise self._create_not_found_error()
        if table_id in self._corrupt_writes:
            raise self._report_corruption(table_id, self._corrupt_writes[table_id])
        if table_id in self._load_tasks:  # That load may predate this client's last move.
            await asyncio.shield(self._load_tasks[table_id])
        if table_id in self.live_tables:
            stored_seq = await self._read_last_seq(table_id)
            if live_table := self.live_tables.get(table_id):
                if live_table.is_running and 0 < stored_seq <= self._get_seq(live_table.table):
                    return live_table
                idle_seconds = self._get_idle_seconds(live_table)
                if live_table.has_failed and idle_seconds < self._limits.store_retry_delay:
                    raise StorageError("The last change could not be stored.")
                self._evict_table(table_id)
        if table_id not in self._load_tasks:
            self._load_tasks[table_id] = asyncio.create_task(self._load_table(table_id))
        return await asyncio.shield(self._load_tasks[table_id])

    async def evict_idle_tables(self) -> NoReturn:
        """Evict each table that has no connection for `idle_timeout`, until cancelled."""
        while True:
            await asyncio.sleep(self._limits.idle_timeout / _SCANS_PER_IDLE_TIMEOUT)
            for table_id in self._list_idle_table_ids():
                self._evict_table(table_id)

    def evict_claimed_table(self, storage_key: str) -> None:
        if storage_key.startswith(self.key_prefix):
            self._evict_table(storage_key.removeprefix(self.key_prefix))

    async def close(self) -> None:
        await asyncio.gather(*(live_table.stop() for live_table in self.live_tables.values()))
        self._restore_pool.shutdown(wait=False, cancel_futures=True)

    def _list_idle_table_ids(self) -> list[str]:
        return [
            table_id
            for table_id, live_table in self.live_tables.items()
            if not live_table.connections
            and self._get_idle_seconds(live_table) >= self._limits.idle_timeout
        ]

    def _get_idle_seconds(self, live_table: LiveTable[Machine]) -> float:
        return self._dependencies.clock() - live_table.last_used_at

    def _evict_table(self, table_id: str) -> None:
        if live_table := self.live_tables.pop(table_id, None):
            live_table.stop()

    async def _load_table(self, table_id: str) -> LiveTable[Machine]:
        try:
            await self._store.claim_table(self.key_prefix + table_id)
            return self._start_table(table_id, await self._restore_table(table_id))
        finally:
            del self._load_tasks[table_id]

    async def _restore_table(self, table_id: str) -> Machine:
        try:
            encoded_entries = await self._store.read_entries(self.key_prefix + table_id)
            if not encoded_entries:
                raise self._create_not_found_error()
            return await asyncio.get_running_loop().run_in_executor(
                self._restore_pool, self._restore_machine, encoded_entries
            )
        except (ValueError, CorruptionError) as error:
            raise self._report_corruption(table_id, str(error)) from None

    async def _read_last_seq(self, table_id: str) -> int:
        try:
            return await self._store.read_last_seq(self.key_prefix + table_id)
        except CorruptionError as error:
            raise self._report_corruption(table_id, str(error)) from None

    def _start_table(self, table_id: str, table: Machine) -> LiveTable[Machine]:
        store_batch = partial(self._store_batch, table_id)
        live_table = LiveTable(table, store_batch, *self._job_executors)
        self.live_tables[table_id] = live_table
        return live_table

    async def _store_batch(self, table_id: str, batch: LogBatch) -> None:
        started_at, metrics = time.perf_counter(), self._metrics
        try:
            if batch.outcomes:
                await self._record_outcomes(table_id, batch)
            await self._store.append_batch(self.key_prefix + table_id, batch)
        except WriteConflictError:
            logger.warning(
                "A table was changed by another server: is the proxy hashing on the table?"
            )
            raise
        except StorageError as error:
            metrics.store_failures.inc()
            if isinstance(error, UnknownOutcomeError):
                # Send no error: clients reconnect, see what was stored, and resend the rest.
                raise WriteConflictError from None
            if isinstance(error, CorruptionError) and table_id in self.live_tables:
                self._corrupt_writes[table_id] = str(error)
            raise
        metrics.store_latency.observe(time.perf_counter() - started_at)
        if batch.records:
            metrics.rounds_finished.inc(len(batch.records))

    def _report_corruption(self, table_id: str, reason: str) -> RequestError:
        """Log `reason`, and return the error for the table's players."""
        # The full id grants access to the table, so only a prefix is logged.
        logger.error("Table %s... cannot be opened: %s", self.key_prefix + table_id[:6], reason)
        message = _("This table is damaged, or was saved by a newer Wildfour.")
        return RequestError("damaged", message, fatal=True)


class CacheGroup:
    """The caches that share `store`. Its length is their total number of live entries."""

    def __init__(self, store: TableStore, *caches: LogCache[Any]) -> None:
        self._store, self._caches = store, caches

    def __len__(self) -> int:
        return sum(len(cache.live_tables) for cache in self._caches)

    async def run_evictions(self) -> None:
        """Evict idle and claimed entries, until cancelled."""
        idle_scans = (cache.evict_idle_tables() for cache in self._caches)
        await asyncio.gather(self._evict_claimed_tables(), *idle_scans)

    async def close(self) -> None:
        await asyncio.gather(*(cache.close() for cache in self._caches))

    async def _evict_claimed_tables(self) -> None:
        """Evict each table that another server claims, so that its clients reconnect."""
        async for storage_key in self._store.watch_claims():
            for cache in self._caches:
                cache.evict_claimed_table(storage_key)
