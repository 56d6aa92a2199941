"""The data of a tournament. Field names are the JSON and CSV keys."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple

from wildfour.simulation.summaries import REPORT_VERSION


@dataclass(frozen=True)
class BotRating:
    """`low` and `high` bound the 95% interval of `rating`."""

    name: str
    rating: float
    low: float
    high: float


class GameOutcome(NamedTuple):
    deal: int  # From 1: the number of this round or match in a simulation with the same seed.
    first: str  # The bot in seat 0, and in every second team after it.
    second: str
    winner: str | None  # None for an unfinished game.
    score: int  # The winner's final score.


@dataclass(frozen=True)
class TournamentSummary:
    """Two tournaments with the same seed compare equal."""

    seed: int
    players: int
    rules: tuple[str, ...]
    target: int | None  # None if the games are single rounds.
    deals: int  # Each pairing plays each deal twice.
    unfinished: int
    interrupted: bool = field(compare=False)
    seconds: float = field(compare=False)
    bots: list[BotRating]  # By descending rating.
    wins: list[list[int]]  # `wins[i][j]` counts the games that `bots[i]` won against `bots[j]`.

    def get_win_rate(self, index: int, opponent_index: int) -> float | None:
        """Return the share of their finished games that `bots[index]` won, or None without any."""
        win_count = self.wins[index][opponent_index]
        game_count = win_count + self.wins[opponent_index][index]
        return win_count / game_count if game_count else None

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Fields that a subclass adds are omitted."""
        values = {item.name: getattr(self, item.name) for item in fields(TournamentSummary)}
        return {"version": REPORT_VERSION} | asdict(TournamentSummary(**values))
