"""Text and CSV reports of a simulation and of a comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wildfour.game.rules import Rules
from wildfour.runtime.round_loop import ACTION_LIMIT
from wildfour.simulation.rule_sets import parse_rules
from wildfour.simulation.statistics import WinStats
from wildfour.simulation.summaries import BotStats, ComparisonSummary, SimulationSummary
from wildfour.simulation.text_table import align_columns, format_csv

_QUANTILE_NAMES = ("least", "median", "p90", "p99", "most")


def get_seat_labels(player_count: int) -> list[str]:
    """Label seats by their position after the dealer, because the deal rotates."""
    ordinals = ["1st", "2nd", "3rd", *(f"{position}th" for position in range(4, player_count))]
    return [*ordinals[: player_count - 1], "dealer"]


def label_team_stats(summary: SimulationSummary) -> list[tuple[str, BotStats]]:
    """Return the label and statistics of each bot, or under `partners` of each pair."""
    if not summary.pairs:
        return [(bot.name, bot) for bot in summary.bots]
    return [
        (f"{pair.name} (bots {' & '.join(str(seat + 1) for seat in pair.seats)})", pair)
        for pair in summary.pairs
    ]


def label_seat_stats(summary: SimulationSummary) -> list[tuple[str, WinStats]]:
    """Return the label and statistics of each seat, or under `partners` of each pair of seats."""
    labels = get_seat_labels(len(summary.seats))
    if not summary.pairs:
        return [*zip(labels, summary.seats, strict=True)]
    return [
        (" & ".join(labels[seat] for seat in pair.seats), summary.seats[pair.seats[0]])
        for pair in summary.pairs
    ]


def format_simulation_title(summary: SimulationSummary) -> str:
    games_text = f"{summary.rounds:,} round{'s' * (summary.rounds != 1)}"
    if summary.matches is not None:
        matches_text = f"{summary.matches:,} match{'es' * (summary.matches != 1)}"
        games_text = f"{matches_text} to {summary.target} ({games_text})"
    return f"{games_text}, {' + '.join(summary.rules) or 'official rules'}, seed {summary.seed}"


def format_simulation(summary: SimulationSummary) -> str:
    win_headers = ["wins", "win rate", "95% interval"]
    bot_rows = [
        [label, *_format_win_cells(bot), _format_mean(bot.points_per_round, bot.points_margin)]
        for label, bot in label_team_stats(summary)
    ]
    seat_rows = [
        [label, *_format_win_cells(stats), ""] for label, stats in label_seat_stats(summary)
    ]
    win_rows = [
        ["pair" if summary.pairs else "bot", *win_headers, "points a round"],
        *bot_rows,
        [""] * 5,
        ["seat", *win_headers, ""],
        *seat_rows,
    ]
    distribution_rows = [["in a round", "mean", "least", "median", "90%", "99%", "most"]]
    for label, distribution in (("turns", summary.turns), ("biggest hand", summary.biggest_hand)):
        quantile_cells = (f"{getattr(distribution, name):,}" for name in _QUANTILE_NAMES)
        distribution_rows.append([label, f"{distribution.mean:.1f}", *quantile_cells])
    sections = [
        f"{'Stopped after ' * summary.interrupted}{format_simulation_title(summary)}",
        align_columns(win_rows),
        align_columns(distribution_rows),
        "\n".join(_generate_simulation_footnotes(summary)),
    ]
    return "\n\n".join(sections)


def format_simulation_csv(summary: SimulationSummary) -> str:
    header = ("measure", "of", "count", "value", "low", "high")
    return format_csv([header, *_generate_csv_rows(summary)])


def format_comparison_title(summary: ComparisonSummary) -> str:
    return (
        f"{summary.players} players, {summary.rounds:,} rounds for each figure, seed {summary.seed}"
    )


def format_comparison(summary: ComparisonSummary) -> str:
    title = format_comparison_title(summary)
    if not summary.rows:
        return f"Stopped before any rules were done: {title}"
    header_rows = [
        ["", "mean", "99% of", "most", "biggest", "biggest", "1st seat", "skill"],
        ["rules", "turns", "rounds", "turns", "hand", "ever", "wins", "wins"],
    ]
    body_rows = [
        [
            row.rules,
            f"{row.mean_turns:.1f}",
            f"{row.p99_turns:,}",
            f"{row.most_turns:,}",
            f"{row.mean_biggest_hand:.1f}",
            f"{row.most_biggest_hand}",
            f"{row.first_seat.win_rate:.1%}",
            f"{row.skill.win_rate:.1%}",
        ]
        for row in summary.rows
    ]
    sections = [
        f"{'Stopped early: ' * summary.interrupted}{title}",
        align_columns(header_rows + body_rows),
        "\n".join(_generate_comparison_footnotes(summary)),
    ]
    return "\n\n".join(sections)


def format_comparison_csv(summary: ComparisonSummary) -> str:
    """Return one line per rule set. Each line repeats the comparison's parameters."""
    parameters = summary.to_dict()
    lines = [dict(_flatten_dict(row | parameters)) for row in parameters.pop("rows")]
    return format_csv([[*lines[0]], *(line.values() for line in lines)]) if lines else ""


