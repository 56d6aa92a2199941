"""Queries that delete expired tables and replays, each short enough not to delay a move."""

from typing import NamedTuple

from wildfour.storage.database import Database

_PAGE_ROW_COUNT = 200
_LAST_STORED_AT = "(SELECT stored_at FROM entries WHERE table_id = id ORDER BY seq DESC LIMIT 1)"


class ExpiredTable(NamedTuple):
    table_id: str
    last_stored_at: int


def find_expired_tables(
    cursor: str, abandoned_cutoff: float, finished_cutoff: float, database: Database
) -> tuple[list[ExpiredTable], str | None]:
    """Scan one page of table ids after `cursor`. Return the expired tables and the next cursor."""
    query = f"SELECT id, finished, {_LAST_STORED_AT} FROM tables WHERE id > ? ORDER BY id LIMIT ?"
    rows = database.execute(query, [cursor, _PAGE_ROW_COUNT])
    expired_tables = [
        ExpiredTable(table_id, last_stored_at)
        for table_id, is_finished, last_stored_at in rows
        if last_stored_at is not None
        and last_stored_at < (finished_cutoff if is_finished else abandoned_cutoff)
    ]
    return expired_tables, rows[-1][0] if rows else None


def delete_table(table: ExpiredTable, database: Database) -> bool:
    """Delete `table` unless an entry was appended since the scan. Return whether it was deleted."""
    query = f"DELETE FROM tables WHERE id = ? AND {_LAST_STORED_AT} = ? RETURNING id"
    return bool(database.execute(query, [table.table_id, table.last_stored_at]))


def delete_replays(cutoff: float, database: Database) -> bool:
    """Delete one page of groupless replays older than `cutoff`. Return whether there were any."""
    subquery = "SELECT id FROM replays WHERE group_id IS NULL AND stored_at < ? LIMIT ?"
    query = f"DELETE FROM replays WHERE id IN ({subquery}) AND group_id IS NULL RETURNING id"
    return bool(database.execute(query, [int(cutoff), _PAGE_ROW_COUNT]))
