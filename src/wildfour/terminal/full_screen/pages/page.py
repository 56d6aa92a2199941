"""The base class of the pages."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from textual.geometry import Region

from wildfour.language.local import _
from wildfour.terminal.client import Client, OutputLine
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.buttons import Button
from wildfour.terminal.full_screen.rendering.canvas import Canvas
from wildfour.terminal.full_screen.rendering.text import draw_paragraph
from wildfour.terminal.sentences import describe_compilation
from wildfour.terminal.status import describe_pause, describe_pending_decisions, describe_watching


class PagePrompt(NamedTuple):
    """The instruction at the bottom of a page, and the buttons that answer it."""

    text: str
    buttons: list[Button]


class Page(ABC):
    """The content below the title bar. `feedback` replaces the prompt until the next input."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.feedback: str | None = None

    @abstractmethod
    def draw(self, canvas: Canvas, area: Region) -> None: ...

    def handle_lines(self, lines: list[OutputLine]) -> None:
        """Update the page's state from the `lines` that `Client.handle_message` returned."""
        for line in lines:
            if line.kind in ("response", "alert"):
                self.feedback = line.text

    def draw_prompt(self, canvas: Canvas, area: Region, text: str, *, is_urgent: bool) -> None:
        """Draw `text`, unless a status message of higher priority replaces it."""
        client, style = self.client, palette.ACCENT if is_urgent else palette.MUTED
        alert_texts = [alert.text for alert in client.alerts]
        if not client.is_online:
            text, style = _("The connection has dropped. Trying again…"), palette.WARNING
        elif client.has_presence_check:
            text, style = " ".join((*alert_texts, _("Press any key."))), palette.WARNING
        # A lasting alert is also in the log, and must not hide a pause.
        elif self.feedback and not (client.room.paused and self.feedback in alert_texts):
            text, style = self.feedback, palette.WARNING
        elif not client.is_own_turn and (decisions := describe_pending_decisions(client)):
            text = " ".join((decisions[0], _("Answer from the menu: press M.")))
            style = palette.WARNING
        elif client.room.paused:
            text, style = self._describe_pause(), palette.WARNING
        elif client.transport.is_compiling:
            step_count, total_count = client.transport.compile_progress
            text, style = f"({step_count}/{total_count}) {describe_compilation()}", palette.WARNING
        if client.is_online and (seconds := client.remaining_seconds) is not None:
            text = f"({seconds} s) {text}"  # First, so that a long text cannot truncate it.
        draw_paragraph(canvas, area, text, style)

    def _describe_pause(self) -> str:
        if self.client.is_host:
            return _("The table is paused. Carry on from the menu: press M.")
        if any(alert.code == "claim_pending" for alert in self.client.alerts):
            return describe_watching(self.client)
        return describe_pause(self.client)
