"""Formatting a review as lines of terminal output."""

from collections.abc import Sequence

import numpy as np
from rich.cells import cell_len, set_cell_size

from wildfour.game.match import Match
from wildfour.game.round import View
from wildfour.game.sentences import format_cards, get_default_names
from wildfour.language import _, joined
from wildfour.review.decisions import list_decisions
from wildfour.review.levels import Level
from wildfour.review.mistakes import Mistake
from wildfour.review.rounds import review_round
from wildfour.review.sentences import format_mistake

SPARKLINE_CHARACTERS = "▁▂▃▄▅▆▇█"
MAX_LISTED_MISTAKES = 6
_CHART_LABEL_WIDTH = len("  " + " 100% " + " 100%")


def format_review(
    match: Match,
    round_number: int,
    width: int,
    reader_seat: int | None = None,
    bots: Sequence[Level | None] | None = None,
) -> list[str]:
    """Return a chart that fits in `width` columns, then the worst mistakes, the reader's first."""
    review = review_round(match, round_number, bots=bots)
    names = match.names or get_default_names(match.players)
    lines: list[str] = [
        _format_title(match, round_number),
        *_format_chart(review.chances, _get_team_names(match, names), width),
    ]
    mistakes = sorted(review.mistakes, key=lambda mistake: mistake.seat != reader_seat)
    if not mistakes:
        return [*lines, _("No move was clearly a mistake.")]
    if reader_seat is not None and mistakes[0].seat != reader_seat:
        lines.append(_("None of your moves was clearly a mistake."))
    lines.append(_("The moves that cost most, judged on what each player could know:"))
    decisions = list_decisions(match.record(round_number))
    views = {decision.action_index: decision.view for decision in decisions}
    for mistake in mistakes[:MAX_LISTED_MISTAKES]:
        lines += _format_mistake_lines(mistake, views[mistake.action_index], names)
    return lines


def _format_title(match: Match, number: int) -> str:
    if match.rules.partners:
        return _("Round {number}: each pair's chance of winning, from the deal on", number=number)
    return _("Round {number}: each player's chance of winning, from the deal on", number=number)


def _get_team_names(match: Match, names: Sequence[str]) -> dict[int, str]:
    """Return the name of each pair, or of each player without a partner, by its first seat."""
    team_names = {}
    for seat, name in enumerate(names):
        partner = match.round.partner(seat)
        if partner is None:
            team_names[seat] = name
        elif seat < partner:
            team_names[seat] = f"{name} & {names[partner]}"
    return team_names


def _format_chart(
    probabilities: Sequence[Sequence[float]], names_by_seat: dict[int, str], width: int
) -> list[str]:
    name_width = max(map(cell_len, names_by_seat.values()))
    column_count = min(len(probabilities), max(width - name_width - _CHART_LABEL_WIDTH, 10))
    indexes = np.linspace(0, len(probabilities) - 1, column_count).round().astype(int)
    rows = np.array(probabilities)[indexes].T[list(names_by_seat)]
    return [
        f"  {set_cell_size(name, name_width)} {row[0]:4.0%} {_format_sparkline(row)} {row[-1]:4.0%}"
        for name, row in zip(names_by_seat.values(), rows, strict=True)
    ]


def _format_sparkline(probabilities: Sequence[float]) -> str:
    max_index = len(SPARKLINE_CHARACTERS) - 1
    return "".join(SPARKLINE_CHARACTERS[round(value * max_index)] for value in probabilities)


def _format_mistake_lines(mistake: Mistake, view: View, names: Sequence[str]) -> list[str]:
    position = _(
        "Move {step}. Top card: {top}. Hand: {hand}.",
        step=mistake.action_index + 1,
        top=view.top.label,
        hand=format_cards(view.hand),
    )
    return [joined("", ["  ", position]), joined("", ["    ", format_mistake(mistake, names)])]
