"""An in-process table for one device, optionally stored in a log file."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

from wildfour.protocol.messages import Stage
from wildfour.protocol.requests import Hello, NewTable
from wildfour.storage.batch import LogBatch
from wildfour.storage.log_file import LogFile
from wildfour.table.dependencies import Dependencies
from wildfour.table.drivers.live import LiveTable, TableConnection
from wildfour.table.errors import RequestError
from wildfour.table.table import Table

_TOKEN = "local"  # It needs no secrecy: the log file already contains every card.


class LocalTable:
    """`**dependencies` are the fields of `Dependencies`, such as `timing` and `seed`."""

    def __init__(self, table: Table, log_file: LogFile | None) -> None:
        self._table, self._log_file = table, log_file
        self._has_failed = False

    @classmethod
    def create(
        cls,
        request: NewTable,
        path: Path | None = None,
        bot_names: Sequence[str | None] = (),
        **dependencies: Any,
    ) -> Self:
        """Create a table. It replaces the content of `path`."""
        try:
            table = Table.create(request, _TOKEN, Dependencies(**dependencies), bot_names)
        except RequestError as error:
            raise ValueError(error.message) from None
        batch = table.flush()
        log_file = LogFile.create(path) if path else None
        if log_file:
            log_file.append(batch.entries)
        return cls(table, log_file)

    @classmethod
    def resume(cls, path: Path, **dependencies: Any) -> Self:
        """Restore the table in `path`. Raise ValueError if it is corrupt or of a newer format."""
        log_file, entries = LogFile.read(path)
        table = Table.restore(entries, Dependencies(**dependencies), replay_all_rounds=True)
        log_file.discard_partial_entry()  # An interrupted write was never acknowledged.
        return cls(table, log_file)

    @property
    def stage(self) -> Stage:
        return self._table.log.stage

    @property
    def finished_round_count(self) -> int:
        match_state = self._table.log.match_state
        return len(match_state.rounds) if match_state else 0

    def get_record(self, *, finished_only: bool = False) -> str | None:
        """Return `Match.record` of the current match, or None before the first deal."""
        match_state = self._table.log.match_state
        return match_state.match.record(finished_only=finished_only) if match_state else None

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[TableConnection]:
        if self._has_failed:
            raise OSError("This table could not be saved: resume it from its file.")
        live_table = LiveTable(self._table, self._store_batch)
        connection = live_table.connect(Hello(_TOKEN))
        try:
            yield connection
        finally:
            connection.close()
            await live_table.stop()

    async def _store_batch(self, batch: LogBatch) -> None:
        if self._log_file:
            self._has_failed = True  # It stays set if the write raises or is cancelled.
            await asyncio.to_thread(self._log_file.append, batch.entries)
            self._has_failed = False
