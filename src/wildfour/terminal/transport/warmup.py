"""Compiling the rules, the bots and the hint on a thread, so that the table is displayed first."""

import asyncio
import threading
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress

from wildfour import bots
from wildfour.bots import custom
from wildfour.game.round import View
from wildfour.table.warmup import (
    start_policy_compiler,
    warm_up_bots,
    warm_up_deal,
    warm_up_hint,
    warm_up_rollouts,
    warm_up_rules,
)
from wildfour.terminal.bot_levels import BOT_LEVELS

NOTICE_DELAY_SECONDS = 1.0


class Warmup:
    """The constructor validates `bot_specs`, and compiles only the deal."""

    def __init__(self, bot_specs: Sequence[str]) -> None:
        for spec in dict.fromkeys(bot_specs):
            bots.make(spec, 0)
        self._builtin_specs = [spec for spec in bot_specs if not custom.is_file_spec(spec)]
        start_policy_compiler(*(spec.split(":")[0] for spec in self._builtin_specs))
        warm_up_deal()
        self._executor = ThreadPoolExecutor(1, "warmup")
        self._tasks: dict[str | None, Future[None]] = {}  # By bot spec. None is the hint.
        self._other_tasks: list[Future[None]] = []
        self._request_times: dict[Future[None], float] = {}
        self._stopped: Future[None] = Future()
        self._is_resumed = threading.Event()

    @property
    def is_delaying_play(self) -> bool:
        """Whether a move or a hint has waited for compilation over `NOTICE_DELAY_SECONDS`."""
        cutoff_time = time.monotonic() - NOTICE_DELAY_SECONDS
        return any(
            request_time < cutoff_time and not task.done()
            for task, request_time in [*self._request_times.items()]
        )

    @property
    def progress(self) -> tuple[int, int]:
        """The counts of the finished tasks and of all tasks."""
        tasks = *self._other_tasks, *self._tasks.values()
        return sum(task.done() for task in tasks), len(tasks)

    def start(self) -> None:
        """Queue the tasks, paused: they would compete for the GIL with the client's start-up."""
        self._executor.submit(self._is_resumed.wait)
        self._other_tasks.append(self._executor.submit(warm_up_rules))
        # A resumed match or the lobby can request any level.
        for spec in dict.fromkeys((*self._builtin_specs, *BOT_LEVELS, None)):
            if spec == "hard" and spec not in self._builtin_specs:  # A child process compiles it.
                self._other_tasks.append(self._executor.submit(warm_up_rollouts))
            self._tasks[spec] = self._executor.submit(_compile_spec, spec)

    def resume(self) -> None:
        self._is_resumed.set()

    def stop(self) -> None:
        self._stopped.set_result(None)
        self._executor.shutdown(wait=False, cancel_futures=True)
        self.resume()

    def wait_for_running_task(self) -> bool:
        """Wait briefly for the task that `stop` cannot interrupt. Return whether it ended."""
        tasks = *self._other_tasks, *self._tasks.values()
        running_tasks = [task for task in tasks if task.running()]
        return not wait(running_tasks, NOTICE_DELAY_SECONDS).not_done

    def make_bot(self, spec: str, seed: int) -> bots.Bot:
        """Block until the bot is compiled, then create it. The table calls this on a thread."""
        if spec in self._tasks:
            wait([self._request_task(spec), self._stopped], return_when=FIRST_COMPLETED)
        return _PlaceholderBot() if self._stopped.done() else bots.make(spec, seed)

    async def wait_for_hint(self) -> None:
        with suppress(Exception):  # The table's own attempt then fails, and reports the error.
            await asyncio.shield(asyncio.wrap_future(self._request_task(None)))

    def _request_task(self, spec: str | None) -> Future[None]:
        self.resume()
        self._request_times.setdefault(self._tasks[spec], time.monotonic())
        return self._tasks[spec]


class _PlaceholderBot:
    """The bot returned after `stop`. The table has closed, and discards its action."""

    def choose(self, view: View) -> str:
        return view.legal[0]


def _compile_spec(spec: str | None) -> None:
    if spec is None:
        warm_up_hint()
    else:
        warm_up_bots(spec)
