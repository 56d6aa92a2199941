"""The return value of `simulate`."""

import os
from dataclasses import dataclass, field, replace
from typing import Self

from wildfour.game.match import Match
from wildfour.game.validation import validate_int
from wildfour.simulation import charts, reports
from wildfour.simulation.accumulator import Accumulator
from wildfour.simulation.job import SimulationJob
from wildfour.simulation.statistics import Distribution, WinStats, compute_mean_margin
from wildfour.simulation.summaries import BotStats, PairStats, SimulationSummary
from wildfour.simulation.teams import get_teams


@dataclass(frozen=True, repr=False)
class SimulationResult(SimulationSummary):
    """A summary that prints as a text table, and can be exported and replayed."""

    _job: SimulationJob = field(compare=False)

    @classmethod
    def from_accumulator(
        cls, job: SimulationJob, accumulator: Accumulator, seconds: float, *, interrupted: bool
    ) -> Self:
        turns = Distribution.from_histogram(accumulator.turn_count_histogram)
        position_wins = accumulator.game_wins_by_position[: len(job.bot_specs)]
        bots = [
            _build_bot_stats(spec.name, accumulator, seat)
            for seat, spec in enumerate(job.bot_specs)
        ]
        teams = get_teams(len(bots), job.rules)
        return cls(
            seed=job.seed,
            rules=job.rules.names,
            target=job.target,
            rounds=accumulator.round_count,
            matches=None if job.target is None else accumulator.game_count,
            unfinished=accumulator.unfinished_count,
            interrupted=interrupted,
            seconds=seconds,
            mean_turns=turns.mean,
            bots=bots,
            pairs=[_build_pair_stats(bots, team) for team in teams] if job.rules.partners else [],
            seats=[WinStats.from_counts(wins, accumulator.game_count) for wins in position_wins],
            turns=turns,
            biggest_hand=Distribution.from_histogram(accumulator.max_hand_size_histogram),
            longest=accumulator.longest_game_number or None,
            first_unfinished=accumulator.first_unfinished_number or None,
            _job=job,
        )

    @property
    def game_count(self) -> int:
        """The number of matches, or of rounds in a run of single rounds."""
        return self.rounds if self.matches is None else self.matches

    def record(self, number: int) -> Match:
        """Replay round or match `number` of the run, and return it as a match to save."""
        return self._job.record_game(validate_int("number", number, 1, self.game_count) - 1)

    def to_csv(self) -> str:
        return reports.format_simulation_csv(self)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Plot the win rates and round lengths, as PNG, SVG or PDF."""
        charts.plot_simulation(self, path)

    def __repr__(self) -> str:
        return reports.format_simulation(self)


def _build_pair_stats(bots: list[BotStats], seats: tuple[int, ...]) -> PairStats:
    stats = replace(bots[seats[0]], name=" & ".join(bots[seat].name for seat in seats))
    return PairStats(**vars(stats), seats=seats)


def _build_bot_stats(name: str, accumulator: Accumulator, seat: int) -> BotStats:
    points, round_count = accumulator.point_sums[seat], accumulator.round_count
    return BotStats(
        **vars(WinStats.from_counts(accumulator.game_wins[seat], accumulator.game_count)),
        name=name,
        round_wins=accumulator.round_wins[seat],
        points=points,
        points_per_round=points / max(round_count, 1),
        points_margin=compute_mean_margin(
            points, accumulator.squared_point_sums[seat], round_count
        ),
    )
