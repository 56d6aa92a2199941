"""Client-to-server messages. docs/protocol.md specifies each one."""

from typing import Annotated, Literal

import msgspec

from wildfour.protocol.settings import BotLevel, BotSpeed, TableSettings

PROTOCOL_VERSION = 1
DEFAULT_NAME = "Player"  # Translated for each reader.
MAX_CHAT_LENGTH = 200  # In code points, after sanitization.
MAX_LAST_ROUND_SECONDS = 86_400

type ShortString = Annotated[str, msgspec.Meta(max_length=64)]
type UserInput = Annotated[str, msgspec.Meta(max_length=200)]
type EmoteName = Literal["hello", "nice", "wow", "oops", "laugh", "thanks"]


class NewTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The parameters of a new table. If `start` is true, the first round is dealt immediately."""

    name: UserInput = DEFAULT_NAME
    bots: Annotated[tuple[BotLevel, ...], msgspec.Meta(max_length=9)] = ()
    settings: TableSettings = TableSettings()
    start: bool = False


class Hello(msgspec.Struct, frozen=True, tag="hello", forbid_unknown_fields=True):
    """The first message on a connection. `since` is the last `seq` that the client rendered."""

    token: ShortString | None = None
    since: int = 0
    protocol: int = PROTOCOL_VERSION
    language: ShortString | None = None
    # True for a read-only spectator. UNSET omits it, because an older server rejects the field.
    display: bool | msgspec.UnsetType = msgspec.UNSET
    deltas: bool | msgspec.UnsetType = msgspec.UNSET  # True to allow a `delta` for an `update`.


class _BaseRequest(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`id` is an idempotency key, which the response repeats."""

    id: ShortString = ""


class Ping(_BaseRequest, frozen=True, tag="ping"):
    pass


class Join(_BaseRequest, frozen=True, tag="join"):
    """Add a person on this device. A second `Join` adds a second person on the same device."""

    name: UserInput


class Rename(_BaseRequest, frozen=True, tag="rename"):
    player: int
    name: UserInput


class Sit(_BaseRequest, frozen=True, tag="sit"):
    """Take or vacate a seat in the lobby. The host sends it to approve a newcomer."""

    player: int
    seated: bool = True


class Remove(_BaseRequest, frozen=True, tag="remove"):
    """Leave, or as the host remove any member. In a match, a bot takes over a person's hand."""

    player: int


class MakeHost(_BaseRequest, frozen=True, tag="make_host"):
    player: int


class AddBot(_BaseRequest, frozen=True, tag="add_bot"):
    level: BotLevel = "medium"


class SetLevel(_BaseRequest, frozen=True, tag="set_level"):
    player: int
    level: BotLevel


class Configure(_BaseRequest, frozen=True, tag="configure"):
    settings: TableSettings


class Agree(_BaseRequest, frozen=True, tag="agree"):
    """Agree to the settings of `revision`, for every person on this device."""

    revision: int
    agreed: bool = True


class Start(_BaseRequest, frozen=True, tag="start"):
    """The host deals: the first round once all agree, or the next without waiting for `Ready`."""


class Ready(_BaseRequest, frozen=True, tag="ready"):
    """Mark this device as ready for the next round."""


class Pause(_BaseRequest, frozen=True, tag="pause"):
    paused: bool = True


class Rematch(_BaseRequest, frozen=True, tag="rematch"):
    """Return to the lobby after a match."""


class EndMatch(_BaseRequest, frozen=True, tag="end_match"):
    """The host aborts the match, and the lobby reopens."""


class Nudge(_BaseRequest, frozen=True, tag="nudge"):
    """Start the host's idle timeout. A host who sends no request before it expires becomes idle."""


class Stay(_BaseRequest, frozen=True, tag="stay"):
    """Respond to a `Nudge`, or clear the idle state."""


class CreateLink(_BaseRequest, frozen=True, tag="create_link"):
    """Create the personal link of `player`, and invalidate the previous one."""

    player: int


class MoveSeat(_BaseRequest, frozen=True, tag="move_seat"):
    """Move a player to this device. `key` is a personal link's key, or the whole link."""

    key: Annotated[str, msgspec.Meta(max_length=500)]


class ClaimSeat(_BaseRequest, frozen=True, tag="claim_seat"):
    """Request the seat of an away `player` from the host. None withdraws the claim."""

    player: int | None


class AnswerClaim(_BaseRequest, frozen=True, tag="answer_claim"):
    claim: int
    granted: bool


class BeginJump(_BaseRequest, frozen=True, tag="begin_jump"):
    """Delay the bots while `seat` chooses the target of a jump-in."""

    seat: int
    moment: int


class Act(_BaseRequest, frozen=True, tag="act"):
    """An action, in notation or as free text, chosen while the client rendered `moment`."""

    seat: int
    action: UserInput
    moment: int


class AskHint(_BaseRequest, frozen=True, tag="ask_hint"):
    pass


class Emote(_BaseRequest, frozen=True, tag="emote"):
    player: int
    emote: EmoteName


class Say(_BaseRequest, frozen=True, tag="say"):
    """Send a line of chat as `player`."""

    player: int
    text: str


class SetChat(_BaseRequest, frozen=True, tag="set_chat"):
    """The host enables or disables both chat and emotes."""

    enabled: bool


class SetBotSpeed(_BaseRequest, frozen=True, tag="set_bot_speed"):
    speed: BotSpeed


class OrderSeats(_BaseRequest, frozen=True, tag="order_seats"):
    """`order` is a permutation of the seated players' ids."""

    order: tuple[int, ...]


class ShuffleSeats(_BaseRequest, frozen=True, tag="shuffle_seats"):
    pass


class DealIn(_BaseRequest, frozen=True, tag="deal_in"):
    """Seat the watcher `player` at the match's next deal, or cancel that."""

    player: int
    dealt_in: bool = True


class SetLastRound(_BaseRequest, frozen=True, tag="set_last_round"):
    """End the match with the first round that finishes `seconds` or more from now. None cancels."""

    seconds: Annotated[int, msgspec.Meta(ge=0, le=MAX_LAST_ROUND_SECONDS)] | None


type Request = (
    Ping
    | Join
    | Rename
    | Sit
    | Remove
    | MakeHost
    | AddBot
    | SetLevel
    | Configure
    | Agree
    | Start
    | Ready
    | Pause
    | Rematch
    | EndMatch
    | Nudge
    | Stay
    | CreateLink
    | MoveSeat
    | ClaimSeat
    | AnswerClaim
    | BeginJump
    | Act
    | AskHint
    | Emote
    | Say
    | SetChat
    | SetBotSpeed
    | OrderSeats
    | ShuffleSeats
    | DealIn
    | SetLastRound
)
