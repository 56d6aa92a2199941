"""The lobby's list of every rule option, in groups."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from wildfour.game.options import OptionValue
from wildfour.language.local import pgettext
from wildfour.protocol.messages import OptionText
from wildfour.terminal import rule_options
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import Canvas, truncate_text
from wildfour.terminal.full_screen.rendering.text import draw_wrapped_text
from wildfour.terminal.status import list_differences

NOTE_ROW_COUNT = 6  # Reserved for the description of the focused option.


class RuleOptionList:
    """Unless every row fits, only the group of the focused option is expanded."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self._focus_index = 0

    @property
    def focused_option(self) -> OptionText:
        return self._options[self._focus_index]

    def draw(self, canvas: Canvas, area: Region) -> None:
        groups = rule_options.list_groups(self.client.texts)
        is_expanded = len(groups) + len(self._options) + NOTE_ROW_COUNT < area.height
        y = area.y
        for number, group in enumerate(groups, 1):
            is_open = is_expanded or self.focused_option in group.options
            self._draw_heading(canvas, Region(area.x, y, area.width, 1), number, group, is_open)
            y += 1
            for option in group.options if is_open else ():
                self._draw_option(canvas, Region(area.x, y, area.width, 1), option)
                y += 1
        y += area.bottom - y > NOTE_ROW_COUNT
        self._draw_notes(canvas, area.shrink((y - area.y, 0, 0, 0)))
        self._bind_keys(canvas)

    def cycle_focused_option(self, offset: int = 1) -> None:
        self.client.editor.cycle_option(self.focused_option, offset)

    def move_focus(self, offset: int = 1) -> None:
        self._focus_index = (self._focus_index + offset) % len(self._options)

    @property
    def _options(self) -> list[OptionText]:
        groups = rule_options.list_groups(self.client.texts)
        return [option for group in groups for option in group.options]

    def _draw_heading(
        self,
        canvas: Canvas,
        row: Region,
        number: int,
        group: rule_options.OptionGroup,
        is_open: bool,
    ) -> None:
        canvas.fill(row, palette.TITLE_BAR)
        title = f" {'▾' if is_open else '▸'} {group.title}  "
        x = canvas.write_spans(*row.offset, [(f" {number} ", palette.KEY), (title, palette.STRONG)])
        if not is_open:
            changes = rule_options.list_changed_options(
                group.options, self.client.room.settings.rules
            )
            summary = ", ".join(rule_options.format_title(*change) for change in changes)
            canvas.write(x, row.y, truncate_text(summary, row.right - x), palette.ACCENT)
        open_group = partial(self._set_focus, group.options[0])
        canvas.bind_click(row, open_group)
        canvas.key_bindings[str(number)] = open_group

    def _draw_option(self, canvas: Canvas, row: Region, option: OptionText) -> None:
        client = self.client
        value = client.option_values[option.name]
        is_changed = value != option.default
        title_width = max(cell_len(other.title) for other in client.options)
        canvas.fill(row, palette.SURFACE)
        canvas.write(row.x + 2, row.y, "▶" if option == self.focused_option else "", palette.ACCENT)
        canvas.write(row.x + 4, row.y, option.title, palette.ACCENT if is_changed else palette.TEXT)
        x = canvas.write(
            row.x + 5 + title_width,
            row.y,
            f" {_format_value_label(option, value)} ",
            palette.HIGHLIGHT if is_changed else palette.BUTTON,
        )
        effect = rule_options.format_effect(client.texts, option, value)
        effect = truncate_text(effect, row.right - x - 2)
        canvas.write(row.right - 1 - cell_len(effect), row.y, effect, palette.MUTED)
        canvas.bind_click(row, partial(self._handle_click, option))

    def _draw_notes(self, canvas: Canvas, area: Region) -> None:
        client, option = self.client, self.focused_option
        value = client.option_values[option.name]
        # At the default, a choice's own description would repeat the line after it.
        description = dict(list_differences(client)).get(
            rule_options.format_title(option, value), option.description
        )
        notes = [
            (description, palette.TEXT),
            (rule_options.describe_default(option), palette.MUTED),
            (rule_options.describe_effect(client.texts, option, value), palette.MUTED),
        ]
        for text, style in notes:
            area = draw_wrapped_text(canvas, area, text, style)

    def _bind_keys(self, canvas: Canvas) -> None:
        bindings = canvas.key_bindings
        bindings["up"], bindings["down"] = partial(self.move_focus, -1), self.move_focus
        if self.client.is_host:
            bindings["left"] = partial(self.cycle_focused_option, -1)
            bindings["right"] = self.cycle_focused_option

    def _set_focus(self, option: OptionText) -> None:
        self._focus_index = self._options.index(option)

    def _handle_click(self, option: OptionText) -> None:
        self._set_focus(option)
        if self.client.is_host:
            self.cycle_focused_option()


def _format_value_label(option: OptionText, value: OptionValue) -> str:
    if option.type != "switch":
        return rule_options.format_value(option, value)
    # Translators: beside a house rule that is on, and one that is off. At most 4 letters.
    return pgettext("rule", "ON") if value else pgettext("rule", "off")
