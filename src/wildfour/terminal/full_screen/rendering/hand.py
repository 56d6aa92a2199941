"""Drawing a hand. The card size decreases as the hand grows, so that every card is visible."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from textual.geometry import Region

from wildfour.game.cards import Card
from wildfour.language.local import pgettext
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import Canvas
from wildfour.terminal.full_screen.rendering.cards import draw_card, get_short_name

PLAYABLE_MARKER = "▲"

# (width, height, gap between cards), in descending order of size.
_CARD_SIZES = (
    (11, 7, 1),
    (9, 5, 1),
    (9, 5, 0),
    (7, 5, 1),
    (7, 5, 0),
    (5, 5, 1),
    (5, 5, 0),
    (5, 3, 1),
    (5, 3, 0),
    (5, 1, 0),
    (4, 1, 0),
)


def layout_hand(card_count: int, area: Region) -> list[Region]:
    """Return regions of the largest card size that fits. Tall cards get a free row above."""
    for width, height, gap in _CARD_SIZES:
        row_pitch = height + (height > 3)
        row_count = -(-card_count // max((area.width + gap) // (width + gap), 1))
        if row_count * row_pitch <= area.height:
            break
    column_count = -(-card_count // max(row_count, 1))
    left = area.x + (area.width - column_count * (width + gap) + gap) // 2
    top = area.y + (area.height - row_count * row_pitch) // 2 + row_pitch - height
    return [
        Region(
            left + index % column_count * (width + gap),
            top + index // column_count * row_pitch,
            width,
            height,
        )
        for index in range(card_count)
    ]


def draw_hand(
    canvas: Canvas,
    area: Region,
    hand: Sequence[Card],
    playable_cards: Collection[Card],
    cursor: int | None,
    select_card: Callable[[int], object],
) -> None:
    """Raise and mark `playable_cards`. If there are any, dim the other cards."""
    for index, (card, card_area) in enumerate(zip(hand, layout_hand(len(hand), area), strict=True)):
        is_playable, is_selected = card in playable_cards, index == cursor
        is_dimmed = bool(playable_cards) and not is_playable
        if card_area.height == 1:
            style = (
                palette.HIGHLIGHT
                if is_selected
                else (palette.DIMMED_CARD_STYLES if is_dimmed else palette.CARD_STYLES)[card.color]
            )
            canvas.write(
                *card_area.offset,
                f"{PLAYABLE_MARKER if is_playable else ' '}{get_short_name(card):3}",
                style,
            )
        elif card_area.height == 3:
            draw_card(canvas, card_area, card, is_dimmed=is_dimmed, is_selected=is_selected)
            if is_playable:
                canvas.write_centered(
                    card_area, 0, (PLAYABLE_MARKER, palette.CARD_STYLES[card.color])
                )
        else:
            draw_card(
                canvas,
                card_area.translate((0, -is_playable)),
                card,
                is_dimmed=is_dimmed,
                is_selected=is_selected,
            )
            if is_playable:
                # Translators: under the chosen card. At most 6 letters.
                label = pgettext("card", "play")
                marker = (
                    f" {PLAYABLE_MARKER} {label} "
                    if is_selected and card_area.width >= 9
                    else f" {PLAYABLE_MARKER} "
                )
                style = palette.HIGHLIGHT if is_selected else palette.ACCENT
                canvas.write_centered(card_area, card_area.height - 1, (marker, style))
            card_area = card_area.grow((1, 0, 0, 0))
        canvas.bind_click(card_area, partial(select_card, index))
