"""The JSON bodies of HTTP responses. docs/protocol.md lists their routes."""

from wildfour.game.events import Cards
from wildfour.protocol.messages import (
    GameSnapshot,
    NarratedEvent,
    Rulebook,
    RuleDifference,
    Stage,
    Update,
    Welcome,
    WireStruct,
)
from wildfour.protocol.settings import BotLevel, TableSettings


class MemberSummary(WireStruct, frozen=True):
    id: int
    name: str
    bot: BotLevel | None
    away: bool  # A person who is disconnected or idle.


class TableSummary(WireStruct, frozen=True):
    stage: Stage
    seats: tuple[MemberSummary, ...]
    watchers: tuple[MemberSummary, ...]


class ReplayFrame(WireStruct, frozen=True):
    """A round after its deal or after one action, with every hand visible."""

    game: GameSnapshot
    hands: tuple[Cards, ...]
    events: tuple[NarratedEvent, ...]


class RoundReplay(WireStruct, frozen=True, omit_defaults=True):
    names: tuple[str, ...]
    settings: TableSettings
    frames: tuple[ReplayFrame, ...]
    differences: tuple[RuleDifference, ...] = ()


class ReplayMistake(WireStruct, frozen=True):
    """The action between `frames[step]` and the next frame lost `cost` of win probability."""

    step: int
    seat: int
    played: str
    better: str
    cost: float
    margin: float
    text: str


class ReplayReview(WireStruct, frozen=True):
    chances: tuple[tuple[float, ...], ...]  # Win probabilities, indexed by frame and then by seat.
    mistakes: tuple[ReplayMistake, ...]


class TutorialStep(WireStruct, frozen=True):
    """One action of the guided round, and the learner's update after it."""

    action: str
    instruction: str | None  # None for an action of the opponent.
    update: Update


class Tutorial(WireStruct, frozen=True):
    welcome: Welcome
    rulebook: Rulebook
    update: Update  # After the deal.
    steps: tuple[TutorialStep, ...]
