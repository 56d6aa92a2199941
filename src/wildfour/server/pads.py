"""The HTTP endpoints that only score pads have. docs/pad-protocol.md lists them."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from wildfour.groups.access import identify_viewer
from wildfour.groups.state import Group
from wildfour.language import _
from wildfour.protocol.pads import NewPad, PadAccess, PadGroupRequest, PadUpdate
from wildfour.scorepad.export import export_csv
from wildfour.scorepad.roster import GroupLink
from wildfour.server.capacity import TableAdmission
from wildfour.server.client_info import get_host_header
from wildfour.server.groups.context import GroupContext, get_credentials
from wildfour.server.origins import OriginPolicy
from wildfour.server.pad_cache import PadCache
from wildfour.server.responses import Handler, create_json_response
from wildfour.table.errors import RequestError


class PadEndpoints:
    def __init__(
        self,
        cache: PadCache,
        groups: GroupContext,
        origins: OriginPolicy,
        admission: TableAdmission,
    ) -> None:
        self._cache, self._groups, self._origins = cache, groups, origins
        self._admission = admission

    def list_routes(self) -> list[tuple[str, str, Handler]]:
        """Return the method, path and handler of each route."""
        return [
            ("POST", "/api/pads", self._create_pad),
            ("GET", "/p/{table_id}/pad.json", self._serve_state),
            ("GET", "/p/{table_id}/scores.csv", self._serve_csv),
            ("POST", "/p/{table_id}/group", self._link_group),
        ]

    async def _create_pad(self, request: Request) -> Response:
        body = await self._groups.read_body(request, NewPad)
        group = None if body.group is None else await self._read_own_group(request, body.group)
        self._admission.admit_table(request)
        pad_id, token = await self._cache.create_pad(body, group)
        base_url, _is_shareable = self._origins.get_base_url(get_host_header(request))
        link = f"{base_url}{self._cache.path_prefix}/{pad_id}"
        return create_json_response(request, PadAccess(pad_id, token, link), 201)

    async def _serve_state(self, request: Request) -> Response:
        return create_json_response(request, await self._read_state(request))

    async def _serve_csv(self, request: Request) -> Response:
        self._groups.limit_history_reads(request)
        content = await asyncio.to_thread(export_csv, await self._read_state(request))
        headers = {"Content-Disposition": 'attachment; filename="wildfour-scores.csv"'}
        return Response(content, headers=headers, media_type="text/csv")

    async def _link_group(self, request: Request) -> Response:
        body = await self._groups.read_body(request, PadGroupRequest)
        group = await self._read_own_group(request, body.group)
        self._groups.limit_changes(request)
        member_ids = {
            link.player: None if link.member is None else group.get_member(link.member).id
            for link in body.links
        }
        live_pad = await self._cache.get_table(_get_pad_id(request))
        pad, old_link = live_pad.table, live_pad.table.log.roster.group
        is_replaceable = not old_link or not await self._groups.repository.has_group(old_link.id)

        def link_pad() -> None:
            link = pad.log.roster.group
            if link and link.id != group.id and not (is_replaceable and link == old_link):
                raise RequestError("other_group", _("This pad belongs to another group."))
            pad.link_group(GroupLink.from_group(group, _get_pad_id(request)), member_ids)

        await live_pad.call(link_pad)
        return Response(status_code=204)

    async def _read_state(self, request: Request) -> PadUpdate:
        """Read through the writer, so that the state has been stored."""
        live_pad = await self._cache.get_table(_get_pad_id(request))
        return await live_pad.call(live_pad.table.build_update)

    async def _read_own_group(self, request: Request, group_id: str) -> Group:
        group, _revision = await self._groups.repository.read_group(group_id.lower())
        identify_viewer(group, get_credentials(request)).require_member()
        await self._groups.require_history_capacity(group)
        return group


def _get_pad_id(request: Request) -> str:
    return str(request.path_params["table_id"]).lower()
