"""The ASGI application: its routes, which docs/protocol.md describes, and its background tasks."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute

from wildfour.language import _
from wildfour.protocol.requests import NewTable
from wildfour.server.capacity import CapacityMonitor, TableAdmission
from wildfour.server.client_info import get_client_address, get_host_header
from wildfour.server.decoding import read_json_body
from wildfour.server.groups.context import GroupContext
from wildfour.server.groups.routes import list_group_routes
from wildfour.server.limits import Limits, TokenBucket
from wildfour.server.lobby_codes import LobbyCodeEndpoints
from wildfour.server.log_cache import CacheGroup, LogCache
from wildfour.server.metrics import Metrics
from wildfour.server.origins import OriginPolicy
from wildfour.server.pad_cache import PadCache
from wildfour.server.pads import PadEndpoints
from wildfour.server.qr_codes import render_qr_code
from wildfour.server.referee import RULES_PAGE_PATHS, RefereeEndpoints
from wildfour.server.replays import ReplayEndpoints
from wildfour.server.responses import Handler, create_error_response, create_json_response
from wildfour.server.security import SecurityMiddleware
from wildfour.server.sockets import WebSocketEndpoint
from wildfour.server.static_files import create_page_response, serve_manifest, serve_static_file
from wildfour.server.table_cache import TableCache
from wildfour.storage.errors import StorageError
from wildfour.storage.table_store import TableStore
from wildfour.table.broadcast.texts import get_texts
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.tutorial import get_tutorial

_SECONDS_PER_DAY = 24 * 60 * 60
_RETENTION_INTERVAL = _SECONDS_PER_DAY / 4

logger = logging.getLogger("wildfour")


class Application:
    """The state of one server. It closes `store` when `asgi_app` shuts down."""

    def __init__(
        self, store: TableStore, origins: OriginPolicy, dependencies: Dependencies, limits: Limits
    ) -> None:
        self._store, self.origins, self.limits = store, origins, limits
        self.metrics = Metrics()
        self.table_cache = TableCache(store, dependencies, limits, self.metrics)
        self.pad_cache = PadCache(store, dependencies, limits, self.metrics)
        self._caches = CacheGroup(store, self.table_cache, self.pad_cache)
        self._capacity = CapacityMonitor(limits, self._caches)
        self._replays = ReplayEndpoints(store, limits)
        self._request_bucket = TokenBucket(limits.request_rate)
        self._admission = TableAdmission(limits, self._capacity)
        self._add_gauges()
        self.asgi_app = Starlette(
            routes=self._build_routes(),
            middleware=[Middleware(SecurityMiddleware, origins)],
            exception_handlers={404: _handle_not_found, 405: _handle_wrong_method},
            lifespan=self._manage_lifespan,
        )

    def _add_gauges(self) -> None:
        add_gauge, capacity = self.metrics.add_gauge, self._capacity
        add_gauge("tables", "Tables in memory.", lambda: len(self.table_cache.live_tables))
        add_gauge("pads", "Score pads in memory.", lambda: len(self.pad_cache.live_tables))
        add_gauge("connections", "Open WebSockets.", lambda: capacity.connection_count)
        add_gauge("delay_seconds", "How late the event loop runs.", lambda: capacity.loop_delay)
        add_gauge("full", "1 while new tables are refused.", lambda: capacity.is_full)

    def _build_routes(self) -> list[Route | WebSocketRoute]:
        websocket_endpoint = WebSocketEndpoint(
            self.origins, self.limits, self._request_bucket, self._capacity, self.metrics
        )
        limit_rate, replays = self._limit_rate, self._replays
        codes = LobbyCodeEndpoints(self._store, self.limits)
        gzip = [Middleware(GZipMiddleware, compresslevel=6)]
        group_context = GroupContext(self._store, self.table_cache, self.limits)
        group_routes = list_group_routes(group_context, self.origins, self._admission)
        referee_routes = RefereeEndpoints(self.origins, self.limits).list_routes()
        pads = PadEndpoints(self.pad_cache, group_context, self.origins, self._admission)

        def list_shared_routes(cache: LogCache[Any]) -> list[Route | WebSocketRoute]:
            path = cache.path_prefix + "/{table_id}"
            serve_page = limit_rate(partial(_serve_table_page, cache))
            issue_code = limit_rate(partial(codes.issue_code, cache))
            return [
                Route(path, serve_page),
                Route(f"{path}/tv", serve_page),
                Route(f"{path}/code", issue_code, methods=["POST"]),
                Route(f"{path}/qr.svg", limit_rate(partial(self._serve_qr_code, cache))),
                WebSocketRoute(f"{path}/ws", partial(websocket_endpoint.handle_connection, cache)),
            ]

        return [
            Route("/static/{name:path}", serve_static_file),
            Route("/manifest.webmanifest", serve_manifest),
            *(Route(path, _serve_page) for path in ("/", "/tv", "/learn")),
            *(Route(path, _serve_page) for path in RULES_PAGE_PATHS),
            Route("/healthz", _serve_health_check),
            Route("/api/texts", _serve_texts, middleware=gzip),
            Route("/api/tutorial", limit_rate(_serve_tutorial), middleware=gzip),
            Route("/api/tables", limit_rate(self._create_table), methods=["POST"]),
            *list_shared_routes(self.table_cache),
            *list_shared_routes(self.pad_cache),
            Route("/api/codes", limit_rate(codes.find_table), methods=["POST"]),
            Route("/t/{table_id}/summary.json", limit_rate(self._serve_summary)),
            Route("/r/{replay_id}", limit_rate(replays.serve_page)),
            Route("/r/{replay_id}/frames.json", limit_rate(replays.serve_frames), middleware=gzip),
            Route("/r/{replay_id}/review.json", limit_rate(replays.serve_review), middleware=gzip),
            Route("/r/{replay_id}/record.jsonl", limit_rate(replays.serve_record)),
            *(
                Route(path, limit_rate(handler), methods=[method], middleware=gzip)
                for method, path, handler in (*group_routes, *pads.list_routes(), *referee_routes)
            ),
        ]

    @asynccontextmanager
    async def _manage_lifespan(self, _app: Starlette) -> AsyncIterator[None]:
        background_tasks = [
            asyncio.create_task(self._caches.run_evictions()),
            asyncio.create_task(self._capacity.measure_loop_delay()),
            asyncio.create_task(self._enforce_retention()),
        ]
        yield
        for task in background_tasks:
            task.cancel()
        self._replays.close()
        await self._caches.close()
        await self._store.close()

    async def _enforce_retention(self) -> None:
        retention_days = self.limits.abandoned_retention_days, self.limits.finished_retention_days
        while min(retention_days) < math.inf:
            cutoffs = (max(0, time.time() - days * _SECONDS_PER_DAY) for days in retention_days)
            with suppress(StorageError):
                if deleted_count := await self._store.delete_expired(*cutoffs):
                    logger.info("Old tables deleted: %d.", deleted_count)
            await asyncio.sleep(_RETENTION_INTERVAL)

    def _limit_rate(self, handler: Handler) -> Handler:
        """Wrap `handler` to apply `request_rate`, and to turn its errors into JSON responses."""

        async def handle_request(request: Request) -> Response:
            try:
                if not self._request_bucket.try_acquire(get_client_address(request)):
                    raise RequestError("too_fast", _("Too many requests come from your address."))
                return await handler(request)
            except RequestError as error:
                request_error = error
            except StorageError:
                request_error = RequestError("unavailable", _("The server cannot store games now."))
            self.metrics.request_errors.labels(request_error.code).inc()
            return create_error_response(request, request_error)

        return handle_request

    async def _create_table(self, request: Request) -> Response:
        new_table = await read_json_body(request, NewTable, self.limits)
        self._admission.admit_table(request)
        table_id, token = await self.table_cache.create_table(new_table)
        link = self._build_table_url(request, self.table_cache, table_id)
        return create_json_response(request, {"table": table_id, "token": token, "link": link}, 201)

    async def _serve_qr_code(self, cache: LogCache[Any], request: Request) -> Response:
        table_id = await cache.require_table_id(request.path_params["table_id"])
        svg = await asyncio.to_thread(
            render_qr_code, self._build_table_url(request, cache, table_id)
        )
        return Response(svg, media_type="image/svg+xml")

    async def _serve_summary(self, request: Request) -> Response:
        table_id = request.path_params["table_id"].lower()
        return create_json_response(request, await self.table_cache.get_summary(table_id))

    def _build_table_url(self, request: Request, cache: LogCache[Any], table_id: str) -> str:
        base_url, _is_shareable = self.origins.get_base_url(get_host_header(request))
        return f"{base_url}{cache.path_prefix}/{table_id}"


async def _serve_page(request: Request) -> Response:
    return create_page_response(request)


async def _serve_table_page(cache: LogCache[Any], request: Request) -> Response:
    requested_id = request.path_params["table_id"]
    table_id = requested_id.lower()
    is_found = await cache.has_table(table_id)
    if is_found and requested_id != table_id:  # A proxy hashes the id to choose a server.
        return RedirectResponse(request.url.path.lower(), 308)
    return create_page_response(request, is_found=is_found)


async def _serve_health_check(_request: Request) -> Response:
    return PlainTextResponse("ok")


async def _serve_texts(request: Request) -> Response:
    return create_json_response(request, get_texts())


async def _serve_tutorial(request: Request) -> Response:
    # The first call may compile the kernel, which must not block the event loop.
    return create_json_response(request, await asyncio.to_thread(get_tutorial))


async def _handle_not_found(request: Request, _error: Exception) -> Response:
    """Return a JSON error for an API or file path, and otherwise the page, which explains it."""
    path = request.scope["path"]
    if path.startswith(("/api/", "/static/")) or path.endswith((".json", ".jsonl", ".svg")):
        error = RequestError("not_found", "No resource has this path.")
        return create_error_response(request, error)
    return create_page_response(request, is_found=False)


async def _handle_wrong_method(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    request_error = RequestError("wrong_method", f"This path does not accept {request.method}.")
    response = create_error_response(request, request_error)
    response.headers.update(error.headers or {})
    return response
