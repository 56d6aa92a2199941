"""The return value of `run_tournament`."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Self

import msgspec
import numpy as np

from wildfour.atomic_file import replace_atomically
from wildfour.kernel.state import NOBODY
from wildfour.simulation.text_table import format_csv, write_csv
from wildfour.simulation.tournament.job import Outcomes, TournamentJob
from wildfour.simulation.tournament.ratings import estimate_ratings
from wildfour.simulation.tournament.reports import format_tournament, plot_tournament
from wildfour.simulation.tournament.summary import BotRating, GameOutcome, TournamentSummary

RATING_DECIMALS = 2  # Further digits depend on the machine's linear algebra library.


@dataclass(frozen=True, repr=False)
class Tournament(TournamentSummary):
    """A summary that prints as a cross table, with the outcome of each game."""

    _job: TournamentJob = field(compare=False)
    _outcomes: Outcomes = field(compare=False)

    @classmethod
    def from_outcomes(
        cls, job: TournamentJob, outcomes: Outcomes, seconds: float, *, interrupted: bool
    ) -> Self:
        winning_sides = np.array([*job.sides, NOBODY], np.int8)[outcomes["seat"]]
        in_order, rotated = winning_sides[:, ::2], winning_sides[:, 1::2]
        wins = np.add(in_order == 0, rotated == 1, dtype=np.int8)
        losses = np.add(in_order == 1, rotated == 0, dtype=np.int8)
        ratings, margins = estimate_ratings(job.seatings[::2], wins, losses)
        win_matrix = np.zeros((len(ratings), len(ratings)), int)
        win_matrix[*np.transpose(job.seatings[::2])] = wins.sum(axis=0)
        win_matrix[*np.transpose(job.seatings[1::2])] = losses.sum(axis=0)
        rows = np.transpose([ratings, ratings - margins, ratings + margins]).round(RATING_DECIMALS)
        order, names = np.argsort(-rows[:, 0], kind="stable"), _get_unique_names(job)
        return cls(
            seed=job.seed,
            players=job.players,
            rules=job.rules.names,
            target=job.target,
            deals=len(outcomes),
            unfinished=int(np.count_nonzero(winning_sides == NOBODY)),
            interrupted=interrupted,
            seconds=seconds,
            bots=[BotRating(names[index], *rows[index].tolist()) for index in order],
            wins=win_matrix[np.ix_(order, order)].tolist(),
            _job=job,
            _outcomes=outcomes,
        )

    def generate_games(self) -> Iterator[GameOutcome]:
        """Yield every game's outcome, deal by deal."""
        names, sides = _get_unique_names(self._job), self._job.sides
        seated_names = [(names[first], names[second]) for first, second in self._job.seatings]
        for deal_number, deal_outcomes in enumerate(self._outcomes, start=1):
            for pair, (seat, score) in zip(seated_names, deal_outcomes.tolist(), strict=True):
                winner = None if seat == NOBODY else pair[sides[seat]]
                yield GameOutcome(deal_number, *pair, winner, score)

    def to_csv(self) -> str:
        """Return one row for each game."""
        return format_csv(chain([GameOutcome._fields], self.generate_games()))

    def save_games(self, path: str | os.PathLike[str]) -> None:
        """Write every game's outcome as CSV, or as a JSON array, according to the suffix."""
        validate_games_path(path)
        with (
            replace_atomically(Path(path).resolve()) as temporary_path,
            temporary_path.open("w", encoding="utf-8", newline="") as file,
        ):
            if Path(path).suffix.lower() == ".csv":
                write_csv(file, chain([GameOutcome._fields], self.generate_games()))
                return
            file.write("[")
            for index, game in enumerate(self.generate_games()):
                file.write(",\n" * bool(index) + msgspec.json.encode(game._asdict()).decode())
            file.write("]\n")

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Plot the ratings and the cross table, as PNG, SVG or PDF."""
        plot_tournament(self, path)

    def __repr__(self) -> str:
        return format_tournament(self)


def validate_games_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() not in (".csv", ".json"):
        raise ValueError(f"A file of games must end in .csv or .json, not {Path(path).name!r}.")


def _get_unique_names(job: TournamentJob) -> list[str]:
    """Return the bots' names, with a number after each repeated one."""
    names, counts = [], Counter[str]()
    for spec in job.bot_specs:
        counts[spec.name] += 1
        names.append(spec.name if counts[spec.name] == 1 else f"{spec.name} ({counts[spec.name]})")
    return names
