"""Interpreting a typed line as a command, a move, or the answer to a pending question."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wildfour.game.actions import Action
from wildfour.game.cards import Card
from wildfour.game.errors import IllegalAction
from wildfour.game.notation import normalize_notation
from wildfour.game.sentences import format_cards
from wildfour.language import any_of
from wildfour.language.local import _
from wildfour.language.vocabulary import translate_to_english
from wildfour.protocol.messages import OptionText
from wildfour.protocol.requests import AddBot, Agree, AskHint, Ready, Rematch, Request, Start
from wildfour.terminal import rule_options
from wildfour.terminal.bot_levels import BOT_LEVELS, format_level
from wildfour.terminal.client import Client
from wildfour.terminal.host_menus import Menu, MenuItem
from wildfour.terminal.menu_actions import get_confirmation_question, get_menu_items
from wildfour.terminal.plain import formatter, settings_formatter
from wildfour.terminal.plain.chat_commands import execute_chat_command
from wildfour.terminal.plain.parser import (
    parse_colorless_play,
    parse_move,
    parse_multiple,
    parse_option_value,
)
from wildfour.terminal.plain.shortcuts import expand_shortcut
from wildfour.terminal.status import describe_watching

YES_WORDS, NO_WORDS = ("y", "yes", "ok"), ("n", "no", "back", "cancel")

type _MenuCallbacks = dict[str, Callable[[], Sequence[str] | None]]

_REPORT_FORMATTERS: dict[str, Callable[[Client], Sequence[str]]] = {
    "help": formatter.get_help_lines,
    "?": formatter.get_help_lines,
    "hand": formatter.format_hand,
    "cards": formatter.format_hand,
    "table": formatter.format_table,
    "score": formatter.format_scores,
    "scores": formatter.format_scores,
    "rules": formatter.format_rules,
    "log": formatter.format_log,
    "options": settings_formatter.format_options,
}


class Question(NamedTuple):
    """`handle_answer` returns the lines to print, or None if its input is not an answer."""

    text: str
    handle_answer: Callable[[str], Sequence[str] | None]
    is_menu: bool = False


class CommandInterpreter:
    """Methods return the lines to print. The table responds separately to their requests."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self._question: Question | None = None

    def execute_line(self, line: str) -> Sequence[str]:
        client, command = self.client, translate_to_english(line)
        client.confirm_presence()
        if (chat_reply := execute_chat_command(client, line)) is not None:
            return chat_reply
        # An answer takes precedence over a shortcut: after "Which colour?", r means red.
        if (
            command not in _REPORT_FORMATTERS
            and (reply := self._answer_question(command)) is not None
        ):
            return reply
        command = expand_shortcut(line, client) or command
        if command in _REPORT_FORMATTERS:
            return _REPORT_FORMATTERS[command](client)
        if command == "menu":
            return self._open_menu()
        if command == "hint" and client.room.stage == "playing" and client.view.seat is not None:
            client.send(AskHint())
            return []
        question = self._question
        if client.room.stage != "playing":
            reply = self._execute_between_rounds(command)
        elif client.view.seat is None:
            return [describe_watching(client)]
        else:
            reply = self._execute_move_command(command)
        if reply is not None:
            return reply
        if question:
            return [" ".join((_("That is not an answer. Type no to go back."), question.text))]
        if client.room.stage != "playing":
            return [" ".join((_("No round is in play."), formatter.format_next_step(client)))]
        advice = (
            _("That is not a move."),
            formatter.get_card_syntax_help(),
            _("Type help for more."),
        )
        return [" ".join(advice)] if command else []

    def ask_for_incomplete_play(self) -> Sequence[str]:
        """Ask for the swap target of a multiple's last card, if it is still to be chosen."""
        play = self.client.play_queue.pop_incomplete()
        return self._submit_move(play) if play else []

    def cancel_question(self, *, keeps_menu: bool = False) -> None:
        if not (keeps_menu and self._question and self._question.is_menu):
            self._question = None

    def _ask_question(
        self, text: str, handle_answer: Callable[[str], Sequence[str] | None]
    ) -> list[str]:
        self._question = Question(text, handle_answer)
        return [text]

    def _answer_question(self, command: str) -> Sequence[str] | None:
        """Apply `command` to the pending question, which stays pending if it is no answer."""
        question, self._question = self._question, None
        if question is None:
            return None
        reply = [_("Nothing is done.")] if command in NO_WORDS else question.handle_answer(command)
        if reply is None:
            self._question = question
        return reply

    def _execute_between_rounds(self, command: str) -> Sequence[str] | None:
        client, stage = self.client, self.client.room.stage
        if stage == "round_over" and command in ("", "next", "ready", *YES_WORDS):
            client.send(Ready())
        elif stage == "match_over" and command in ("again", "rematch", *YES_WORDS):
            client.send(Rematch())
        elif command in ("deal", "start") or (client.is_host and command in ("agree", *YES_WORDS)):
            client.send(Start())
        elif stage == "lobby" and command in ("agree", "disagree", *YES_WORDS, *NO_WORDS):
            client.send(Agree(client.room.revision, command in ("agree", *YES_WORDS)))
        else:
            return None
        self.cancel_question()
        return []

    def _open_menu(self) -> Sequence[str]:
        client = self.client
        # A local table runs in lockstep with this client, with no delays.
        callbacks = self._bind_menu(get_menu_items(client, has_bot_delays=client.is_remote))
        if client.is_host and client.room.stage == "lobby":
            for preset in client.texts.presets:
                label = _(
                    "Use the rules: {preset}", preset=settings_formatter.format_preset(preset)
                )
                callbacks[label] = partial(client.editor.propose_preset, preset)
            callbacks[_("All options")] = self._open_group_menu
            for level in BOT_LEVELS:
                callbacks[_("Add a bot, {level}", level=format_level(level))] = partial(
                    client.send, AddBot(level)
                )
        return self._ask_choice(callbacks)

    def _bind_menu(self, menu: Menu) -> _MenuCallbacks:
        return {label: partial(self._select_item, item) for label, item in menu.items()}

    def _select_item(self, item: MenuItem) -> Sequence[str]:
        if isinstance(item, dict):
            return self._ask_choice(self._bind_menu(item))
        return [item()] if callable(item) else self._submit_request(item)

    def _open_group_menu(self) -> Sequence[str]:
        return self._ask_choice(
            {
                group.title: partial(self._open_option_menu, group.options)
                for group in rule_options.list_groups(self.client.texts)
            }
        )

    def _ask_choice(self, callbacks: _MenuCallbacks) -> Sequence[str]:
        labels_by_number = {str(number): text for number, text in enumerate(callbacks, 1)}

        def handle_choice(answer: str) -> Sequence[str] | None:
            if answer not in labels_by_number:
                return None
            return callbacks[labels_by_number[answer]]() or []

        lines = [f"{number}. {text}" for number, text in labels_by_number.items()]
        if not lines:
            return [_("There is nothing to choose.")]
        self._question = Question(_("Type a number, or no."), handle_choice, is_menu=True)
        return [*lines, self._question.text]

    def _open_option_menu(self, options: Sequence[OptionText]) -> Sequence[str]:
        client = self.client
        callbacks: _MenuCallbacks = {}
        for option in options:
            value = client.option_values[option.name]
            if option.type != "switch":
                label = _("Change {rule}", rule=rule_options.format_title(option, value))
            elif value:
                label = _("Turn off {rule}", rule=option.title)
            else:
                label = _("Turn on {rule}", rule=option.title)
            effect = rule_options.format_effect(client.texts, option, value)
            callbacks[settings_formatter.append_effect(label, effect)] = partial(
                client.editor.cycle_option if option.type == "switch" else self._ask_value, option
            )
        return self._ask_choice(callbacks)

    def _ask_value(self, option: OptionText) -> Sequence[str]:
        def handle_value(answer: str) -> Sequence[str] | None:
            if (value := parse_option_value(answer, option)) is None:
                return None
            self.client.editor.propose_options({option.name: value})
            return []

        return self._ask_question(settings_formatter.format_value_question(option), handle_value)

    def _submit_request(self, request: Request) -> Sequence[str]:
        def handle_confirmation(answer: str) -> Sequence[str] | None:
            if answer not in YES_WORDS:
                return None
            self.client.send(request)
            return []

        if question := get_confirmation_question(self.client, request):
            return self._ask_question(
                " ".join((question, _("Type yes or no."))), handle_confirmation
            )
        self.client.send(request)
        return []

    def _execute_move_command(self, command: str) -> Sequence[str] | None:
        """Execute `command` as a move. Return None if it is not one."""
        client = self.client
        if re.match(r"jump\b", command) and (client.is_own_turn or not client.playable_cards):
            return [_("You cannot jump in now.")]
        if len(client.playable_cards) == 1:
            command = re.sub(
                r"^(jump( in)?|play( it)?)(?=( uno)?!*$)", client.playable_cards[0], command
            )
        try:
            move = self._parse_move(command)
        except IllegalAction:
            if plays := parse_multiple(command, self._player_names):
                return self._submit_multiple(plays)
            return self._select_play(parse_colorless_play(command, self._player_names))
        if move.kind != "uno":
            return self._submit_move(move)
        client.call_uno()
        return [_("You will call Uno with your next card.")] if client.is_call_armed else []

    @property
    def _player_names(self) -> list[str]:
        return [translate_to_english(player.name) for player in self.client.room.seats]

    def _parse_move(self, text: str) -> Action:
        return parse_move(text, self._player_names)

    def _select_play(self, plays: list[Action]) -> Sequence[str] | None:
        """Send the only playable one of `plays`, or ask which one is intended."""
        if not plays:
            return None
        held_plays = [play for play in plays if play.card in self.client.hand]
        if not held_plays:
            return [_("You hold no such card.")]
        # If none is playable, the table's error for the first explains the rule.
        candidate_plays = [
            play for play in held_plays if play.card in self.client.playable_cards
        ] or held_plays[:1]
        if len(candidate_plays) == 1:
            return self._submit_move(candidate_plays[0])
        plays_by_card = {play.card: play for play in candidate_plays if play.card}

        def handle_choice(answer: str) -> Sequence[str] | None:
            for card, play in plays_by_card.items():
                if normalize_notation(answer) in (card, f"color:{card.color}"):
                    return self._submit_move(play)
            return None

        labels = any_of([card.label for card in plays_by_card])
        return self._ask_question(_("Which one: {cards}?", cards=labels), handle_choice)

    def _submit_multiple(self, plays: list[Action]) -> Sequence[str]:
        """Send `plays` unless a later card cannot follow, which would leave them half played."""
        client = self.client
        self.cancel_question()
        first_card, *later_cards = (play.card for play in plays if play.card)
        followers = client.get_followers(first_card)
        # Without followers, the table rejects the first card and explains the rule.
        if followers and not Counter(later_cards) <= Counter(followers):
            return [
                _(
                    "After {card}, you can add only: {cards}.",
                    card=first_card.label,
                    cards=format_cards(followers),
                )
            ]
        client.send_multiple(plays)
        return []

    def _submit_move(self, move: Action, *, is_bluff_confirmed: bool = False) -> Sequence[str]:
        """Ask for any confirmation, color or swap target that `move` needs, then send it."""
        client = self.client
        self.cancel_question()
        plays = client.get_plays(move.card) if move.card and not move.continues else []
        if plays and not is_bluff_confirmed and (warning := client.get_bluff_warning(move.card)):
            text = " ".join((warning, _("Type yes to play it, or no.")))
            return self._ask_question(text, partial(self._confirm_bluff, move))
        if len(plays) > 1 and move.color is None and move.target is None:
            client.begin_jump()
            if plays[0].color:
                text = _("Which colour: red, yellow, green or blue?")
            else:
                text = _(
                    "Swap hands with whom: {players}?",
                    players=formatter.format_swap_targets(client),
                )
            return self._ask_question(text, partial(self._complete_move, move))
        if len(plays) == 1 and move.target is None and plays[0].target is not None:
            move = Action(plays[0].action + "!" * move.call)  # The only possible swap target.
        client.send_action(move)
        return []

    def _confirm_bluff(self, move: Action, answer: str) -> Sequence[str] | None:
        if answer in YES_WORDS:
            return self._submit_move(move, is_bluff_confirmed=True)
        try:
            repeated_move = self._parse_move(answer)
        except IllegalAction:
            return None
        return (
            self._submit_move(repeated_move, is_bluff_confirmed=True)
            if repeated_move.card == Card.W4
            else None
        )

    def _complete_move(self, move: Action, answer: str) -> Sequence[str] | None:
        assert move.card
        try:
            completed_move = self._parse_move(
                f"{move.card}{'@' if move.card.color else ':'}{answer}"
            )
        except IllegalAction:
            return None
        return self._submit_move(
            completed_move.with_call() if move.call else completed_move, is_bluff_confirmed=True
        )
