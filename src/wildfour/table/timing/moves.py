"""The move scheduler's inputs: people's pending moves, and bots' choices."""

from dataclasses import dataclass, field

from wildfour.game.actions import Action
from wildfour.table.state.presence import Connection
from wildfour.table.state.roster import Member


@dataclass(eq=False)
class PendingMove:
    """An action that is not yet applied. `connection` is set if a person requested it."""

    seat: int
    action: Action
    connection: Connection | None = None
    request_id: str = ""

    def is_from(self, member: Member) -> bool:
        return self.connection is not None and self.connection.device == member.device


@dataclass(frozen=True)
class BotChoices:
    actions: dict[int, Action] = field(default_factory=dict)  # By seat.
    errors: list[tuple[int, str]] = field(default_factory=list)  # As (seat, message).
    manual_callers: set[int] = field(default_factory=set)  # Seats whose bot has `calls_uno`.
