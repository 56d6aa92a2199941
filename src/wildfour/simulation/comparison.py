"""Measuring the effect of rule options, by playing the same deals under each rule set."""

import os
from collections.abc import Iterable, Sequence

from wildfour.game.rules import Rules
from wildfour.game.validation import validate_int
from wildfour.kernel.state import MAX_PLAYERS, MIN_PLAYERS
from wildfour.simulation import charts, reports
from wildfour.simulation.bot_specs import BotLike, parse_bot_spec, split_bots
from wildfour.simulation.errors import Interrupted
from wildfour.simulation.progress import ProgressCallback, track_progress
from wildfour.simulation.rule_sets import DEFAULT_RULE_SETS, RulesLike, label_rule_sets
from wildfour.simulation.run import MAX_GAME_COUNT, resolve_seed, simulate
from wildfour.simulation.statistics import WinStats
from wildfour.simulation.summaries import ComparisonRow, ComparisonSummary, SimulationSummary
from wildfour.simulation.teams import get_teams


class Comparison(ComparisonSummary):
    """The return value of `compare`. It prints as a text table."""

    def to_csv(self) -> str:
        return reports.format_comparison_csv(self)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Plot each statistic for each rule set, as PNG, SVG or PDF."""
        charts.plot_comparison(self, path)

    def __repr__(self) -> str:
        return reports.format_comparison(self)


def compare(
    rule_sets: Iterable[RulesLike] = DEFAULT_RULE_SETS,
    *,
    players: int = 4,
    bots: str | Sequence[BotLike] = "casual,random",
    rounds: int = 100_000,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool | ProgressCallback = True,
) -> Comparison:
    """Simulate the official rules and each of `rule_sets`. `bots` is a (stronger, weaker) pair.

    The rule set "all" expands to every option that `players` allows, each on its own.
    Ctrl-C raises Interrupted, whose `result` has the completed rows.
    """
    if isinstance(rule_sets, str) or not isinstance(rule_sets, Iterable):
        rule_sets = [rule_sets]
    players = validate_int("players", players, MIN_PLAYERS, MAX_PLAYERS)
    labels = label_rule_sets(rule_sets, players)
    rounds = validate_int("rounds", rounds, 1, MAX_GAME_COUNT)
    if len(bot_pair := split_bots(bots)) != 2:
        raise ValueError("Give two bots, the stronger first, as in casual,random.")
    stronger, weaker = bot_pair
    runs = [
        (rules, lineup)
        for rules in labels
        for lineup in _create_lineups(stronger, weaker, players, rules)
    ]
    stronger_name, weaker_name = (parse_bot_spec(bot).name for bot in bot_pair)
    seed = resolve_seed(seed)
    results: list[SimulationSummary] = []

    def build_comparison(*, interrupted: bool) -> Comparison:
        # An interruption may leave the last row with only one of its two results.
        rows = list(map(_build_row, labels.values(), results[::2], results[1::2], strict=False))
        return Comparison(seed, players, stronger_name, weaker_name, rounds, interrupted, rows)

    total_count = rounds * len(runs)
    with track_progress(progress, "rounds", total_count) as report_progress:

        def report_overall_progress(completed_count: int, _run_total: int) -> None:
            report_progress(rounds * len(results) + completed_count, total_count)

        try:
            results.extend(
                simulate(
                    lineup,
                    rounds=rounds,
                    rules=rules,
                    seed=seed,
                    jobs=jobs,
                    scheduler=scheduler,
                    progress=report_overall_progress,
                )
                for rules, lineup in runs
            )
        except KeyboardInterrupt:
            raise Interrupted(build_comparison(interrupted=True)) from None
    return build_comparison(interrupted=False)


def _create_lineups(
    stronger: BotLike, weaker: BotLike, player_count: int, rules: Rules
) -> tuple[list[BotLike], list[BotLike]]:
    """Return the uniform lineup, and the mixed one in which only seat 0's team is `stronger`."""
    stronger_seats = get_teams(player_count, rules)[0]
    mixed_lineup = [stronger if seat in stronger_seats else weaker for seat in range(player_count)]
    return [stronger] * player_count, mixed_lineup


def _build_row(
    label: str, uniform_result: SimulationSummary, mixed_result: SimulationSummary
) -> ComparisonRow:
    return ComparisonRow(
        rules=label,
        mean_turns=uniform_result.turns.mean,
        p99_turns=uniform_result.turns.p99,
        most_turns=uniform_result.turns.most,
        mean_biggest_hand=uniform_result.biggest_hand.mean,
        most_biggest_hand=uniform_result.biggest_hand.most,
        first_seat=uniform_result.seats[0],
        skill=WinStats.from_counts(mixed_result.bots[0].wins, mixed_result.rounds),
        unfinished=uniform_result.unfinished + mixed_result.unfinished,
    )
