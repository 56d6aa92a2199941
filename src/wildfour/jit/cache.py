"""The on-disk cache of compiled code.

Numba's own cache detects an edit only in the file of the cached function, not in its callees, and
raises on a damaged or unwritable file. This one is keyed by a digest of all reachable sources,
verifies each file's checksum, and treats every failure as a cache miss.
"""

import hashlib
import logging
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.serialize import dumps

from wildfour.atomic_file import write_atomically

# Compiled code takes functions and constants only from its own package and those before it.
COMPILED_PACKAGES = (
    "jit",
    "kernel",
    "inference",
    "game",
    "runtime",
    "bots",
    "simulation",
    "envs",
    "training",
    "review",
)
SOURCE_ROOT = Path(__file__).parent.parent
MAX_IDLE_SECONDS = 14 * 24 * 3600
CHECKSUM_SIZE = hashlib.sha256().digest_size

logger = logging.getLogger("wildfour")


def get_cache_path(function: Callable[..., Any], variant: str) -> Path:
    """Return the file for the machine code of `function`. `variant` names all other inputs."""
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    key = repr((function.__code__.co_firstlineno, variant)).encode()
    digest = hashlib.sha256(key + dumps(closure)).hexdigest()[:16]
    directory = get_cache_directory(function.__module__.split(".")[1])
    return directory / f"{function.__module__}.{function.__name__}-{digest}.nbc"


def read_cache_file(path: Path) -> bytes | None:
    """Return the payload of `path`, or None if the file is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:CHECKSUM_SIZE], content[CHECKSUM_SIZE:]
    if checksum != hashlib.sha256(payload).digest():
        _warn_once(f"The compile cache in {get_cache_root()} is damaged: compiling again.")
        return None
    with suppress(OSError):
        os.utime(path.parent)  # The modification time records the last use.
    return payload


def write_cache_file(path: Path, payload: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, hashlib.sha256(payload).digest() + payload)
    except OSError as error:
        _warn_once(
            f"The compile cache in {get_cache_root()} cannot be written ({error.strerror}): "
            "the next run will compile again."
        )
    _delete_idle_directories()


def is_cache_writable(path: Path) -> bool:
    """Create the directory of the cache file `path`, and return whether it accepts files."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    return os.access(path.parent, os.W_OK)


def get_cache_root() -> Path:
    """Return the directory that holds the compiled code of all source versions."""
    override = os.environ.get("WILDFOUR_CACHE_DIR")
    return (Path(override) if override else platformdirs.user_cache_path("wildfour")) / "compiled"


@cache
def get_cache_directory(package: str) -> Path:
    """Return the directory for the compiled code of `package`. It may not exist yet."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.implementation.cache_tag}".encode())
    for reachable_package in COMPILED_PACKAGES[: COMPILED_PACKAGES.index(package) + 1]:
        directory = SOURCE_ROOT / reachable_package
        # Weights are compiled in as constants.
        for source_path in sorted([*directory.rglob("*.py"), *directory.rglob("*.npy")]):
            digest.update(source_path.read_bytes())
    return get_cache_root() / f"{package}-{digest.hexdigest()[:16]}"


@cache
def _warn_once(message: str) -> None:
    logger.warning(message)


@cache
def _delete_idle_directories() -> None:
    for directory in get_cache_root().glob("*"):
        with suppress(OSError):  # Another process may be deleting it too.
            if time.time() - directory.stat().st_mtime > MAX_IDLE_SECONDS:
                shutil.rmtree(directory)
