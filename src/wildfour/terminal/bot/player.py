"""The requests with which a bot joins a table and plays. It does no input or output."""

import secrets

from msgspec.structs import replace

from wildfour.bots.custom import format_exception
from wildfour.game.actions import Action
from wildfour.game.errors import IllegalAction
from wildfour.game.limits import MAX_NAME_LENGTH
from wildfour.game.round import View
from wildfour.kernel.state import MAX_PLAYERS
from wildfour.language.local import _
from wildfour.protocol import requests
from wildfour.protocol.messages import Ack, Error, Message, Player, Room, Update
from wildfour.runtime.runner import Bot, is_manual_caller, parse_answer
from wildfour.terminal.bot.view_builder import ViewBuilder

RETRYABLE_ERROR_CODES = ("too_fast", "too_many", "unavailable")


def get_default_name(bot: Bot) -> str:
    """Return the name of the function or the class that defines `bot`."""
    name: str = getattr(bot, "__name__", type(bot).__name__)
    return name[:MAX_NAME_LENGTH]


def _choose_lobby_request(room: Room, own_player: Player) -> requests.Request | None:
    if own_player in room.watchers:
        can_sit = own_player.watch_reason == "full" and len(room.seats) < MAX_PLAYERS
        return requests.Sit(own_player.id, True) if can_sit else None
    # An acting host does not deal, because the owner may return.
    is_owner = room.host == own_player.id and room.owner is None
    if is_owner and not (room.cannot_start or room.deal_warning):
        return requests.Start()
    return None if own_player.ready else requests.Agree(room.revision)


class BotPlayer:
    """Has at most one request pending, and makes each decision once."""

    def __init__(self, bot: Bot, name: str, seat_key: str | None = None) -> None:
        self._bot, self._name, self._seat_key = bot, name, seat_key
        self._view_builder = ViewBuilder()
        self._pending_request: requests.Request | None = None
        self._latest_decision: object = None
        self._is_update_handled = False
        self._has_requested_seat = False
        self.update: Update | None = None

    @property
    def is_seated(self) -> bool:
        """Whether the bot has a seat. It watches if the table is full, or a match had begun."""
        update = self.update
        return update is not None and any(player.id in update.you for player in update.room.seats)

    def handle_message(self, message: Message) -> None:
        """Raise ValueError if `message` ends the connection, or leaves the bot with no player."""
        pending_request = self._pending_request
        if isinstance(message, Update):
            if self.update and self.update.you and not message.you:
                raise ValueError(_("The bot was removed from the table."))
            self.update, self._is_update_handled = message, False
            self._view_builder.add_update(message)
        elif isinstance(message, Error) and message.fatal:
            raise ValueError(message.message)
        elif isinstance(message, Ack | Error) and pending_request:
            if message.id != pending_request.id:
                return
            self._pending_request = None
            if isinstance(message, Ack):
                return
            if isinstance(pending_request, requests.Join | requests.MoveSeat):
                raise ValueError(message.message)
            self._latest_decision = None  # Decide again on the next update.
            if message.code in RETRYABLE_ERROR_CODES:
                self._is_update_handled = False

    def choose_request(self) -> requests.Request | None:
        """Return the response to the latest update, if it needs one. This may call the bot."""
        if self.update is None or self._is_update_handled or self._pending_request:
            return None
        self._is_update_handled = True
        request = self._respond_to_update(self.update)
        self._pending_request = request and replace(request, id=secrets.token_hex(8))
        return self._pending_request

    def _respond_to_update(self, update: Update) -> requests.Request | None:
        has_requested_seat, self._has_requested_seat = self._has_requested_seat, True
        if not has_requested_seat and not update.you:
            return (
                requests.MoveSeat(self._seat_key) if self._seat_key else requests.Join(self._name)
            )
        room = update.room
        players = (*room.seats, *room.watchers)
        own_player = next((player for player in players if player.id in update.you), None)
        if own_player and room.stage == "lobby":
            return _choose_lobby_request(room, own_player)
        if own_player is None or not self.is_seated:
            return None
        if room.stage == "playing":
            return None if room.paused else self._choose_move(update)
        return requests.Ready() if room.stage == "round_over" and not own_player.ready else None

    def _choose_move(self, update: Update) -> requests.Act | None:
        seat_view = update.views[0]
        assert update.game and seat_view.seat is not None
        decision = update.game.moment, seat_view.legal
        if not seat_view.legal or seat_view.automatic or decision == self._latest_decision:
            return None
        self._latest_decision = decision
        action = self._query_bot(self._view_builder.build_view())
        return requests.Act(seat_view.seat, str(action), update.game.moment) if action else None

    def _query_bot(self, view: View) -> Action | None:
        if "catch" in view.legal and not is_manual_caller(self._bot):
            return Action("catch")
        try:
            answer = self._bot.choose(view)
        except (Exception, SystemExit) as error:
            raise self._create_bot_error(view, f"raised {format_exception(error)}.") from error
        if answer is None and view.seat != view.turn:
            return None
        try:
            action = parse_answer(self._bot, answer)
        except IllegalAction as error:
            raise self._create_bot_error(view, f"gave no action. {error}") from None
        if action.without_call() not in view.legal:
            raise self._create_bot_error(view, f"chose {answer}, which is not legal.")
        return action

    def _create_bot_error(self, view: View, reason: str) -> ValueError:
        return ValueError(
            f"{self._name} {reason} It held {' '.join(view.hand)}, and could choose from "
            f"{' '.join(view.legal)}. Its seat is kept."
        )
