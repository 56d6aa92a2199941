"""Worker pools that play chunks of a run: threads, processes, or a Dask cluster."""

import inspect
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol

import cloudpickle

from wildfour.bots.custom import format_exception
from wildfour.bots.threads import DaemonThreadPool
from wildfour.simulation.bot_specs import BotSpec
from wildfour.simulation.errors import require_extra
from wildfour.simulation.pickling import pickle_by_value

CONNECT_TIMEOUT_SECONDS = 10

_worker_job_pickle = b""  # Set in a worker process, which receives its job only once.


class ChunkJob[Output](Protocol):
    """The picklable parameters of a run, from which any process can play any range of its games."""

    @property
    def bot_specs(self) -> tuple[BotSpec, ...]: ...

    @property
    def is_compiled(self) -> bool:
        """Whether `play_games` releases the GIL, so that threads can play chunks in parallel."""

    def warm_up(self) -> None: ...

    def align_chunk_stop(self, start: int, stop: int) -> int:
        """Return an efficient end for a chunk: after `start`, and at most `stop` if possible."""

    def play_games(self, start: int, stop: int) -> Output: ...


class ChunkResult[Output](NamedTuple):
    output: Output
    game_count: int
    elapsed_seconds: float


@dataclass(frozen=True)
class ChunkPool[Output]:
    submit: Callable[[int, int], Future[ChunkResult[Output]]]  # Takes the chunk's start and stop.
    get_worker_count: Callable[[], int]  # A cluster may grow or shrink.
    chunk_seconds: float  # The target duration, long enough to amortize dispatch.


def play_chunk[Output](job: ChunkJob[Output], start: int, stop: int) -> ChunkResult[Output]:
    start_time = time.perf_counter()
    return ChunkResult(job.play_games(start, stop), stop - start, time.perf_counter() - start_time)


@contextmanager
def open_thread_pool[Output](
    job: ChunkJob[Output], worker_count: int
) -> Iterator[ChunkPool[Output]]:
    with DaemonThreadPool(worker_count) as executor:
        submit = partial(executor.submit, partial(play_chunk, job))
        yield ChunkPool(submit, lambda: worker_count, chunk_seconds=0.05)


@contextmanager
def open_process_pool[Output](
    job: ChunkJob[Output], worker_count: int
) -> Iterator[ChunkPool[Output]]:
    from loky import ProcessPoolExecutor

    # Only this process holds `writer`, so the workers read EOF when it dies, even by SIGKILL.
    reader, writer = multiprocessing.Pipe(duplex=False)
    executor = ProcessPoolExecutor(
        worker_count,
        initializer=_initialize_worker,
        initargs=(_pickle_job(job), reader),
        # A bot's BLAS library would otherwise start one thread per core in every process.
        env=dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    )
    try:
        submit = partial(executor.submit, _play_worker_chunk)
        submit(0, 0).result()  # Wait for the first worker, so that timing excludes start-up.
        yield ChunkPool(submit, lambda: worker_count, chunk_seconds=0.1)
    except BrokenExecutor as error:
        raise ChildProcessError(
            "A worker process died: a bot may have crashed it, or used up the memory."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)
        reader.close()
        writer.close()


def require_cluster_extra() -> None:
    require_extra("cluster", "A scheduler", "distributed")


@contextmanager
def open_cluster_pool[Output](job: ChunkJob[Output], address: str) -> Iterator[ChunkPool[Output]]:
    """Dask retries a lost chunk on another worker, which is safe because it is deterministic."""
    from distributed import Client, KilledWorker
    from distributed.comm import resolve_address

    job_pickle, address = _pickle_job(job), address.strip()
    try:
        resolve_address(address)  # A Client with an invalid address hangs when garbage-collected.
    except (OSError, ValueError) as error:
        raise ValueError(f"{address!r} is no address like tcp://host:8786: {error}") from error
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_TIMEOUT_SECONDS)
        except TimeoutError as error:
            raise ConnectionError(f"The Dask scheduler at {address} has no workers.") from error
        executor = client.get_executor(pure=False)

        @lru_cache(maxsize=1)  # Queries the scheduler at most once per second.
        def count_threads(_current_second: int) -> int:
            return max(1, sum(client.nthreads().values()))

        submit = partial(executor.submit, _play_pickled_chunk, job_pickle)
        try:
            yield ChunkPool(submit, lambda: count_threads(int(time.monotonic())), chunk_seconds=0.5)
        except KilledWorker as error:
            raise ChildProcessError(
                "The same games killed several Dask workers: a bot may be crashing them."
            ) from error
        finally:
            executor.shutdown(wait=False)


def _pickle_job(job: ChunkJob[Any]) -> bytes:
    """Pickle each bot's module by value if possible, because a worker may not have that module."""
    modules = {inspect.getmodule(spec.source) for spec in job.bot_specs}
    with suppress(Exception), ExitStack() as stack:
        for module in modules:
            if module and not module.__name__.startswith("wildfour."):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return pickle_by_value(job)
    try:
        return pickle_by_value(job)
    except Exception as error:
        raise ValueError(
            f"The bots cannot be sent to other processes: {format_exception(error)}. "
            "Name them by file, as in my_bot.py:MyBot, or use one job."
        ) from error


@lru_cache(maxsize=4)
def _load_job(job_pickle: bytes) -> ChunkJob[Any]:
    job: ChunkJob[Any] = pickle.loads(job_pickle)
    job.warm_up()
    return job


def _play_pickled_chunk(job_pickle: bytes, start: int, stop: int) -> ChunkResult[Any]:
    return play_chunk(_load_job(job_pickle), start, stop)


def _exit_on_eof(parent_pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        parent_pipe.recv_bytes()
    os._exit(1)


def _initialize_worker(job_pickle: bytes, parent_pipe: Connection) -> None:
    global _worker_job_pickle
    threading.Thread(target=_exit_on_eof, args=(parent_pipe,), daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    sys.stdout = sys.stderr  # A bot's output must not corrupt the report on stdout.
    _worker_job_pickle = job_pickle
    with suppress(Exception):  # The first chunk raises it again, and that reaches the parent.
        _load_job(job_pickle)


def _play_worker_chunk(start: int, stop: int) -> ChunkResult[Any]:
    return _play_pickled_chunk(_worker_job_pickle, start, stop)
