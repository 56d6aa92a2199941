"""Direct access to a test database. A `location` is a data directory or a PostgreSQL URL."""

from contextlib import closing
from pathlib import Path

from wildfour.storage.connectors import create_postgres_connector, create_sqlite_connector


def is_postgres(location):
    return str(location).startswith("postgresql:")


def create_connector(location):
    if is_postgres(location):
        return create_postgres_connector(location)
    return create_sqlite_connector(Path(location))


def open_database(location):
    """Return a context manager that yields a new connection."""
    return closing(create_connector(location)())


def execute_sql(location, query):
    with open_database(location) as database:
        return database.execute(query)


def read_files(directory):
    """Return the content of each file in `directory`, by name."""
    return {path.name: path.read_bytes() for path in directory.iterdir()}
