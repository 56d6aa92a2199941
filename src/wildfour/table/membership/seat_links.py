"""Personal links, which move a member to another device. Only a key's digest is stored."""

import re

from wildfour.language import _
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import hash_token
from wildfour.table.state.roster import Member, Roster

_FRAGMENT_PREFIX = "#seat="
_KEY_PATTERN = re.compile(r"[\w-]+", re.ASCII)


def build_link(table_link: str | None, key: str) -> str | None:
    return f"{table_link}{_FRAGMENT_PREFIX}{key}" if table_link else None


def hash_key(key: str) -> str:
    return hash_token(f"seat {key}")


def find_link_owner(roster: Roster, key_or_link: str) -> Member:
    """Return the member that `key_or_link` is for. The address in a link is ignored."""
    if key := _KEY_PATTERN.search(key_or_link.rpartition(_FRAGMENT_PREFIX)[2]):
        digest = hash_key(key[0])
        for member in roster.members:
            if member.key_digest == digest:
                return member
    raise RequestError(
        "bad_link", _("That personal link is not for this table, or has been replaced.")
    )
