"""The paths and methods of the group endpoints."""

from wildfour.server.capacity import TableAdmission
from wildfour.server.groups.context import GroupContext
from wildfour.server.groups.history import HistoryEndpoints
from wildfour.server.groups.membership import MembershipEndpoints
from wildfour.server.groups.tables import TableEndpoints
from wildfour.server.origins import OriginPolicy
from wildfour.server.responses import Handler

_GROUP_PATH = "/api/groups/{group_id}"
_MEMBER_PATH = _GROUP_PATH + "/members/{member_id:int}"


def list_group_routes(
    context: GroupContext, origins: OriginPolicy, admission: TableAdmission
) -> list[tuple[str, str, Handler]]:
    """Return the method, path and handler of each route."""
    history, membership = HistoryEndpoints(context), MembershipEndpoints(context, origins)
    tables = TableEndpoints(context, admission)
    return [
        ("GET", "/g/{group_id}", history.serve_html),
        ("POST", "/api/groups", membership.create_group),
        ("GET", _GROUP_PATH, history.serve_page),
        ("PATCH", _GROUP_PATH, membership.rename_group),
        ("DELETE", _GROUP_PATH, membership.delete_group),
        ("GET", _GROUP_PATH + "/matches", history.serve_matches),
        ("GET", _GROUP_PATH + "/history.csv", history.serve_export),
        ("GET", _GROUP_PATH + "/history.json", history.serve_export),
        ("POST", _GROUP_PATH + "/link", membership.share_link),
        ("POST", _GROUP_PATH + "/move", membership.move_member),
        ("POST", _GROUP_PATH + "/requests", membership.request_membership),
        ("POST", _GROUP_PATH + "/requests/{request_id:int}", membership.answer_request),
        ("PATCH", _MEMBER_PATH, membership.change_member),
        ("DELETE", _MEMBER_PATH, membership.remove_member),
        ("POST", _MEMBER_PATH + "/link", membership.create_personal_link),
        ("POST", _MEMBER_PATH + "/merge", membership.merge_members),
        ("POST", _GROUP_PATH + "/table", tables.open_table),
        ("POST", "/t/{table_id}/seat", tables.seat_members),
        ("POST", "/t/{table_id}/group", tables.join_or_create_group),
    ]
