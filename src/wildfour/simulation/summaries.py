"""The data of a simulation and of a comparison. Field names are the JSON and CSV keys."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from wildfour.simulation.statistics import Distribution, WinStats

REPORT_VERSION = 1


@dataclass(frozen=True)
class BotStats(WinStats):
    name: str
    round_wins: int
    points: int
    points_per_round: float
    points_margin: float | None  # The half-width of the 95% interval of `points_per_round`.


@dataclass(frozen=True)
class PairStats(BotStats):
    """The statistics that two partners share. `name` joins their names."""

    seats: tuple[int, ...]  # The partners' indexes in `bots`.


@dataclass(frozen=True)
class SimulationSummary:
    """Rounds and matches are numbered from 1. Two runs with the same seed compare equal."""

    seed: int
    rules: tuple[str, ...]
    target: int | None
    rounds: int
    matches: int | None
    unfinished: int
    interrupted: bool = field(compare=False)
    seconds: float = field(compare=False)  # Excludes start-up.
    mean_turns: float
    bots: list[BotStats]
    pairs: list[PairStats]  # Empty, and omitted from `to_dict`, without `partners`.
    seats: list[WinStats]  # Starts with the seat after the dealer, and ends with the dealer.
    turns: Distribution
    biggest_hand: Distribution
    longest: int | None  # The number of the round with the most turns, or of its match.
    first_unfinished: int | None

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Fields that a subclass adds are omitted."""
        values = {item.name: getattr(self, item.name) for item in fields(SimulationSummary)}
        report = {"version": REPORT_VERSION} | asdict(SimulationSummary(**values))
        if not self.pairs:
            del report["pairs"]
        return report


@dataclass(frozen=True)
class ComparisonRow:
    """The statistics of one rule set. All but `skill` come from a lineup of identical bots."""

    rules: str
    mean_turns: float
    p99_turns: int
    most_turns: int
    mean_biggest_hand: float
    most_biggest_hand: int
    first_seat: WinStats  # For the seat after the dealer.
    skill: WinStats  # For one stronger bot, or a pair under `partners`, against weaker ones.
    unfinished: int  # Summed over both lineups.


@dataclass(frozen=True)
class ComparisonSummary:
    """`rows[0]` is for the official rules."""

    seed: int
    players: int
    stronger: str
    weaker: str
    rounds: int  # Per lineup and row.
    interrupted: bool = field(compare=False)
    rows: list[ComparisonRow]

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        return {"version": REPORT_VERSION} | asdict(self)
