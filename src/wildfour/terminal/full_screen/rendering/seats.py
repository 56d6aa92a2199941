"""Seat panels: each player's name, card count, score and latest move."""

from collections.abc import Iterable

from rich.cells import cell_len
from textual.geometry import Region

from wildfour.game import events
from wildfour.language.local import _
from wildfour.terminal.bot_levels import format_bot_label
from wildfour.terminal.client import Client, OutputLine
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import (
    Canvas,
    TextSpan,
    measure_width,
    truncate_text,
)
from wildfour.terminal.full_screen.rendering.cards import format_card_chip
from wildfour.terminal.full_screen.rendering.teams import format_team_tag
from wildfour.terminal.sentences import format_card_count

PANEL_HEIGHT = 3
MAX_PANEL_WIDTH = 26


def layout_seats(area: Region, player_count: int, bottom_seat: int) -> dict[int, Region]:
    """Return each seat's panel, clockwise from `bottom_seat`: left side, top, then right side."""
    side_count = (player_count > 3) + (player_count > 7)
    top_count = player_count - 1 - 2 * side_count
    width = min(MAX_PANEL_WIDTH, (area.width - 1) // max(top_count, 4) - 1, (area.width - 44) // 2)
    column_pitch = (area.width - 2) // top_count if top_count > 2 else area.width // 3
    first_x = area.x + (area.width - column_pitch * (top_count - 1) - width) // 2
    top_offsets = [(first_x + index * column_pitch, area.y) for index in range(top_count)]
    row_pitch = (area.height - PANEL_HEIGHT) // 2
    side_rows = [area.y + row_pitch * (index + 1) for index in range(side_count)]
    left_offsets = [(area.x + 1, y) for y in reversed(side_rows)]
    right_offsets = [(area.right - 1 - width, y) for y in side_rows]
    bottom_width = min(area.width - 2 * width - 8, 44)
    panels = [
        Region(area.x + (area.width - bottom_width) // 2, area.bottom - 1, bottom_width, 1),
        *(
            Region(x, y, width, PANEL_HEIGHT)
            for x, y in (*left_offsets, *top_offsets, *right_offsets)
        ),
    ]
    return {(bottom_seat + index) % player_count: panel for index, panel in enumerate(panels)}


def draw_seat(canvas: Canvas, panel: Region, client: Client, seat: int) -> None:
    game, player = client.game, client.room.seats[seat]
    is_in_turn = seat == game.turn
    name_style = palette.HIGHLIGHT if is_in_turn else palette.STRONG
    marker, hand_size = "▶ " if is_in_turn else " ", game.counts[seat]
    score_label = _format_score(client, seat)
    # The penalty is shown on the panel of its target, so that it follows each deflection.
    penalty = [(f" +{game.pending} ", palette.ALERT)] if is_in_turn and game.pending else []
    canvas.fill(panel, palette.SEAT_PANEL)
    canvas.fill(
        Region(panel.x, panel.y, panel.width, 1), name_style if is_in_turn else palette.SEAT_PANEL
    )
    x = canvas.write(*panel.offset, *format_team_tag(client, seat))
    if panel.height == 1:
        details = [*penalty, (f"  {format_card_count(hand_size)}  {score_label}", name_style)]
        details_x = panel.right - measure_width(details)
        name = truncate_text(marker + client.get_seat_name(seat), details_x - x)
        canvas.write(x, panel.y, name, name_style)
        canvas.write_spans(details_x, panel.y, details)
        return
    name = marker + player.name
    if (
        client.is_partner(seat)
        and cell_len(label := name + " · " + _("partner")) <= panel.right - x
    ):
        name = label
    canvas.write(x, panel.y, truncate_text(name, panel.right - x), name_style)
    card_backs = "▮" * min(hand_size, panel.width - len(score_label) - len(str(hand_size)) - 3)
    canvas.write_spans(
        panel.x + 1,
        panel.y + 1,
        [(f"{hand_size} ", palette.STRONG), (card_backs, palette.COLOR_TEXT_STYLES[None])],
    )
    canvas.write(panel.right - len(score_label), panel.y + 1, score_label, palette.MUTED)
    status = _get_seat_status(client, seat)
    if penalty:
        status = [*penalty, (" ", palette.TEXT), *status]
    elif hand_size == 1 and game.uncalled != seat and not game.no_calls:
        status = [(" UNO ", palette.ALERT), (" ", palette.TEXT), *status]
    if measure_width(status) >= panel.width:
        status = status[:1]
    canvas.write_spans(panel.x + 1, panel.y + 2, status)


def _format_score(client: Client, seat: int) -> str:
    score = client.game.scores[seat]
    if not client.room.settings.target:
        return ""
    return (
        f"{score} ★ " if client.game.scoring == "rounds" else _("{points} pts", points=score) + " "
    )


def _get_seat_status(client: Client, seat: int) -> list[TextSpan]:
    player = client.room.seats[seat]
    if client.game.uncalled == seat:
        return [(" " + _("no call!") + " ", palette.ALERT)]
    if player.away:
        return [(_("away: bot") if player.stand_in else _("away"), palette.WARNING)]
    if seat == client.game.turn and not (client.game.result or client.room.paused):
        return [(_("thinking…"), palette.MUTED)]
    if player.timed_out:
        return [(_("out of time"), palette.WARNING)]
    bot_label = format_bot_label(client.get_bot_level(player)) if player.bot else ""
    return _find_latest_move(reversed(client.log), seat) or [(bot_label, palette.MUTED)]


def _find_latest_move(reversed_log: Iterable[OutputLine], seat: int) -> list[TextSpan]:
    was_skipped = False
    for line in reversed_log:
        match line.event:
            case events.RoundStarted():
                break
            case events.Drew(actor, count, reason="caught") if actor == seat:
                return [(_("caught: {number}", number=count), palette.WARNING)]
            case events.Drew(actor, count, reason=reason) if actor == seat:
                label = _("drew {number}", number=count)
                return [(label, palette.MUTED if reason == "turn" else palette.WARNING)]
            case _ if was_skipped:
                break
            case events.Played(actor, card, color) if actor == seat:
                return [format_card_chip(card, color)]
            case events.Skipped(actor) if actor == seat:
                was_skipped = True  # A penalty draw just before the skip takes precedence.
    return [(_("skipped"), palette.WARNING)] if was_skipped else []
