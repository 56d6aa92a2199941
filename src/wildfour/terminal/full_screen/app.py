"""The Textual application: receives messages, selects the page and opens modals."""

import os
from functools import partial
from typing import ClassVar, override

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.worker import WorkerFailed

from wildfour.language.local import _
from wildfour.protocol.messages import RulebookSection
from wildfour.protocol.requests import Request
from wildfour.terminal.client import Client, OutputLine
from wildfour.terminal.full_screen.canvas_widget import CanvasWidget
from wildfour.terminal.full_screen.chat_panel import MIN_PAGE_HEIGHT, ChatPanel
from wildfour.terminal.full_screen.modals import (
    MenuModal,
    ReviewModal,
    TextModal,
    get_help_sections,
)
from wildfour.terminal.full_screen.pages.lobby import LobbyPage
from wildfour.terminal.full_screen.pages.page import Page
from wildfour.terminal.full_screen.pages.result import ResultPage
from wildfour.terminal.full_screen.pages.round import RoundPage
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.animations import FRAME_SECONDS
from wildfour.terminal.full_screen.rendering.buttons import Button, draw_title_bar
from wildfour.terminal.full_screen.rendering.canvas import Canvas, truncate_text
from wildfour.terminal.full_screen.rendering.text import draw_paragraph
from wildfour.terminal.host_menus import Menu, MenuItem
from wildfour.terminal.menu_actions import get_confirmation_question, get_menu_items
from wildfour.terminal.sentences import describe_settings, format_match_length, format_rule_titles
from wildfour.terminal.status import describe_last_round, list_differences

MIN_WINDOW_SIZE = (76, 22)
LAST_CARD_SECONDS = 1.5


class TableApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, client: Client) -> None:
        # Under NO_COLOR, Textual drops colors only in its ANSI mode, and otherwise emits grays.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.client = client
        self.canvas_widget = CanvasWidget(self._draw_screen, self._handle_input)
        self._lobby_page, self._round_page = LobbyPage(client), RoundPage(client)
        self._result_page = ResultPage(client, self.exit, self._open_review)
        self._chat_panel = ChatPanel(client)
        self._is_showing_last_card = False
        self._compile_progress: tuple[int, int] | None = None

    @property
    def page(self) -> Page:
        stage = self.client.room.stage
        if stage == "lobby":
            return self._lobby_page
        return (
            self._round_page
            if stage == "playing" or self._is_showing_last_card
            else self._result_page
        )

    async def run_until_exit(self) -> None:
        """Run the app. Once the terminal is restored, raise the exception that ended it, if any."""
        await self.run_async()
        if error := self._exception:
            raise error.error if isinstance(error, WorkerFailed) else error

    @override
    def _fatal_error(self) -> None:
        """Exit without Textual's traceback, whose local variables include hidden cards."""
        self.panic()

    def compose(self) -> ComposeResult:
        yield self.canvas_widget

    def on_mount(self) -> None:
        self._frame_timer = self.set_interval(FRAME_SECONDS, self._advance_animation, pause=True)
        self.set_interval(0.5, self._refresh_status)
        self.run_worker(self._receive_messages())

    async def _receive_messages(self) -> None:
        client = self.client
        while not client.exit_reason:
            was_playing = client.update is not None and client.room.stage == "playing"
            lines = client.handle_message(await client.transport.receive())
            if client.update:
                if was_playing and self.animation_level != "none":
                    self._animate_events(lines)
                self.page.handle_lines(lines)
                self.canvas_widget.repaint()
        self.exit()

    def _animate_events(self, lines: list[OutputLine]) -> None:
        if self._round_page.animator.start_animations(line.event for line in lines):
            self._frame_timer.resume()
        if self.client.room.stage != "playing":
            self._is_showing_last_card = True
            self.set_timer(LAST_CARD_SECONDS, self._show_result)

    def _advance_animation(self) -> None:
        if not self._round_page.animator.advance_frame():
            self._frame_timer.pause()
        self.canvas_widget.repaint()

    def _show_result(self) -> None:
        self._is_showing_last_card = False
        self.canvas_widget.repaint()

    def _refresh_status(self) -> None:
        transport, previous_progress = self.client.transport, self._compile_progress
        self._compile_progress = transport.compile_progress if transport.is_compiling else None
        countdowns = self.client.remaining_seconds, self.client.last_round_seconds
        if countdowns != (None, None) or previous_progress != self._compile_progress:
            self.canvas_widget.repaint()

    def _handle_input(self) -> None:
        self.client.confirm_presence()
        self._lobby_page.feedback = self._round_page.feedback = self._result_page.feedback = None

    def _draw_screen(self, canvas: Canvas) -> None:
        width, height = canvas.area.size
        quit_button = Button("Q", _("Quit"), self.exit)
        message_area = canvas.area.shrink((1, 0, height // 3, 0))
        if not self.client.update:
            draw_title_bar(canvas, [], [quit_button])
            draw_paragraph(canvas, message_area, _("Finding the table…"), palette.MUTED)
        elif width < MIN_WINDOW_SIZE[0] or height < MIN_WINDOW_SIZE[1]:
            draw_title_bar(canvas, [], [quit_button])
            text = _("The table needs a window of 80 by 24. Make it larger, or use --plain.")
            draw_paragraph(canvas, message_area, text, palette.WARNING)
        else:
            buttons = [
                Button(
                    "?",
                    _("Help"),
                    lambda: self.push_screen(TextModal(_("Help"), get_help_sections(self.client))),
                ),
                Button("R", _("Rules"), self._open_rules),
                Button("L", _("Log"), self._open_log),
                *([Button("M", _("Menu"), self._open_menu)] if get_menu_items(self.client) else []),
                quit_button,
            ]
            self._draw_table(canvas, buttons)
        if self.client.update:
            self._chat_panel.bind_input(canvas)

    def _draw_table(self, canvas: Canvas, title_buttons: list[Button]) -> None:
        client, area = self.client, canvas.area.shrink((1, 0, 0, 0))
        chat_row_count = self._chat_panel.get_row_count(area.height)
        page_area, chat_area = area.split_horizontal(area.height - chat_row_count)
        has_spare_row = page_area.height > MIN_PAGE_HEIGHT + 1
        has_rules_bar = (
            has_spare_row and self.page is self._round_page and bool(client.room.settings.rules)
        )
        details = self._get_title_details(has_rules_bar)
        status_texts = (
            [format_rule_titles(client.room.settings, client.options)] if has_rules_bar else []
        )
        if client.room.stage != "match_over" and (last_round_text := describe_last_round(client)):
            (status_texts if has_spare_row else details).insert(
                0, last_round_text.removesuffix(".")
            )
        draw_title_bar(canvas, details, title_buttons)
        if status_texts:
            status_row, page_area = page_area.split_horizontal(1)
            self._draw_status_bar(canvas, status_row, " · ".join(status_texts))
        if chat_row_count:
            self._chat_panel.draw(canvas, chat_area)
        # The page is drawn last, so that its R (red) overrides the R binding for the rules.
        self.page.draw(canvas, page_area)

    def _get_title_details(self, has_rules_bar: bool) -> list[str]:
        """Return the details in descending order of importance."""
        client, settings = self.client, self.client.room.settings
        if client.room.stage == "lobby":
            return [_("Before the deal")]
        details = [_("Round {round}", round=client.game.round), format_match_length(settings)]
        rule_titles = format_rule_titles(settings, client.options)
        if not settings.rules:
            details.append(rule_titles)
        elif client.preset:
            details.insert(2 if has_rules_bar else 1, client.preset.title)
        elif not has_rules_bar:
            details.insert(1, rule_titles)
        return details

    def _draw_status_bar(self, canvas: Canvas, row: Region, text: str) -> None:
        canvas.fill(row, palette.SURFACE)
        canvas.write_centered(row, 0, (truncate_text(text, row.width), palette.ACCENT))
        canvas.bind_click(row, self._open_rules)

    def _open_rules(self) -> None:
        client = self.client
        differences = (
            _("{title}: {rule}", title=title, rule=rule) for title, rule in list_differences(client)
        )
        description = describe_settings(client.room.settings, client.options)
        summary = RulebookSection(_("This table"), (description, *differences))
        self.push_screen(TextModal(_("Rules"), (summary, *client.rulebook.sections)))

    def _open_log(self) -> None:
        history = RulebookSection(_("So far"), tuple(line.text for line in self.client.log))
        sections = [history]
        if chat_entries := self.client.chat_log.visible_entries:
            sections.append(RulebookSection(_("Chat"), tuple(map(str, chat_entries))))
        self.push_screen(TextModal(_("Log"), sections, starts_at_end=True))

    def _open_review(self) -> None:
        self.push_screen(ReviewModal(self.client))

    def _open_menu(self) -> None:
        self._show_menu(_("Menu"), get_menu_items(self.client))

    def _show_menu(self, title: str, menu: Menu) -> None:
        callbacks = {label: partial(self._select_item, label, item) for label, item in menu.items()}
        self.push_screen(MenuModal(title, callbacks))

    def _select_item(self, label: str, item: MenuItem) -> None:
        if isinstance(item, dict):
            self._show_menu(label, item)
        elif callable(item):
            self.page.feedback = item()
            self.canvas_widget.repaint()
        else:
            self._submit_request(label, item)

    def _submit_request(self, label: str, request: Request) -> None:
        send_request = partial(self.client.send, request)
        if question := get_confirmation_question(self.client, request):
            self.push_screen(MenuModal(question, {_("Back"): lambda: None, label: send_request}))
        else:
            send_request()
