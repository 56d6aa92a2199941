"""The rows below the page: the latest chat messages, the emote keys and the input line."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from wildfour.language.local import _
from wildfour.protocol.requests import MAX_CHAT_LENGTH
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.buttons import Button, draw_button
from wildfour.terminal.full_screen.rendering.canvas import Canvas, TextInput, truncate_text
from wildfour.terminal.full_screen.rendering.text import wrap_text
from wildfour.terminal.sentences import sanitize_text

MIN_PAGE_HEIGHT, MAX_ROW_COUNT = 20, 4


class ChatPanel:
    """Only Enter and Esc close the input line, so a table event never turns text into moves."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self._is_typing = False
        self._draft = self._last_sent_text = ""

    def get_row_count(self, available_height: int) -> int:
        """Return the panel's share of `available_height`, which it divides with the page."""
        if not (self._is_typing or self.client.is_chat_enabled):
            return 0
        spare_row_count = available_height - MIN_PAGE_HEIGHT
        row_count = spare_row_count if self._is_typing else spare_row_count // 3
        return max(1, min(MAX_ROW_COUNT, row_count))

    def bind_input(self, canvas: Canvas) -> None:
        """While the input line is open, replace every key binding of `canvas`."""
        if self._is_typing:
            canvas.text_input = TextInput(self._insert_text, self._handle_key)
            canvas.key_bindings.clear()
        for button in self._get_emote_buttons():
            canvas.key_bindings[button.key.lower()] = button.callback

    def draw(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(area, palette.TITLE_BAR)
        history_area, input_row = area.shrink((0, 1, 0, 1)).split_horizontal(area.height - 1)
        self._draw_history(canvas, history_area)
        if self._is_typing:
            self._draw_draft(canvas, input_row)
            return
        x = input_row.x
        if self.client.own_player:
            x = draw_button(canvas, x, input_row.y, Button("S", _("Chat"), self._open_input)) + 1
        remaining_row = input_row.shrink((0, 0, 0, x - input_row.x))
        if self.client.chat_log.is_muted:
            canvas.write(*remaining_row.offset, _("Chat is muted, for you alone."), palette.MUTED)
        elif self.client.chat_log.visible_entries and not history_area.height:
            self._draw_history(canvas, remaining_row)
        else:
            self._draw_emotes(canvas, remaining_row)

    def _draw_history(self, canvas: Canvas, area: Region) -> None:
        if not area.height:
            return
        entries = self.client.chat_log.visible_entries[-area.height :]
        rows = [
            (row, palette.STRONG if entry is entries[-1] else palette.MUTED)
            for entry in entries
            for row in wrap_text(str(entry), area.width, area.height)
        ][-area.height :]
        for y, (row, style) in enumerate(rows, area.bottom - len(rows)):
            canvas.write(area.x, y, row, style)

    def _draw_emotes(self, canvas: Canvas, row: Region) -> None:
        x = row.x
        for key, label, callback, _style in self._get_emote_buttons():
            if x + cell_len(f"{key} {label}") > row.right:
                break
            end = canvas.write_spans(
                x, row.y, [(key, palette.ACCENT), (f" {label}", palette.MUTED)]
            )
            canvas.bind_click(Region(x, row.y, end - x, 1), callback)
            x = end + 1

    def _draw_draft(self, canvas: Canvas, row: Region) -> None:
        x = canvas.write(*row.offset, "> ", palette.ACCENT)
        text = self._draft
        while cell_len(text) >= row.right - x:
            text = text[1:]
        x = canvas.write_spans(x, row.y, [(text, palette.STRONG), (" ", palette.HIGHLIGHT)])
        if not text:
            placeholder = _("Enter sends, Esc goes back to the game, F1 to F6 react.")
            canvas.write(x + 1, row.y, truncate_text(placeholder, row.right - x - 1), palette.MUTED)

    def _get_emote_buttons(self) -> list[Button]:
        client = self.client
        if not (client.is_chat_enabled and client.own_player):
            return []
        return [
            Button(f"F{number}", label, partial(client.send_emote, emote))
            for number, (emote, label) in enumerate(client.texts.emotes.items(), 1)
        ]

    def _open_input(self) -> None:
        self._is_typing = True

    def _insert_text(self, text: str) -> None:
        self._draft = (self._draft + sanitize_text(text))[:MAX_CHAT_LENGTH]

    def _handle_key(self, key_name: str) -> None:
        match key_name:
            case "enter":
                if self._draft.strip():
                    self.client.send_chat(self._draft)
                    self._last_sent_text = self._draft
                self._draft, self._is_typing = "", False
            case "esc":
                self._is_typing = False
            case "backspace":
                self._draft = self._draft[:-1]
            case "ctrl+u":
                self._draft = ""
            case "up" if not self._draft:
                self._draft = self._last_sent_text
