"""The page of a round in play."""

from functools import partial
from itertools import takewhile
from typing import NamedTuple

from textual.geometry import Region

from wildfour.game import events
from wildfour.game.cards import Color
from wildfour.language.local import _
from wildfour.terminal.client import MOVE_KEYS, Client, OutputLine
from wildfour.terminal.full_screen.pages.move_input import MoveInput
from wildfour.terminal.full_screen.pages.page import Page
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.animations import CardAnimator
from wildfour.terminal.full_screen.rendering.buttons import Button, draw_button, draw_button_row
from wildfour.terminal.full_screen.rendering.canvas import Canvas
from wildfour.terminal.full_screen.rendering.hand import draw_hand
from wildfour.terminal.full_screen.rendering.play_area import (
    PlayArea,
    draw_play_area,
    draw_revealed_hand,
)
from wildfour.terminal.full_screen.rendering.text import draw_log, draw_paragraph, wrap_text
from wildfour.terminal.status import describe_watching

SIDE_LOG_MIN_WIDTH, LOG_WIDTH = 116, 34

MAX_HINT_ROW_COUNT = 4


class RoundLayout(NamedTuple):
    play_area: Region
    log: Region
    prompt: Region
    hand: Region
    buttons: Region


def compute_layout(area: Region) -> RoundLayout:
    """Split `area`. Extra rows go to the play area and the hand; a wide one has a side log."""
    is_tall = area.height >= 31
    remaining_area, button_area = area.split_horizontal(-2 if is_tall else -1)
    remaining_area, hand_area = remaining_area.split_horizontal(-9 if is_tall else -6)
    remaining_area, prompt_area = remaining_area.split_horizontal(-2)
    if area.width >= SIDE_LOG_MIN_WIDTH:
        play_area, log_area = remaining_area.split_vertical(-max(LOG_WIDTH, area.width // 4))
        log_area = log_area.shrink((1, 0, 1, 1))
    else:
        play_area, log_area = remaining_area.split_horizontal(
            max(11, remaining_area.height - max(3, remaining_area.height // 5))
        )
    return RoundLayout(
        play_area, log_area.shrink((0, 1, 0, 1)), prompt_area, hand_area, button_area
    )


class RoundPage(Page):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self.move_input = MoveInput(client)
        self.animator = CardAnimator()
        self._challenge: OutputLine | None = None  # Set until its revealed hand is dismissed.

    def handle_lines(self, lines: list[OutputLine]) -> None:
        self.move_input.sync_cursor()
        for line in lines:
            if isinstance(line.event, events.Challenged) and line.event.shown:
                self._challenge = line
            elif isinstance(line.event, events.RoundWon | events.RoundStarted):
                self._challenge = None
            elif line.kind == "hint" and self.client.hint:
                card = self.client.hint.option.card
                self.move_input.cursor = self.client.hand.index(card) if card else None
            elif line.event:
                self.feedback = None
        super().handle_lines(lines)

    def draw(self, canvas: Canvas, area: Region) -> None:
        client, layout = self.client, compute_layout(area)
        play_area = draw_play_area(canvas, layout.play_area, client)
        draw_log(canvas, layout.log, client.log)
        draw_hand(
            canvas,
            layout.hand,
            client.hand,
            client.playable_cards,
            self.move_input.cursor,
            self._select_card,
        )
        self.animator.draw(canvas, play_area)
        if client.game.result:
            win_message = next((line.text for line in reversed(client.log) if line.event), "")
            draw_paragraph(canvas, layout.prompt, win_message, palette.ACCENT)
        elif client.view.seat is None:
            self.draw_prompt(canvas, layout.prompt, describe_watching(client), is_urgent=False)
        elif self._challenge:
            self._draw_challenge(canvas, layout, self._challenge)
        else:
            self._draw_controls(canvas, layout, play_area)

    def _draw_controls(self, canvas: Canvas, layout: RoundLayout, play_area: PlayArea) -> None:
        client, move_input = self.client, self.move_input
        # An illegal move is sent too, because the table's error message explains the rule.
        canvas.key_bindings.update(
            {key: partial(client.send_action, action) for key, action in MOVE_KEYS.items()}
        )
        canvas.key_bindings["u"] = client.call_uno
        canvas.bind_click(play_area.draw_pile, partial(client.send_action, "draw"))
        for key, offset in (("left", -1), ("right", 1)):
            canvas.key_bindings[key] = partial(move_input.move_cursor, offset)
        for key, offset in (("up", -1), ("down", 1), ("shift+tab", -1), ("tab", 1)):
            canvas.key_bindings[key] = partial(move_input.move_cursor_to_playable, offset)
        if client.has_legal_action("catch") and client.game.uncalled is not None:
            canvas.bind_click(
                play_area.seat_panels[client.game.uncalled], partial(client.send_action, "catch")
            )
        for seat, button in move_input.swap_buttons.items():
            panel = play_area.seat_panels[seat]
            canvas.fill(Region(panel.x, panel.bottom - 1, panel.width, 1), palette.SEAT_PANEL)
            draw_button(canvas, panel.x + 1, panel.bottom - 1, button)
            canvas.bind_click(panel, button.callback)

        text, buttons = move_input.get_prompt()
        if not move_input.selected_card and move_input.cursor is not None:
            play_card = partial(self._select_card, move_input.cursor)
            canvas.key_bindings["enter"] = play_card
            if client.is_own_turn and client.playable_cards and len(buttons) < 4:
                buttons = [Button("Enter", _("Play"), play_card), *buttons]
        elif not move_input.selected_card and client.has_legal_action("draw"):
            canvas.key_bindings["enter"] = partial(client.send_action, "draw")
        if (
            not move_input.selected_card
            and len(buttons) < 5
            and not client.has_legal_action("color")
        ):
            buttons = [
                Button("←→", _("Choose"), partial(move_input.move_cursor_to_playable, 1)),
                *buttons,
            ]
        draw_button_row(canvas, layout.buttons, buttons)
        if client.hint and not (move_input.selected_card or self.feedback):
            self._draw_hint(canvas, layout.prompt, client.hint.text)
        else:
            self.draw_prompt(canvas, layout.prompt, text, is_urgent=bool(client.view.legal))

    def _draw_hint(self, canvas: Canvas, prompt_area: Region, text: str) -> None:
        """A long hint also covers the rows above the prompt."""
        row_count = len(wrap_text(text, prompt_area.width - 2, MAX_HINT_ROW_COUNT))
        area = prompt_area.grow((max(row_count - prompt_area.height, 0), 0, 0, 0))
        canvas.fill(area, palette.BACKGROUND)
        draw_paragraph(canvas, area, text, palette.SUCCESS)

    def _draw_challenge(self, canvas: Canvas, layout: RoundLayout, line: OutputLine) -> None:
        event = line.event
        assert isinstance(event, events.Challenged) and event.shown
        accused_name = self.client.get_seat_name(event.accused)
        title = _("{name}'s hand, shown to you alone", name=accused_name)
        draw_revealed_hand(canvas, layout.play_area, title, event.shown)
        color = self._find_challenged_color(line).label
        if event.bluff:
            verdict = _(
                "It was a bluff: {name} holds {color}, and draws the penalty. You take your turn.",
                name=accused_name,
                color=color,
            )
        else:
            verdict = _(
                "It was honest: the colour was {color}, and {name} had none. You draw, and lose a "
                "turn.",
                name=accused_name,
                color=color,
            )
        self.draw_prompt(canvas, layout.prompt, verdict, is_urgent=True)
        draw_button_row(
            canvas, layout.buttons, [Button("Enter", _("Carry on"), self._dismiss_challenge)]
        )
        canvas.key_bindings["esc"] = self._dismiss_challenge

    def _find_challenged_color(self, challenge: OutputLine) -> Color:
        """Return the color that was in force before the challenged card."""
        earlier_lines = takewhile(lambda line: line is not challenge, self.client.log)
        color_events = events.TurnedUp | events.ColorNamed | events.Played
        colors = [
            event.color
            for line in earlier_lines
            if isinstance(event := line.event, color_events) and event.color
        ]
        return colors[-2]

    def _dismiss_challenge(self) -> None:
        self._challenge = None

    def _select_card(self, index: int) -> None:
        self._dismiss_challenge()
        self.feedback = self.move_input.select_card(index)
