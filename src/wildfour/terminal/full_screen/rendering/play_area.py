"""The play area: the direction ring, the seat panels on it, and the piles inside it."""

from typing import NamedTuple

from textual.geometry import Region

from wildfour.game.cards import Card
from wildfour.language.local import _, translate
from wildfour.protocol.messages import GameSnapshot
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.rendering import palette, seats
from wildfour.terminal.full_screen.rendering.canvas import Canvas, TextSpan
from wildfour.terminal.full_screen.rendering.cards import draw_card, draw_card_back
from wildfour.terminal.full_screen.rendering.hand import draw_hand

STATUS_WIDTH = 16


class PlayArea(NamedTuple):
    """The regions of the drawn elements, for click bindings and animations."""

    seat_panels: dict[int, Region]
    draw_pile: Region
    top_card: Region


def draw_play_area(canvas: Canvas, area: Region, client: Client) -> PlayArea:
    game = client.game
    canvas.fill(area, palette.PLAY_AREA)
    if area.height >= 13:
        canvas.fill(Region(area.x, area.y, area.width, 1), palette.PLAY_AREA_EDGE, "▄")
        canvas.fill(Region(area.x, area.bottom - 1, area.width, 1), palette.PLAY_AREA_EDGE, "▀")
        area = area.shrink((1, 0, 1, 0) if area.height < 21 else (2, 1, 2, 1))
    panels = seats.layout_seats(area, len(game.counts), client.view.seat or 0)
    inset = 1 + min(panel.width for panel in panels.values()) // 2
    _draw_direction_ring(canvas, area.shrink((1, inset, 0, inset)), game.direction)
    for seat, panel in panels.items():
        seats.draw_seat(canvas, panel, client, seat)

    center_area = area.shrink((seats.PANEL_HEIGHT, 0, 1, 0))
    width, height = (
        (13, 9) if center_area.height >= 12 else (11, 7) if center_area.height >= 9 else (9, 5)
    )
    left = center_area.x + (center_area.width - 2 * width - 4 - STATUS_WIDTH) // 2 + 1
    draw_pile = Region(left, center_area.y + (center_area.height - height) // 2, width, height)
    top_card = draw_pile.translate((width + 2, 0))
    draw_card_back(canvas, draw_pile)
    count_span = (f" {game.draw_count} ", palette.CARD_BACK + palette.TEXT)
    canvas.write_centered(draw_pile, height - 1, count_span)
    draw_card(canvas, top_card, game.top, named_color=game.color)
    for y, status_row in enumerate(_get_status_rows(game), top_card.y + (height - 5) // 2):
        canvas.write_spans(top_card.right + 2, y, status_row)
    return PlayArea(panels, draw_pile, top_card)


def draw_revealed_hand(
    canvas: Canvas, play_area: Region, title: str, cards: tuple[Card, ...]
) -> None:
    """Draw a challenged player's hand over `play_area`."""
    overlay = Region(
        play_area.x + 2, play_area.y + (play_area.height - 9) // 2, play_area.width - 4, 9
    )
    canvas.draw_frame(overlay, palette.SURFACE)
    canvas.write_centered(overlay, 0, (f" {title} ", palette.ACCENT))
    draw_hand(canvas, overlay.shrink((1, 1, 2, 1)), cards, (), None, lambda _index: None)
    canvas.bind_click(overlay, None)


def _get_status_rows(game: GameSnapshot) -> list[list[TextSpan]]:
    color_label = translate(game.color.label).upper() if game.color else "?"
    direction_label = "↻ " + _("clockwise") if game.direction == 1 else "↺ " + _("anticlockwise")
    # Translators: the penalty that the next player faces. At most 14 letters.
    penalty_label = _("+{owed} owed", owed=game.pending)
    return [
        [(_("Colour") + " ", palette.MUTED), (f" {color_label} ", palette.CARD_STYLES[game.color])],
        [],
        [(direction_label, palette.TEXT)],
        [],
        [(f" {penalty_label} ", palette.ALERT)] if game.pending else [],
    ]


def _draw_direction_ring(canvas: Canvas, ring: Region, direction: int) -> None:
    canvas.draw_frame(ring, palette.DIM)
    top_arrow, bottom_arrow, left_arrow, right_arrow = "→←↑↓" if direction == 1 else "←→↓↑"
    for x in range(ring.x + 3, ring.right - 2, 6):
        canvas.write(x, ring.y, top_arrow, palette.MUTED)
        canvas.write(ring.right - 1 - (x - ring.x), ring.bottom - 1, bottom_arrow, palette.MUTED)
    for y in range(ring.y + 2, ring.bottom - 1, 4):
        canvas.write(ring.x, y, left_arrow, palette.MUTED)
        canvas.write(ring.right - 1, y, right_arrow, palette.MUTED)
