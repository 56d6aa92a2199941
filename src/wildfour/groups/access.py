"""Authenticates a request's credentials against a group, and authorizes what it asks for."""

import secrets
from dataclasses import dataclass

from wildfour.groups.state import Group, JoinRequest, Member
from wildfour.language import _
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import generate_token, hash_token

_LINK_KEY_BYTES = 16


@dataclass(frozen=True)
class Credentials:
    token: str = ""  # Identifies a device.
    key: str = ""  # From the group's link.


@dataclass(frozen=True)
class Viewer:
    """What `credentials` prove about a device."""

    group: Group
    credentials: Credentials
    members: tuple[Member, ...]
    request: JoinRequest | None
    has_link: bool

    @property
    def is_admin(self) -> bool:
        return any(member.is_admin for member in self.members)

    def require_access(self) -> None:
        """The error is that of a missing group, so that it reveals nothing."""
        if not (self.members or self.has_link or self.request):
            raise create_no_such_group_error()

    def require_member(self) -> None:
        self.require_access()
        if not self.members:
            raise RequestError("not_member", _("Only a member of this group can do that."))

    def require_admin(self) -> None:
        self.require_member()
        if not self.is_admin:
            raise RequestError("not_admin", _("Only an admin of this group can do that."))

    def get_own_member(self, member_id: int) -> Member:
        self.require_member()
        member = self.group.get_member(member_id)
        if member not in self.members:
            raise RequestError("not_member", _("You are not {name}.", name=member.name))
        return member

    def get_managed_member(self, member_id: int) -> Member:
        """Return a member on this device or, for an admin, any member."""
        if not any(member.id == member_id for member in self.members):
            self.require_admin()
        return self.group.get_member(member_id)

    def choose_token(self) -> str:
        """Return the presented token if the group knows it, and otherwise a new one."""
        return self.credentials.token if self.members or self.request else generate_token()


def identify_viewer(group: Group, credentials: Credentials) -> Viewer:
    device = hash_token(credentials.token)
    return Viewer(
        group,
        credentials,
        members=tuple(member for member in group.members if device in member.devices),
        request=next((request for request in group.requests if request.device == device), None),
        has_link=hash_link_key(credentials.key) in group.link_digests,
    )


def find_personal_link_owner(group: Group, key: str) -> Member:
    digest = hash_personal_key(key.strip())
    for member in group.members:
        if member.key_digest == digest:
            return member
    raise RequestError("bad_link", _("That personal link was already used, or has been replaced."))


def generate_key() -> str:
    return secrets.token_urlsafe(_LINK_KEY_BYTES)


def generate_request_code() -> str:
    return f"{secrets.randbelow(10_000):04}"


def hash_link_key(key: str) -> str:
    return hash_token(f"group link {key}")


def hash_personal_key(key: str) -> str:
    return hash_token(f"group member {key}")


def create_no_such_group_error() -> RequestError:
    message = _("There is no group at this link, or the link has been replaced.")
    return RequestError("no_such_group", message, fatal=True)
