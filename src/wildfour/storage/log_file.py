"""One table's log as an append-only file, with one entry on each line."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self


class LogFile:
    """Every method blocks on the file system."""

    def __init__(self, path: Path, expected_size: int, *, has_partial_entry: bool = False) -> None:
        self._path = path
        self._expected_size = expected_size  # The bytes that this instance has read or written.
        self._has_partial_entry = has_partial_entry

    @classmethod
    def create(cls, path: Path) -> Self:
        """Create an empty log at `path`, replacing any existing content."""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"")
        return cls(path, 0)

    @classmethod
    def read(cls, path: Path) -> tuple[Self, list[bytes]]:
        """Return the log at `path` and its complete entries, without modifying the file."""
        content, newline, partial_entry = path.read_bytes().rpartition(b"\n")
        log_file = cls(path, len(content) + len(newline), has_partial_entry=bool(partial_entry))
        return log_file, [line for line in content.splitlines() if line.strip()]

    def discard_partial_entry(self) -> None:
        """Truncate an unterminated last line: its write was interrupted, so never acknowledged.

        Call this only after the entries were restored, so that a rejected file stays unchanged.
        """
        if self._has_partial_entry:
            os.truncate(self._path, self._expected_size)
            self._has_partial_entry = False

    def append(self, entries: Iterable[bytes]) -> None:
        """Append `entries` durably. Raise OSError if another process has written to the file."""
        with self._path.open("ab") as file:
            if file.tell() != self._expected_size:
                raise OSError(f"Another game is now saved in {self._path}.")
            self._expected_size += file.write(b"".join(entry + b"\n" for entry in entries))
            file.flush()
            os.fsync(file.fileno())
