"""Buttons and the title bar. Each button binds both a key and a click to its callback."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Region

from wildfour.language.local import pgettext
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import (
    Callback,
    Canvas,
    TextSpan,
    measure_width,
    truncate_text,
)


class Button(NamedTuple):
    key: str
    label: str
    callback: Callback
    style: Style = palette.BUTTON

    @property
    def spans(self) -> tuple[TextSpan, TextSpan]:
        # Translators: as it is printed on the keyboard.
        key_labels = {
            "Enter": pgettext("key", "Enter"),
            "Esc": pgettext("key", "Esc"),
            "Space": pgettext("key", "Space"),
        }
        return (f" {key_labels.get(self.key, self.key)} ", palette.KEY), (
            f" {self.label} ",
            self.style,
        )


def draw_button(canvas: Canvas, x: int, y: int, button: Button) -> int:
    """Draw and bind `button`, and return the column after it."""
    end = canvas.write_spans(x, y, button.spans)
    canvas.bind_click(Region(x, y, end - x, 1), button.callback)
    canvas.key_bindings[button.key.lower()] = button.callback
    return end


def draw_button_row(canvas: Canvas, row: Region, buttons: Sequence[Button]) -> None:
    width = sum(measure_width(button.spans) for button in buttons)
    gap = max(0, min(2, (row.width - width) // max(len(buttons) - 1, 1)))
    x = row.x + (row.width - width - gap * (len(buttons) - 1)) // 2
    for button in buttons:
        x = draw_button(canvas, x, row.y, button) + gap


def draw_title_bar(canvas: Canvas, details: Sequence[str], buttons: Sequence[Button]) -> None:
    canvas.fill(Region(0, 0, canvas.area.width, 1), palette.TITLE_BAR)
    x = canvas.write(1, 0, "WILD", palette.STRONG)
    for letter, letter_style in zip("FOUR", palette.COLOR_TEXT_STYLES.values(), strict=False):
        x = canvas.write(x, 0, letter, letter_style)
    right = canvas.area.width - sum(len(f"{button.key} {button.label}  ") for button in buttons) + 1
    subtitles = (" · ".join(details[:count]) for count in range(len(details), 2, -1))
    subtitle = next(
        (text for text in subtitles if len(text) <= right - x - 4),
        truncate_text(" · ".join(details[:2]), right - x - 4),
    )
    canvas.write(x + 2, 0, subtitle, palette.MUTED)
    for key, label, callback, _ in buttons:
        end = canvas.write_spans(right, 0, [(key, palette.ACCENT), (f" {label}", palette.TEXT)])
        canvas.bind_click(Region(right, 0, end - right, 1), callback)
        canvas.key_bindings[key.lower()] = callback
        right = end + 2
