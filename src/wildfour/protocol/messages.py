"""Server-to-client messages. docs/protocol.md specifies each one."""

from typing import Annotated, Literal

import msgspec

from wildfour.game.actions import ActionKind
from wildfour.game.cards import Card, Color
from wildfour.game.events import Cards, Event
from wildfour.game.position import Phase
from wildfour.protocol.groups import Avatar
from wildfour.protocol.requests import EmoteName
from wildfour.protocol.settings import BotLevel, BotSpeed, TableSettings

type Stage = Literal["lobby", "playing", "round_over", "match_over"]
type WatchReason = Literal["chosen", "full", "late", "absent", "approval"]
type PauseReason = Literal["host", "absence"]
type PromptCode = Literal[
    "name_color",
    "play",
    "play_or_draw",
    "draw",
    "pass",
    "play_drawn",
    "pass_drawn",
    "accept",
    "stack_or_accept",
    "accept_or_challenge",
    "stack_accept_or_challenge",
    "jump_in",
    "must_play_drawn",
    "continue_multiple",
    "deflect_or_accept",
    "stack_deflect_or_accept",
    "deflect_accept_or_challenge",
    "stack_deflect_accept_or_challenge",
]
type Teams = tuple[tuple[int, ...], ...]  # The seats of each pair of partners.
# A field that this server never omits. Its default lets a client decode an older server's message.
type AlwaysSent[T] = Annotated[T, "always sent"]


class WireStruct(msgspec.Struct, frozen=True, gc=False):
    """Messages are numerous and acyclic, so the garbage collector does not track them."""


class SwitchText(WireStruct, frozen=True):
    """Protocol 1's description of a switch. `OptionText` describes an option of any type."""

    name: str
    title: str
    on: str
    off: str
    house: bool
    needs: str | None
    effect: str | None


class ChoiceText(WireStruct, frozen=True):
    value: str
    title: str
    description: str


class OptionText(WireStruct, frozen=True, omit_defaults=True):
    """The data from which a client renders the lobby control of one rule option."""

    name: str
    type: Literal["switch", "integer", "choice"]
    title: str
    description: str
    default_description: str  # The official rule.
    default: bool | int | str
    house: bool  # True for a house rule, false for a minor variant.
    needs: str | None  # The switch that a non-default value requires.
    effect: str | None  # The measured effect on a round.
    minimum: int | None = None
    maximum: int | None = None
    choices: tuple[ChoiceText, ...] = ()
    default_summary: str = ""  # `default_description` after its label, such as "Official".


class GroupText(WireStruct, frozen=True):
    name: str
    title: str
    options: tuple[str, ...]


class LengthEffect(WireStruct, frozen=True):
    """The measured change in the length of a game. `percent` is negative for a shorter one."""

    percent: int
    label: str
    text: str


class PresetText(WireStruct, frozen=True, omit_defaults=True):
    name: str
    title: str
    description: str
    rules: tuple[str, ...]
    target: int | None
    length: LengthEffect | None = None


class CardText(WireStruct, frozen=True):
    label: str
    color: Color | None
    face: str
    points: int


class Texts(WireStruct, frozen=True):
    """Texts that are identical at every table."""

    switches: tuple[SwitchText, ...]
    cards: dict[Card, CardText]
    colors: dict[Color, str]
    emotes: dict[EmoteName, str]
    options: tuple[OptionText, ...] = ()
    groups: tuple[GroupText, ...] = ()
    presets: tuple[PresetText, ...] = ()
    lengths: dict[str, LengthEffect] = {}  # By item of `TableSettings.rules`.


class Player(WireStruct, frozen=True, omit_defaults=True):
    id: int
    name: str
    bot: BotLevel | None
    away: bool  # A person who is disconnected or idle.
    stand_in: bool  # A bot plays for them until they reconnect.
    ready: bool  # In the lobby, has agreed. After a round, is ready for the next.
    watch_reason: WatchReason | None = None
    idle: bool = False  # Connected, but did not respond to a `Nudge`.
    timed_out: bool = False  # The turn timer expired, and they have not acted since.
    on_scores: bool = False  # Has not yet dismissed the scores of `Update.last_match`.
    unnamed: bool = False  # `name` is a translated placeholder.
    avatar: Avatar | None = None  # Set for a member of the table's group.
    joining: bool = False  # A watcher who gets a seat at the next deal.
    opening_score: int | None = None  # Set for a seat that was added during the match.


class OptionNote(WireStruct, frozen=True, omit_defaults=True):
    """A sentence about one setting. `option` is a rule option, `target`, `timer` or `bots`."""

    text: str
    option: str | None = None


