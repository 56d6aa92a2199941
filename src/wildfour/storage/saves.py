"""The terminal's saved matches, and the records of its finished ones."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Self

import msgspec

from wildfour.atomic_file import write_atomically
from wildfour.formats import TERMINAL_SAVE
from wildfour.storage.paths import get_data_directory
from wildfour.storage.versioned_json import decode_versioned


class MatchSetup(msgspec.Struct, frozen=True, kw_only=True):
    """The options of a match that its table's log does not store."""

    version: int = TERMINAL_SAVE.version
    seed: int | None
    bot_specs: tuple[str, ...] = msgspec.field(name="bots")  # Empty if all are standard levels.


class SavedMatch:
    """An unfinished match. Each has its own directory, so a new match never overwrites one."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory = directory.resolve()
        self.log_path = directory / "table.jsonl"
        # Finished rounds only. It is created at the first deal.
        self.record_path = directory / "record.jsonl"
        self._setup_path = directory / "setup.json"

    @classmethod
    def create(cls, setup: MatchSetup) -> Self:
        parent_directory = get_data_directory() / "unfinished"
        parent_directory.mkdir(parents=True, exist_ok=True)
        for name in _generate_timestamp_names():
            try:
                (parent_directory / name).mkdir()
            except FileExistsError:
                continue
            break
        saved_match = cls(parent_directory / name)
        write_atomically(saved_match._setup_path, msgspec.json.encode(setup))
        return saved_match

    @classmethod
    def list_unfinished(cls) -> list[Self]:
        """Return the matches that can be resumed, the most recently played first."""
        record_paths = (get_data_directory() / "unfinished").glob("*/record.jsonl")
        matches = [match for path in record_paths if (match := cls(path.parent)).log_path.exists()]
        return sorted(matches, key=lambda match: match.log_path.stat().st_mtime_ns, reverse=True)

    def read_setup(self) -> MatchSetup:
        """Raise ValueError if the setup file is malformed or has a newer version."""
        return decode_versioned(self._setup_path.read_bytes(), MatchSetup, TERMINAL_SAVE)

    def write_record(self, record: str) -> None:
        write_atomically(self.record_path, record.encode())

    def archive_record(self, record: str) -> Path:
        """Write a finished match's `record` to the records directory, and return its path."""
        records_directory = get_data_directory() / "records"
        records_directory.mkdir(parents=True, exist_ok=True)
        paths = (records_directory / f"{name}.jsonl" for name in _generate_timestamp_names())
        archive_path = next(path for path in paths if not path.exists())
        write_atomically(archive_path, record.encode())
        self.record_path.unlink(missing_ok=True)
        return archive_path

    def delete(self) -> None:
        """Delete the log and the setup file, and the directory if it is then empty."""
        for path in (self.log_path, self._setup_path):
            path.unlink(missing_ok=True)
        if not any(self.directory.iterdir()):
            self.directory.rmdir()


def _generate_timestamp_names() -> Iterator[str]:
    """Yield the current time as a file name, and then that name with the suffixes -2, -3, ..."""
    timestamp = time.strftime("%Y-%m-%d-%H%M")
    return (timestamp if suffix == 1 else f"{timestamp}-{suffix}" for suffix in count(1))
