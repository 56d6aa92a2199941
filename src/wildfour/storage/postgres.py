"""The PostgreSQL backend: one database, shared by any number of servers."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from wildfour.storage.database import Database, Dialect, Row
from wildfour.storage.errors import (
    CorruptionError,
    StorageError,
    UnknownOutcomeError,
    WriteConflictError,
)

# These detect an unreachable database within seconds. The URL can override any of them.
_DEFAULT_OPTIONS = {
    "application_name": "wildfour",
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "tcp_user_timeout": 4000,
}
_MIGRATION_LOCK_KEY = int.from_bytes(b"wildfour")
# libpq ends the credentials at the first @, unless a / precedes it.
_URL_PATTERN = re.compile(r"\w+://(?P<credentials>[^@/]*@)?(?P<location>[^?]*)")


class PostgresDatabase(Database):
    name = "The PostgreSQL database"
    has_notifications = True
    dialect = Dialect(
        binary_type="BYTEA",
        clustered_option="",
        # If a server dies in a transaction, its row locks must not block the one that takes over.
        begin_write="BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'",
        begin_snapshot="BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        begin_migration="BEGIN",
    )

    def __init__(self, url: str) -> None:
        options: dict[str, Any] = _DEFAULT_OPTIONS | _parse_url(url)
        with _translate_errors():
            self._connection = psycopg.connect(autocommit=True, **options)
        self._is_listening = False

    def execute(self, query: str, parameters: Sequence[Any] = ()) -> list[Row]:
        with _translate_errors():
            cursor = self._connection.execute(query.replace("?", "%s"), parameters or None)
            return cursor.fetchall() if cursor.description else []

    def commit(self) -> None:
        try:
            super().commit()
        except StorageError as error:
            if self._connection.broken:
                raise UnknownOutcomeError(*error.args) from None
            raise

    def close(self) -> None:
        self._connection.close()

    def read_schema_version(self) -> int:
        [(relation,)] = self.execute("SELECT to_regclass('wildfour_schema')")
        return int(self.execute("SELECT version FROM wildfour_schema")[0][0]) if relation else 0

    def write_schema_version(self, version: int) -> None:
        self.execute("CREATE TABLE IF NOT EXISTS wildfour_schema AS SELECT 0 AS version")
        self.execute("UPDATE wildfour_schema SET version = ?", [version])

    @contextmanager
    def prepare_migration(self) -> Iterator[None]:
        # Lock before BEGIN, so that the transaction sees the schema that the last holder committed.
        self.execute("SELECT pg_advisory_lock(?)", [_MIGRATION_LOCK_KEY])
        try:
            yield
        finally:
            with suppress(StorageError):  # A lost connection has released the lock already.
                self.execute("SELECT pg_advisory_unlock(?)", [_MIGRATION_LOCK_KEY])

    def send_notification(self, payload: str) -> None:
        self.execute("SELECT pg_notify('wildfour', ?)", [payload])

    def receive_notifications(self, timeout: float) -> list[str]:
        if not self._is_listening:
            self.execute("LISTEN wildfour")
            self._is_listening = True
        with _translate_errors():
            notifications = self._connection.notifies(timeout=timeout, stop_after=1)
            return [notification.payload for notification in notifications]


def _parse_url(url: str) -> dict[str, Any]:
    """Return the connection options of `url`.

    libpq's errors quote the host, port, user and database name. So reject any `url` in which it
    would parse part of a password as one of those.
    """
    with suppress(psycopg.Error, UnicodeError):  # Their messages could quote the password.
        options, url_parts = conninfo_to_dict(url), _URL_PATTERN.match(url)
        if (
            url_parts
            and "@" not in url_parts["location"]
            and not re.search("[?&](ssl)?password=", url_parts["credentials"] or "")
            and re.fullmatch(r"[\d, ]*", str(options.get("port", "")))
        ):
            return options
    raise StorageError(
        "The database URL is malformed: write postgresql://USER:PASSWORD@HOST/NAME, and "
        "percent-encode the password: @ as %40, / as %2F, % as %25."
    )


@contextmanager
def _translate_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0]  # Later lines can quote a row.
        message = f"Cannot use PostgreSQL: {reason.rstrip('.')}."
        if isinstance(error, psycopg.IntegrityError):
            raise WriteConflictError(message) from None
        if isinstance(error, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted):
            raise CorruptionError(message) from None
        raise StorageError(message) from None
