"""The server's asynchronous interface to its database, with group commit for appends."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from functools import partial

from wildfour.storage import retention
from wildfour.storage.batch import LogBatch
from wildfour.storage.database import (
    Connector,
    Database,
    Operation,
    Row,
    build_inserts,
    build_placeholders,
)
from wildfour.storage.errors import CorruptionError, StorageError, WriteConflictError
from wildfour.storage.executor import DatabaseExecutor
from wildfour.storage.migrations import migrate_database

# The table id, its batch, and the future that completes when the batch is committed.
type PendingAppend = tuple[str, LogBatch, asyncio.Future[None]]

DEFAULT_TIMEOUT = 5.0
# A commit costs far more than a row, so appends accumulate for this long between commits.
_COMMIT_INTERVAL = 0.008
_NOTIFICATION_TIMEOUT = 0.25
_LISTEN_RETRY_DELAY = 1


class TableStore:
    """Table logs, replays, and the connections for other queries. The constructor migrates.

    Every method raises StorageError while the database is unavailable, and reconnects afterwards.
    """

    def __init__(self, connect: Connector, timeout: float = DEFAULT_TIMEOUT) -> None:
        with closing(connect()) as database:
            migrate_database(database)
        self._has_notifications = database.has_notifications
        self._node_id = secrets.token_hex(8)
        self._writer = DatabaseExecutor(connect, "writer", timeout)
        self._reader = DatabaseExecutor(connect, "reader", timeout)
        self._bulk_reader = DatabaseExecutor(connect, "bulk reader", timeout)
        self._listener = DatabaseExecutor(connect, "listener", timeout)
        self._pending_appends: list[PendingAppend] = []
        self._commit_task: asyncio.Task[None] | None = None

    async def append_batch(self, table_id: str, batch: LogBatch) -> None:
        """Store `batch` atomically and durably.

        Raise WriteConflictError if the log has any of its sequence numbers, so that two writers
        cannot fork a table. After any error but UnknownOutcomeError, `batch` was not stored.
        """
        future = asyncio.get_running_loop().create_future()
        self._pending_appends.append((table_id, batch, future))
        if self._commit_task is None or self._commit_task.done():
            self._commit_task = asyncio.create_task(self._commit_pending_appends())
        await future

    async def read_entries(self, table_id: str) -> list[bytes]:
        """Return a table's log entries in order. Raise ValueError if the sequence has a gap."""
        query = "SELECT seq, entry FROM entries WHERE table_id = ? ORDER BY seq"
        rows = await self._read_rows(query, table_id)
        if rows and rows[-1][0] != len(rows):
            raise ValueError("This table is damaged: an entry is missing.")
        return [entry for _, entry in rows]

    async def read_last_seq(self, table_id: str) -> int:
        """Return the sequence number of a table's last entry, or 0 if the table does not exist."""
        query = "SELECT max(seq) FROM entries WHERE table_id = ?"
        [(last_seq,)] = await self._read_rows(query, table_id)
        return int(last_seq or 0)

    async def read_record(self, replay_id: str) -> str | None:
        rows = await self._read_rows("SELECT record FROM replays WHERE id = ?", replay_id)
        return rows[0][0] if rows else None

    async def read_last_write_time(self, table_id: str) -> int:
        """Return the Unix time of a table's last entry, or 0 if the table does not exist."""
        query = "SELECT stored_at FROM entries WHERE table_id = ? ORDER BY seq DESC LIMIT 1"
        rows = await self._read_rows(query, table_id)
        return rows[0][0] if rows else 0

    async def run_query[T](self, operation: Operation[T]) -> T:
        """Run a short `operation` that stores nothing."""
        return await self._reader.run(operation)

    async def run_bulk_query[T](self, operation: Operation[T]) -> T:
        """Like `run_query`, but on its own connection, so that it delays no table."""
        return await self._bulk_reader.run(operation)

    async def run_transaction[T](self, operation: Operation[T]) -> T:
        """Run a short `operation`, and commit it. Appends wait for it."""
        return await self._writer.run_transaction(operation)

    async def claim_table(self, table_id: str) -> None:
        """Ask other servers to evict a table. This is advisory: `append_batch` enforces safety."""
        if self._has_notifications:
            payload = f"{self._node_id} {table_id}"
            await self._reader.run(lambda database: database.send_notification(payload))

    async def watch_claims(self) -> AsyncIterator[str]:
        """Yield the id of each table that another server claims."""
        while self._has_notifications:
            try:
                payloads = await self._listener.run(
                    lambda database: database.receive_notifications(_NOTIFICATION_TIMEOUT)
                )
            except StorageError:
                await asyncio.sleep(_LISTEN_RETRY_DELAY)
                continue
            for node_id, _, table_id in (payload.partition(" ") for payload in payloads):
                if node_id != self._node_id:
                    yield table_id

    async def delete_expired(self, abandoned_cutoff: float, finished_cutoff: float) -> int:
        """Delete what was last written before its cutoff, and return the deleted table count.

        The cutoffs are Unix times. `abandoned_cutoff` applies to tables that finished no match,
        and `finished_cutoff` to other tables and to replays.
        """
        cursor: str | None = ""
        deleted_count = 0
        while cursor is not None:
            expired_tables, cursor = await self._reader.run(
                partial(retention.find_expired_tables, cursor, abandoned_cutoff, finished_cutoff)
            )
            for table in expired_tables:
                deleted_count += await self._writer.run_transaction(
                    partial(retention.delete_table, table)
                )
        delete_replay_page = partial(retention.delete_replays, finished_cutoff)
        while await self._writer.run_transaction(delete_replay_page):
            pass
        return deleted_count

    async def close(self) -> None:
        if self._commit_task:
            await self._commit_task
        for executor in (self._listener, self._bulk_reader, self._reader, self._writer):
            await executor.close()

    async def _read_rows(self, query: str, key: str) -> list[Row]:
        return await self._reader.run(lambda database: database.execute(query, [key]))

    async def _commit_pending_appends(self) -> None:
        while self._pending_appends:
            group, self._pending_appends = self._pending_appends, []
            await self._commit_group(group)
            await asyncio.sleep(_COMMIT_INTERVAL)

    async def _commit_group(self, group: Sequence[PendingAppend]) -> None:
        """Store `group` in one transaction. Bisect it to isolate a batch that cannot be stored."""
        create_error = None
        try:
            await self._writer.run_transaction(partial(_insert_group, group))
        except StorageError as error:
            if isinstance(error, WriteConflictError | CorruptionError) and len(group) > 1:
                midpoint = len(group) // 2
                await self._commit_group(group[:midpoint])
                await self._commit_group(group[midpoint:])
                return
            create_error = partial(type(error), *error.args)
        for _, _, future in group:
            if future.cancelled():
                continue
            if create_error:
                future.set_exception(create_error())
            else:
                future.set_result(None)


def _insert_group(group: Sequence[PendingAppend], database: Database) -> None:
    stored_at = int(time.time())
    table_rows = [(table_id, 0) for table_id, batch, _ in group if batch.first_seq == 1]
    entry_rows = [
        (table_id, seq, stored_at, entry)
        for table_id, batch, _ in group
        for seq, entry in enumerate(batch.entries, batch.first_seq)
    ]
    replay_rows = [
        (replay_id, stored_at, record, None)
        for _, batch, _ in group
        for replay_id, record in batch.records.items()
    ]
    statements = [
        *build_inserts("tables", table_rows),
        *build_inserts("entries", entry_rows),
        *build_inserts("replays", replay_rows, "ON CONFLICT DO NOTHING"),
    ]
    if finished_ids := [table_id for table_id, batch, _ in group if batch.is_match_finished]:
        query = (
            f"UPDATE tables SET finished = 1 WHERE id IN {build_placeholders(len(finished_ids))}"
        )
        statements.append((query, finished_ids))
    for statement in statements:
        database.execute(*statement)
    for _, batch, _ in group:
        for operation in batch.operations:
            operation(database)
