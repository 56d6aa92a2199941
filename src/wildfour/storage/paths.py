"""The directory in which every command stores user data."""

import os
from pathlib import Path

import platformdirs

DATABASE_FILE_NAME = "tables.sqlite"


def get_data_directory(override: Path | None = None, *, file_name: str | None = None) -> Path:
    """Return `override`, else WILDFOUR_DATA, else the platform's user data directory.

    On Windows, earlier servers stored their database one level deeper. If `file_name` exists only
    there, return that directory.
    """
    if configured_directory := override or os.environ.get("WILDFOUR_DATA"):
        return Path(configured_directory).expanduser()
    default_directory = platformdirs.user_data_path("wildfour", appauthor=False)
    nested_directory = platformdirs.user_data_path("wildfour")
    if (
        file_name
        and (nested_directory / file_name).exists()
        and not (default_directory / file_name).exists()
    ):
        return nested_directory
    return default_directory
