"""The page at the end of a round: the ranks, every hand, its points and the match scores."""

from collections.abc import Sequence
from functools import partial

from rich.style import Style
from textual.geometry import Region

from wildfour.game.cards import Card
from wildfour.language import all_of
from wildfour.language.local import _
from wildfour.protocol.requests import Ready, Rematch, Start
from wildfour.terminal.client import Client
from wildfour.terminal.full_screen.pages.page import Page, PagePrompt
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.buttons import Button, draw_button_row
from wildfour.terminal.full_screen.rendering.canvas import Callback, Canvas, truncate_text
from wildfour.terminal.full_screen.rendering.cards import get_short_name
from wildfour.terminal.full_screen.rendering.teams import format_team_tag
from wildfour.terminal.full_screen.rendering.text import draw_log
from wildfour.terminal.round_review import can_review
from wildfour.terminal.standings import describe_outcome, list_standings
from wildfour.terminal.status import describe_last_round, describe_rematch, describe_watching

MAX_CONTENT_WIDTH = 110
NAME_WIDTH, POINTS_WIDTH, SCORE_WIDTH, BAR_WIDTH = 21, 6, 7, 10


class ResultPage(Page):
    def __init__(self, client: Client, quit_app: Callback, open_review: Callback) -> None:
        super().__init__(client)
        self._quit_app, self._open_review = quit_app, open_review

    def draw(self, canvas: Canvas, area: Region) -> None:
        banner_area, remaining_area = area.split_horizontal(3)
        remaining_area, button_area = remaining_area.split_horizontal(-1)
        remaining_area, prompt_area = remaining_area.split_horizontal(-2)
        canvas.fill(banner_area, palette.PLAY_AREA)
        headline = describe_outcome(self.client.room, self.client.game, self.client.view.seat)
        headline = truncate_text(headline, area.width - 8)
        canvas.write_centered(banner_area, 1, (f"★  {headline}  ★", palette.ACCENT))
        content_area = remaining_area.shrink((0, max(1, (area.width - MAX_CONTENT_WIDTH) // 2)) * 2)
        end_y = self._draw_scores(canvas, content_area)
        log_area = Region(
            content_area.x, end_y + 1, content_area.width, min(content_area.bottom - end_y - 1, 3)
        )
        if log_area.height > 0:
            move_lines = [line for line in self.client.log if not line.is_scoring]
            draw_log(canvas, log_area, move_lines[-5:])
        text, buttons = self.get_prompt()
        self.draw_prompt(canvas, prompt_area, text, is_urgent=False)
        if can_review(self.client):
            buttons = [*buttons, Button("V", _("Review"), self._open_review)]
        draw_button_row(canvas, button_area, buttons)

    def _draw_scores(self, canvas: Canvas, content_area: Region) -> int:
        client, game = self.client, self.client.game
        result, target = game.result, client.room.settings.target
        assert result
        cards_x = content_area.x + NAME_WIDTH + 1
        points_x = content_area.right - POINTS_WIDTH - 1 - (SCORE_WIDTH + BAR_WIDTH) * bool(target)
        column_count = (points_x - cards_x) // 4
        row_counts = _allocate_rows(result.hands, column_count, content_area.height - 1)
        row_gap = sum(row_counts) + len(row_counts) + 6 <= content_area.height
        y = content_area.y + (sum(row_counts) + 2 <= content_area.height)
        # Translators: a column's heading, of at most 6 letters.
        worth_heading = _("Worth")
        # Translators: a column's heading, of at most 6 letters.
        score_heading = _("Score")
        canvas.write(content_area.x + 1, y, _("Player"), palette.MUTED)
        canvas.write(cards_x, y, _("Cards left"), palette.MUTED)
        headings = f"{worth_heading:>{POINTS_WIDTH}}"
        if target:
            headings += f"{score_heading:>{SCORE_WIDTH}} " + _("of {target}", target=target)
        canvas.write(points_x, y, headings, palette.MUTED)
        y += 1 + row_gap
        for rank, seats in list_standings(game):
            for seat in seats:
                row = Region(content_area.x, y, content_area.width, row_counts[seat])
                canvas.fill(row, palette.SURFACE)
                style = (
                    palette.ACCENT if seat in (result.winner, *result.winners) else palette.STRONG
                )
                self._draw_name(canvas, row, rank, seat, style)
                if seat == result.winner:
                    canvas.write(cards_x, y, f"★ {self._describe_empty_hand()}", style)
                cards_area = Region(cards_x, y, 4 * column_count, row.height)
                _draw_card_chips(canvas, cards_area, result.hands[seat])
                hand_points = f"{result.hand_points[seat]:>{POINTS_WIDTH}}"
                x = canvas.write(points_x, y, hand_points, palette.TEXT)
                if target:
                    x = canvas.write(x, y, f"{game.scores[seat]:>{SCORE_WIDTH}} ", style)
                    self._draw_progress_bar(canvas, x, y, game.scores[seat], target)
                y = row.bottom + row_gap
        return y

    def _draw_name(
        self, canvas: Canvas, row: Region, rank: int | None, seat: int, style: Style
    ) -> None:
        rank_span = (f"{rank:>2}. " if rank else "", palette.MUTED)
        team_tag = format_team_tag(self.client, seat)
        x = canvas.write_spans(*row.offset, [rank_span, team_tag]) + bool(team_tag[0])
        name = truncate_text(self.client.get_seat_name(seat), row.x + NAME_WIDTH - x)
        canvas.write(x, row.y, name, style)

    def _describe_empty_hand(self) -> str:
        result = self.client.game.result
        if result and result.points and self.client.room.settings.target:
            return _("No cards left: +{points}", points=result.points)
        return _("No cards left")

    def _draw_progress_bar(self, canvas: Canvas, x: int, y: int, score: int, target: int) -> None:
        filled_width = min(BAR_WIDTH, BAR_WIDTH * score // target)
        style = palette.WARNING if self.client.game.scoring == "lowest" else palette.SUCCESS
        spans = [("━" * filled_width, style), ("╌" * (BAR_WIDTH - filled_width), palette.DIM)]
        canvas.write_spans(x, y, spans)

    def get_prompt(self) -> PagePrompt:
        client, room = self.client, self.client.room
        if room.stage == "match_over":
            rematch_button = Button("Enter", _("Play again"), partial(client.send, Rematch()))
            quit_button = Button("Q", _("Quit"), self._quit_app)
            text = describe_rematch(client)
            can_rematch = client.is_seated or client.is_host or bool(text)
            text = text or describe_last_round(client)
            return PagePrompt(text, [rematch_button, quit_button] if can_rematch else [quit_button])
        if not (client.is_seated or client.is_host):
            return PagePrompt(describe_watching(client), [])
        if client.own_player and client.is_seated and not client.own_player.ready:
            return PagePrompt("", [Button("Enter", _("Next round"), partial(client.send, Ready()))])
        unready_names = [
            player.name for player in room.seats if not (player.ready or player.bot or player.away)
        ]
        deal_button = Button("D", _("Deal now"), partial(client.send, Start()))
        if unready_names:
            text = _("Waiting for {names}.", names=all_of(unready_names))
        else:
            text = _("Waiting for the deal.")
        return PagePrompt(text, [deal_button] if client.is_host else [])


def _allocate_rows(hands: Sequence[Sequence[Card]], column_count: int, max_total: int) -> list[int]:
    """Return each hand's row count. The longest hands lose rows until `max_total` suffices."""
    row_counts = [max(1, -(-len(hand) // column_count)) for hand in hands]
    while sum(row_counts) > max(max_total, len(hands)):
        row_counts[row_counts.index(max(row_counts))] -= 1
    return row_counts


def _draw_card_chips(canvas: Canvas, area: Region, hand: Sequence[Card]) -> None:
    """Draw `hand` in `area`. If it does not fit, an ellipsis replaces its last cards."""
    column_count = area.width // 4
    capacity = column_count * area.height
    chips = [(f"{get_short_name(card):3}", palette.CARD_STYLES[card.color]) for card in hand]
    if len(chips) > capacity:
        chips[capacity - 1 :] = [("…", palette.MUTED)]
    for index, chip in enumerate(chips):
        canvas.write(area.x + index % column_count * 4, area.y + index // column_count, *chip)
