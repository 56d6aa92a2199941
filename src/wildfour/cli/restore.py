"""`wildfour restore`: load a backup into an empty database."""

from pathlib import Path
from typing import Annotated

import typer

from wildfour.cli.reporting import report_input_errors
from wildfour.cli.storage_options import (
    DatabaseOption,
    DataOption,
    create_connector,
    format_row_counts,
)


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `wildfour backup`.")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Put a backup into a new folder or an empty database."""
    from wildfour.storage.backup import restore_backup

    with report_input_errors():
        row_counts = restore_backup(file.expanduser(), create_connector(data, database))
    typer.echo(f"Restored from {file}. {format_row_counts(row_counts)}")
