"""The entry point `run_tournament`."""

from collections.abc import Sequence

import numpy as np

from wildfour.game.limits import AUTO_TARGET, Target
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.game.state_builder import create_empty_state
from wildfour.simulation.accumulator import OUTCOME_BUFFER_SIZE
from wildfour.simulation.bot_specs import BotLike, parse_bot_spec, split_bots
from wildfour.simulation.errors import Interrupted
from wildfour.simulation.progress import ProgressCallback, track_progress
from wildfour.simulation.rule_sets import RulesLike, parse_rules
from wildfour.simulation.run import resolve_run_length, resolve_seed, resolve_worker_count
from wildfour.simulation.scheduler import ChunkScheduler
from wildfour.simulation.tournament.job import OUTCOME_DTYPE, TournamentJob
from wildfour.simulation.tournament.results import Tournament

MIN_BOT_COUNT, MAX_BOT_COUNT = 2, 40
MAX_TOTAL_GAME_COUNT = 100_000_000  # Every outcome is kept in memory.


def run_tournament(
    bots: str | Sequence[BotLike],
    *,
    rounds: int | None = None,
    matches: int | None = None,
    players: int = 2,
    rules: RulesLike = OFFICIAL_RULES,
    target: Target = AUTO_TARGET,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool | ProgressCallback = True,
) -> Tournament:
    """Let every two of `bots` play `rounds` rounds or `matches` matches, and rate them.

    Each deal is played twice, with the seats rotated, so an odd count is rounded up.
    The other parameters are those of `simulate`.
    Ctrl-C raises Interrupted, whose `result` covers the deals that every pairing has completed.
    """
    unit, games_per_pairing, target = resolve_run_length(rounds, matches, target)
    jobs = resolve_worker_count(jobs, scheduler)
    job = _create_job(bots, players, rules, target, resolve_seed(seed))
    deal_count, seating_count = -(-games_per_pairing // 2), len(job.seatings)
    total_count = deal_count * seating_count
    if total_count > MAX_TOTAL_GAME_COUNT:
        raise ValueError(
            f"A tournament has at most {MAX_TOTAL_GAME_COUNT:,} {unit} in all, not {total_count:,}."
        )
    job.warm_up()
    chunks = [np.empty((0, seating_count), OUTCOME_DTYPE)]

    def build_result(*, interrupted: bool) -> Tournament:
        outcomes, seconds = np.concatenate(chunks), chunk_scheduler.elapsed_seconds
        return Tournament.from_outcomes(job, outcomes, seconds, interrupted=interrupted)

    with track_progress(progress, unit, total_count) as report_progress:
        chunk_scheduler = ChunkScheduler(
            job,
            deal_count,
            chunks.append,
            lambda completed_count, _: report_progress(
                completed_count * seating_count, total_count
            ),
            OUTCOME_BUFFER_SIZE,
        )
        try:
            chunk_scheduler.run(jobs, scheduler)
        except KeyboardInterrupt:
            raise Interrupted(build_result(interrupted=True)) from None
    return build_result(interrupted=False)


def _create_job(
    bots: str | Sequence[BotLike], players: int, rules: RulesLike, target: Target, seed: int
) -> TournamentJob:
    entries, parsed_rules = split_bots(bots), parse_rules(rules)
    if not MIN_BOT_COUNT <= len(entries) <= MAX_BOT_COUNT:
        raise ValueError(f"Give from {MIN_BOT_COUNT} to {MAX_BOT_COUNT} bots, not {len(entries)}.")
    state = create_empty_state(players, parsed_rules, target)  # Validates its arguments.
    bot_specs = tuple(map(parse_bot_spec, entries))
    return TournamentJob(bot_specs, state.players, parsed_rules, state.target or None, seed)