class Room(WireStruct, frozen=True, omit_defaults=True):
    stage: Stage
    seats: tuple[Player, ...]  # Indexed by seat.
    watchers: tuple[Player, ...]
    host: int | None
    settings: TableSettings
    revision: int
    paused: bool
    cannot_start: str | None  # In the lobby, why the host cannot deal yet.
    next_hash: str  # The hash of the next deal's secret.
    hints: bool
    owner: int | None = None  # The away host for whom `host` is acting.
    pause_reason: PauseReason | None = None
    deal_warning: str | None = None  # In the lobby, names the people whom a deal would unseat.
    conflict: OptionNote | None = None  # In the lobby, an option that the seat count rules out.
    teams: Teams = ()  # In the lobby, the partners that a deal would give.
    group: str | None = None  # The id of the table's group.
    last_round: bool = False  # The next round to finish ends the match.
    bot_speed: BotSpeed = "normal"
    chat_off: bool = False


class Countdown(WireStruct, frozen=True):
    """On expiry, a bot acts for the seat in turn, or the next round is dealt."""

    reason: Literal["timer", "away", "deal"]
    left_ms: int
    total_ms: int


class RoundSummary(WireStruct, frozen=True, omit_defaults=True):
    round: int
    winner: int
    points: int
    replay: str | None
    partner: int | None = None
    score_changes: tuple[int, ...] = ()  # By seat. Empty if only `winner` scored.


class RoundResult(WireStruct, frozen=True, omit_defaults=True):
    winner: int
    points: int
    hands: tuple[Cards, ...]
    hand_points: tuple[int, ...]
    match_winner: int | None
    secret: str | None
    replay: str | None
    rounds: tuple[RoundSummary, ...]  # The match's finished rounds, including this one.
    winners: AlwaysSent[tuple[int, ...]] = ()  # `winner` and its partner.
    score_changes: AlwaysSent[tuple[int, ...]] = ()  # By seat, as are both kinds of rank.
    ranks: AlwaysSent[tuple[int, ...]] = ()
    match_ranks: AlwaysSent[tuple[int, ...]] = ()
    match_winners: tuple[int, ...] = ()
    match_text: str | None = None  # The sentence that announces `match_winners`.


class GameSnapshot(WireStruct, frozen=True):
    """The public state of a round."""

    round: int
    moment: int
    dealer: int
    turn: int
    phase: Phase
    direction: int
    top: Card
    color: Color | None
    pending: int
    counts: tuple[int, ...]
    draw_count: int
    uncalled: int | None
    jump_open: bool
    scores: tuple[int, ...]
    hash: str | None
    hold_ms: int = 0  # The remaining time for which play waits for a call or a catch.
    countdown: Countdown | None = None
    result: RoundResult | None = None
    # Protocol 1 requires the defaults above on the wire, so these are omitted by being UNSET.
    teams: Teams | msgspec.UnsetType = msgspec.UNSET
    scoring: str | msgspec.UnsetType = msgspec.UNSET  # Set unless it is the official one.
    no_calls: bool | msgspec.UnsetType = msgspec.UNSET  # True if no call of Uno is ever owed.


class HandCard(WireStruct, frozen=True):
    card: Card
    why_not: str | None  # None if `card` is playable.


class LegalAction(WireStruct, frozen=True, omit_defaults=True):
    """A legal action in notation, and its components."""

    action: str
    kind: ActionKind
    card: Card | None
    color: Color | None
    target: int | None
    needs_call: bool  # If played without "!", this seat can be caught.
    continues: bool = False  # One of `followers` must be played next.
    followers: tuple[Card, ...] = ()  # With `continues`, the hand's other cards of that number.
    deflects: bool = False  # The play passes the pending penalty on, without adding to it.


class NarratedEvent(WireStruct, frozen=True, omit_defaults=True):
    event: Event
    text: str | None
    stand_in: bool = False  # A bot made this move for a person.


class Prompt(WireStruct, frozen=True):
    """The decision that a seat faces. A client shows `text`, or its own sentence for `code`."""

    code: PromptCode
    text: str


class SeatView(WireStruct, frozen=True):
    """One seat's private state. If `seat` is None, a spectator's."""

    seat: int | None
    events: tuple[NarratedEvent, ...]
    hand: tuple[HandCard, ...] = ()
    legal: tuple[LegalAction, ...] = ()
    bluff_warning: str | None = None  # Shown before a Wild Draw Four is played.
    automatic: bool = False  # The table is about to pass or accept for this seat.
    challenge_tip: str | None = None  # Set while a challenge is legal.
    prompt: Prompt | msgspec.UnsetType = msgspec.UNSET  # Set in turn, and while a jump is legal.


