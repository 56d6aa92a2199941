"""The lobby page: the rules, the length of the match, and the players."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from wildfour.game.limits import DEFAULT_TARGET
from wildfour.language.local import _, ngettext
from wildfour.protocol.messages import Player
from wildfour.protocol.requests import AddBot, Agree, Remove, SetLevel, Sit, Start
from wildfour.terminal.bot_levels import BOT_LEVELS, format_level
from wildfour.terminal.client import Client, OutputLine
from wildfour.terminal.full_screen.pages.option_list import RuleOptionList
from wildfour.terminal.full_screen.pages.page import Page, PagePrompt
from wildfour.terminal.full_screen.pages.rules_overview import draw_rules_overview
from wildfour.terminal.full_screen.rendering import palette
from wildfour.terminal.full_screen.rendering.buttons import Button, draw_button, draw_button_row
from wildfour.terminal.full_screen.rendering.canvas import Canvas, truncate_text
from wildfour.terminal.full_screen.rendering.teams import format_team_tag
from wildfour.terminal.sentences import format_match_length, format_time_limit
from wildfour.terminal.status import describe_watching

TIMER_CHOICES = (None, 15, 30, 60)
MAX_CONTENT_WIDTH, PLAYER_COLUMN_COUNT = 112, 4


class LobbyPage(Page):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._option_list = RuleOptionList(client)
        self._is_showing_options = False
        self._latest_notice = ""

    def handle_lines(self, lines: list[OutputLine]) -> None:
        if notices := [line.text for line in lines if line.kind == "notice"]:
            self._latest_notice = " ".join(notices)
        super().handle_lines(lines)

    def draw(self, canvas: Canvas, area: Region) -> None:
        remaining_area, button_area = area.split_horizontal(-1)
        remaining_area, prompt_area = remaining_area.split_horizontal(-2)
        is_spacious = area.height >= 28
        content_area = remaining_area.shrink(
            (is_spacious, max(1, (area.width - MAX_CONTENT_WIDTH) // 2)) * 2
        )
        if self._is_showing_options:
            self._option_list.draw(canvas, content_area)
            canvas.key_bindings["esc"] = canvas.key_bindings["o"] = self._toggle_options
        else:
            self._draw_overview(canvas, content_area)
        text, buttons = self.get_prompt()
        self.draw_prompt(canvas, prompt_area, text, is_urgent=True)
        draw_button_row(canvas, button_area, buttons)

    def _draw_overview(self, canvas: Canvas, area: Region) -> None:
        room = self.client.room
        player_row_count = -(-(len(room.seats) + bool(room.watchers)) // PLAYER_COLUMN_COUNT)
        rules_area = area.shrink((0, 0, 1 + player_row_count, 0))  # The settings and the players.
        y = draw_rules_overview(canvas, rules_area, self.client).y
        row_gap = rules_area.bottom - y >= 2
        self._draw_settings(canvas, area.x, y + row_gap)
        self._draw_players(canvas, area.shrink((y + 1 + 2 * row_gap - area.y, 0, 0, 0)))
        if y + 1 + 2 * row_gap + player_row_count < area.bottom:
            notice = truncate_text(self._latest_notice, area.width)
            canvas.write(area.x, area.bottom - 1, notice, palette.MUTED)

    def _toggle_options(self) -> None:
        self._is_showing_options = not self._is_showing_options

    def _draw_settings(self, canvas: Canvas, x: int, y: int) -> None:
        client, settings = self.client, self.client.room.settings
        x = draw_button(canvas, x, y, Button("O", _("All options"), self._toggle_options)) + 1
        length, time_limit = format_match_length(settings), format_time_limit(settings)
        if not client.is_host:
            canvas.write(x + 1, y, _capitalize_first(f"{length}, {time_limit}."), palette.STRONG)
            return
        targets = [choice.target for choice in client.rulebook.targets] or [DEFAULT_TARGET, None]
        change_target = partial(
            client.editor.propose_target, _get_next_item(settings.target, targets)
        )
        change_timer = partial(
            client.editor.propose_timer, _get_next_item(settings.timer, TIMER_CHOICES)
        )
        for button in (
            Button("G", _("Goal: {length}", length=length), change_target),
            Button("T", _capitalize_first(time_limit), change_timer),
        ):
            x = draw_button(canvas, x, y, button) + 1

    def _draw_players(self, canvas: Canvas, area: Region) -> None:
        client, column_width = self.client, area.width // PLAYER_COLUMN_COUNT
        players = client.room.seats
        for index, player in enumerate(players):
            player_area = Region(
                area.x + index % PLAYER_COLUMN_COUNT * column_width,
                area.y + index // PLAYER_COLUMN_COUNT,
                column_width,
                1,
            )
            has_agreed = player.bot or player.ready or player.id == client.room.host
            role_label = f" {self._get_role_label(player)}".rstrip()
            team_tag = format_team_tag(client, index)
            name = " " * bool(team_tag[0]) + player.name
            name_width = column_width - 3 - len(team_tag[0])
            if team_tag[0] and cell_len(name + role_label) > name_width:
                role_label = ""
            name = truncate_text(name, name_width - len(role_label))
            marker = ("✓ ", palette.SUCCESS) if has_agreed else ("… ", palette.WARNING)
            canvas.write_spans(
                *player_area.offset,
                [marker, team_tag, (name, palette.STRONG), (role_label, palette.MUTED)],
            )
            if client.get_bot_level(player) and client.is_host:
                canvas.bind_click(player_area, partial(self._cycle_bot_level, [player]))
        if watcher_count := len(client.room.watchers):
            index = len(players)
            x, y = (
                area.x + index % PLAYER_COLUMN_COUNT * column_width,
                area.y + index // PLAYER_COLUMN_COUNT,
            )
            text = ngettext("{count} watching", "{count} watching", watcher_count)
            canvas.write(x + 2, y, text, palette.MUTED)

    def _get_role_label(self, player: Player) -> str:
        if player == self.client.own_player:
            return _("you")
        if player.away:
            return _("away")
        if player.on_scores:
            return _("on scores")
        if level := self.client.get_bot_level(player):
            return format_level(level)
        return _("host") if player.id == self.client.room.host else ""

    def get_prompt(self) -> PagePrompt:
        client, own_player = self.client, self.client.own_player
        conflict_text = client.room.conflict.text if client.room.conflict else ""
        if self._is_showing_options:
            return PagePrompt(conflict_text, self._get_option_buttons())
        if client.is_host:
            return self._get_host_prompt()
        if not own_player or own_player.watch_reason == "approval":
            return PagePrompt(describe_watching(client), [])
        if not client.is_seated:
            button = Button("Enter", _("Take a seat"), partial(client.send, Sit(own_player.id)))
            return PagePrompt(describe_watching(client), [button])
        toggle_agreement = partial(client.send, Agree(client.room.revision, not own_player.ready))
        if own_player.ready:
            button = Button("N", _("Think again"), toggle_agreement)
            return PagePrompt(conflict_text or _("You have agreed. The host will deal."), [button])
        button = Button("Enter", _("Agree"), toggle_agreement, palette.HIGHLIGHT)
        return PagePrompt(conflict_text or _("Do you agree to these rules?"), [button])

    def _get_option_buttons(self) -> list[Button]:
        option_list = self._option_list
        change_button = Button("Space", _("Change"), option_list.cycle_focused_option)
        return [
            Button("↑↓", _("Choose"), option_list.move_focus),
            *([change_button] if self.client.is_host else []),
            Button("Enter", _("Back"), self._toggle_options, palette.HIGHLIGHT),
        ]

    def _get_host_prompt(self) -> PagePrompt:
        client, room = self.client, self.client.room
        bots = [player for player in room.seats if player.bot]
        buttons = [Button("Enter", _("Deal"), partial(client.send, Start()), palette.HIGHLIGHT)]
        if not client.has_custom_bots:
            level = (bots and bots[-1].bot) or "medium"
            buttons.append(Button("+", _("Add a bot"), partial(client.send, AddBot(level))))
        if bots and not client.has_custom_bots:
            buttons += [
                Button("-", _("Remove one"), partial(client.send, Remove(bots[-1].id))),
                Button("B", _("Bots' level"), partial(self._cycle_bot_level, bots)),
            ]
        if warning := room.cannot_start or room.deal_warning:
            return PagePrompt(warning, buttons)
        if room.settings.rules:
            return PagePrompt(_("Press Enter to deal, with these house rules."), buttons)
        return PagePrompt(_("Press Enter to deal, with the official rules."), buttons)

    def _cycle_bot_level(self, bots: Sequence[Player]) -> None:
        level = _get_next_item(bots[0].bot, BOT_LEVELS)
        for bot in bots:
            self.client.send(SetLevel(bot.id, level))


def _capitalize_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def _get_next_item[T](current: object, items: Sequence[T]) -> T:
    return items[(items.index(current) + 1) % len(items)] if current in items else items[0]
