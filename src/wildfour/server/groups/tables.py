"""The endpoints that connect groups and tables.

Those that change a table are under its path, so that a proxy sends them to the table's server.
"""

import time
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from wildfour.groups import access
from wildfour.groups.access import Viewer, identify_viewer
from wildfour.groups.repository import lock_group, write_group
from wildfour.groups.state import Group
from wildfour.language import _
from wildfour.protocol.groups import GroupAccess, GroupFromTable, SeatRequest, TableReference
from wildfour.server.capacity import TableAdmission
from wildfour.server.client_info import get_request_language
from wildfour.server.groups.context import GroupContext, get_credentials
from wildfour.server.groups.membership import build_group
from wildfour.server.responses import create_json_response
from wildfour.storage import group_queries
from wildfour.storage.database import Database
from wildfour.table.drivers.live import LiveTable
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import hash_token
from wildfour.table.state.roster import Member as Player
from wildfour.table.table import Table


class TableEndpoints:
    def __init__(self, context: GroupContext, admission: TableAdmission) -> None:
        self._context, self._repository, self._admission = context, context.repository, admission

    async def open_table(self, request: Request) -> Response:
        """Return the group's current table, creating one if it has none."""
        viewer = await self._context.read_viewer(request)
        viewer.require_member()
        group = viewer.group
        summary = await self._context.find_current_table(group)
        if summary is None or await self._context.is_match_stalled(viewer, summary):
            await self._context.require_history_capacity(group)
            self._admission.admit_table(request)
            await self._context.table_cache.create_group_table(
                group, partial(_replace_table, group)
            )
            group, _history_revision = await self._repository.read_group(group.id)
        assert group.table_id
        return create_json_response(request, TableReference(group.table_id))

    async def seat_members(self, request: Request) -> Response:
        body = await self._context.read_body(request, SeatRequest)
        live_table = await self._get_table(request)
        group, _revision = await self._repository.read_group(
            live_table.table.log.roster.group or ""
        )
        viewer = identify_viewer(group, get_credentials(request))
        viewer.require_member()
        self._context.limit_changes(request)
        await live_table.call(partial(_seat_members, live_table.table, viewer, body.members))
        return Response(status_code=204)

    async def join_or_create_group(self, request: Request) -> Response:
        """Authenticate by the table's token, which a new group adopts as the device's token."""
        body = await self._context.read_body(request, GroupFromTable)
        live_table, token = await self._get_table(request), get_credentials(request).token
        roster = live_table.table.log.roster
        if not (players := roster.get_device_members(hash_token(token))):
            raise RequestError("not_yours", _("Only someone with a seat can do that."))
        if roster.group and await self._repository.has_group(roster.group):
            add_guest = partial(_request_membership, players[0])
            group_access = await self._context.update_group(request, add_guest, roster.group)
            return create_json_response(request, group_access)
        self._context.limit_new_groups(request)
        default_name = get_request_language(request).say(_("Game night"))
        group, key = build_group(body.name or default_name, roster.settings)
        group.table_id = request.path_params["table_id"].lower()
        await self._adopt_table(group, live_table, hash_token(token), roster.group)
        return create_json_response(request, GroupAccess(group.id, group.name, token, key), 201)

    async def _adopt_table(
        self, group: Group, live_table: LiveTable, device: str, deleted_group_id: str | None
    ) -> None:
        """Make the table's people the members of `group`, store it, and link the table to it."""
        table, roster, links = live_table.table, live_table.table.log.roster, {}
        group.bots = [player.bot for player in roster.seats if player.bot and not player.left]
        for player in sorted(roster.members, key=lambda player: player.device != device):
            if player.device and not roster.is_awaiting_approval(player):
                member = group.add_member(player.name, player.avatar, player.device)
                links[player.id] = member.id, member.avatar

        def link_table() -> None:
            if deleted_group_id and table.log.roster.group == deleted_group_id:
                table.unlink_group()
            table.link_group(device, group.id, links)

        await self._repository.insert_group(group)
        try:
            await live_table.call(link_table)
        except RequestError:
            await self._repository.delete_group(group.id)
            raise

    async def _get_table(self, request: Request) -> LiveTable:
        return await self._context.table_cache.get_table(request.path_params["table_id"].lower())


def _replace_table(expected: Group, table_id: str, database: Database) -> None:
    """Make `table_id` the group's table, unless a concurrent request has replaced it already."""
    group = lock_group(expected.id, database)
    if group and group.table_id == expected.table_id:
        group.table_id = table_id
        write_group(group, database)
    else:
        group_queries.discard_table(table_id, database)


def _seat_members(table: Table, viewer: Viewer, member_ids: tuple[int, ...]) -> None:
    device, current_ids = hash_token(viewer.credentials.token), viewer.group.map_member_ids()
    for member in [*map(viewer.get_own_member, member_ids)] or viewer.members:
        # After a merge, the member's player may have a former id.
        linked_ids = (
            player.group_member
            for player in table.log.roster.members
            if player.group_member and current_ids.get(player.group_member) == member.id
        )
        table.seat_group_member(
            device, next(linked_ids, member.id), member.name, member.avatar, member.agreed_settings
        )


def _request_membership(player: Player, viewer: Viewer) -> GroupAccess:
    """A seat alone does not prove membership, because a table's host can reassign it."""
    group, token = viewer.group, viewer.credentials.token
    if not (viewer.members or viewer.request):
        member_id = group.map_member_ids().get(player.group_member or 0)
        code, now = access.generate_request_code(), int(time.time())
        group.add_request(hash_token(token), player.name, None, member_id, code, now)
    return GroupAccess(group.id, group.name, token)
