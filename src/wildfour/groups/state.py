"""A group's stored state, and the changes that keep it consistent. `access` authorizes them.

Field names are part of the stored format. Every credential is stored as a digest.
"""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

import msgspec

from wildfour.language import _
from wildfour.protocol.groups import Avatar
from wildfour.protocol.settings import BotLevel, TableSettings
from wildfour.table.errors import RequestError
from wildfour.table.state.names import is_confusable, validate_name

MAX_MEMBERS = 50
MAX_MEMBER_IDS = 1000  # Counting merged and removed members.
MAX_JOIN_REQUESTS = 20
MAX_LINK_KEYS = 200
JOIN_REQUEST_LIFETIME = 7 * 24 * 3600  # Seconds.

AVATARS: tuple[Avatar, ...] = get_args(Avatar.__value__)


class Member(msgspec.Struct, omit_defaults=True):
    id: int
    name: str
    avatar: Avatar
    devices: list[str]  # One, except after a merge.
    is_admin: bool = False
    key_digest: str | None = None  # Of the key in their personal link.
    agreed_settings: TableSettings | None = None  # Those of the last match that they played.


class JoinRequest(msgspec.Struct, omit_defaults=True):
    id: int
    device: str
    name: str
    avatar: Avatar
    code: str
    expires_at: int
    member_id: int | None = None  # Set if the device asks to become this existing member.
    is_refused: bool = False


class Group(msgspec.Struct):
    id: str
    name: str
    settings: TableSettings  # Those of the last match, which the next table starts with.
    bots: list[BotLevel] = []
    table_id: str | None = None
    link_digests: list[str] = []
    members: list[Member] = []
    merged_ids: dict[int, int] = {}  # The surviving member's id, by merged member's id.
    requests: list[JoinRequest] = []
    next_member_id: int = 1
    next_request_id: int = 1

    def map_member_ids(self) -> dict[int, int]:
        """Map each id that a stored match may have to the current member who owns it."""
        current_ids = {member.id: member.id for member in self.members}
        merged_ids = {old: new for old, new in self.merged_ids.items() if new in current_ids}
        return current_ids | merged_ids

    def get_member(self, member_id: int) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise RequestError("no_such_member", _("That person is no longer in this group."))

    def add_member(self, name: str, avatar: Avatar | None, device: str) -> Member:
        """The first member is an admin."""
        if len(self.members) >= MAX_MEMBERS or self.next_member_id > MAX_MEMBER_IDS:
            raise RequestError("group_full", _("This group has no room for another member."))
        name, avatar = self._validate_unique_name(name), avatar or self._choose_avatar()
        member = Member(self.next_member_id, name, avatar, [device], is_admin=not self.members)
        self.members.append(member)
        self.next_member_id += 1
        return member

    def rename_member(self, member: Member, name: str) -> None:
        member.name = self._validate_unique_name(name, member)

    def set_admin(self, member: Member, is_admin: bool) -> None:
        if not is_admin:
            self._require_other_admin(member)
        member.is_admin = is_admin

    def move_member(self, member: Member, device: str) -> None:
        """Make `device` the member's only one, and invalidate every other way to become them."""
        member.devices, member.key_digest = [device], None
        self._drop_requests_for(member)

    def remove_member(self, member: Member) -> None:
        self._require_other_admin(member)
        self.members.remove(member)
        self._drop_requests_for(member)

    def merge_members(self, source: Member, target: Member) -> None:
        """Give the history, devices and admin role of `source` to `target`."""
        target.devices = list(dict.fromkeys(target.devices + source.devices))
        target.is_admin |= source.is_admin
        self.remove_member(source)
        former_ids = [old for old, new in self.merged_ids.items() if new == source.id]
        self.merged_ids |= dict.fromkeys([source.id, *former_ids], target.id)

    def add_link(self, digest: str, *, revoke_others: bool) -> None:
        """Revoking the links also drops the requests that were made through them."""
        if revoke_others:
            self.link_digests, self.requests = [], []
        if len(self.link_digests) >= MAX_LINK_KEYS:
            message = _("This group's link was copied too often: an admin must replace it.")
            raise RequestError("too_many", message)
        self.link_digests.append(digest)

    def add_request(
        self,
        device: str,
        name: str,
        avatar: Avatar | None,
        member_id: int | None,
        code: str,
        now: int,
    ) -> None:
        """Add a request, which replaces any earlier one of `device`."""
        if member_id is None:
            name, avatar = self._validate_unique_name(name), avatar or self._choose_avatar()
        else:
            member = self.get_member(member_id)
            name, avatar = member.name, member.avatar
        requests = [request for request in self.requests if request.device != device]
        if len(requests) >= MAX_JOIN_REQUESTS:
            requests = [request for request in requests if not request.is_refused]
        if len(requests) >= MAX_JOIN_REQUESTS:
            raise RequestError("too_many", _("Too many people are waiting to join this group."))
        request_id, expires_at = self.next_request_id, now + JOIN_REQUEST_LIFETIME
        request = JoinRequest(request_id, device, name, avatar, code, expires_at, member_id)
        self.requests, self.next_request_id = [*requests, request], request_id + 1

    def answer_request(self, request_id: int, is_granted: bool) -> None:
        request = next((other for other in self.requests if other.id == request_id), None)
        if request is None or request.is_refused:
            raise RequestError("no_such_request", _("That request is no longer waiting."))
        if not is_granted:
            request.is_refused = True
        elif request.member_id is None:
            self.add_member(request.name, request.avatar, request.device)
            self.requests.remove(request)
        else:
            self.move_member(self.get_member(request.member_id), request.device)

    def drop_expired_requests(self, now: float) -> None:
        self.requests = [request for request in self.requests if request.expires_at > now]

    def _drop_requests_for(self, member: Member) -> None:
        self.requests = [request for request in self.requests if request.member_id != member.id]

    def _require_other_admin(self, member: Member) -> None:
        if not any(other.is_admin and other is not member for other in self.members):
            raise RequestError("last_admin", _("A group needs an admin: choose another one first."))

    def _choose_avatar(self) -> Avatar:
        use_counts = Counter(member.avatar for member in self.members)
        return min(AVATARS, key=use_counts.__getitem__)

    def _validate_unique_name(self, name: str, owner: Member | None = None) -> str:
        return parse_unique_name(name, (other.name for other in self.members if other is not owner))


def parse_unique_name(name: str, other_names: Iterable[str]) -> str:
    """Like `parse_name`, but also reject a name that resembles any of `other_names`."""
    name = parse_name(name)
    if any(is_confusable(other_name, name) for other_name in other_names):
        raise RequestError("bad_name", _("The name {name} is taken here: pick another.", name=name))
    return name


def parse_name(name: str) -> str:
    """Return the normalized name of a group or a member, or raise RequestError."""
    try:
        return validate_name(name)
    except ValueError as error:
        raise RequestError("bad_name", error.args[0]) from None
