"""Streaming a run's decisions to a Parquet file. It requires the dataset extra.

Workers send back event logs, which are far smaller than the rows that they expand to.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wildfour.atomic_file import replace_atomically
from wildfour.jit.structs import get_dtype
from wildfour.runtime.encoding.layout import get_layout
from wildfour.runtime.round_loop import ACTION_LIMIT
from wildfour.simulation.accumulator import Accumulator
from wildfour.simulation.bot_specs import BotSpec
from wildfour.simulation.decision_replay import DecisionRow, index_action_ids, replay_decisions
from wildfour.simulation.driver_structs import create_lineup, create_round_state
from wildfour.simulation.errors import require_extra
from wildfour.simulation.job import SimulationJob

ROW_GROUP_SIZE = 32_768  # A row group ends with the round that reaches this count.


class RoundLog(NamedTuple):
    game_index: int
    round_number: int
    event_log: bytes


class LoggedChunk(NamedTuple):
    totals: Accumulator
    round_logs: list[RoundLog]


@dataclass(frozen=True)
class LoggingJob:
    """A `ChunkJob` that plays the games of `job`, and also returns their event logs."""

    job: SimulationJob
    is_compiled = False  # Python collects the log of each round.

    @property
    def bot_specs(self) -> tuple[BotSpec, ...]:
        return self.job.bot_specs

    def warm_up(self) -> None:
        self.job.warm_up()
        self.job.warm_up_driver()

    def align_chunk_stop(self, start: int, stop: int) -> int:
        return self.job.align_chunk_stop(start, stop)

    def play_games(self, start: int, stop: int) -> LoggedChunk:
        round_logs = []
        totals = self.job.visit_rounds(
            range(start, stop),
            lambda driver, game_index, round_number: round_logs.append(
                RoundLog(game_index, round_number, bytes(driver.event_log))
            ),
        )
        return LoggedChunk(totals, round_logs)


class DatasetWriter:
    """Expands the round logs of `job` to rows, and writes them a row group at a time."""

    def __init__(self, job: SimulationJob, path: Path) -> None:
        from pyarrow import parquet

        player_count = len(job.bot_specs)
        layout = get_layout(player_count, job.manual_caller_mask != 0, job.rules)
        lineup, sights = create_lineup([None] * player_count)
        lineup.manual_caller_mask = job.manual_caller_mask
        state = create_round_state(player_count, job.rules, job.target)
        self._replay_arguments = state, lineup, sights, job.rng_seed, index_action_ids(layout)
        # Before each action, every other seat may decline once. Unused pages take no memory.
        capacity = ROW_GROUP_SIZE + ACTION_LIMIT * player_count
        self._rows: Any = np.empty(capacity, get_dtype(DecisionRow))
        self._observations = np.empty((capacity, layout.observation_size), np.int8)
        self._masks = np.empty((capacity, len(layout.actions)), np.int8)
        self._row_count = 0
        description = {
            "bots": [spec.name for spec in job.bot_specs],
            "rules": job.rules.names,
            "target": job.target,
            "seed": job.seed,
            "fields": {name: [part.start, part.stop] for name, part in layout.fields.items()},
            "actions": layout.actions,
        }
        schema = self._create_table().schema.with_metadata({"wildfour": json.dumps(description)})
        self.file = parquet.ParquetWriter(path, schema, compression="zstd")

    def write_rounds(self, round_logs: list[RoundLog]) -> None:
        for round_log in round_logs:
            start = self._row_count
            self._row_count += replay_decisions(
                *self._replay_arguments,
                *round_log,
                self._rows[start:],
                self._observations[start:],
                self._masks[start:],
            )
            if self._row_count >= ROW_GROUP_SIZE:
                self.flush_rows()

    def flush_rows(self) -> None:
        if self._row_count:
            self.file.write_table(self._create_table())
            self._row_count = 0

    def _create_table(self) -> Any:
        import pyarrow

        rows = self._rows[: self._row_count]
        columns = {name: rows[name] for name in rows.dtype.names}
        for name, matrix in ("observation", self._observations), ("mask", self._masks.view(bool)):
            values = matrix[: self._row_count].ravel()
            columns[name] = pyarrow.FixedSizeListArray.from_arrays(values, matrix.shape[1])
        return pyarrow.table(columns)


def validate_dataset_path(path: str | os.PathLike[str]) -> Path:
    """Raise before a run starts, if its dataset could not be saved at the end."""
    require_extra("dataset", "A dataset", "pyarrow")
    resolved_path = Path(path).expanduser().resolve()
    if resolved_path.exists() and not resolved_path.is_file():
        raise ValueError(f"dataset must name a regular file, got {str(path)!r}.")
    return resolved_path


@contextmanager
def open_dataset(job: SimulationJob, path: Path) -> Iterator[DatasetWriter]:
    """Yield a writer whose file replaces `path` only if the block succeeds."""
    with replace_atomically(path) as temporary_path:
        temporary_path.touch()  # Unlike pyarrow's, this error names `path`.
        writer = DatasetWriter(job, temporary_path)
        with writer.file:
            yield writer
            writer.flush_rows()
