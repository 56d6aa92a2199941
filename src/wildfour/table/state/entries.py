"""The entries of a table's append-only log, and their encoding.

Deals and moves are record lines, so they include the random outcome as well as the action.
Tags and field names are part of the stored format.
"""

from typing import Literal, Self

import msgspec

from wildfour.formats import TABLE_LOG, Format
from wildfour.game.records import ActionLine, DealLine, ResultLine
from wildfour.table.state.roster import Member, Roster

type RevocationCode = Literal["removed", "moved", "reassigned"]
type StandInReason = Literal["timer", "away", "left"]
# The device and id of the request that caused an entry, by which a retry is detected.
type Receipt = tuple[str, str] | None


class Revocation(msgspec.Struct, frozen=True):
    """`device` lost the member `player` through another device's request."""

    device: str
    player: int
    name: str
    code: RevocationCode

    @classmethod
    def from_member(cls, member: Member, code: RevocationCode) -> Self:
        assert member.device
        return cls(member.device, member.id, member.name, code)


class _BaseEntry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    receipt: Receipt = msgspec.field(default=None, name="by")


class TableCreated(_BaseEntry, frozen=True, tag="opened"):
    version: int
    roster: Roster
    next_secret: bytes


class RosterChanged(_BaseEntry, frozen=True, tag="changed"):
    roster: Roster
    revoked: tuple[Revocation, ...] = ()


class LobbyReopened(_BaseEntry, frozen=True, tag="reopened"):
    """A finished or aborted match is closed, and the table returns to the lobby."""

    roster: Roster


class RoundDealt(_BaseEntry, frozen=True, tag="dealt"):
    line: DealLine
    next_secret: bytes


class LatecomersDealtIn(RoundDealt, frozen=True, tag="dealt_in"):
    """A deal that adds seats. It has its own tag, so that an older release rejects the log."""

    roster: Roster


class ActionApplied(_BaseEntry, frozen=True, tag="moved"):
    line: ActionLine
    result: ResultLine | None = None  # Set if the round ended, so that a restore can skip it.
    stand_in: StandInReason | None = None  # Why a bot made this move for a person.


type LogEntry = (
    TableCreated | RosterChanged | LobbyReopened | RoundDealt | LatecomersDealtIn | ActionApplied
)


class _VersionHeader(msgspec.Struct):
    version: int


_decoder: msgspec.json.Decoder[LogEntry] = msgspec.json.Decoder(LogEntry)
encode_entry = msgspec.json.Encoder().encode


def check_log_version(log_format: Format, encoded_entries: list[bytes]) -> None:
    """Raise ValueError unless the first entry has a version of `log_format` that can be read."""
    first_entry = encoded_entries[0] if encoded_entries else b""
    log_format.check_version(msgspec.json.decode(first_entry, type=_VersionHeader).version)


def decode_entries(encoded_entries: list[bytes]) -> list[LogEntry]:
    """Raise ValueError if `encoded_entries` is corrupt, or has an unsupported format version."""
    try:
        check_log_version(TABLE_LOG, encoded_entries)
        return [_decoder.decode(entry) for entry in encoded_entries]
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"This table is damaged: {error}.") from None
