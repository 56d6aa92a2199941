"""Charts of a simulation and of a comparison. They require the plot extra."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from wildfour.simulation import reports
from wildfour.simulation.errors import require_extra
from wildfour.simulation.rule_sets import parse_rules
from wildfour.simulation.statistics import WinStats
from wildfour.simulation.summaries import ComparisonSummary, SimulationSummary
from wildfour.simulation.teams import get_teams

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CHART_SUFFIXES = (".png", ".svg", ".pdf")

BAR_COLOR, _BASELINE_COLOR, _LINE_COLOR = "#2b7bba", "#9aa3ab", "#22272b"
_STYLE = {
    "text.parse_math": False,  # A "$" in a bot's name is literal.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "svg.fonttype": "none",
}


def validate_chart_path(path: str | os.PathLike[str]) -> None:
    """Raise if Matplotlib is missing or `path` has an unsupported suffix. Call it before a run."""
    require_extra("plot", "A chart", "matplotlib")
    if Path(path).suffix.lower() not in CHART_SUFFIXES:
        *leading_suffixes, last_suffix = CHART_SUFFIXES
        raise ValueError(
            f"A chart's file must end in {', '.join(leading_suffixes)} or {last_suffix}."
        )


def plot_simulation(summary: SimulationSummary, path: str | os.PathLike[str]) -> None:
    player_count = len(summary.bots)
    title = reports.format_simulation_title(summary)
    with open_figure(path, title, (13, max(3.4, 1.2 + 0.36 * player_count))) as figure:
        bot_axes, seat_axes, length_axes = figure.subplots(1, 3)
        bot_heading = f"Won by each {'pair' if summary.pairs else 'bot'}"
        for axes, heading, labeled_stats in (
            (bot_axes, bot_heading, reports.label_team_stats(summary)),
            (seat_axes, "Won from each seat", reports.label_seat_stats(summary)),
        ):
            labels, win_stats = zip(*labeled_stats, strict=True)
            _draw_win_rates(axes, heading, labels, win_stats, [len(labels)] * len(labels))
        turns, finished_count = summary.turns, max(summary.rounds - summary.unfinished, 1)
        percentages = [
            100 * turns.counts.get(turn_count, 0) / finished_count
            for turn_count in range(turns.p99 + 1)
        ]
        length_axes.stairs(percentages, fill=True, color=BAR_COLOR)
        length_axes.set(
            title=f"Length: median {turns.median}, longest {turns.most:,}",
            xlabel="turns, up to the 99th percentile",
            ylabel="% of rounds",
        )


def plot_comparison(summary: ComparisonSummary, path: str | os.PathLike[str]) -> None:
    rows, player_count = summary.rows, summary.players
    if not rows:
        raise ValueError("No rules were played to the end, so there is nothing to draw.")
    labels = [row.rules for row in rows]
    team_counts = [len(get_teams(player_count, parse_rules(label))) for label in labels]
    title = f"What house rules do: {reports.format_comparison_title(summary)}"
    with open_figure(path, title, (14, 1.6 + 0.36 * len(rows))) as figure:
        mean_axes, p99_axes, hand_axes, seat_axes, skill_axes = figure.subplots(1, 5, sharey=True)
        for axes, heading, unit, values in (
            (mean_axes, "Round length", "mean turns", [row.mean_turns for row in rows]),
            (p99_axes, "The longest 1%", "turns, or more", [row.p99_turns for row in rows]),
            (hand_axes, "Biggest hand", "mean cards", [row.mean_biggest_hand for row in rows]),
        ):
            _draw_bars(axes, labels, values, [values[0]] * len(values))
            axes.set(title=heading, xlabel=f"{unit}; dotted is official")
        seat_stats = [row.first_seat for row in rows]
        _draw_win_rates(seat_axes, "Won from the first seat", labels, seat_stats, team_counts)
        heading = f"Won by {summary.stronger} among {summary.weaker}"
        _draw_win_rates(skill_axes, heading, labels, [row.skill for row in rows], team_counts)
        for axes in figure.axes:
            axes.patches[0].set_facecolor(_BASELINE_COLOR)


def _draw_win_rates(
    axes: Axes,
    title: str,
    labels: Sequence[str],
    win_stats: Sequence[WinStats],
    team_counts: Sequence[int],
) -> None:
    error_bars = [
        [100 * (stats.win_rate - stats.low) for stats in win_stats],
        [100 * (stats.high - stats.win_rate) for stats in win_stats],
    ]
    percentages = [100 * stats.win_rate for stats in win_stats]
    _draw_bars(axes, labels, percentages, [100 / count for count in team_counts], error_bars)
    axes.set(title=title, xlabel="%, 95% interval; dotted is even")


def _draw_bars(
    axes: Axes,
    labels: Sequence[str],
    values: Sequence[float],
    reference_values: Sequence[float],
    error_bars: list[list[float]] | None = None,
) -> None:
    positions = range(len(labels))
    bars = axes.barh(positions, values, xerr=error_bars, color=BAR_COLOR, tick_label=labels)
    value_labels = [f"{value:,}" if isinstance(value, int) else f"{value:,.1f}" for value in values]
    axes.bar_label(bars, value_labels, padding=4, bbox={"color": "white", "pad": 0.5})
    starts, stops = ([position + offset for position in positions] for offset in (-0.5, 0.5))
    axes.vlines(reference_values, starts, stops, color=_LINE_COLOR, linestyle=":", linewidth=1)
    axes.margins(x=0.22)
    axes.yaxis.set_inverted(True)


@contextmanager
def open_figure(
    path: str | os.PathLike[str], title: str, size_inches: tuple[float, float]
) -> Iterator[Figure]:
    """Yield a new figure, and save it to `path` on exit."""
    validate_chart_path(path)
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(_STYLE):
        figure = Figure(size_inches, dpi=110, layout="constrained")
        figure.suptitle(title, fontweight="bold")
        yield figure
        figure.savefig(path)
