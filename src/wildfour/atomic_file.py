"""Replacing a file so that a reader, or a crash, sees the old content or the new, never a part."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replace_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write. If the block succeeds, sync it and rename it to `path`."""
    temporary_path = path.with_name(f".{path.name}.{secrets.token_hex(8)}")
    try:
        yield temporary_path
        with temporary_path.open("rb+") as file:
            os.fsync(file.fileno())
        temporary_path.replace(path)
    except OSError as error:
        if error.filename == str(temporary_path):
            error.filename = str(path)  # Error messages name the caller's file.
        raise
    finally:
        if temporary_path.exists():
            temporary_path.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the content of `path` entirely, or not at all."""
    with replace_atomically(path) as temporary_path:
        temporary_path.write_bytes(content)
