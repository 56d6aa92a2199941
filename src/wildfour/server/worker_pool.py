"""Thread pools for bots, hints and reviews, at a lower CPU priority than the event loop."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

_NICENESS = 10
_MAX_BOT_THREADS = 4


class WorkerPool(ThreadPoolExecutor):
    def __init__(self, thread_name: str, thread_count: int = 1) -> None:
        super().__init__(thread_count, thread_name, _lower_thread_priority)


def create_bot_pool() -> WorkerPool:
    return WorkerPool("bots", min(max((os.cpu_count() or 1) - 1, 1), _MAX_BOT_THREADS))


def _lower_thread_priority() -> None:
    if sys.platform == "linux":  # On other platforms, niceness applies to the whole process.
        os.nice(_NICENESS)
