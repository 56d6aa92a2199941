"""The games of a tournament. Each deal is played by every pairing, in both seatings."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wildfour.game.rules import Rules
from wildfour.simulation.accumulator import OUTCOME_BUFFER_SIZE
from wildfour.simulation.bot_specs import BotSpec
from wildfour.simulation.job import SimulationJob
from wildfour.simulation.teams import get_teams

# The winning seat, which is NOBODY for an unfinished game, and its final score.
OUTCOME_DTYPE = np.dtype([("seat", np.int8), ("score", np.int32)])

type Outcomes = NDArray[np.void]  # Of OUTCOME_DTYPE, by deal and then by seating.


@dataclass(frozen=True, eq=False)
class TournamentJob:
    """A `ChunkJob` whose games are deals. A chunk has at most OUTCOME_BUFFER_SIZE of them."""

    bot_specs: tuple[BotSpec, ...]
    players: int
    rules: Rules
    target: int | None
    seed: int

    @cached_property
    def seatings(self) -> list[tuple[int, int]]:
        """Ordered pairs of bot indexes. Seatings `2k` and `2k + 1` are the same pairing."""
        pairings = combinations(range(len(self.bot_specs)), 2)
        return [seating for pairing in pairings for seating in (pairing, pairing[::-1])]

    @cached_property
    def sides(self) -> list[int]:
        """By seat, the index into a seating of the bot that sits there. Teams alternate."""
        teams = get_teams(self.players, self.rules)
        if len(teams) % 2:
            unit = "pairs" if self.rules.partners else "seats"
            raise ValueError(
                f"Two bots share each table, so the number of {unit} must be even, "
                f"not {len(teams)}."
            )
        side_by_seat = {seat: index % 2 for index, team in enumerate(teams) for seat in team}
        return [side_by_seat[seat] for seat in range(self.players)]

    @cached_property
    def is_compiled(self) -> bool:
        return all(job.is_compiled for job in self._seating_jobs)

    def warm_up(self) -> None:
        for job in self._seating_jobs:
            job.warm_up()

    def align_chunk_stop(self, start: int, stop: int) -> int:
        aligned_stops = {job.align_chunk_stop(start, stop) for job in self._seating_jobs}
        return min(aligned_stops - {stop}, default=stop)  # All jobs with blocks agree.

    def play_games(self, start: int, stop: int) -> Outcomes:
        outcomes = np.empty((stop - start, len(self.seatings)), OUTCOME_DTYPE)
        buffer_indexes = np.arange(start, stop) % OUTCOME_BUFFER_SIZE
        for index, job in enumerate(self._seating_jobs):
            totals = job.play_games(start, stop)
            outcomes["seat"][:, index] = np.asarray(totals.game_winners)[buffer_indexes] - 1
            outcomes["score"][:, index] = np.asarray(totals.winning_scores)[buffer_indexes]
        return outcomes

    @cached_property
    def _seating_jobs(self) -> list[SimulationJob]:
        """They share `seed`, so the games with one index have the same deal and dealer."""
        return [
            SimulationJob(
                tuple(self.bot_specs[seating[side]] for side in self.sides),
                self.rules,
                self.target,
                self.seed,
            )
            for seating in self.seatings
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return TournamentJob, (self.bot_specs, self.players, self.rules, self.target, self.seed)
