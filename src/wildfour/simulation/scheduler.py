"""Splitting a run into chunks, and consuming their outputs in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from wildfour.simulation import workers
from wildfour.simulation.progress import ProgressCallback
from wildfour.simulation.workers import ChunkJob, ChunkPool, ChunkResult

TRIAL_SECONDS = 0.01
IN_PROCESS_CHUNK_SECONDS = 0.1  # Python handles SIGINT only between compiled calls.
PROCESS_START_SECONDS = 1.0
PENDING_CHUNKS_PER_WORKER = 4
MAX_GROWTH_FACTOR = 8  # The largest ratio of a chunk's size to the completed game count.


class ChunkScheduler[Output]:
    """Plays a job's games, and passes each chunk's output to `consume_output` in game order.

    The consumed outputs always cover a prefix of the games, so an interruption adds no bias.
    """

    def __init__(
        self,
        job: ChunkJob[Output],
        game_count: int,
        consume_output: Callable[[Output], None],
        report_progress: ProgressCallback,
        max_chunk_size: int | None = None,
    ) -> None:
        self._job, self._game_count = job, game_count
        self._consume_output, self._report_progress = consume_output, report_progress
        self._max_chunk_size = max_chunk_size or game_count
        self._completed_count = 0
        self.elapsed_seconds = 0.0
        self._worker_seconds = 0.0  # Summed over all chunks.

    def run(self, jobs: int, cluster_address: str | None) -> None:
        """Play every game, on up to `jobs` local cores or on the cluster at `cluster_address`."""
        if cluster_address is None:
            self._run_local(jobs)
        else:
            with workers.open_cluster_pool(self._job, cluster_address) as pool:
                self._run_on_pool(pool)

    def _run_local(self, jobs: int) -> None:
        """Run chunks in-process; start up to `jobs` workers if that repays their start-up cost."""
        with self._measure_elapsed():
            while self._remaining_count and (jobs == 1 or not self._is_pool_worthwhile()):
                start = self._completed_count
                size = self._choose_chunk_size(self._remaining_count, IN_PROCESS_CHUNK_SECONDS)
                stop = self._choose_chunk_stop(start, size)
                self._consume_chunk(workers.play_chunk(self._job, start, stop))
        if self._remaining_count:
            is_compiled = self._job.is_compiled
            open_pool = workers.open_thread_pool if is_compiled else workers.open_process_pool
            with open_pool(self._job, min(jobs, self._remaining_count)) as pool:
                self._run_on_pool(pool)

    @property
    def _remaining_count(self) -> int:
        return self._game_count - self._completed_count

    def _run_on_pool(self, pool: ChunkPool[Output]) -> None:
        pending: deque[Future[ChunkResult[Output]]] = deque()
        start = self._completed_count
        with self._measure_elapsed():
            while self._remaining_count:
                worker_count = pool.get_worker_count()
                max_pending_count = PENDING_CHUNKS_PER_WORKER * worker_count
                while start < self._game_count and len(pending) < max_pending_count:
                    unsubmitted_count = self._game_count - start
                    size = self._choose_chunk_size(unsubmitted_count, pool.chunk_seconds)
                    # Chunks shrink toward the end, so that the workers finish together.
                    tapered_size = -(-unsubmitted_count // (2 * worker_count))
                    stop = self._choose_chunk_stop(start, min(size, max(tapered_size, size // 16)))
                    pending.append(pool.submit(start, stop))
                    start = stop
                self._consume_chunk(pending.popleft().result())

    def _is_pool_worthwhile(self) -> bool:
        if self._worker_seconds < TRIAL_SECONDS or self._remaining_count == 1:
            return False
        remaining_seconds = self._remaining_count * self._worker_seconds / self._completed_count
        return self._job.is_compiled or remaining_seconds > 2 * PROCESS_START_SECONDS

    def _choose_chunk_size(self, max_size: int, target_seconds: float) -> int:
        if not self._worker_seconds:
            return 1
        estimated_size = int(target_seconds * self._completed_count / self._worker_seconds)
        max_size = min(max_size, MAX_GROWTH_FACTOR * self._completed_count, self._max_chunk_size)
        return max(1, min(estimated_size, max_size))

    def _choose_chunk_stop(self, start: int, size: int) -> int:
        return min(self._job.align_chunk_stop(start, start + size), self._game_count)

    def _consume_chunk(self, chunk: ChunkResult[Output]) -> None:
        self._consume_output(chunk.output)
        self._completed_count += chunk.game_count
        self._worker_seconds += chunk.elapsed_seconds
        self._report_progress(self._completed_count, self._game_count)

    @contextmanager
    def _measure_elapsed(self) -> Iterator[None]:
        start_time = time.perf_counter()
        try:
            yield
        finally:
            self.elapsed_seconds += time.perf_counter() - start_time
