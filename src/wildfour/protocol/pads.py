"""The requests and messages of a score pad. docs/pad-protocol.md specifies each one.

Fields named `player`, `winner` or `dealer` hold a player's id, and `round` holds a round's id.
"""

from typing import Annotated, Literal

import msgspec

from wildfour.game.limits import MAX_TARGET
from wildfour.protocol.requests import Ping, ShortString, UserInput
from wildfour.protocol.settings import TableSettings

MAX_HAND_POINTS = 9999

type DeckName = Literal["classic", "modern"]  # 108 and 112 cards.
type PadStage = Literal["agreeing", "scoring", "finished"]
type EntryOutcome = Literal["stored", "duplicate", "conflict"]
type Resolution = Literal["discard", "replace", "append"]
type _Names = Annotated[tuple[UserInput, ...], msgspec.Meta(max_length=10)]


class _Input(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class NewPad(_Input, frozen=True):
    """`names` is in clockwise order. If `start` is true, the pad skips the stage `agreeing`."""

    names: _Names = ()
    settings: TableSettings = TableSettings()
    deck: DeckName = "classic"
    start: bool = False
    group: ShortString | None = None


class MemberLink(_Input, frozen=True):
    """A `member` of None makes `player` a guest."""

    player: int
    member: int | None


class PadGroupRequest(_Input, frozen=True):
    """A player who has no link yet, and is not in `links`, is linked by name."""

    group: ShortString
    links: tuple[MemberLink, ...] = ()


class HandInput(_Input, frozen=True):
    """The hand of `player`. Its value is the sum of `cards`, `points` and `text`."""

    player: int
    cards: tuple[ShortString, ...] = ()
    points: Annotated[int, msgspec.Meta(ge=0, le=MAX_HAND_POINTS)] | None = None
    text: UserInput = ""


class _BaseRequest(_Input, frozen=True, kw_only=True):
    """`id` is an idempotency key, which the response repeats."""

    id: ShortString = ""


class ConfigurePad(_BaseRequest, frozen=True, tag="configure"):
    """An omitted field is unchanged."""

    settings: TableSettings | None = None
    deck: DeckName | None = None


class AddPlayers(_BaseRequest, frozen=True, tag="add_players"):
    """If `claim` is true, the players are on this device. `score` overrides the opening score."""

    names: _Names
    claim: bool = False
    score: Annotated[int, msgspec.Meta(ge=0, le=MAX_TARGET)] | None = None


class ClaimPlayer(_BaseRequest, frozen=True, tag="claim_player"):
    player: int
    claimed: bool = True


class RenamePlayer(_BaseRequest, frozen=True, tag="rename"):
    player: int
    name: UserInput


class SeatPlayer(_BaseRequest, frozen=True, tag="sit"):
    """`player` leaves if `seated` is false, and otherwise returns."""

    player: int
    seated: bool = True


class OrderPlayers(_BaseRequest, frozen=True, tag="order_seats"):
    order: tuple[int, ...]


class SetDealer(_BaseRequest, frozen=True, tag="set_dealer"):
    player: int


class AgreeToRules(_BaseRequest, frozen=True, tag="agree"):
    """Agree to the settings of `revision`, for every player on this device."""

    revision: int
    agreed: bool = True


class TakeHost(_BaseRequest, frozen=True, tag="take_host"):
    """Become the host, while the host's device is disconnected."""


class StartScoring(_BaseRequest, frozen=True, tag="start"):
    """If `force` is true, players who have not agreed do not block the start."""

    force: bool = False


class PreviewRound(_BaseRequest, frozen=True, tag="preview_round"):
    """Score a new round, or a correction of `round`, and store nothing."""

    winner: int
    hands: tuple[HandInput, ...] = ()
    round: int | None = None


class AddRound(_BaseRequest, frozen=True, tag="add_round"):
    """`seen_seq` and `number` are the `seq` and the round number shown when the entry was begun."""

    seen_seq: int
    number: int
    winner: int
    hands: tuple[HandInput, ...] = ()
    confirmed: bool = False  # The questions about these hands have been answered.


class CorrectRound(_BaseRequest, frozen=True, tag="correct_round"):
    round: int
    seen_seq: int
    winner: int
    hands: tuple[HandInput, ...] = ()
    confirmed: bool = False


class ConfirmRound(_BaseRequest, frozen=True, tag="confirm_round"):
    """Dismiss the questions about `round`."""

    round: int


class UndoRound(_BaseRequest, frozen=True, tag="undo_round"):
    """Remove `round`, or restore it if `undone` is false."""

    round: int
    undone: bool = True


class ResolveConflict(_BaseRequest, frozen=True, tag="resolve_conflict"):
    conflict: int
    resolution: Resolution


class FinishMatch(_BaseRequest, frozen=True, tag="finish"):
    """End the match before its target, or resume it if `finished` is false."""

    finished: bool = True


class LinkNextPad(_BaseRequest, frozen=True, tag="link_next"):
    """Announce the pad of the next match. The first announcement is final."""

    pad: Annotated[str, msgspec.Meta(pattern=r"\A[a-z2-7]{16}\Z")]


type PadRequest = (
    Ping
    | ConfigurePad
    | AddPlayers
    | ClaimPlayer
    | RenamePlayer
    | SeatPlayer
    | OrderPlayers
    | SetDealer
    | AgreeToRules
    | TakeHost
    | StartScoring
    | PreviewRound
    | AddRound
    | CorrectRound
    | ConfirmRound
    | UndoRound
    | ResolveConflict
    | FinishMatch
    | LinkNextPad
)


class _Output(msgspec.Struct, frozen=True, gc=False):
    pass


class PadAccess(_Output, frozen=True):
    pad: str
    token: str  # The host's.
    link: str


class KeypadKey(_Output, frozen=True):
    card: str  # For `HandInput.cards`.
    label: str
    points: int


class PadPlayer(_Output, frozen=True):
    id: int
    name: str
    total: int
    rank: int | None  # From 1. None for a player who is out of the match.
    to_target: int | None  # None in a match of one round.
    opening_score: int
    claimed: bool  # The player is on a device.
    agreed: bool
    member: int | None  # In the pad's group.
    hands_to_count: tuple[int, ...]  # Whose hands score, if dealt in, when this one goes out.


class PadHand(_Output, frozen=True):
    player: int
    cards: tuple[str, ...]
    extra_points: int | None  # Entered as a number, in addition to `cards`.
    points: int


class PadScore(_Output, frozen=True):
    player: int
    change: int
    total: int


class PadRound(_Output, frozen=True):
    id: int
    number: int
    dealer: int
    winner: int
    hands: tuple[PadHand, ...]
    scores: tuple[PadScore, ...]  # Of the players who were dealt in, in clockwise order.
    counted: bool  # False if an earlier round has ended the match.
    questions: tuple[str, ...]
    text: str


class PadConflict(_Output, frozen=True):
    """An entry that differs from the stored `round`, and awaits a `ResolveConflict`."""

    id: int
    round: int
    winner: int
    hands: tuple[PadHand, ...]
    text: str


class PadGroup(_Output, frozen=True):
    id: str
    name: str


class Keypad(_Output, frozen=True, tag="keypad"):
    """Sent after each `Rulebook`."""

    keys: tuple[KeypadKey, ...]
    reminder: str | None


class PadUpdate(_Output, frozen=True, tag="pad_update"):
    """The complete state, except that `rounds` omits the first `kept_round_count` rounds."""

    seq: int
    stage: PadStage
    settings: TableSettings
    scoring: str
    deck: DeckName
    revision: int
    players: tuple[PadPlayer, ...]  # Including those who have left.
    seats: tuple[int, ...]  # The players of the next round, in clockwise order.
    teams: tuple[tuple[int, ...], ...]
    dealer: int | None
    winners: tuple[int, ...]
    result_text: str | None
    finished_early: bool
    cannot_start: str | None
    waiting_for: tuple[int, ...]  # The players who have not agreed.
    kept_round_count: int
    rounds: tuple[PadRound, ...]
    last_undone: int | None  # The round that was undone most recently, and can be restored.
    conflicts: tuple[PadConflict, ...]
    group: PadGroup | None
    next_pad: str | None
    host_away: bool
    is_host: bool = False
    you: tuple[int, ...] = ()  # The players on this device.


class RoundPreview(_Output, frozen=True, tag="round_preview"):
    """The response to `PreviewRound`."""

    id: str
    hands: tuple[PadHand, ...]
    questions: tuple[str, ...]
    text: str


class RoundEntered(_Output, frozen=True, tag="round_entered"):
    """The response to `AddRound` and `CorrectRound`."""

    id: str
    outcome: EntryOutcome
    round: int


type PadMessage = Keypad | PadUpdate | RoundPreview | RoundEntered
