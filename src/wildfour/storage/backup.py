"""Backup and restore. A backup is a SQLite file, whether the database is SQLite or PostgreSQL."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from wildfour.atomic_file import replace_atomically
from wildfour.storage.database import Connector, Database, Row, build_inserts, build_placeholders
from wildfour.storage.errors import StorageError
from wildfour.storage.migrations import (
    apply_migrations,
    check_schema_version,
    get_latest_version,
    get_primary_keys,
    migrate_database,
)
from wildfour.storage.sqlite import SqliteDatabase

type RowCounts = dict[str, int]  # By SQL table.

_PAGE_ROW_COUNT = 2000


def create_backup(connect: Connector, backup_path: Path) -> RowCounts:
    """Write a snapshot of a database to `backup_path` atomically, in its own schema version."""
    if backup_path.exists():
        raise StorageError(f"{backup_path} already exists: name a new file.")
    if not backup_path.parent.is_dir():
        raise StorageError(f"There is no folder {backup_path.parent} for {backup_path.name}.")
    with closing(connect()) as source, replace_atomically(backup_path) as temporary_path:
        return _write_snapshot(source, temporary_path)


def restore_backup(backup_path: Path, connect: Connector) -> RowCounts:
    """Copy a backup into an empty database in one transaction, in the latest schema version."""
    if not backup_path.is_file():
        raise StorageError(f"There is no file {backup_path}.")
    with _open_migrated_backup(backup_path) as source, closing(connect()) as target:
        _require_empty(target)
        migrate_database(target)
        with source.transaction(source.dialect.begin_snapshot), target.transaction():
            return _copy_rows(source, target, get_latest_version())


@contextmanager
def _open_migrated_backup(backup_path: Path) -> Iterator[Database]:
    """Yield the backup or, if its schema is older, a migrated temporary copy of it."""
    with closing(SqliteDatabase(backup_path)) as backup:
        backup.preserve_files()
        if _require_schema(backup) == get_latest_version():
            yield backup
            return
        with tempfile.TemporaryDirectory(prefix="wildfour-") as temporary_directory:
            copy_path = Path(temporary_directory, backup_path.name)
            _write_snapshot(backup, copy_path)
            with closing(SqliteDatabase(copy_path)) as backup_copy:
                migrate_database(backup_copy)
                yield backup_copy


def _write_snapshot(source: Database, target_path: Path) -> RowCounts:
    with source.transaction(source.dialect.begin_snapshot):
        version = _require_schema(source)
        with closing(SqliteDatabase(target_path)) as target, target.transaction():
            apply_migrations(target, 0, version)
            return _copy_rows(source, target, version)


def _require_schema(database: Database) -> int:
    """Return the schema version. Raise StorageError if there is no supported schema."""
    if not (version := check_schema_version(database)):
        raise StorageError(f"{database.name} is not a Wildfour database.")
    return version


def _require_empty(database: Database) -> None:
    for sql_table in get_primary_keys(check_schema_version(database)):
        if database.execute(f"SELECT 1 FROM {sql_table} LIMIT 1"):
            raise StorageError(f"{database.name} already holds games: restore into a new one.")


def _copy_rows(source: Database, target: Database, version: int) -> RowCounts:
    primary_keys = get_primary_keys(version)
    row_counts = dict.fromkeys(primary_keys, 0)
    for sql_table, key_columns in primary_keys.items():
        for rows in _read_pages(source, sql_table, key_columns):
            row_counts[sql_table] += len(rows)
            for statement in build_inserts(sql_table, rows):
                target.execute(*statement)
    return row_counts


def _read_pages(
    database: Database, sql_table: str, key_columns: Sequence[str]
) -> Iterator[list[Row]]:
    """Yield all rows of `sql_table` by keyset pagination."""
    column_list, placeholders = ", ".join(key_columns), build_placeholders(len(key_columns))
    order_clause = f"ORDER BY {column_list} LIMIT {_PAGE_ROW_COUNT}"
    query = f"SELECT * FROM {sql_table} WHERE ({column_list}) > {placeholders} {order_clause}"
    rows = database.execute(f"SELECT * FROM {sql_table} {order_clause}")
    while rows:
        yield rows
        rows = database.execute(query, rows[-1][: len(key_columns)])
