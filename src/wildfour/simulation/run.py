"""The entry points `simulate` and `play_game`, which validate their arguments and run a job."""

import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from wildfour.game.limits import AUTO_TARGET, MAX_TARGET, Target
from wildfour.game.match import Match
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.game.seeds import validate_seed
from wildfour.game.state_builder import create_empty_state
from wildfour.game.validation import validate_int
from wildfour.simulation.accumulator import Accumulator, merge_accumulators
from wildfour.simulation.bot_specs import BotLike, parse_bot_specs
from wildfour.simulation.dataset import LoggedChunk, LoggingJob, open_dataset, validate_dataset_path
from wildfour.simulation.errors import Interrupted
from wildfour.simulation.job import SimulationJob
from wildfour.simulation.progress import ProgressCallback, track_progress
from wildfour.simulation.results import SimulationResult
from wildfour.simulation.rule_sets import RulesLike, parse_rules
from wildfour.simulation.scheduler import ChunkScheduler
from wildfour.simulation.workers import ChunkJob, require_cluster_extra

MAX_GAME_COUNT = 10**12
MAX_WORKER_COUNT = 1024


def simulate(
    bots: str | Sequence[BotLike],
    *,
    rounds: int | None = None,
    matches: int | None = None,
    rules: RulesLike = OFFICIAL_RULES,
    target: Target = AUTO_TARGET,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool | ProgressCallback = True,
    dataset: str | os.PathLike[str] | None = None,
) -> SimulationResult:
    """Play `rounds` rounds or `matches` matches with one bot per seat. The deal rotates.

    A bot is a name, `my_bot.py:MyBot`, a class, an instance or a Numba function. `jobs` limits the
    cores used, and `scheduler` is a Dask cluster's address; neither changes the result.
    The default `target` follows the `scoring` option.
    `dataset` is a Parquet file for every decision, which is replaced only if the run completes.
    Ctrl-C raises Interrupted, whose `result` covers the completed games.
    """
    unit, game_count, target = resolve_run_length(rounds, matches, target)
    jobs = resolve_worker_count(jobs, scheduler)
    dataset_path = None if dataset is None else validate_dataset_path(dataset)
    job = _create_job(bots, rules, target, resolve_seed(seed))
    chunk_job: ChunkJob[Any] = job if dataset_path is None else LoggingJob(job)
    chunk_job.warm_up()
    totals = Accumulator()

    def add_chunk(chunk_totals: Accumulator) -> None:
        nonlocal totals
        totals = merge_accumulators(totals, chunk_totals)

    def add_logged_chunk(chunk: LoggedChunk) -> None:
        dataset_writer.write_rounds(chunk.round_logs)
        add_chunk(chunk.totals)

    def build_result(*, interrupted: bool) -> SimulationResult:
        seconds = chunk_scheduler.elapsed_seconds
        return SimulationResult.from_accumulator(job, totals, seconds, interrupted=interrupted)

    with ExitStack() as stack:
        consume_chunk: Callable[[Any], None] = add_chunk
        if dataset_path is not None:
            dataset_writer = stack.enter_context(open_dataset(job, dataset_path))
            consume_chunk = add_logged_chunk
        report_progress = stack.enter_context(track_progress(progress, unit, game_count))
        chunk_scheduler = ChunkScheduler(chunk_job, game_count, consume_chunk, report_progress)
        try:
            chunk_scheduler.run(jobs, scheduler)
        except KeyboardInterrupt:
            raise Interrupted(build_result(interrupted=True)) from None
    return build_result(interrupted=False)


def play_game(
    bots: str | Sequence[BotLike],
    number: int,
    *,
    seed: int,
    rules: RulesLike = OFFICIAL_RULES,
    target: Target = None,
) -> Match:
    """Play only round `number` of the run with `seed`, or match `number` if `target` is set."""
    if seed is None:
        raise TypeError("seed must be the seed that the run reported, got None.")
    number = validate_int("number", number, 1, MAX_GAME_COUNT)
    return _create_job(bots, rules, target, resolve_seed(seed)).record_game(number - 1)


def resolve_run_length(
    rounds: int | None, matches: int | None, target: Target
) -> tuple[str, int, Target]:
    """Return the unit of a run, its game count, and its target, which is None for rounds."""
    if (rounds is None) == (matches is None):
        raise ValueError(f"Pass either rounds or matches, got {rounds=} and {matches=}.")
    if matches is None:
        return "rounds", validate_int("rounds", rounds, 1, MAX_GAME_COUNT), None
    match_count = validate_int("matches", matches, 1, MAX_GAME_COUNT)
    if target != AUTO_TARGET:
        target = validate_int("target", target, 1, MAX_TARGET)
    return "matches", match_count, target


def resolve_worker_count(jobs: int | None, scheduler: str | None) -> int:
    """Validate `jobs` and `scheduler`, and return the number of local cores to use."""
    if scheduler is not None:
        require_cluster_extra()
    return _count_cores() if jobs is None else validate_int("jobs", jobs, 1, MAX_WORKER_COUNT)


def resolve_seed(seed: int | None) -> int:
    """Validate `seed`, or generate one that is short enough to type and exact in a spreadsheet."""
    validated_seed = validate_seed(seed)
    return secrets.randbelow(10**9) if validated_seed is None else validated_seed


def _create_job(
    bots: str | Sequence[BotLike], rules: RulesLike, target: Target, seed: int
) -> SimulationJob:
    bot_specs, parsed_rules = parse_bot_specs(bots), parse_rules(rules)
    resolved_target = parsed_rules.resolve_target(target)
    create_empty_state(len(bot_specs), parsed_rules, resolved_target)  # Validates its arguments.
    return SimulationJob(bot_specs, parsed_rules, resolved_target, seed)


def _count_cores() -> int:
    from loky import cpu_count  # Unlike os.cpu_count, it respects a container's CPU quota.

    return int(cpu_count())
