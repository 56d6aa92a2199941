"""The plain client's loop over the table's messages and the player's input."""

import asyncio
import shutil
from collections.abc import Callable
from functools import partial
from typing import Any

from wildfour.game import events
from wildfour.game.options import OptionValue
from wildfour.language.local import _
from wildfour.language.vocabulary import translate_to_english
from wildfour.protocol.messages import PresetText, Update
from wildfour.protocol.requests import Ready, Start
from wildfour.terminal import rule_options
from wildfour.terminal.client import Client
from wildfour.terminal.plain import formatter, settings_formatter
from wildfour.terminal.plain.commands import NO_WORDS, CommandInterpreter
from wildfour.terminal.plain.console import Console
from wildfour.terminal.plain.parser import parse_option_selection, parse_option_value, split_preset
from wildfour.terminal.plain.shortcuts import expand_shortcut
from wildfour.terminal.round_review import can_review, review_finished_round
from wildfour.terminal.sentences import describe_compilation
from wildfour.terminal.standings import describe_outcome
from wildfour.terminal.transport.base import LockstepTransport, TransportMessage

QUIT_WORDS = ("quit", "exit", "q")


class PlainSession:
    def __init__(self, client: Client, console: Console) -> None:
        self.client, self.console = client, console
        self._interpreter = CommandInterpreter(client)
        self._last_prompt: object = None
        self._last_position: object = None
        self._printed_settings: list[str] = []

    async def run_lockstep(self, transport: LockstepTransport) -> None:
        """Alternate between input and an idle table, so that equal input gives equal output."""
        client = self.client
        await self._receive_until_idle(transport)
        while client.room.stage == "lobby":
            await self._ask_rules()
            await self._receive_until_idle(transport)
        while client.room.stage != "match_over":
            self._print_prompt(is_lockstep=True)
            if not self._send_ready_if_piped():
                line = await self._read_line()
                is_out_of_turn = client.room.stage == "playing" and not client.is_own_turn
                command = expand_shortcut(line, client) or translate_to_english(line)
                if is_out_of_turn and command in ("", "pass", *NO_WORDS):
                    transport.decline()
                else:
                    await self._execute_line(line)
            await self._receive_until_idle(transport)

    async def run_real_time(self) -> None:
        """Run in real time. A TTY is read at any time, and a pipe only when input is expected."""
        client, console = self.client, self.console
        receive_task = asyncio.ensure_future(client.transport.receive())
        while not client.exit_reason:
            is_settled = client.update is not None and not client.pending_requests
            if is_settled:
                self._print_prompt(is_lockstep=False)
                is_settled = not self._send_ready_if_piped()
            is_reading_input = is_settled and (console.is_interactive or self._is_input_expected())
            futures: list[asyncio.Future[Any]] = (
                [receive_task, console.peek_line()] if is_reading_input else [receive_task]
            )
            await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)
            if receive_task.done():
                self._print_message(receive_task.result())
                receive_task = asyncio.ensure_future(client.transport.receive())
            else:
                await self._execute_line(await self._read_line())

    async def _execute_line(self, line: str) -> None:
        if translate_to_english(line) in ("review", "v") and can_review(self.client):
            self.console.print_lines(_("Working out the chances…"))
            width = shutil.get_terminal_size().columns
            self.console.print_lines(*await review_finished_round(self.client, width))
        else:
            self.console.print_lines(*self._interpreter.execute_line(line))

    async def _receive_until_idle(self, transport: LockstepTransport) -> None:
        while message := await self._receive_with_notice(transport):
            self._print_message(message)
            if self.client.exit_reason:
                raise EOFError

    async def _receive_with_notice(self, transport: LockstepTransport) -> TransportMessage | None:
        receive_task = asyncio.ensure_future(transport.receive_unless_idle())
        while not (receive_task.done() or transport.is_compiling):
            await asyncio.wait([receive_task], timeout=0.5)
        if not receive_task.done():
            self.console.print_status(describe_compilation())
        return await receive_task

    async def _read_line(self) -> str:
        line = await self.console.read_line()
        if translate_to_english(line) in QUIT_WORDS:
            raise EOFError
        return line

    async def _ask_rules(self) -> None:
        client = self.client
        self.console.print_lines(
            _("Which rules do you want?"),
            *map(settings_formatter.describe_preset, client.texts.presets),
        )
        preset, selection = await self._ask_until_valid(
            _("Type one of these names, or options to hear every rule."), self._parse_rules
        )
        values = dict(rule_options.decode_rules(client.options, preset.rules if preset else ()))
        for option in client.options:
            if (value := selection.get(option.name, values[option.name])) is None:
                value = await self._ask_until_valid(
                    settings_formatter.format_value_question(option),
                    partial(parse_option_value, option=option),
                )
            values[option.name] = value
        target = client.room.settings.target
        if preset:
            client.editor.propose_preset(preset)
        client.editor.propose_options(values)
        if client.editor.has_explicit_target:
            client.editor.propose_target(target)  # The table resets it when the scoring changes.
        client.send(Start())

    def _parse_rules(
        self, line: str
    ) -> tuple[PresetText | None, dict[str, OptionValue | None]] | None:
        """Parse a preset, options, or both. List the options instead if `line` asks for them."""
        client = self.client
        if translate_to_english(line) == "options":
            self.console.print_lines(
                *settings_formatter.format_options(client),
                _("Type their numbers, such as 1 3, or none for the official rules."),
            )
            return None
        presets = client.texts.presets
        preset, remainder = split_preset(line, presets)
        preset = preset or next((preset for preset in presets if not preset.rules), None)
        selection = parse_option_selection(remainder, client.options)
        return None if selection is None else (preset, selection)

    async def _ask_until_valid[T](
        self, question: str, parse_answer: Callable[[str], T | None]
    ) -> T:
        while True:
            self.console.print_lines(question)
            if (answer := parse_answer(await self._read_line())) is not None:
                return answer

    def _print_message(self, message: TransportMessage) -> None:
        client, print_lines = self.client, self.console.print_lines
        is_first_update = client.update is None
        lines = client.handle_message(message)
        if not isinstance(message, Update):
            print_lines(*(line.text for line in lines))
            return
        has_deal = any(isinstance(line.event, events.RoundStarted) for line in lines)
        if message.game and (is_first_update or (has_deal and message.game.round == 1)):
            print_lines(
                settings_formatter.format_table_summary(client),
                _("Type help to hear what you can type."),
            )
        if is_first_update and len(lines) > formatter.RECENT_LOG_LINE_COUNT:
            print_lines(_("Round {round} is under way. Its latest moves:", round=client.game.round))
            lines = lines[-formatter.RECENT_LOG_LINE_COUNT :]
        print_lines(*(line.text for line in lines))
        if message.game and any(isinstance(line.event, events.RoundWon) for line in lines):
            print_lines(*formatter.format_scores(client))
            # A local match ends the program, which then prints the command for its review.
            is_last_output = message.room.stage == "match_over" and not client.is_remote
            if self.console.is_interactive and can_review(client) and not is_last_output:
                print_lines(_("Type review to learn from this round."))
            if message.room.stage == "match_over":
                print_lines(f"{describe_outcome(message.room, message.game, client.view.seat)}.")

    def _print_prompt(self, *, is_lockstep: bool) -> None:
        """Print the prompt if it has changed since it was last printed."""
        client, lines = self.client, []
        match client.room.stage:
            case "lobby":
                *settings_lines, next_step = formatter.format_lobby(client)
                if settings_lines != self._printed_settings:
                    self.console.print_lines(*settings_lines)
                    self._printed_settings, self._last_prompt = settings_lines, None
                lines = [next_step]
            case "playing":
                lines = formatter.format_reaction_prompts(client)
                if client.is_own_turn:
                    lines += formatter.format_turn_prompt(client)
                elif is_lockstep and lines:
                    lines.append(_("Type no to let it go."))
            case "round_over" if self._is_input_expected() and self.console.is_interactive:
                lines = [formatter.format_next_step(client)]
            case "match_over":
                lines = [formatter.format_next_step(client)]
        lines += formatter.describe_interruptions(client)
        game = client.update and client.update.game
        # A pending question stays valid after a call or a catch, but not after a move.
        position = client.room.stage, game and (game.top, game.turn, game.phase)
        if position != self._last_position:
            self._last_position = position
            # A menu stays open until this player's turn, when a number means a card.
            self._interpreter.cancel_question(keeps_menu=bool(game) and not client.is_own_turn)
        prompt_key = (game and game.moment, lines)
        if question := self._interpreter.ask_for_incomplete_play():
            self._last_prompt = prompt_key
            self.console.print_lines(*question)
        elif prompt_key != self._last_prompt:
            self._last_prompt = prompt_key
            self.console.print_lines(*lines)

    def _is_input_expected(self) -> bool:
        client, own_player = self.client, self.client.own_player
        if client.pending_claims or client.has_presence_check:
            return True
        if client.room.stage == "playing":
            return client.is_own_turn
        if client.room.stage == "lobby" and client.is_host:
            return True
        return client.room.stage == "match_over" or bool(
            own_player and client.is_seated and not own_player.ready
        )

    def _send_ready_if_piped(self) -> bool:
        """Send `Ready` between rounds, since a pipe has only moves. Return whether it was sent."""
        client, own_player = self.client, self.client.own_player
        if self.console.is_interactive or client.room.stage != "round_over":
            return False
        if not (own_player and client.is_seated) or own_player.ready:
            return False
        client.send(Ready())
        return True
