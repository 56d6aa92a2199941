"""Serving pages, and reporting progress, while the rules and the bots compile on a thread."""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wildfour.table import warmup

PROGRESS_PATH = "/api/warmup"

# In the order of need. `medium` is the default level, and the stand-in.
_STEPS: Sequence[Callable[[], None]] = (
    warmup.warm_up_rules,
    partial(warmup.warm_up_bots, "medium"),
    partial(warmup.warm_up_bots, "easy"),
    warmup.warm_up_rollouts,
    partial(warmup.warm_up_bots, "hard"),
    warmup.warm_up_hint,
)
# What the front page loads. Any other handler may call the rules on the event loop.
_RULE_FREE_PATHS = ("/", "/manifest.webmanifest", "/api/texts")
_RULE_FREE_PREFIX = "/static/"
# A page reads this header of its own response, and so asks for progress only on a first run.
_COMPILING_HEADER = b"server-timing", b"compiling"

logger = logging.getLogger("wildfour")


class ServerWarmup:
    def __init__(self) -> None:
        self.is_compiling = False
        self.completed_count = 0
        self.rules_future: Future[None] = Future()
        self.rules_future.set_running_or_notify_cancel()  # A cancelled request must not cancel it.

    def start(self, report: Callable[[str], None]) -> None:
        """Compile or load everything on a thread. Only a compilation is passed to `report`."""
        self.is_compiling = warmup.start_policy_compiler()
        if self.is_compiling:
            report("Compiling the game for this machine. The first time takes some seconds.")
        threading.Thread(target=self._run, args=[report], name="warmup", daemon=True).start()

    def _run(self, report: Callable[[str], None]) -> None:
        try:
            for step in _STEPS:
                step()
                self.completed_count += 1
                self._release_requests()
            if self.is_compiling:
                report("The rules and the bots are ready.")
        except Exception:  # Each request then reports its own error.
            logger.exception("Compiling the game failed.")
        finally:
            self.is_compiling = False
            self._release_requests()

    def _release_requests(self) -> None:
        if not self.rules_future.done():
            self.rules_future.set_result(None)


class WarmupMiddleware:
    """Holds each request that may need the rules until they are compiled, and serves progress."""

    def __init__(self, app: ASGIApp, server_warmup: ServerWarmup) -> None:
        self._app, self._warmup = app, server_warmup

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, rules_future = scope.get("path", "/"), self._warmup.rules_future
        if scope["type"] == "http" and path == PROGRESS_PATH:
            total_count = len(_STEPS)
            count = self._warmup.completed_count if self._warmup.is_compiling else total_count
            await JSONResponse({"completed": count, "total": total_count})(scope, receive, send)
            return
        is_rule_free = path in _RULE_FREE_PATHS or path.startswith(_RULE_FREE_PREFIX)
        if not (rules_future.done() or is_rule_free):
            await asyncio.wrap_future(rules_future)

        async def send_with_header(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], _COMPILING_HEADER]
            await send(message)

        is_marked = self._warmup.is_compiling and scope["type"] == "http"
        await self._app(scope, receive, send_with_header if is_marked else send)
