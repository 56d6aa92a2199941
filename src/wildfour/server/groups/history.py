"""The endpoints that read a group: its page, older matches and exports."""

import asyncio
from datetime import UTC, datetime
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from wildfour.groups.access import Viewer
from wildfour.groups.export import export_csv, export_json
from wildfour.groups.matches import SOURCES
from wildfour.groups.repository import NO_UPPER_BOUND
from wildfour.groups.serializers import MATCH_PAGE_SIZE, GroupSerializer
from wildfour.groups.statistics_cache import StatisticsCache
from wildfour.protocol.groups import GroupTable
from wildfour.server.groups.context import GroupContext, get_group_id
from wildfour.server.responses import create_json_response
from wildfour.server.static_files import create_page_response
from wildfour.table.errors import RequestError

_MAX_PARAMETER_DIGITS = 12


class HistoryEndpoints:
    def __init__(self, context: GroupContext) -> None:
        self._context, self._repository = context, context.repository
        self._statistics_cache = StatisticsCache(context.repository)

    async def serve_html(self, request: Request) -> Response:
        is_found = await self._repository.has_group(get_group_id(request))
        return create_page_response(request, is_found=is_found)

    async def serve_page(self, request: Request) -> Response:
        viewer, history_revision = await self._context.read_viewer_and_revision(request)
        month_start = _get_int_parameter(request, "month_start", _get_utc_month_start())
        source = _get_source_parameter(request)
        on_miss = partial(self._context.limit_history_reads, request)
        statistics = await self._statistics_cache.get_statistics(
            viewer.group, history_revision, month_start, source, on_miss
        )
        matches = await self._repository.read_matches(
            viewer.group.id, limit=MATCH_PAGE_SIZE + 1, source=source
        )
        serializer = await self._create_serializer(viewer)
        return create_json_response(request, serializer.build_page(statistics, matches))

    async def serve_matches(self, request: Request) -> Response:
        viewer = await self._context.read_viewer(request)
        before = min(_get_int_parameter(request, "before", NO_UPPER_BOUND), NO_UPPER_BOUND)
        matches = await self._repository.read_matches(
            viewer.group.id, before, MATCH_PAGE_SIZE + 1, _get_source_parameter(request)
        )
        serializer = await self._create_serializer(viewer)
        return create_json_response(request, serializer.build_match_page(matches))

    async def serve_export(self, request: Request) -> Response:
        viewer = await self._context.read_viewer(request)
        viewer.require_admin()
        self._context.limit_history_reads(request)
        matches = await self._repository.read_all_matches(viewer.group.id)
        serializer = await self._create_serializer(viewer)
        if request.url.path.endswith(".csv"):
            extension, media_type, export = "csv", "text/csv", partial(export_csv)
        else:
            extension, media_type = "json", "application/json"
            export = partial(export_json, viewer.group.name)
        headers = {"Content-Disposition": f'attachment; filename="wildfour-history.{extension}"'}
        content = await asyncio.to_thread(export, serializer, matches)
        return Response(content, headers=headers, media_type=media_type)

    async def _create_serializer(self, viewer: Viewer) -> GroupSerializer:
        """A table is shown while it has a person, unless its match is over."""
        summary, table = await self._context.find_current_table(viewer.group), None
        if summary and summary.stage != "match_over":
            names = tuple(seat.name for seat in summary.seats)
            if any(seat.bot is None for seat in summary.seats):
                is_playing, table_id = summary.stage != "lobby", viewer.group.table_id
                is_stalled = bool(viewer.members) and await self._context.is_match_stalled(
                    viewer, summary
                )
                table = GroupTable(is_playing, names, table_id, is_stalled)
        return GroupSerializer(viewer, table)


def _get_int_parameter(request: Request, name: str, default: int) -> int:
    if (text := request.query_params.get(name)) is None:
        return default
    if not (text.isdecimal() and len(text) <= _MAX_PARAMETER_DIGITS):
        message = f"{name} must be a whole number of at most {_MAX_PARAMETER_DIGITS} digits."
        raise RequestError("bad_message", message)
    return int(text)


def _get_source_parameter(request: Request) -> str | None:
    source = request.query_params.get("source")
    if source not in (None, *SOURCES):
        raise RequestError("bad_message", f"source must be one of: {', '.join(SOURCES)}.")
    return source


def _get_utc_month_start() -> int:
    now = datetime.now(UTC)
    return int(datetime(now.year, now.month, 1, tzinfo=UTC).timestamp())
