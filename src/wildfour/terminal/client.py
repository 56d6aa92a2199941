"""One player's copy of a table's state, updated from messages, and that player's requests."""

import math
import secrets
import time
from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wildfour.game import events
from wildfour.game.actions import Action, ActionKind
from wildfour.game.cards import Card
from wildfour.language.local import _
from wildfour.protocol import messages, requests
from wildfour.protocol.messages import (
    GameSnapshot,
    LegalAction,
    OptionText,
    Player,
    PromptCode,
    Room,
    SeatView,
    Update,
)
from wildfour.protocol.settings import BotLevel, BotSpeed
from wildfour.terminal import rule_options
from wildfour.terminal.chat_log import ChatEntry, ChatLog
from wildfour.terminal.membership import get_entry_request, retain_final_scores
from wildfour.terminal.multiples import PlayQueue
from wildfour.terminal.sentences import describe_personal_link, sanitize_text
from wildfour.terminal.settings_editor import SettingsEditor
from wildfour.terminal.standings import describe_ended_match
from wildfour.terminal.transport.base import ConnectionLost, Transport, TransportMessage

MAX_LOG_LINES = 2000
# The same keys as in the browser client.
MOVE_KEYS = {"d": "draw", "p": "pass", "a": "accept", "x": "challenge", "u": "uno", "c": "catch"}


class OutputLine(NamedTuple):
    """A line of output: a game event, a table notice, chat, or a response to this player."""

    text: str
    kind: Literal["event", "notice", "alert", "response", "hint", "chat"] = "notice"
    event: events.Event | None = None

    @property
    def is_deal(self) -> bool:
        return isinstance(self.event, events.Dealt)

    @property
    def is_scoring(self) -> bool:
        return isinstance(self.event, events.LeftWith | events.RoundWon)


def _format_chat_entries(entries: Sequence[ChatEntry]) -> list[OutputLine]:
    return [OutputLine(str(entry), "chat") for entry in entries]


