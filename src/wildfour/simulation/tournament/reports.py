"""The text report and the figure of a tournament."""

import os

import numpy as np

from wildfour.simulation.charts import BAR_COLOR, open_figure
from wildfour.simulation.text_table import align_columns
from wildfour.simulation.tournament.ratings import MEAN_RATING
from wildfour.simulation.tournament.summary import TournamentSummary


def format_tournament(summary: TournamentSummary) -> str:
    indexes = range(len(summary.bots))
    rows = [["bot", "rating", "95% interval", *(f"vs {index + 1}" for index in indexes)]]
    for index, bot in enumerate(summary.bots):
        win_rates = (summary.get_win_rate(index, opponent_index) for opponent_index in indexes)
        rows.append(
            [
                f"{index + 1:>{len(str(len(indexes)))}}. {bot.name}",
                f"{bot.rating:.0f}",
                f"{bot.low:.0f} to {bot.high:.0f}",
                *("-" if win_rate is None else f"{win_rate:.1%}" for win_rate in win_rates),
            ]
        )
    footnotes = [f"Ratings are on the Elo scale, and their mean is {MEAN_RATING}."]
    if summary.unfinished:
        footnotes.append(f"Games that did not end, and are not rated: {summary.unfinished:,}.")
    title = f"{'Stopped after ' * summary.interrupted}{_format_title(summary)}"
    return "\n\n".join([title, align_columns(rows), "\n".join(footnotes)])


def plot_tournament(summary: TournamentSummary, path: str | os.PathLike[str]) -> None:
    names, indexes = [bot.name for bot in summary.bots], range(len(summary.bots))
    size_inches = 8 + 0.6 * len(names), 2.4 + 0.4 * len(names)
    with open_figure(path, _format_title(summary), size_inches) as figure:
        rating_axes, cross_axes = figure.subplots(1, 2, sharey=True)
        ratings = [bot.rating for bot in summary.bots]
        margins = [bot.high - bot.rating for bot in summary.bots]
        rating_axes.errorbar(ratings, indexes, xerr=margins, fmt="o", color=BAR_COLOR, capsize=4)
        for index, rating in enumerate(ratings):
            rating_axes.text(rating, index - 0.15, f"{rating:.0f}", ha="center")
        rating_axes.set(title="Rating", xlabel="Elo scale, 95% interval")
        rating_axes.set_yticks(indexes, names)
        rating_axes.margins(x=0.1)
        percentages = 100 * np.array(
            [[summary.get_win_rate(row, column) for column in indexes] for row in indexes], float
        )
        cross_axes.imshow(percentages, cmap="RdBu", vmin=-25, vmax=125, aspect="auto")
        for row, column in np.argwhere(~np.isnan(percentages)):
            cross_axes.text(
                column, row, f"{percentages[row, column]:.1f}", ha="center", va="center"
            )
        cross_axes.set(title="% won against")
        cross_axes.set_xticks(indexes, names, rotation=30, ha="right")


def _format_title(summary: TournamentSummary) -> str:
    unit = "rounds" if summary.target is None else f"matches to {summary.target}"
    rules_text = " + ".join(summary.rules) or "official rules"
    return (
        f"{2 * summary.deals:,} {unit} a pairing, {summary.players} players, {rules_text}, "
        f"seed {summary.seed}"
    )
