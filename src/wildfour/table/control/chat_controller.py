"""Handles chat and emotes. Neither is stored: the history is lost when the table is unloaded."""

import itertools
import unicodedata

import regex  # type: ignore[import-untyped]

from wildfour.game.validation import is_control_character
from wildfour.language import _
from wildfour.protocol.messages import Chat, ChatLine, Emoted
from wildfour.protocol.requests import MAX_CHAT_LENGTH, Emote, Say
from wildfour.table.broadcast.output import OutputSink
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.membership.requester import Requester
from wildfour.table.state.entries import Receipt
from wildfour.table.state.names import has_visible_character
from wildfour.table.state.presence import Connection
from wildfour.table.state.roster import Member

EMOTE_COOLDOWN_SECONDS = 1.0
CHAT_WINDOW_SECONDS = 10
MAX_LINES_PER_WINDOW = 5  # For each device.
MAX_HISTORY_LINES = 30

# A long run of combining marks is rendered over the surrounding content.
_EXCESS_MARKS = regex.compile(r"(\p{M}{4})\p{M}+")


class _SlidingWindowLimiter:
    """Allows each key `limit` events in any period of `window_seconds`."""

    def __init__(self, limit: int, window_seconds: float) -> None:
        self._limit, self._window_seconds = limit, window_seconds
        self._events: list[tuple[float, object]] = []  # As (expiry time, key).

    def try_acquire(self, key: object, now: float) -> bool:
        self._events = [event for event in self._events if event[0] > now]
        if sum(event_key == key for _expiry, event_key in self._events) >= self._limit:
            return False
        self._events.append((now + self._window_seconds, key))
        return True


class ChatController:
    def __init__(self, output: OutputSink, dependencies: Dependencies) -> None:
        self._output, self._clock = output, dependencies.clock
        self._line_ids = itertools.count(int(dependencies.wall_clock() * 1e3))
        self._history: list[tuple[Receipt, ChatLine]] = []
        self._chat_limiter = _SlidingWindowLimiter(MAX_LINES_PER_WINDOW, CHAT_WINDOW_SECONDS)
        self._emote_limiter = _SlidingWindowLimiter(1, EMOTE_COOLDOWN_SECONDS)

    def send_history(self, connection: Connection) -> None:
        if lines := tuple(line for _receipt, line in self._history):
            self._output.send(connection, Chat(lines, catch_up=True))

    def clear_history(self) -> None:
        self._history.clear()

    def send_line(self, requester: Requester, request: Say) -> None:
        receipt = (requester.device, request.id) if request.id else None
        if receipt and any(receipt == earlier for earlier, _line in self._history):
            return  # A retry after a reconnect.
        sender = _get_sender(requester, request.player)
        if requester.roster.is_awaiting_approval(sender) and not sender.joining:
            raise RequestError("needs_approval", _("You can chat once the host gives you a seat."))
        text = sanitize_chat_text(request.text)
        if not self._chat_limiter.try_acquire(requester.device, self._clock()):
            message = _(
                "Chat is limited to {most} messages in {seconds} seconds.",
                most=MAX_LINES_PER_WINDOW,
                seconds=CHAT_WINDOW_SECONDS,
            )
            raise RequestError("too_fast", message)
        line = ChatLine(next(self._line_ids), sender.id, sender.display_name, text)
        self._history = [*self._history, (receipt, line)][-MAX_HISTORY_LINES:]
        self._output.broadcast(Chat((line,)))

    def send_emote(self, requester: Requester, request: Emote) -> None:
        sender = _get_sender(requester, request.player)
        if not self._emote_limiter.try_acquire(sender.id, self._clock()):
            raise RequestError("too_fast", _("One emote at a time."))
        self._output.broadcast(Emoted(sender.id, request.emote))


def sanitize_chat_text(text: str) -> str:
    """Return `text` as one line with no control character. Raise RequestError if it is invalid."""
    kept_characters = (
        character
        for character in text.replace("\ufeff", "")
        if character.isspace() or not is_control_character(character)
    )
    text = " ".join(unicodedata.normalize("NFC", "".join(kept_characters)).split())
    text = _EXCESS_MARKS.sub(r"\1", text)
    if len(text) > MAX_CHAT_LENGTH:
        message = _("A message can have at most {most} characters.", most=MAX_CHAT_LENGTH)
        raise RequestError("bad_text", message)
    if not has_visible_character(text):
        raise RequestError("bad_text", _("A message needs at least one visible character."))
    return text


def _get_sender(requester: Requester, player_id: int) -> Member:
    sender = requester.get_own_member(player_id)
    if requester.roster.chat_off:
        raise RequestError("chat_off", _("The host has turned chat off."))
    return sender
