"""Process set-up: the listening socket, uvicorn, signal handlers and warm-up."""

import math
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable

import uvicorn
from starlette.middleware import Middleware

from wildfour.server.app import Application
from wildfour.server.gc_tuning import AcyclicWebSocketProtocol, GarbageCollectionScheduler
from wildfour.server.log_config import configure_logging
from wildfour.server.warmup import ServerWarmup, WarmupMiddleware

LOOPBACK_HOST, WILDCARD_HOST = "127.0.0.1", "0.0.0.0"

_BACKLOG = 4096


def create_listener(port: int, host: str = LOOPBACK_HOST) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    # Accepted sockets inherit this. asyncio sets it only on sockets that it created.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if sys.platform == "linux":  # Otherwise a closed socket leaks while its peer does not read.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listener


def raise_open_file_limit() -> float:
    """Raise the soft limit on open files, often 1,024, to the hard limit, and return it."""
    if sys.platform == "win32":
        return math.inf
    import resource

    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if hard_limit == resource.RLIM_INFINITY:
        hard_limit = 10_240  # macOS reports no limit, but rejects a higher value.
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    return hard_limit


def create_server(application: Application) -> uvicorn.Server:
    """Return a server, which `run([listener])` starts."""
    config = uvicorn.Config(
        application.asgi_app,
        ws=AcyclicWebSocketProtocol,
        # A message over `max_message_bytes` gets an error code. One over this is not read.
        ws_max_size=8 * application.limits.max_message_bytes,
        ws_per_message_deflate=False,  # It would triple a connection's memory.
        ws_ping_interval=10,
        ws_ping_timeout=15,
        proxy_headers=bool(application.origins.trusted_proxies),
        forwarded_allow_ips=list(application.origins.trusted_proxies),
        server_header=False,
        access_log=False,  # A request path contains a table's secret id.
        log_config=None,
        log_level="warning",
        lifespan="on",
        backlog=_BACKLOG,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def install_exit_handlers() -> None:
    """Make SIGTERM and Ctrl+C end the process at once. While it serves, uvicorn shuts down first.

    A normal exit would join threads that cannot be interrupted: one that is compiling, or one
    that is blocked in the database. Neither holds a change that was acknowledged.
    """
    for signal_number, exit_code in ((signal.SIGTERM, 0), (signal.SIGINT, 130)):
        signal.signal(signal_number, lambda *_, code=exit_code: os._exit(code))


def start_warmup(application: Application, report: Callable[[str], None]) -> None:
    """Compile in the background, and `report` that. Call this before `application` serves."""
    server_warmup = ServerWarmup()
    # Appended, so that it runs inside the Host and Origin checks.
    application.asgi_app.user_middleware.append(Middleware(WarmupMiddleware, server_warmup))
    server_warmup.start(report)


def run_server(application: Application, listener: socket.socket) -> None:
    """Configure the process for `application`, and serve until SIGTERM or Ctrl+C."""
    configure_logging()
    server = create_server(application)
    gc_scheduler = GarbageCollectionScheduler(lambda: len(server.server_state.connections))
    threading.Thread(target=gc_scheduler.run, name="gc", daemon=True).start()
    # While another thread computes, the event loop waits this long for the GIL at each event.
    sys.setswitchinterval(0.0005)
    server.run([listener])
