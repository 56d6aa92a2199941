"""Daemon threads for compiled code that may never return.

Python handles Ctrl-C only in the main thread, between bytecodes. While that thread waits for a
daemon thread, it can raise KeyboardInterrupt, and the process can exit without the daemon thread.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import Queue, ShutDown
from typing import Any

JOIN_TIMEOUT_SECONDS = 1.0


class DaemonThreadPool(Executor):
    """A thread pool whose exit drops queued tasks, and abandons a task that does not return."""

    def __init__(self, thread_count: int) -> None:
        self._tasks: Queue[tuple[Future[Any], Callable[[], Any]]] = Queue()
        self._threads = [
            threading.Thread(target=self._run_tasks, daemon=True, context=copy_context())
            for _ in range(thread_count)
        ]
        for thread in self._threads:
            thread.start()

    def submit[**P, T](
        self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        future: Future[T] = Future()
        self._tasks.put((future, partial(function, *args, **kwargs)))
        return future

    def __exit__(self, *_: object) -> None:
        self._tasks.shutdown(immediate=True)
        deadline = time.monotonic() + JOIN_TIMEOUT_SECONDS
        for thread in self._threads:
            thread.join(deadline - time.monotonic())

    def _run_tasks(self) -> None:
        with suppress(ShutDown):
            while True:
                future, task = self._tasks.get()
                if not future.set_running_or_notify_cancel():
                    continue
                try:
                    future.set_result(task())
                except BaseException as error:
                    future.set_exception(error)


def call_interruptibly[*Ts, T](function: Callable[[*Ts], T], *arguments: *Ts) -> T:
    """Call `function` so that Ctrl-C raises here. Its compiled code must release the GIL."""
    if threading.current_thread() is not threading.main_thread():
        return function(*arguments)
    with DaemonThreadPool(1) as pool:
        return pool.submit(function, *arguments).result()
