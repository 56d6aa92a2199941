"""A grid of character cells, with its key and click bindings."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region

from wildfour.terminal.sentences import sanitize_text

type Callback = Callable[[], object]
type TextSpan = tuple[str, Style]

_DEFAULT_STYLE = Style()


class _Cell(NamedTuple):
    text: str  # Empty for the right half of a wide character.
    style: Style


class TextInput(NamedTuple):
    """The receiver of typed or pasted text, and of the names of unbound non-printing keys."""

    insert_text: Callable[[str], None]
    handle_key: Callable[[str], None]


class Canvas:
    """Text is never parsed as markup, and is clipped to the canvas."""

    def __init__(self, width: int, height: int, background: Style) -> None:
        self.area = Region(0, 0, width, height)
        self.key_bindings: dict[str, Callback] = {}
        self.text_input: TextInput | None = None
        self._rows = [[_Cell(" ", background)] * width for _ in range(height)]
        self._click_bindings: list[tuple[Region, Callback | None]] = []

    def fill(self, area: Region, style: Style, pattern: str = " ") -> None:
        for y in area.line_range:
            self.write(area.x, y, pattern * area.width, style)

    def write(self, x: int, y: int, text: str, style: Style = _DEFAULT_STYLE) -> int:
        """Write `text`, and return the column after it. `style` inherits the cell's background."""
        for glyph, width in _split_glyphs(sanitize_text(text)):
            if 0 <= y < self.area.height and 0 <= x <= self.area.width - width:
                self._set_cells(self._rows[y], x, glyph, width, style)
            x += width
        return x

    def write_spans(self, x: int, y: int, spans: Iterable[TextSpan]) -> int:
        for text, style in spans:
            x = self.write(x, y, text, style)
        return x

    def write_centered(self, area: Region, y: int, *spans: TextSpan) -> None:
        """Write `spans` centered in row `y` of `area`."""
        self.write_spans(area.x + (area.width - measure_width(spans)) // 2, area.y + y, spans)

    def draw_frame(self, area: Region, style: Style, border_glyphs: str = "╭─╮│╰╯") -> None:
        """Clear `area`, and draw a border around it."""
        top_left, horizontal, top_right, vertical, bottom_left, bottom_right = list(border_glyphs)
        inner_width = area.width - 2
        for y in area.line_range:
            self.write(area.x, y, vertical + " " * inner_width + vertical, style)
        self.write(area.x, area.y, top_left + horizontal * inner_width + top_right, style)
        self.write(
            area.x, area.bottom - 1, bottom_left + horizontal * inner_width + bottom_right, style
        )

    def bind_click(self, area: Region, callback: Callback | None) -> None:
        """Bind clicks in `area` to `callback`, overriding earlier bindings. None ignores them."""
        self._click_bindings.append((area, callback))

    def get_click_callback(self, x: int, y: int) -> Callback | None:
        return next(
            (callback for area, callback in self._click_bindings[::-1] if area.contains(x, y)), None
        )

    def get_segments(self, y: int) -> list[Segment]:
        return [
            Segment("".join(cell.text for cell in cells), style)
            for style, cells in groupby(self._rows[y], key=lambda cell: cell.style)
        ]

    def __str__(self) -> str:
        return "\n".join("".join(cell.text for cell in row) for row in self._rows)

    @staticmethod
    def _set_cells(row: list[_Cell], x: int, glyph: str, width: int, style: Style) -> None:
        # Overwriting half of a wide character blanks its other half.
        if not row[x].text:
            row[x - 1] = _Cell(" ", row[x - 1].style)
        if x + width < len(row) and not row[x + width].text:
            row[x + width] = _Cell(" ", row[x + width].style)
        if style.bgcolor is None:
            style = row[x].style.background_style + style
        row[x : x + width] = [_Cell(glyph, style), _Cell("", style)][:width]


def measure_width(spans: Iterable[TextSpan]) -> int:
    return sum(cell_len(text) for text, _ in spans)


def truncate_text(text: str, width: int) -> str:
    """Truncate `text` to `width` cells, ending with an ellipsis if it was longer."""
    if cell_len(text) <= width:
        return text
    prefix = ""
    for glyph, _ in _split_glyphs(text):
        if cell_len(prefix + glyph) >= width:
            break
        prefix += glyph
    return prefix.rstrip() + "…" if width > 0 else ""


def _split_glyphs(text: str) -> Iterator[tuple[str, int]]:
    if cell_len(text) == len(text) and all(
        " " <= character <= "~" or "─" <= character <= "◿" for character in set(text)
    ):
        return ((character, 1) for character in text)
    spans, _ = split_graphemes(text)
    return ((text[start:end], min(width, 2)) for start, end, width in spans if width)
