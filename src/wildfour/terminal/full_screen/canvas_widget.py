"""The widget that displays a `Canvas` and dispatches key presses and clicks to its bindings."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.strip import Strip
from textual.widget import Widget

from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.canvas import Canvas

_KEY_NAMES = {"escape": "esc", "plus": "+", "equals_sign": "+", "minus": "-", "question_mark": "?"}


class CanvasWidget(Widget, can_focus=True):
    """Calls `draw_canvas` for each repaint, and `before_input` on each key press and click."""

    DEFAULT_CSS = "CanvasWidget { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(
        self, draw_canvas: Callable[[Canvas], None], before_input: Callable[[], None]
    ) -> None:
        super().__init__()
        self._draw_canvas, self._before_input = draw_canvas, before_input
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.area.size != self.size:
            self._canvas = Canvas(*self.size, palette.BACKGROUND)
            self._draw_canvas(self._canvas)
        return self._canvas

    def repaint(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return Strip(self.canvas.get_segments(y), self.size.width)

    def on_key(self, event: events.Key) -> None:
        bindings, key_name = self.canvas.key_bindings, _KEY_NAMES.get(event.key, event.key.lower())
        if (text_input := self.canvas.text_input) and key_name not in bindings:
            event.stop()
            if event.is_printable and event.character:
                self._dispatch_input(partial(text_input.insert_text, event.character))
            else:
                self._dispatch_input(partial(text_input.handle_key, key_name))
            return
        if callback := bindings.get(
            "enter" if key_name == "space" and key_name not in bindings else key_name
        ):
            event.stop()
        self._dispatch_input(callback)

    def on_paste(self, event: events.Paste) -> None:
        if text_input := self.canvas.text_input:
            self._dispatch_input(partial(text_input.insert_text, event.text))

    def on_click(self, event: events.Click) -> None:
        # The second click of a double click would hit whatever the first click revealed.
        if event.chain == 1 and (callback := self.canvas.get_click_callback(event.x, event.y)):
            self._dispatch_input(callback)

    def _dispatch_input(self, callback: Callable[[], object] | None) -> None:
        self._before_input()
        if callback:
            callback()
        self.repaint()