class Client:
    """On connecting, it takes the seat of `seat_key`, or else joins as `name` if it has no seat."""

    def __init__(
        self,
        transport: Transport,
        name: str | None = None,
        *,
        seat_key: str | None = None,
        has_custom_bots: bool = False,
        has_explicit_target: bool = False,
        initial_bot_speed: BotSpeed | None = None,
    ) -> None:
        self.transport = transport
        self.has_custom_bots = has_custom_bots  # Bots given by spec have no level.
        self.editor = SettingsEditor(self.send, has_explicit_target=has_explicit_target)
        self.update: Update | None = None
        self.welcome: messages.Welcome | None = None
        self.rulebook = messages.Rulebook(())
        self.play_queue = PlayQueue()
        self.log: deque[OutputLine] = deque(maxlen=MAX_LOG_LINES)
        self.chat_log = ChatLog()
        self.hint: messages.Hint | None = None
        self.pending_requests: dict[str, requests.Request] = {}
        self.is_call_armed = False  # Uno will be called with the next card.
        self.is_online = False
        self.exit_reason: str | None = None  # Set by a fatal error or a revoked token.
        self.personal_link: str | None = None
        self._name, self._seat_key = name, seat_key
        self._initial_bot_speed = initial_bot_speed
        self._updated_at = 0.0

    @property
    def room(self) -> Room:
        assert self.update
        return self.update.room

    @property
    def game(self) -> GameSnapshot:
        assert self.update and self.update.game
        return self.update.game

    @property
    def view(self) -> SeatView:
        return self.update.views[0] if self.update and self.update.views else SeatView(None, ())

    @property
    def own_player(self) -> Player | None:
        own_ids = self.update.you if self.update else ()
        return next(
            (player for player in (*self.room.seats, *self.room.watchers) if player.id in own_ids),
            None,
        )

    @property
    def is_host(self) -> bool:
        return self.own_player is not None and self.own_player.id == self.room.host

    @property
    def is_seated(self) -> bool:
        return self.own_player in self.room.seats

    @property
    def is_remote(self) -> bool:
        return bool(self.welcome and self.welcome.link)

    @property
    def is_chat_enabled(self) -> bool:
        return self.is_remote and not self.room.chat_off

    @property
    def other_people(self) -> list[Player]:
        players, own_player = (*self.room.seats, *self.room.watchers), self.own_player
        return [player for player in players if not player.bot and player != own_player]

    @property
    def alerts(self) -> tuple[messages.Alert, ...]:
        return self.update.alerts if self.update else ()

    @property
    def has_presence_check(self) -> bool:
        return any(alert.code in ("nudged", "idle") for alert in self.alerts)

    @property
    def pending_claims(self) -> tuple[messages.Claim, ...]:
        return self.update.claims if self.update and self.is_host else ()

    @property
    def waiting_players(self) -> list[Player]:
        if not (self.is_host and self.room.stage == "lobby"):
            return []
        return [player for player in self.room.watchers if player.watch_reason == "approval"]

    @property
    def is_own_turn(self) -> bool:
        """Whether the game is waiting for this player's decision."""
        is_playing = self.room.stage == "playing" and not self.room.paused
        return is_playing and self.view.seat == self.game.turn and not self.view.automatic

    @property
    def remaining_seconds(self) -> int | None:
        """The remaining time of the table's countdown, or None if none is running."""
        countdown = self.update and self.update.game and self.update.game.countdown
        return self._get_seconds_left(countdown.left_ms) if countdown else None

    @property
    def last_round_seconds(self) -> int | None:
        """The time until the round in play becomes the last, or None if no time is set."""
        duration_ms = self.update.last_round_ms if self.update else 0
        return self._get_seconds_left(duration_ms) if duration_ms else None

    @property
    def texts(self) -> messages.Texts:
        assert self.welcome
        return self.welcome.texts

    @property
    def options(self) -> tuple[OptionText, ...]:
        return rule_options.list_options(self.texts)

    @property
    def option_values(self) -> rule_options.OptionValues:
        return rule_options.decode_rules(self.options, self.room.settings.rules)

    @property
    def preset(self) -> messages.PresetText | None:
        """The preset that has the table's rules, whatever its target."""
        rules = set(self.room.settings.rules)
        return next((preset for preset in self.texts.presets if set(preset.rules) == rules), None)

    @property
    def changes(self) -> list[str]:
        """A text for each setting that has changed since this player agreed."""
        return [change.text for change in self.update.changes] if self.update else []

    @property
    def unused_moves(self) -> set[str]:
        """The moves that the help omits, because the table's options remove them."""
        values = self.option_values
        return {
            *(("uno", "catch") if values.get("uno_penalty") == 0 else ()),
            *(() if values.get("wild_four", "challenge") == "challenge" else ("challenge",)),
        }

    @property
    def teams(self) -> Sequence[Sequence[int]]:
        """The seats of each pair of partners. In the lobby, as if the host dealt now."""
        return self.room.teams if self.room.stage == "lobby" else self.game.teams or ()

    @property
    def seat_names(self) -> list[str]:
        return [self.get_seat_name(seat) for seat in range(len(self.room.seats))]

    @property
    def prompt_code(self) -> PromptCode | None:
        """The decision that the table asks of this seat, if it sent one."""
        return self.view.prompt.code if self.view.prompt else None

    @property
    def hand(self) -> list[Card]:
        return [hand_card.card for hand_card in self.view.hand]

    @property
    def playable_cards(self) -> list[Card]:
        return list(dict.fromkeys(action.card for action in self.view.legal if action.card))

    @property
    def is_call_due(self) -> bool:
        """Whether some legal play requires a call of Uno."""
        return any(legal_action.needs_call for legal_action in self.view.legal)

    @property
    def can_arm_call(self) -> bool:
        if self.game.no_calls:
            return False
        # A multiple can shed several cards, so the call can be armed before its first card.
        follower_count = max((len(action.followers) for action in self.view.legal), default=0)
        return self.is_call_due or 2 <= len(self.hand) <= 2 + follower_count

    def has_legal_action(self, kind: ActionKind) -> bool:
        return any(legal_action.kind == kind for legal_action in self.view.legal)

    def get_plays(self, card: Card) -> list[LegalAction]:
        """Return the legal plays of `card` that no other card has to follow."""
        return [
            action for action in self.view.legal if action.card == card and not action.continues
        ]

    def get_followers(self, card: Card) -> Sequence[Card]:
        """Return the other cards in the hand that can be played in one turn after `card`."""
        legal_actions = (action for action in self.view.legal if action.card == card)
        return next((action.followers for action in legal_actions if action.continues), ())

    def get_team(self, seat: int) -> int | None:
        """Return the index in `teams` of the pair that has `seat`, or None."""
        return next((index for index, seats in enumerate(self.teams) if seat in seats), None)

    def is_partner(self, seat: int) -> bool:
        own_seat = self.view.seat
        return seat != own_seat and any(seat in seats and own_seat in seats for seats in self.teams)

    def get_swap_names_needing_call(self) -> list[str]:
        """Return the names of the players with whom a swap leaves this seat one card."""
        seats = {legal_action.target for legal_action in self.view.legal if legal_action.needs_call}
        return [
            self.get_seat_name(seat) for seat in sorted(seat for seat in seats if seat is not None)
        ]

    def get_bluff_warning(self, card: Card | None) -> str | None:
        return self.view.bluff_warning if card == Card.W4 else None

    def get_seat_name(self, seat: int) -> str:
        return _("You") if seat == self.view.seat else self.room.seats[seat].name

    def get_player_name(self, player_id: int) -> str:
        members = (*self.room.seats, *self.room.watchers)
        return next((player.name for player in members if player.id == player_id), "?")

    def get_bot_level(self, player: Player) -> BotLevel | None:
        return None if self.has_custom_bots else player.bot

    def send(self, request: requests.Request) -> None:
        request = replace(request, id=secrets.token_urlsafe(9))
        self.pending_requests[request.id] = request
        self.transport.send(request)

    def send_chat(self, text: str) -> None:
        if self.own_player:
            self.send(requests.Say(self.own_player.id, text))

    def send_emote(self, emote: requests.EmoteName) -> None:
        if self.own_player:
            self.send(requests.Emote(self.own_player.id, emote))

    def send_action(self, action: str) -> None:
        """Send `action` for this player's seat. An armed call of Uno is added to a play."""
        assert self.view.seat is not None
        move = Action(action)
        if self.is_call_armed and move.card and not move.continues:
            move = move.with_call()
        self.send(requests.Act(self.view.seat, str(move), self.game.moment))

    def send_multiple(self, plays: Sequence[Action]) -> None:
        """Send `plays` in order, as one turn."""
        self.send_action(self.play_queue.start(plays))

    def call_uno(self) -> None:
        """Call Uno now, or arm the call for the next card. Repeating it cancels nothing."""
        pending_moves = [
            Action(request.action)
            for request in self.pending_requests.values()
            if isinstance(request, requests.Act)
        ]
        if any(move.call or move.kind == "uno" for move in pending_moves):
            return
        # A call sent after a pending play is processed after it, and is then legal.
        if (
            self.has_legal_action("uno")
            or not self.can_arm_call
            or any(move.card and not move.continues for move in pending_moves)
        ):
            self.send_action("uno")
        self.is_call_armed = self.can_arm_call and not self.has_legal_action("uno")

    def begin_jump(self) -> None:
        """If it is not this seat's turn, delay the bots while the play's prompt is open."""
        if self.view.seat is not None and self.view.seat != self.game.turn:
            self.send(requests.BeginJump(self.view.seat, self.game.moment))

    def confirm_presence(self) -> None:
        """Answer a pending presence check. Call this on every input."""
        if self.has_presence_check:
            self.send(requests.Stay())

    def handle_message(self, message: TransportMessage) -> list[OutputLine]:
        """Apply `message` to the state, and return the lines to display for it."""
        lines = [
            line._replace(text=sanitize_text(line.text)) for line in self._apply_message(message)
        ]
        if self.update and not any(
            isinstance(request, requests.Configure) for request in self.pending_requests.values()
        ):
            self.editor.reset(self.options, self.room.settings)
        self.log.extend(line for line in lines if line.kind in ("event", "notice", "alert"))
        return lines

    def _apply_message(self, message: TransportMessage) -> list[OutputLine]:
        match message:
            case messages.Welcome():
                self.welcome = message
                if message.revoked and self.update:
                    self.exit_reason = sanitize_text(message.revoked.text)
                elif message.revoked:
                    return [OutputLine(message.revoked.text, "alert")]
            case messages.SeatLink(link=link):
                self.personal_link = link
                return [OutputLine(describe_personal_link(link), "alert")] if link else []
            case messages.Rulebook():
                self.rulebook = message
            case Update():
                return self._apply_update(retain_final_scores(message))
            case messages.Ack(request_id):
                self.pending_requests.pop(request_id, None)
            case messages.Error(code="bad_name") if not self.own_player:
                revocation_texts = (
                    [self.welcome.revoked.text] if self.welcome and self.welcome.revoked else []
                )
                self.exit_reason = sanitize_text(
                    " ".join((*revocation_texts, message.message, _("Give it with --name.")))
                )
            case messages.Error(fatal=True) | messages.Error(code="bad_link"):
                self.exit_reason = sanitize_text(message.message)
            case messages.Error(request_id):
                request = self.pending_requests.pop(request_id, None)
                if isinstance(request, requests.Act) and Action(request.action).continues:
                    self.play_queue.clear()
                return [OutputLine(message.message, "response")]
            case messages.Held(request_id) if self._is_catch_request(request_id):
                return [
                    OutputLine(
                        _("Your catch counts in a moment, unless they call Uno first."), "response"
                    )
                ]
            case messages.Held() if self.game.hold_ms:
                return [
                    OutputLine(
                        _("One moment: a missed call of Uno can still be caught."), "response"
                    )
                ]
            case messages.Hint():
                self.pending_requests.pop(message.id, None)
                if self._is_hint_current(message):
                    self.hint = message
                    return [OutputLine(message.text, "hint")]
            case messages.Emoted(player, emote) if self.welcome and self.update:
                if emote_text := self.welcome.texts.emotes.get(emote):
                    entry = ChatEntry(player, self.get_player_name(player), emote_text)
                    return _format_chat_entries(self.chat_log.add_entry(entry))
            case messages.Chat():
                entries = self.chat_log.add_lines(message)
                return [] if message.catch_up else _format_chat_entries(entries)
            case ConnectionLost() if self.is_online:
                self.is_online = False
                return [
                    OutputLine(_("The connection has dropped. Trying again: your seat is kept."))
                ]
        return []

    def _get_seconds_left(self, duration_ms: int) -> int:
        """Return what remains of `duration_ms`, measured from the latest update."""
        return max(0, math.ceil(duration_ms / 1000 - time.monotonic() + self._updated_at))

    def _is_catch_request(self, request_id: str) -> bool:
        request = self.pending_requests.get(request_id)
        return isinstance(request, requests.Act) and request.action == "catch"

    def _is_hint_current(self, hint: messages.Hint) -> bool:
        """Return whether `hint` is for the position on screen, and not an earlier one."""
        return hint.option in self.view.legal and hint.moment == self.game.moment

    def _apply_update(self, update: Update) -> list[OutputLine]:
        lines = [OutputLine(_("Connected again."))] if self.update and not self.is_online else []
        previous_update = self.update
        self.update, self.is_online, self._updated_at = update, True, time.monotonic()
        if not previous_update and (
            request := get_entry_request(update, self._name, self._seat_key)
        ):
            self.send(request)
        if not previous_update and self._initial_bot_speed:
            self.send(requests.SetBotSpeed(self._initial_bot_speed))
        if update.room.chat_off:
            self.chat_log.clear_entries()
        if self.hint and not self._is_hint_current(self.hint):
            self.hint = None
        has_continued = False
        for narrated in self.view.events:
            match narrated.event:
                case events.RoundStarted():
                    self.is_call_armed = False
                    lines.append(
                        OutputLine(
                            _("Round {round}.", round=self.game.round), "event", narrated.event
                        )
                    )
                case events.Played(seat, continues=True) if seat == self.view.seat:
                    has_continued = True
                case events.Played(seat) if seat == self.view.seat:
                    self.is_call_armed = False
                    self.play_queue.clear()
            if narrated.text:
                lines.append(OutputLine(narrated.text, "event", narrated.event))
        if has_continued and (play := self.play_queue.pop_next(self.view.legal)):
            self.send_action(play)
        self.is_call_armed = self.is_call_armed and bool(update.game) and self.can_arm_call
        lines += map(OutputLine, update.notices)
        was_in_match = previous_update and previous_update.room.stage in ("playing", "round_over")
        if was_in_match and update.last_match and not update.game:
            lines.append(OutputLine(describe_ended_match(update.last_match), "alert"))
        previous_alerts = previous_update.alerts if previous_update else ()
        return lines + [
            OutputLine(alert.text, "alert")
            for alert in update.alerts
            if alert not in previous_alerts
        ]
