"""What all group endpoints share: authentication, rate limits and the current table."""

import time
from collections.abc import Callable

from starlette.requests import Request

from wildfour.groups.access import Credentials, Viewer, identify_viewer
from wildfour.groups.repository import GroupRepository
from wildfour.groups.state import Group
from wildfour.language import _
from wildfour.protocol.responses import TableSummary
from wildfour.server.client_info import get_client_address
from wildfour.server.decoding import read_json_body
from wildfour.server.limits import Limits, TokenBucket
from wildfour.server.table_cache import TableCache
from wildfour.storage.table_store import TableStore
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import hash_token

MAX_MATCHES = 20_000


class GroupContext:
    def __init__(self, store: TableStore, table_cache: TableCache, limits: Limits) -> None:
        self.store, self.table_cache, self.limits = store, table_cache, limits
        self.repository = GroupRepository(store)
        self._new_group_bucket = TokenBucket(limits.new_group_rate)
        self._change_bucket = TokenBucket(limits.group_change_rate)
        self._history_bucket = TokenBucket(limits.group_history_rate)

    async def read_body[T](self, request: Request, body_type: type[T]) -> T:
        return await read_json_body(request, body_type, self.limits)

    async def read_viewer(self, request: Request) -> Viewer:
        """Raise RequestError unless the request may see the group in its path."""
        viewer, _history_revision = await self.read_viewer_and_revision(request)
        return viewer

    async def read_viewer_and_revision(self, request: Request) -> tuple[Viewer, int]:
        group, history_revision = await self.repository.read_group(get_group_id(request))
        viewer = identify_viewer(group, get_credentials(request))
        viewer.require_access()
        return viewer, history_revision

    async def update_group[T](
        self, request: Request, mutate: Callable[[Viewer], T], group_id: str | None = None
    ) -> T:
        """Authenticate and apply `mutate` in one transaction. `mutate` must authorize."""
        self.limit_changes(request)
        credentials = get_credentials(request)
        return await self.repository.update_group(
            group_id or get_group_id(request),
            lambda group: mutate(identify_viewer(group, credentials)),
        )

    async def find_current_table(self, group: Group) -> TableSummary | None:
        """Return None if the group's table is missing, damaged or past `group_table_timeout`."""
        if group.table_id is None:
            return None
        written_at = await self.store.read_last_write_time(group.table_id)
        if time.time() - written_at > self.limits.group_table_timeout:
            return None
        try:
            return await self.table_cache.get_summary(group.table_id)
        except RequestError:
            return None

    async def is_match_stalled(self, viewer: Viewer, summary: TableSummary) -> bool:
        """Return whether `viewer` has no seat in a match whose people are all away.

        Such a member can neither end that match nor become its host.
        """
        table_id = viewer.group.table_id or ""
        people = [seat for seat in summary.seats if seat.bot is None]
        if summary.stage in ("lobby", "match_over") or not all(seat.away for seat in people):
            return False
        idle_seconds = time.time() - await self.store.read_last_write_time(table_id)
        if idle_seconds <= self.limits.stalled_match_timeout:
            return False
        roster = (await self.table_cache.get_table(table_id)).table.log.roster
        member_ids, device = viewer.group.map_member_ids(), hash_token(viewer.credentials.token)
        own_ids = {member.id for member in viewer.members}
        return not any(
            person.device == device or member_ids.get(person.group_member or 0) in own_ids
            for person in roster.seated_people
        )

    async def require_history_capacity(self, group: Group) -> None:
        if await self.repository.count_matches(group.id) >= MAX_MATCHES:
            raise RequestError("group_full", _("This group's history is full: start a new group."))

    def limit_new_groups(self, request: Request) -> None:
        _acquire_token(self._new_group_bucket, request)

    def limit_changes(self, request: Request) -> None:
        _acquire_token(self._change_bucket, request)

    def limit_history_reads(self, request: Request) -> None:
        _acquire_token(self._history_bucket, request)


def get_group_id(request: Request) -> str:
    return str(request.path_params["group_id"]).lower()


def get_credentials(request: Request) -> Credentials:
    """Read them from headers, which neither this server nor a proxy logs."""
    scheme, _separator, token = request.headers.get("authorization", "").partition(" ")
    key = request.headers.get("x-group-key", "")
    return Credentials(token.strip() if scheme.lower() == "bearer" else "", key.strip())


def _acquire_token(bucket: TokenBucket, request: Request) -> None:
    if not bucket.try_acquire(get_client_address(request)):
        raise RequestError("too_many", _("Too many requests come from your address."))
