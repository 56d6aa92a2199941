"""The HTTP endpoints of a finished round: its page, record, replay frames and review."""

import asyncio
from collections import OrderedDict

from starlette.requests import Request
from starlette.responses import Response

from wildfour.language import _
from wildfour.protocol.responses import ReplayReview
from wildfour.server.client_info import get_client_address
from wildfour.server.limits import Limits, TokenBucket
from wildfour.server.responses import create_json_response
from wildfour.server.static_files import create_page_response
from wildfour.server.worker_pool import WorkerPool
from wildfour.storage.errors import CorruptionError
from wildfour.storage.table_store import TableStore
from wildfour.table.broadcast.replay_frames import build_replay, build_review
from wildfour.table.errors import RequestError

_REVIEW_CACHE_SIZE = 256


class ReplayEndpoints:
    def __init__(self, store: TableStore, limits: Limits) -> None:
        self._store, self._limits = store, limits
        self._replay_bucket = TokenBucket(limits.replay_rate)
        self._review_bucket = TokenBucket(limits.review_rate)
        self._reviews_by_record: OrderedDict[str, asyncio.Future[ReplayReview]] = OrderedDict()
        # Reviews run serially on a dedicated thread, so that they never delay a table.
        self._review_pool = WorkerPool("reviews")

    async def serve_page(self, request: Request) -> Response:
        try:
            is_found = await self._find_record(request) is not None
        except CorruptionError:
            is_found = True  # The page loads, and then reports the corruption.
        return create_page_response(request, is_found=is_found)

    async def serve_record(self, request: Request) -> Response:
        file_name = f"wildfour-{request.path_params['replay_id'][:6]}.jsonl"
        return Response(
            await self._require_record(request),
            media_type="application/jsonl; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{file_name}"'},
        )

    async def serve_frames(self, request: Request) -> Response:
        record = await self._require_record(request)
        if not self._replay_bucket.try_acquire(get_client_address(request)):
            raise RequestError("too_many", _("Too many replays were asked for: try again shortly."))
        return create_json_response(request, await asyncio.to_thread(build_replay, record))

    async def serve_review(self, request: Request) -> Response:
        record = await self._require_record(request)
        if record not in self._reviews_by_record:
            self._start_review(record, get_client_address(request))
        return create_json_response(request, await asyncio.shield(self._reviews_by_record[record]))

    def close(self) -> None:
        self._review_pool.shutdown(wait=False, cancel_futures=True)

    def _start_review(self, record: str, client_address: str) -> None:
        reviews = self._reviews_by_record
        pending_count = sum(not review.done() for review in reviews.values())
        if pending_count >= self._limits.max_pending_reviews:
            raise RequestError(
                "unavailable", _("Many rounds are being reviewed: try again shortly.")
            )
        if not self._review_bucket.try_acquire(client_address):
            raise RequestError("too_many", _("Too many reviews were asked for: try again shortly."))
        loop = asyncio.get_running_loop()
        reviews[record] = loop.run_in_executor(self._review_pool, build_review, record)
        if len(reviews) > _REVIEW_CACHE_SIZE:
            reviews.popitem(last=False)

    async def _find_record(self, request: Request) -> str | None:
        replay_id = request.path_params["replay_id"]
        return await self._store.read_record(replay_id.lower()) if replay_id.isalnum() else None

    async def _require_record(self, request: Request) -> str:
        try:
            record = await self._find_record(request)
        except CorruptionError:
            raise RequestError("damaged", _("This replay is damaged."), fatal=True) from None
        if record is None:
            raise RequestError(
                "no_such_replay", _("There is no finished round at this link."), fatal=True
            )
        return record
