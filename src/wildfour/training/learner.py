"""The training loop: actor threads fill batches while the optimizer consumes earlier ones."""

import random
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, cast

import jax
import numpy as np
from numpy.typing import NDArray

from wildfour.atomic_file import replace_atomically
from wildfour.bots.neural.features import Floats
from wildfour.game.seeds import derive_rng_state
from wildfour.jit.external_arrays import copy_aligned
from wildfour.jit.structs import create_struct_array
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import MAX_PLAYERS
from wildfour.training.actor import DECISIONS_PER_MATCHUP, fill_batch
from wildfour.training.batch import DECISION_COUNT, TrainingBatch
from wildfour.training.league import Scenario, sample_matchups
from wildfour.training.model import Parameters, create_parameters, export_weights
from wildfour.training.ppo import create_training_state, update_state

MATCHUP_POOL_SIZE = 8000
_SPARE_BATCH_COUNT = 3  # Queued beyond one for each thread, so that no thread waits.

_export_weights = jax.jit(export_weights)


class Progress(NamedTuple):
    """The results of one batch. Each row of `results` is a scenario's rounds won and played."""

    results: NDArray[np.int64]
    metrics: dict[str, jax.Array]


class Learner:
    """Trains a network on `scenarios`, with `batch_size` decisions in each update."""

    def __init__(self, scenarios: Sequence[Scenario], batch_size: int, thread_count: int) -> None:
        self.state = create_training_state(create_parameters(seed=0))
        self.update_count = self.decision_count = 0
        self._scenario_count, self._thread_count = len(scenarios), thread_count
        self._batch_size = batch_size
        pool = sample_matchups(scenarios, MATCHUP_POOL_SIZE, random.Random(0))
        self._matchups, self._lineups = cast(tuple[NDArray[Any], NDArray[Any]], pool)

    def train(self, schedule: Iterable[tuple[float, float]]) -> Iterator[Progress]:
        """Make one update for each learning rate and entropy coefficient of `schedule`."""
        with ThreadPoolExecutor(self._thread_count) as executor:
            futures: deque[tuple[TrainingBatch, Future[Any]]] = deque()

            def submit_batch(batch: TrainingBatch) -> None:
                seed = derive_rng_state(self.update_count + len(futures), "training")
                weights = self._get_weights(self.state.parameters)
                futures.append((batch, executor.submit(self._collect, batch, weights, seed)))

            for _ in range(self._thread_count + _SPARE_BATCH_COUNT):
                submit_batch(TrainingBatch.allocate(self._batch_size))
            for learning_rate, entropy_coefficient in schedule:
                batch, future = futures.popleft()
                results, device_batch = future.result()
                self.state, metrics = update_state(
                    self.state, device_batch, learning_rate, entropy_coefficient
                )
                self.update_count += 1
                self.decision_count += int(batch.counts[DECISION_COUNT])
                submit_batch(batch)  # It waits for the new weights, and so for the batch's use.
                yield Progress(results, metrics)
            executor.shutdown(cancel_futures=True)

    def evaluate(self, batch_count: int) -> NDArray[np.int64]:
        """Return the results of the exported network without exploration, on untrained seeds."""
        weights = self._get_weights(self.state.average_parameters)

        def play_batch(batch_index: int) -> NDArray[np.int64]:
            batch = TrainingBatch.allocate(self._batch_size)
            return self.play(batch, weights, derive_rng_state(batch_index, "evaluation"), False)

        with ThreadPoolExecutor(self._thread_count) as executor:
            return np.stack([*executor.map(play_batch, range(batch_count))]).sum(axis=0)

    def play(
        self, batch: TrainingBatch, weights: Floats, seed: int, explores: bool
    ) -> NDArray[np.int64]:
        """Fill `batch` from random matchups. Return each scenario's rounds won and played."""
        matchup_count = self._batch_size // DECISIONS_PER_MATCHUP + 1
        indexes = np.random.default_rng(abs(seed)).integers(len(self._matchups), size=matchup_count)
        matchups, lineups = self._matchups[indexes], self._lineups[indexes]
        sights = create_struct_array(
            [Sight(seat=seat, assumes_no_voluntary_draw=True) for seat in range(MAX_PLAYERS)]
        )
        fill_batch(cast(Any, matchups), cast(Any, lineups), sights, weights, seed, explores, *batch)
        results = np.zeros((self._scenario_count, 2), np.int64)
        counts = np.stack([matchups["win_count"], matchups["round_count"]], axis=1)
        np.add.at(results, matchups["scenario_index"], counts)
        return results

    def save_weights(self, path: Path) -> None:
        """Write the averaged policy in half precision, as `master` loads it."""
        with replace_atomically(path) as temporary_path, temporary_path.open("wb") as file:
            np.save(file, self._get_weights(self.state.average_parameters).astype(np.float16))

    def save_checkpoint(self, path: Path) -> None:
        counts = [self.update_count, self.decision_count]
        with replace_atomically(path) as temporary_path, temporary_path.open("wb") as file:
            np.savez(file, counts, *jax.tree.leaves(self.state))

    def load_checkpoint(self, path: Path) -> None:
        with np.load(path) as checkpoint:
            counts, *leaves = checkpoint.values()
        self.update_count, self.decision_count = counts.tolist()
        self.state = jax.device_put(jax.tree.unflatten(jax.tree.structure(self.state), leaves))

    def _collect(
        self, batch: TrainingBatch, weights: Floats, seed: int
    ) -> tuple[NDArray[np.int64], TrainingBatch]:
        return self.play(batch, weights, seed, explores=True), jax.device_put(batch)

    def _get_weights(self, parameters: Parameters) -> Floats:
        return copy_aligned(np.asarray(_export_weights(parameters)))
