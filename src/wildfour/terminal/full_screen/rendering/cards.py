"""Drawing a card at any size. Every size shows the color in letters too."""

from functools import cache

from rich.style import Style
from textual.geometry import Region

from wildfour.game.cards import COLORS, Card, Color
from wildfour.language import pgettext
from wildfour.language.local import translate
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import Canvas, TextSpan, truncate_text

ROUNDED_BORDER, SELECTED_BORDER = "╭─╮│╰╯", "╔═╗║╚╝"

_SHORT_FACES = {"Skip": "Sk", "Reverse": "Rv", "Draw Two": "+2", "Wild": "", "Wild Draw Four": "+4"}
_FACE_SYMBOLS = {"Skip": "╳", "Reverse": "⇄", "Wild": "W"}
_SHORT_COLORS = {
    # Translators: three letters, on a narrow card.
    Color.RED: pgettext("short", "Red"),
    Color.YELLOW: pgettext("short", "Yel"),
    Color.GREEN: pgettext("short", "Grn"),
    Color.BLUE: pgettext("short", "Blu"),
}
_CORNER_LABELS = {"Draw Two": "+2", "Wild Draw Four": "+4"}

# Spaces separate the pixel rows. One cell displays two vertically adjacent pixels.
_FACE_BITMAPS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "Skip": "#...# .#.#. ..#.. .#.#. #...#",
    "Draw Two": "....### .#....# ###.### .#..#.. ....###",
    "Wild": "#...# #...# #.#.# #.#.# .#.#.",
    "Wild Draw Four": "....#.# .#..#.# ###.### .#....# ......#",
}


def get_short_name(card: Card) -> str:
    """Return at most three characters: `R7`, `GSk`, `B+2`, `W+4`."""
    return (card.color or "W") + _SHORT_FACES.get(card.face, card.face)


def format_card_chip(card: Card, color: Color | None = None) -> TextSpan:
    """Return `card` as an inline span. A wild is shown in its named `color`."""
    color_suffix = f" {translate(color.label)}" if color and not card.color else ""
    return f" {get_short_name(card)}{color_suffix} ", palette.CARD_STYLES[card.color or color]


def draw_card(
    canvas: Canvas,
    area: Region,
    card: Card,
    *,
    named_color: Color | None = None,
    is_dimmed: bool = False,
    is_selected: bool = False,
) -> None:
    """Draw `card` with as much detail as fits in `area`."""
    style = (palette.DIMMED_CARD_STYLES if is_dimmed else palette.CARD_STYLES)[
        card.color or named_color
    ]
    canvas.draw_frame(area, style, SELECTED_BORDER if is_selected else ROUNDED_BORDER)
    inner_area = area.shrink((1, 1, 1, 1))
    if inner_area.height < 3:
        canvas.write_centered(
            inner_area, 0, (get_short_name(card), style + Style(reverse=is_selected))
        )
        return
    corner_label = _CORNER_LABELS.get(card.face) or translate(card.face)
    if len(corner_label) > inner_area.width:
        corner_label = (
            truncate_text(corner_label, inner_area.width)
            if inner_area.width > 5
            else _SHORT_FACES[card.face]
        )
    canvas.write(inner_area.x, area.y, corner_label, style)
    color_label = translate(card.color.caption if card.color else Card.W.label)
    if len(color_label) > inner_area.width:
        color_label = translate(_SHORT_COLORS[card.color]) if card.color else ""
    canvas.write(inner_area.right - len(color_label), area.bottom - 1, color_label, style)
    _draw_face(
        canvas,
        inner_area,
        card,
        style,
        is_multicolored=not (card.color or named_color or is_dimmed),
    )


def draw_card_back(canvas: Canvas, area: Region) -> None:
    canvas.draw_frame(area, palette.CARD_BACK)
    inner_area = area.shrink((1, 1, 1, 1))
    canvas.fill(inner_area, palette.CARD_BACK, "╱")
    diamonds = [("◆", palette.COLOR_TEXT_STYLES[color]) for color in COLORS]
    if inner_area.width >= 7:
        gap = (" ", palette.CARD_BACK)
        canvas.write_centered(
            inner_area,
            inner_area.height // 2,
            *[span for diamond in diamonds for span in (gap, diamond)][1:],
        )


def _draw_face(
    canvas: Canvas, inner_area: Region, card: Card, style: Style, *, is_multicolored: bool
) -> None:
    for scale in (2, 1) if inner_area.height >= 7 else (1,):
        rows = _render_symbol(card.face, scale)
        if len(rows) <= inner_area.height and len(rows[0]) <= inner_area.width:
            break
    else:
        rows = (_FACE_SYMBOLS.get(card.face) or _SHORT_FACES[card.face],)
    left = inner_area.x + (inner_area.width - len(rows[0])) // 2
    top = inner_area.y + (inner_area.height - len(rows)) // 2
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            stripe_color = COLORS[(2 * x + 1) * len(COLORS) // (2 * len(row))]
            canvas.write(
                left + x,
                top + y,
                cell,
                palette.COLOR_TEXT_STYLES[stripe_color] if is_multicolored else style,
            )


@cache
def _render_symbol(face: str, scale: int) -> tuple[str, ...]:
    """Return the text rows of the symbol for `face`, enlarged by `scale`."""
    if face == "Reverse":  # The bitmap resolution is too low for arrowheads.
        arrow_shaft = "━━━━" * scale
        return f"◀{arrow_shaft}", *[""] * (2 * scale - 1), f"{arrow_shaft}▶"
    pixel_rows = [
        [pixel == "#" for pixel in pixel_row for _ in range(scale)]
        for pixel_row in _FACE_BITMAPS[face].split()
        for _ in range(scale)
    ]
    if len(pixel_rows) % 2:
        pixel_rows.append([False] * len(pixel_rows[0]))
    return tuple(
        "".join(
            " ▄▀█"[2 * upper + lower] for upper, lower in zip(*pixel_rows[y : y + 2], strict=True)
        )
        for y in range(0, len(pixel_rows), 2)
    )
