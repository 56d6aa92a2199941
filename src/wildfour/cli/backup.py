"""`wildfour backup`: copy a server's database to a file."""

from pathlib import Path
from typing import Annotated

import typer

from wildfour.cli.reporting import exit_with_error, report_input_errors
from wildfour.cli.storage_options import (
    DatabaseOption,
    DataOption,
    create_connector,
    format_row_counts,
    get_database_directory,
)


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Copy a server's games to a file, even while it runs."""
    from wildfour.storage.backup import create_backup
    from wildfour.storage.paths import DATABASE_FILE_NAME

    directory = get_database_directory(data)
    if not database and not (directory / DATABASE_FILE_NAME).exists():
        exit_with_error(f"No games are kept in {directory}. Name the server's folder with --data.")
    with report_input_errors():
        row_counts = create_backup(create_connector(data, database), file.expanduser())
    typer.echo(f"Saved to {file}. {format_row_counts(row_counts)}")
