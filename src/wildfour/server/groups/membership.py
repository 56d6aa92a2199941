"""The endpoints that create, change and delete a group, its members and its links."""

import asyncio
import time

from starlette.requests import Request
from starlette.responses import Response

from wildfour.groups import access
from wildfour.groups.access import Viewer
from wildfour.groups.state import Group, parse_name
from wildfour.language import _
from wildfour.protocol import groups as bodies
from wildfour.protocol.groups import GroupAccess, SharedLink
from wildfour.protocol.settings import TableSettings
from wildfour.server.client_info import get_host_header
from wildfour.server.groups.context import GroupContext, get_group_id
from wildfour.server.origins import OriginPolicy
from wildfour.server.qr_codes import render_qr_data_url
from wildfour.server.responses import create_json_response
from wildfour.storage.identifiers import generate_id
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import generate_token, hash_token
from wildfour.table.state.table_rules import normalize_settings


class MembershipEndpoints:
    def __init__(self, context: GroupContext, origins: OriginPolicy) -> None:
        self._context, self._origins = context, origins

    async def create_group(self, request: Request) -> Response:
        body = await self._context.read_body(request, bodies.NewGroup)
        token = generate_token()
        group, key = build_group(body.name, normalize_settings(body.settings))
        group.add_member(body.member_name, body.avatar, hash_token(token))
        self._context.limit_new_groups(request)
        await self._context.repository.insert_group(group)
        return create_json_response(request, GroupAccess(group.id, group.name, token, key), 201)

    async def rename_group(self, request: Request) -> Response:
        body = await self._context.read_body(request, bodies.GroupChange)

        def set_name(viewer: Viewer) -> None:
            viewer.require_admin()
            viewer.group.name = parse_name(body.name)

        await self._context.update_group(request, set_name)
        return Response(status_code=204)

    async def delete_group(self, request: Request) -> Response:
        viewer = await self._context.read_viewer(request)
        viewer.require_admin()
        await self._context.repository.delete_group(viewer.group.id)
        return Response(status_code=204)

    async def request_membership(self, request: Request) -> Response:
        body = await self._context.read_body(request, bodies.NewJoinRequest)

        def add_request(viewer: Viewer) -> GroupAccess:
            viewer.require_access()
            group, token, code = viewer.group, viewer.choose_token(), access.generate_request_code()
            device, now = hash_token(token), int(time.time())
            group.add_request(device, body.name, body.avatar, body.member, code, now)
            return GroupAccess(group.id, group.name, token)

        return create_json_response(request, await self._context.update_group(request, add_request))

    async def answer_request(self, request: Request) -> Response:
        body = await self._context.read_body(request, bodies.JoinAnswer)

        def apply_answer(viewer: Viewer) -> None:
            viewer.require_admin()
            viewer.group.answer_request(request.path_params["request_id"], body.granted)

        await self._context.update_group(request, apply_answer)
        return Response(status_code=204)

    async def share_link(self, request: Request) -> Response:
        """Only digests are stored, so a member who presents no valid key is issued another."""
        body = await self._context.read_body(request, bodies.LinkRequest)
        viewer = await self._context.read_viewer(request)
        if viewer.has_link and not body.replace:
            self._context.limit_changes(request)
            return await self._create_link_response(request, "key", viewer.credentials.key)
        key = access.generate_key()

        def add_link(viewer: Viewer) -> None:
            viewer.require_member()
            if body.replace:
                viewer.require_admin()
            viewer.group.add_link(access.hash_link_key(key), revoke_others=body.replace)

        await self._context.update_group(request, add_link)
        return await self._create_link_response(request, "key", key)

    async def create_personal_link(self, request: Request) -> Response:
        key = access.generate_key()

        def set_key(viewer: Viewer) -> None:
            member = viewer.get_own_member(request.path_params["member_id"])
            member.key_digest = access.hash_personal_key(key)

        await self._context.update_group(request, set_key)
        return await self._create_link_response(request, "member", key)

    async def move_member(self, request: Request) -> Response:
        body = await self._context.read_body(request, bodies.MemberMove)

        def redeem_key(viewer: Viewer) -> GroupAccess:
            group, token = viewer.group, viewer.choose_token()
            group.move_member(access.find_personal_link_owner(group, body.key), hash_token(token))
            return GroupAccess(group.id, group.name, token)

        return create_json_response(request, await self._context.update_group(request, redeem_key))

    async def change_member(self, request: Request) -> Response:
        body = await self._context.read_body(request, bodies.MemberChange)

        def apply_changes(viewer: Viewer) -> None:
            member = viewer.get_managed_member(request.path_params["member_id"])
            if body.admin is not None:
                viewer.require_admin()
                viewer.group.set_admin(member, body.admin)
            if body.name is not None:
                viewer.group.rename_member(member, body.name)
            member.avatar = body.avatar or member.avatar

        await self._context.update_group(request, apply_changes)
        return Response(status_code=204)

    async def remove_member(self, request: Request) -> Response:
        def remove_from_group(viewer: Viewer) -> None:
            viewer.group.remove_member(viewer.get_managed_member(request.path_params["member_id"]))

        await self._context.update_group(request, remove_from_group)
        return Response(status_code=204)

    async def merge_members(self, request: Request) -> Response:
        body = await self._context.read_body(request, bodies.MemberMerge)
        (await self._context.read_viewer(request)).require_admin()
        self._context.limit_history_reads(request)
        matches = await self._context.repository.read_summaries(get_group_id(request))
        lineups = await asyncio.to_thread(
            lambda: {
                frozenset(item.member_id for item in match.players) for _match_id, match in matches
            }
        )

        def merge_into_target(viewer: Viewer) -> None:
            viewer.require_admin()
            group, member_ids = viewer.group, viewer.group.map_member_ids()
            source, target = map(group.get_member, (request.path_params["member_id"], body.into))
            if source is target:
                raise RequestError("cannot_merge", _("Choose two different members."))
            source_ids, target_ids = (
                {old for old, new in member_ids.items() if new == member.id}
                for member in (source, target)
            )
            if any(lineup & source_ids and lineup & target_ids for lineup in lineups):
                message = _(
                    "{name} and {other} played in the same match, so they cannot be merged.",
                    name=source.name,
                    other=target.name,
                )
                raise RequestError("cannot_merge", message)
            group.merge_members(source, target)

        await self._context.update_group(request, merge_into_target)
        return Response(status_code=204)

    async def _create_link_response(self, request: Request, parameter: str, key: str) -> Response:
        """The key is in the fragment, which a browser does not send."""
        base_url, is_shareable = self._origins.get_base_url(get_host_header(request))
        link = f"{base_url}/g/{get_group_id(request)}#{parameter}={key}"
        qr_code = await asyncio.to_thread(render_qr_data_url, link)
        return create_json_response(request, SharedLink(key, link, qr_code, is_shareable))


def build_group(name: str, settings: TableSettings) -> tuple[Group, str]:
    """Return a group with no member, and the key of its link."""
    group, key = Group(generate_id(), parse_name(name), settings), access.generate_key()
    group.add_link(access.hash_link_key(key), revoke_others=False)
    return group, key
