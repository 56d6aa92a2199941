"""Drawing text: wrapping by cell width, and coloring the names of cards and colors."""

import re
from collections.abc import Sequence
from functools import cache

from rich.cells import cell_len, chop_cells
from rich.style import Style
from textual.geometry import Region

from wildfour.game import events
from wildfour.game.cards import Card, Color
from wildfour.language import Language
from wildfour.language.local import get_local_language
from wildfour.terminal.client import OutputLine
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import Canvas, TextSpan, truncate_text

_HIGHLIGHTED_EVENTS = (
    events.Caught,
    events.CalledUno,
    events.Challenged,
    events.Deflected,
    events.RoundWon,
)


def wrap_text(text: str, width: int, max_lines: int | None = None) -> list[str]:
    """Wrap `text` to `width` cells. Text beyond `max_lines` is replaced by an ellipsis."""
    lines: list[str] = []
    for word in (
        part for unsplit_word in text.split(" ") for part in chop_cells(unsplit_word, max(width, 2))
    ):
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    if max_lines is not None and len(lines) > max_lines:
        lines[max_lines - 1 :] = [truncate_text(" ".join(lines[max_lines - 1 :]), width)]
    return lines


def colorize_names(text: str, style: Style) -> list[TextSpan]:
    spans, position = [], 0
    name_pattern, colors_by_name = _compile_name_pattern(get_local_language())
    for name_match in name_pattern.finditer(text):
        spans += [
            (text[position : name_match.start()], style),
            (name_match[0], palette.COLOR_TEXT_STYLES[colors_by_name[name_match[0]]]),
        ]
        position = name_match.end()
    return [*spans, (text[position:], style)]


def draw_paragraph(canvas: Canvas, area: Region, text: str, style: Style) -> None:
    """Draw `text` wrapped, centered, and aligned to the bottom of `area`."""
    lines = wrap_text(text, area.width - 2, area.height)
    for y, line in enumerate(lines, area.height - len(lines)):
        canvas.write_centered(area, y, (line, style))


def draw_wrapped_text(canvas: Canvas, area: Region, text: str, style: Style) -> Region:
    """Draw `text` wrapped at the top left of `area`, and return the rows below it."""
    lines = wrap_text(text, area.width, area.height) if text and area.height > 0 else []
    for y, line in enumerate(lines, area.y):
        canvas.write(area.x, y, line, style)
    return area.shrink((len(lines), 0, 0, 0))


def draw_log(canvas: Canvas, area: Region, log: Sequence[OutputLine]) -> None:
    """Draw the latest lines of `log`. If `area` has few rows, short lines share a row."""
    if area.height <= 0:
        return
    recent_lines = [line for line in list(log)[-4 * area.height :] if not line.is_deal]
    rows: list[list[TextSpan]] = []
    for age, line in zip(range(len(recent_lines), 0, -1), recent_lines, strict=True):
        style = palette.TEXT if age == 1 else palette.MUTED
        if line.kind == "notice" or isinstance(line.event, _HIGHLIGHTED_EVENTS):
            style = palette.ACCENT
        used_width = sum(cell_len(text) for text, _ in rows[-1]) if rows else area.width
        if area.height < 6 and used_width + 2 + cell_len(line.text) <= area.width:
            rows[-1] += colorize_names(f"  {line.text}", style)
        else:
            rows += [
                colorize_names(part, style)
                for part in _wrap_without_splitting_names(line.text, area.width)
            ]
    for y, spans in enumerate(rows[-area.height :], area.y):
        canvas.write_spans(area.x, y, spans)


def _wrap_without_splitting_names(text: str, width: int) -> list[str]:
    name_pattern, _ = _compile_name_pattern(get_local_language())
    protected_text = name_pattern.sub(
        lambda name_match: name_match[0].replace(" ", "\N{NO-BREAK SPACE}"), text
    )
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in wrap_text(protected_text, width)]


@cache
def _compile_name_pattern(language: Language) -> tuple[re.Pattern[str], dict[str, Color | None]]:
    """Return a pattern for the names of cards and colors, and the color of each name."""
    colors_by_name = {language.say(card.label): card.color for card in Card}
    colors_by_name |= {language.say(color.label): color for color in Color}
    names = "|".join(map(re.escape, sorted(colors_by_name, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{names})(?!\w)"), colors_by_name
