"""The JSON bodies of the HTTP calls for groups and lobby codes. docs/groups.md lists the routes.

Times are Unix times in seconds. Fields named `member` hold the id of a group's member.
"""

from typing import Annotated, Literal

import msgspec

from wildfour.protocol.settings import BotLevel, TableSettings

type Avatar = Literal[
    "fox", "owl", "cat", "bear", "frog", "panda",
    "rabbit", "penguin", "whale", "bee", "lion", "octopus",
]  # fmt: skip
type MatchStatus = Literal["playing", "finished", "abandoned"]
type RecordKind = Literal["biggest_round", "best_bluffer", "most_catches", "longest_streak"]
type _Text = Annotated[str, msgspec.Meta(max_length=200)]


class _RequestBody(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class NewGroup(_RequestBody, frozen=True):
    """`name` is the group's, and `member_name` is its first admin's."""

    name: _Text
    member_name: _Text
    avatar: Avatar | None = None
    settings: TableSettings = TableSettings()


class GroupFromTable(_RequestBody, frozen=True):
    """Without `name`, a new group is called "Game night", in the request's language."""

    name: _Text | None = None


class GroupChange(_RequestBody, frozen=True):
    name: _Text


class NewJoinRequest(_RequestBody, frozen=True):
    """Ask to join as `name`, or to move the existing `member` to this device."""

    name: _Text = ""
    avatar: Avatar | None = None
    member: int | None = None


class JoinAnswer(_RequestBody, frozen=True):
    granted: bool


class MemberChange(_RequestBody, frozen=True):
    name: _Text | None = None
    avatar: Avatar | None = None
    admin: bool | None = None


class MemberMerge(_RequestBody, frozen=True):
    into: int


class MemberMove(_RequestBody, frozen=True):
    key: _Text  # The key of a personal link.


class LinkRequest(_RequestBody, frozen=True):
    replace: bool = False


class SeatRequest(_RequestBody, frozen=True):
    """Without `members`, every member on this device is seated."""

    members: tuple[int, ...] = ()


class CodeLookup(_RequestBody, frozen=True):
    code: _Text


class _ResponseBody(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class LobbyCode(_ResponseBody, frozen=True):
    code: str
    expires_in: int  # Seconds.


class TableReference(_ResponseBody, frozen=True):
    table: str
    is_pad: bool = False  # `table` is the id of a score pad.


class GroupAccess(_ResponseBody, frozen=True):
    """The credentials that a device must keep. `key` is set only for a new group."""

    group: str
    name: str
    token: str
    key: str | None = None


class SharedLink(_ResponseBody, frozen=True):
    key: str
    link: str
    qr: str  # A data URL of an SVG image.
    shared: bool  # Whether `link` works from other machines.


class GroupMember(_ResponseBody, frozen=True):
    id: int
    name: str
    avatar: Avatar
    admin: bool = False


class JoinRequest(_ResponseBody, frozen=True):
    id: int
    name: str
    avatar: Avatar
    code: str  # Shown on both devices, so that an admin can tell whose request this is.
    member: int | None = None
    refused: bool = False


class GroupTable(_ResponseBody, frozen=True):
    playing: bool  # False in the lobby, and after a match.
    names: tuple[str, ...]
    id: str | None = None  # For members only.
    stalled: bool = False  # Opening the group's table gives this viewer a new one.


class Standing(_ResponseBody, frozen=True):
    member: int
    rank: int
    matches: int
    match_wins: int
    win_rate: float | None  # From 0 to 1, or None if `matches` is 0.
    rounds: int
    round_wins: int
    points: int


class HeadToHead(_ResponseBody, frozen=True):
    """The finished matches that `member` and `other` played as opponents. Each pair occurs once."""

    member: int
    other: int
    ahead: int
    behind: int
    tied: int


class GroupRecord(_ResponseBody, frozen=True):
    kind: RecordKind
    members: tuple[int, ...]  # Several if they are tied.
    value: int
    replay: str | None = None  # For members only.


class PeriodStatistics(_ResponseBody, frozen=True):
    match_count: int  # Finished matches.
    standings: tuple[Standing, ...]
    head_to_head: tuple[HeadToHead, ...]
    records: tuple[GroupRecord, ...]


class PastPlayer(_ResponseBody, frozen=True):
    """`member` is None for a bot, a guest or a removed member."""

    name: str
    score: int
    rank: int
    won: bool = False
    member: int | None = None
    bot: BotLevel | None = None
    team: int | None = None
    left_to_bot: bool = False


class PastRound(_ResponseBody, frozen=True):
    winners: tuple[int, ...]  # Indexes into `PastMatch.players`.
    points: int
    replay: str | None = None  # For members only.


class PastMatch(_ResponseBody, frozen=True):
    id: str
    played_at: int
    status: MatchStatus
    source: str
    settings: TableSettings
    scoring: str
    players: tuple[PastPlayer, ...]
    rounds: tuple[PastRound, ...]
    pad: str | None = None  # The id of a real-card match's score pad, for members only.


class MatchPage(_ResponseBody, frozen=True):
    matches: tuple[PastMatch, ...]  # Newest first.
    next: str | None = None  # The `before` parameter of the next page.


class GroupPage(_ResponseBody, frozen=True):
    id: str
    name: str
    members: tuple[GroupMember, ...]
    you: tuple[int, ...]  # The members on this device.
    settings: TableSettings
    rules: tuple[str, ...]  # `settings` as short texts: the target, then each changed option.
    month: PeriodStatistics
    all_time: PeriodStatistics
    history: MatchPage
    table: GroupTable | None = None
    rules_changed: bool = False  # A member on this device last played under other settings.
    requests: tuple[JoinRequest, ...] = ()  # For admins only.
    your_request: JoinRequest | None = None
    sources: tuple[str, ...] = ()  # Each `PastMatch.source` that the unfiltered history has.
