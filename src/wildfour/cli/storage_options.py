"""The database options and helpers that `serve`, `backup` and `restore` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wildfour.cli.reporting import exit_with_error

if TYPE_CHECKING:
    from wildfour.storage.database import Connector


def create_env_option(name: str, help_text: str, **options: Any) -> Any:
    """Return the option `--name`, which also reads the variable `WILDFOUR_NAME`."""
    variable_name = f"WILDFOUR_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable_name, help=help_text, **options)


DataOption = Annotated[
    Path | None, create_env_option("data", "The folder that holds the games.", metavar="DIR")
]
DatabaseOption = Annotated[
    str | None, create_env_option("database", "Use PostgreSQL instead of a folder.", metavar="URL")
]


def get_database_directory(data_directory: Path | None) -> Path:
    from wildfour.storage.paths import DATABASE_FILE_NAME, get_data_directory

    return get_data_directory(data_directory, file_name=DATABASE_FILE_NAME)


def create_connector(data_directory: Path | None, database_url: str | None) -> Connector:
    from wildfour.storage.connectors import create_postgres_connector, create_sqlite_connector

    if data_directory and database_url:
        exit_with_error("Choose --data or --database, not both.")
    if database_url:
        return create_postgres_connector(database_url.strip())
    return create_sqlite_connector(get_database_directory(data_directory))


def format_row_counts(row_counts: dict[str, int]) -> str:
    text = f"Tables: {row_counts['tables']:,}. Finished rounds: {row_counts['replays']:,}."
    group_count = row_counts.get("player_groups")
    return f"{text} Groups: {group_count:,}." if group_count else text
