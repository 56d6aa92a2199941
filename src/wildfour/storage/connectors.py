"""Connection factories for the databases that `--data` and `--database` select."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

from wildfour.storage.database import Connector
from wildfour.storage.paths import DATABASE_FILE_NAME
from wildfour.storage.sqlite import SqliteDatabase


def create_sqlite_connector(data_directory: Path) -> Connector:
    return partial(SqliteDatabase, data_directory / DATABASE_FILE_NAME)


def create_postgres_connector(url: str) -> Connector:
    """Raise ValueError if `url` has another scheme, or if psycopg is not installed."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise ValueError("--database takes a postgresql:// address. For SQLite, use --data.")
    if not find_spec("psycopg"):
        raise ValueError(
            '--database needs the postgres extra. In Wildfour\'s folder: pip install ".[postgres]"'
        )
    from wildfour.storage.postgres import PostgresDatabase

    return partial(PostgresDatabase, url)