def _flatten_dict(mapping: dict[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in mapping.items():
        if isinstance(value, dict):
            yield from ((f"{key}_{inner_key}", item) for inner_key, item in value.items())
        else:
            yield key, value


def _format_win_cells(stats: WinStats) -> list[str]:
    return [f"{stats.wins:,}", f"{stats.win_rate:.2%}", f"{stats.low:.2%} to {stats.high:.2%}"]


def _format_mean(mean: float, margin: float | None) -> str:
    return f"{mean:.2f}" if margin is None else f"{mean:.2f} +/- {margin:.2f}"


def _generate_simulation_footnotes(summary: SimulationSummary) -> Iterator[str]:
    unit = "round" if summary.matches is None else "match"
    if Rules.from_names(summary.rules).scoring == "lowest":
        yield "Fewer points are better: they are those left in hand."
    if summary.longest:
        yield f"The most turns were in {unit} {summary.longest}."
    if summary.unfinished:
        yield (
            f"{summary.unfinished:,} stopped unfinished at {ACTION_LIMIT:,} actions and won by "
            f"nobody, the first in {unit} {summary.first_unfinished}."
        )
    rate = summary.rounds / summary.seconds if summary.seconds else 0
    precision = 0 if rate >= 100 else 1
    yield f"Played in {summary.seconds:.2f} s, at {rate:,.{precision}f} rounds a second."


def _generate_comparison_footnotes(summary: ComparisonSummary) -> Iterator[str]:
    rows, stronger = summary.rows, summary.stronger
    margin = (
        max(stats.high - stats.low for row in rows for stats in (row.first_seat, row.skill)) / 2
    )
    yield f"Every seat is {stronger}, but for skill: one {stronger} among {summary.weaker}."
    yield (
        f"An even share is {1 / summary.players:.1%}. "
        f"Each win rate's 95% interval is within +/- {margin:.2%}."
    )
    if any(parse_rules(row.rules).partners for row in rows):
        yield (
            f"With partners, wins are a pair's, both are {stronger}, "
            f"and an even share is {2 / summary.players:.1%}."
        )
    for row in rows:
        if row.unfinished:
            yield f"{row.rules}: {row.unfinished:,} stopped unfinished at {ACTION_LIMIT:,} actions."
    for row in rows[1:]:
        if replace(row, rules=rows[0].rules) == rows[0]:
            is_scoring = row.rules.startswith("scoring=")
            reason = "these are single rounds" if is_scoring else "these bots never used it"
            yield f"{row.rules} changed nothing, as {reason}."


def _generate_csv_rows(summary: SimulationSummary) -> Iterator[Sequence[object]]:
    report = summary.to_dict() | {"rules": "+".join(summary.rules) or "official"}
    for key, value in report.items():
        if not isinstance(value, list | dict):
            yield "run", key, None, value, None, None
    for bot in summary.bots:
        yield "bot_wins", bot.name, bot.wins, bot.win_rate, bot.low, bot.high
    for pair in summary.pairs:
        yield "pair_wins", pair.name, pair.wins, pair.win_rate, pair.low, pair.high
    for label, stats in zip(get_seat_labels(len(summary.seats)), summary.seats, strict=True):
        yield "seat_wins", label, stats.wins, stats.win_rate, stats.low, stats.high
    for bot in summary.bots:
        mean, margin = bot.points_per_round, bot.points_margin
        bounds = (None, None) if margin is None else (mean - margin, mean + margin)
        yield "points_per_round", bot.name, bot.points, mean, *bounds
    for key, distribution in (("turns", summary.turns), ("biggest_hand", summary.biggest_hand)):
        for statistic in ("mean", *_QUANTILE_NAMES):
            yield key, statistic, None, getattr(distribution, statistic), None, None
        for value, round_count in distribution.counts.items():
            yield f"rounds_by_{key}", None, round_count, value, None, None
