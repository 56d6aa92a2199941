"""Pin a benchmark to a number of cores, and check that number against its CPU time."""

import os
import sys
import time
from contextlib import contextmanager, suppress

import psutil

# Threads keep their own affinity, so read it before anything pins this one.
AVAILABLE_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
RELATIVE_TOLERANCE = 0.05
CLOCK_TOLERANCE_SECONDS = 0.05  # CPU time is counted in ticks of 10 ms.


@contextmanager
def pin_cores(cores):
    """On Linux, restrict this thread, and the threads and processes that it starts, to `cores`."""
    if sys.platform != "linux":
        yield
        return
    previous_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, previous_cores)


def get_cpu_seconds(process):
    """Return the CPU time of `process` and its descendants, running or already waited for."""
    total_seconds = 0
    for descendant in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = descendant.cpu_times()
            total_seconds += times.user + times.system + times.children_user + times.children_system
    return total_seconds


@contextmanager
def assert_core_count(core_count, process=None):
    """Fail if `process`, by default this one, uses more than `core_count` cores in the block."""
    process = process or psutil.Process()
    wall_start, cpu_start = time.perf_counter(), get_cpu_seconds(process)
    yield
    cpu_seconds = get_cpu_seconds(process) - cpu_start
    wall_seconds = time.perf_counter() - wall_start
    limit_seconds = (core_count + RELATIVE_TOLERANCE) * wall_seconds + CLOCK_TOLERANCE_SECONDS
    message = f"CPU time was {cpu_seconds / wall_seconds:.2f} x wall time, {core_count=}"
    if cpu_seconds > limit_seconds:
        raise AssertionError(message)
    print(message, file=sys.stderr)


@contextmanager
def use_cores(core_count):
    """Pin the block to `core_count` cores. The assertion covers threads that pinning misses."""
    if core_count > os.process_cpu_count():
        sys.exit(f"This benchmark needs {core_count} cores, and has {os.process_cpu_count()}.")
    with pin_cores(AVAILABLE_CORES[:core_count]), assert_core_count(core_count):
        yield