class RulebookSection(WireStruct, frozen=True):
    heading: str
    paragraphs: tuple[str, ...]


class RuleDifference(WireStruct, frozen=True):
    """An option that is not at its default, with the texts of its value."""

    option: str
    title: str
    description: str


class TargetChoice(WireStruct, frozen=True):
    target: int | None
    title: str


class Alert(WireStruct, frozen=True, omit_defaults=True):
    """An explanation for one device, about `player` if that is set."""

    code: str
    text: str
    player: int | None = None


class Claim(WireStruct, frozen=True):
    """A pending request for the seat of `player`. The requester and the host both see `code`."""

    id: int
    player: int
    code: str


class LastMatch(WireStruct, frozen=True):
    """The state of the previous match when the lobby reopened."""

    seats: tuple[Player, ...]
    settings: TableSettings
    game: GameSnapshot
    rounds: tuple[RoundSummary, ...]
    ranks: tuple[int, ...] = ()  # By seat.


class Welcome(WireStruct, frozen=True, tag="welcome"):
    protocol: int
    token: str
    texts: Texts
    link: str | None = None
    shared: bool = False  # Whether `link` works from other machines.
    revoked: Alert | None = None  # Why the token in `Hello` no longer has a player.
    # Set if `Hello.deltas` is: the field names of a delta's rows, by event type or "legal".
    layouts: dict[str, tuple[str, ...]] | msgspec.UnsetType = msgspec.UNSET


class Rulebook(WireStruct, frozen=True, tag="rulebook", omit_defaults=True):
    """This table's rules. Sent after `Welcome`, and after each change of settings."""

    sections: tuple[RulebookSection, ...]
    target_text: AlwaysSent[str] = ""  # How the match is won.
    targets: AlwaysSent[tuple[TargetChoice, ...]] = ()  # Those to offer under this scoring.
    max_target: AlwaysSent[int] = 0
    preset: str | None = None  # The name of the preset that the settings equal.
    differences: tuple[RuleDifference, ...] = ()


class Update(WireStruct, frozen=True, tag="update", omit_defaults=True):
    """The complete state that is visible to this device, and the events since the last update."""

    seq: int
    you: tuple[int, ...]  # The ids of the players on this device.
    room: Room
    game: GameSnapshot | None
    views: tuple[SeatView, ...]
    notices: tuple[str, ...]
    catch_up: bool  # True in a connection's first update, whose events are history.
    alerts: tuple[Alert, ...] = ()
    claims: tuple[Claim, ...] = ()
    nudge_ms: int = 0  # The remaining time for the host to respond to a `Nudge`.
    last_match: LastMatch | None = None
    rounds: tuple[RoundSummary, ...] = ()  # The match's finished rounds, only with `catch_up`.
    changes: tuple[OptionNote, ...] = ()  # In the lobby, what changed since this device agreed.
    last_round_ms: int = 0  # The remaining time until `Room.last_round` is set.


class Ack(WireStruct, frozen=True, tag="ack"):
    id: str
    seq: int


class Held(WireStruct, frozen=True, tag="held"):
    """The action is deferred by about `ms`. An `Ack` or an `Error` follows."""

    id: str
    ms: int


class Error(WireStruct, frozen=True, tag="error"):
    id: str
    code: str
    message: str
    fatal: bool = False  # The connection closes, and the client must not retry it.


class Hint(WireStruct, frozen=True, tag="hint"):
    id: str
    moment: int
    option: LegalAction
    chance: float
    text: str  # The whole hint, including `reason` and `alternatives`.
    reason: AlwaysSent[str] = ""
    alternatives: AlwaysSent[tuple[LegalAction, ...]] = ()


class Emoted(WireStruct, frozen=True, tag="emoted"):
    player: int
    emote: EmoteName


class ChatLine(WireStruct, frozen=True):
    id: int  # Increasing, also across a restart of the server.
    player: int
    name: str  # The sender's name at the time.
    text: str


class Chat(WireStruct, frozen=True, tag="chat", omit_defaults=True):
    lines: tuple[ChatLine, ...]
    catch_up: bool = False  # True if `lines` is the history that a new connection receives.


class SeatLink(WireStruct, frozen=True, tag="seat_link"):
    """The response to `CreateLink`. An `Ack` follows."""

    id: str
    player: int
    key: str
    link: str | None


type Message = Welcome | Rulebook | Update | Ack | Held | Error | Hint | Emoted | Chat | SeatLink
