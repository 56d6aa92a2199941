"""The top of the lobby: the presets for the host, and what differs from the official rules."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from wildfour.language.local import _
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import Canvas
from wildfour.terminal.full_screen.rendering.text import draw_wrapped_text, wrap_text
from wildfour.terminal.sentences import describe_rules
from wildfour.terminal.status import list_differences


def draw_rules_overview(canvas: Canvas, area: Region, client: Client) -> Region:
    """Draw at the top of `area`, and return the rest of it."""
    if client.is_host:
        instruction = " " + _("Click one, or press its number.")
        heading = [(_("Which rules do you want?"), palette.STRONG), (instruction, palette.MUTED)]
    else:
        preset_title = f" {client.preset.title}" if client.preset else ""
        heading = [(_("The host proposes:"), palette.STRONG), (preset_title, palette.ACCENT)]
    canvas.write_spans(*area.offset, heading)
    area = area.shrink((1, 0, 0, 0))
    if client.is_host:
        area = _draw_presets(canvas, area, client)
    elif client.changes:
        text = " ".join((_("Changed since you agreed:"), *client.changes))
        changes_area = area.split_horizontal(area.height // 2)[0]
        end_y = draw_wrapped_text(canvas, changes_area, text, palette.WARNING).y
        area = area.shrink((end_y - area.y, 0, 0, 0))
    return _draw_differences(canvas, area, client)


def _draw_presets(canvas: Canvas, area: Region, client: Client) -> Region:
    presets = client.texts.presets
    indent = 8 + max((cell_len(preset.title) for preset in presets), default=0)
    for number, preset in enumerate(presets, 1):
        is_selected = preset == client.preset
        effect = f" ({preset.length.label})" if preset.length else ""
        lines = wrap_text(preset.description + effect, area.width - indent)
        row, area = area.split_horizontal(len(lines))
        canvas.fill(row, palette.TITLE_BAR if number % 2 else palette.SURFACE)
        label = f" {'●' if is_selected else '○'} {preset.title} "
        label_style = palette.HIGHLIGHT if is_selected else palette.STRONG
        canvas.write_spans(*row.offset, [(f" {number} ", palette.KEY), (label, label_style)])
        for y, line in enumerate(lines, row.y):
            canvas.write(row.x + indent, y, line, palette.TEXT)
        select_preset = partial(client.editor.propose_preset, preset)
        canvas.bind_click(row, select_preset)
        canvas.key_bindings[str(number)] = select_preset
    return area


def _draw_differences(canvas: Canvas, area: Region, client: Client) -> Region:
    """Draw each difference with its description if all fit, and otherwise only their titles."""
    differences = list_differences(client)
    indent = 2 + max((cell_len(title) for title, _description in differences), default=0)
    rows = [(title, wrap_text(text, area.width - indent)) for title, text in differences]
    if not rows and client.is_host:
        return area
    if not rows or sum(len(lines) for _title, lines in rows) >= area.height:
        summary = describe_rules(client.room.settings, client.options)
        return draw_wrapped_text(canvas, area, summary, palette.ACCENT)
    y = area.y + 1
    for title, lines in rows:
        canvas.write(area.x, y, title, palette.ACCENT)
        for line in lines:
            canvas.write(area.x + indent, y, line, palette.TEXT)
            y += 1
    return area.shrink((y - area.y, 0, 0, 0))
