"""The connection interface that SQLite and PostgreSQL implement, and helpers that build SQL."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import batched
from typing import Any

from wildfour.storage.errors import StorageError

type Row = tuple[Any, ...]
type Statement = tuple[str, Sequence[Any]]
type Connector = Callable[[], Database]
type Operation[T] = Callable[[Database], T]

_ROWS_PER_INSERT = 200


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """The SQL fragments that differ between the databases."""

    binary_type: str
    clustered_option: str  # Follows CREATE TABLE, to store the rows in primary key order.
    begin_write: str
    begin_snapshot: str
    begin_migration: str


class Database(ABC):
    """A connection, for one thread at a time. The placeholder in queries is `?`."""

    name: str  # Appears in error messages, so it must not contain a password.
    dialect: Dialect
    has_notifications: bool  # Whether it can relay messages between servers.

    @abstractmethod
    def execute(self, query: str, parameters: Sequence[Any] = ()) -> list[Row]:
        """Run `query`, and return its rows.

        Raise WriteConflictError on a constraint violation, CorruptionError on corrupt data, and
        StorageError on any other failure.
        """

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def read_schema_version(self) -> int:
        """Return the schema version, or 0 if no schema exists."""

    @abstractmethod
    def write_schema_version(self, version: int) -> None:
        """Set the schema version as part of the current transaction."""

    @abstractmethod
    def prepare_migration(self) -> AbstractContextManager[None]:
        """Return a context in which `dialect.begin_migration` excludes any other migration."""

    def preserve_files(self) -> None:  # noqa: B027
        """Prevent `close` from modifying the database's files."""

    def send_notification(self, payload: str) -> None:
        raise NotImplementedError

    def receive_notifications(self, timeout: float) -> list[str]:
        """Return the payloads sent since the last call, waiting up to `timeout` seconds for one."""
        raise NotImplementedError

    @contextmanager
    def transaction(self, begin_statement: str | None = None) -> Iterator[None]:
        """Commit if the block succeeds, else roll back. The default is a write transaction."""
        self.execute(begin_statement or self.dialect.begin_write)
        try:
            yield
            self.commit()
        except BaseException:
            with suppress(StorageError):  # The failure may have ended the transaction already.
                self.execute("ROLLBACK")
            raise

    def commit(self) -> None:
        self.execute("COMMIT")


def build_inserts(
    sql_table: str, rows: Sequence[Row], conflict_clause: str = ""
) -> Iterator[Statement]:
    """Yield multi-row INSERT statements that together insert `rows`."""
    for chunk in batched(rows, _ROWS_PER_INSERT, strict=False):
        placeholders = ", ".join([build_placeholders(len(chunk[0]))] * len(chunk))
        parameters = [value for row in chunk for value in row]
        yield f"INSERT INTO {sql_table} VALUES {placeholders} {conflict_clause}", parameters


def build_placeholders(value_count: int) -> str:
    return f"({', '.join('?' * value_count)})"
