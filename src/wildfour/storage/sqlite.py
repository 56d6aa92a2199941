"""The SQLite backend: one file, used by one server."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from wildfour.storage.database import Database, Dialect, Row
from wildfour.storage.errors import CorruptionError, StorageError, WriteConflictError

_HEADER_SIZE = 100
_PRIMARY_CODE_MASK = 0xFF  # Of an extended result code.
_BUSY_TIMEOUT_MS = 3000
_MIGRATION_BUSY_TIMEOUT_MS = 600_000


class SqliteDatabase(Database):
    has_notifications = False
    dialect = Dialect(
        binary_type="BLOB",
        clustered_option="WITHOUT ROWID",
        begin_write="BEGIN IMMEDIATE",
        begin_snapshot="BEGIN",
        begin_migration="BEGIN IMMEDIATE",
    )

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        _reject_truncated_file(path)
        with _translate_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)  # It contains every hand in play.
            self._connection = sqlite3.connect(
                path, timeout=_BUSY_TIMEOUT_MS / 1000, isolation_level=None
            )
        self.execute("PRAGMA foreign_keys = ON")
        self.execute("PRAGMA synchronous = FULL")  # An acknowledged action survives power loss.
        self.execute("PRAGMA fullfsync = ON")  # On macOS, fsync does not flush the drive's cache.
        # A checkpoint delays every table's commit, so keep it short. The default is 1,000 pages.
        self.execute("PRAGMA wal_autocheckpoint = 250")

    def execute(self, query: str, parameters: Sequence[Any] = ()) -> list[Row]:
        with _translate_errors(self.name):
            return self._connection.execute(query, parameters).fetchall()

    def close(self) -> None:
        self._connection.close()

    def read_schema_version(self) -> int:
        return int(self.execute("PRAGMA user_version")[0][0])

    def write_schema_version(self, version: int) -> None:
        self.execute(f"PRAGMA user_version = {version}")

    @contextmanager
    def prepare_migration(self) -> Iterator[None]:
        self.execute("PRAGMA journal_mode = WAL")
        self.execute(f"PRAGMA busy_timeout = {_MIGRATION_BUSY_TIMEOUT_MS}")
        # SQLite alters a column by rebuilding its table, and that DROP TABLE must not cascade.
        self.execute("PRAGMA foreign_keys = OFF")
        try:
            yield
        finally:
            self.execute("PRAGMA foreign_keys = ON")
            self.execute(f"PRAGMA busy_timeout = {_BUSY_TIMEOUT_MS}")

    def preserve_files(self) -> None:
        # An empty write-ahead log was created by this connection, and closing must delete it.
        wal_path = Path(f"{self.name}-wal")
        if wal_path.exists() and wal_path.stat().st_size:
            self._connection.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)


@contextmanager
def lock_directory(directory: Path) -> Iterator[None]:
    """Hold an exclusive lock on `directory`, or raise StorageError if it is already held.

    The lock is a transaction on an empty database: it is portable, and ends with the process.
    """
    lock_path = directory / "server.lock"
    with _translate_errors(lock_path):
        directory.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(lock_path, timeout=0, isolation_level=None)
    with closing(connection):
        try:
            connection.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StorageError(f"Cannot lock {lock_path}: {error}.") from None
            raise StorageError(
                f"Another server is using {directory}. Stop it, or name another folder with --data."
            ) from None
        yield


def _reject_truncated_file(path: Path) -> None:
    """SQLite would open a file with no header as a new database, and delete its write-ahead log."""
    if path.is_file() and (size := path.stat().st_size) < _HEADER_SIZE:
        raise StorageError(
            f"{path} is truncated, or is not a Wildfour database: its size in bytes is {size}. "
            "Move it away, and then restore a backup or start with no games."
        )


@contextmanager
def _translate_errors(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot use {path}: {error.strerror}.") from None
    except sqlite3.IntegrityError as error:
        raise WriteConflictError(f"Cannot write to {path}: {error}.") from None
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE_MASK
        error_type = CorruptionError if primary_code == sqlite3.SQLITE_CORRUPT else StorageError
        raise error_type(f"Cannot use {path}: {error}.") from None
