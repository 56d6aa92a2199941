"""Filling the compile cache on another core. A thread cannot: the compiler holds the GIL."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from wildfour.jit.cache import is_cache_writable

_POLL_SECONDS = 0.02

_processes: dict[Path, subprocess.Popen[bytes]] = {}  # By each cache file that they will write.


def start_compiler_process(c_functions: Mapping[Path, Callable[..., int]]) -> None:
    """Compile the module-level `c_functions` to their cache files, in order, in a child process.

    On one core, or if the cache is unwritable, do nothing. If the child fails, this process
    compiles, and reports the error.
    """
    paths = [path for path in c_functions if path not in _processes]
    if not paths or os.process_cpu_count() == 1 or not is_cache_writable(paths[0]):
        return
    names = [f"{c_functions[path].__module__}:{c_functions[path].__name__}" for path in paths]
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "wildfour.jit.compiler_worker", *names],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _processes.update(dict.fromkeys(paths, process))


def wait_for_compiler_process(cache_path: Path) -> None:
    """Block while `cache_path` is missing, and a running child process will write it."""
    process = _processes.get(cache_path)
    while process and process.poll() is None and not cache_path.exists():
        time.sleep(_POLL_SECONDS)
