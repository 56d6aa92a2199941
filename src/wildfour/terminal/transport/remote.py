"""The transport to a table on a server. It reconnects automatically, and resends requests."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote
from urllib.request import urlopen

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from wildfour.game.records import MAX_RECORD_BYTES
from wildfour.language.local import _, get_local_language
from wildfour.protocol import messages
from wildfour.protocol.requests import Hello, Request
from wildfour.storage.seat_tokens import SeatTokenStore
from wildfour.terminal.transport.base import ConnectionLost, TransportMessage
from wildfour.terminal.transport.decoding import decode_message
from wildfour.terminal.transport.deltas import DeltaDecoder

MIN_RETRY_SECONDS, MAX_RETRY_SECONDS = 0.25, 3.0
PING_SECONDS = 8

_LINK_PATTERN = re.compile(
    r"(?:(https?)://)?([^/\s@?#]+)((?:/[^/\s?#]+)*)/t/([\w-]+)/?(?:[?#]\S*)?", re.I
)
_PAD_PATH_PATTERN = re.compile(r"/p/\w{16}\b", re.I)
_CONNECTION_ERRORS = (OSError, WebSocketException)


def get_socket_url(link: str) -> str:
    """Return the WebSocket URL for a table's `link`, ignoring punctuation around it."""
    link_match = _LINK_PATTERN.fullmatch(link.strip().strip("\ufeff<>\"'."))
    if not link_match and _PAD_PATH_PATTERN.search(link):
        raise ValueError(
            _("That link is a score pad's, for a game with real cards: open it in a browser.")
        )
    if not link_match:
        raise ValueError(
            _(
                "{link} is not a table's link. One looks like http://HOST:PORT/t/TABLE.",
                link=repr(link[:80]),
            )
        )
    scheme, host, path_prefix, table_id = link_match.groups("http")
    return f"{'wss' if scheme.lower() == 'https' else 'ws'}://{host.lower()}{path_prefix}/t/{table_id.lower()}/ws"


def split_seat_key(link: str) -> tuple[str, str | None]:
    """Return `link` without its seat key, and the key if `link` is a personal link."""
    link_match = re.search(r"#seat=([\w-]+)", link)
    return (link.replace(link_match[0], ""), link_match[1]) if link_match else (link, None)


class RemoteTransport:
    is_compiling = False
    compile_progress = 0, 0

    def __init__(self, socket_url: str, token_store: SeatTokenStore) -> None:
        self._socket_url, self._token_store = socket_url, token_store
        self._inbox: asyncio.Queue[TransportMessage] = asyncio.Queue()
        self._outbox: asyncio.Queue[Request] = asyncio.Queue()
        self._pending_requests: dict[str, Request] = {}
        self._seq = 0
        self._requests_deltas = True

    @property
    def base_url(self) -> str:
        """The HTTP URL of the server's root."""
        return "http" + self._socket_url.removeprefix("ws").rpartition("/t/")[0]

    def send(self, request: Request) -> None:
        self._pending_requests[request.id] = request
        self._outbox.put_nowait(request)

    async def receive(self) -> TransportMessage:
        return await self._inbox.get()

    def get_record_url(self, replay_id: str) -> str:
        return f"{self.base_url}/r/{quote(replay_id, safe='')}/record.jsonl"

    async def fetch_record(self, replay_id: str) -> str:
        def download() -> bytes:
            with urlopen(self.get_record_url(replay_id), timeout=PING_SECONDS) as response:
                return bytes(response.read(MAX_RECORD_BYTES))

        return (await asyncio.to_thread(download)).decode()

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[RemoteTransport]:
        """Connect or raise `ConnectionError`, then maintain the connection during the block."""
        try:
            socket = await self._open_socket()
        except _CONNECTION_ERRORS as error:
            raise ConnectionError(_describe_connection_error(error)) from error
        connection_task = asyncio.create_task(self._maintain_connection(socket))
        try:
            yield self
        finally:
            connection_task.cancel()
            with suppress(asyncio.CancelledError):
                await connection_task

    async def _open_socket(self) -> ClientConnection:
        return await connect(
            self._socket_url, ping_interval=PING_SECONDS, ping_timeout=PING_SECONDS, close_timeout=1
        )

    async def _maintain_connection(self, socket: ClientConnection) -> None:
        while True:
            requested_deltas = self._requests_deltas
            with suppress(*_CONNECTION_ERRORS):
                async with socket:
                    if await self._exchange_messages(socket):
                        return
            if requested_deltas == self._requests_deltas:  # Otherwise only the hello was refused.
                self._inbox.put_nowait(ConnectionLost())
            socket = await self._reconnect()

    async def _reconnect(self) -> ClientConnection:
        delay = MIN_RETRY_SECONDS
        while True:
            await asyncio.sleep(delay)
            with suppress(*_CONNECTION_ERRORS):
                return await self._open_socket()
            delay = min(delay * 2, MAX_RETRY_SECONDS)

    async def _exchange_messages(self, socket: ClientConnection) -> bool:
        """Exchange messages until `socket` closes. Return whether a fatal error closed it."""
        hello = Hello(
            self._token_store.token,
            self._seq,
            language=get_local_language().code,
            deltas=self._requests_deltas or msgspec.UNSET,
        )
        await socket.send(msgspec.json.encode(hello), text=True)
        self._outbox = asyncio.Queue()
        for request in self._pending_requests.values():
            self._outbox.put_nowait(request)
        send_task = asyncio.create_task(self._send_requests(socket))
        delta_decoder, is_first_message = DeltaDecoder(), True
        try:
            async for frame in socket:
                if message := decode_message(frame, delta_decoder):
                    if is_first_message and self._requests_deltas and _is_bad_message(message):
                        self._requests_deltas = False  # A server without deltas refuses the field.
                        return False
                    is_first_message = False
                    message = self._process_message(message)
                    self._inbox.put_nowait(message)
                    if isinstance(message, messages.Error) and message.fatal:
                        return True
        finally:
            send_task.cancel()
        return False

    async def _send_requests(self, socket: ClientConnection) -> None:
        with suppress(*_CONNECTION_ERRORS):
            while True:
                await socket.send(msgspec.json.encode(await self._outbox.get()), text=True)

    def _process_message(self, message: messages.Message) -> messages.Message:
        try:
            match message:
                case messages.Welcome():
                    self._token_store.save_token(message.token)
                case messages.Update(room=room):
                    self._seq = message.seq
                    for player in (*room.seats, *room.watchers):
                        if player.id in message.you:
                            self._token_store.set_default_name(player.name)
                case messages.Ack() | messages.Error() | messages.Hint():
                    self._pending_requests.pop(message.id, None)
        except OSError as error:
            reason = _("Your seat cannot be remembered: {error}", error=error)
            return messages.Error("", "unavailable", reason, fatal=True)
        return message


def _is_bad_message(message: messages.Message) -> bool:
    return isinstance(message, messages.Error) and message.code == "bad_message"


def _describe_connection_error(error: Exception) -> str:
    if isinstance(error, InvalidStatus):
        status = error.response.status_code
        return _(
            "The server would not open that table (HTTP {status}). Check the link.", status=status
        )
    reason = _("no answer") if isinstance(error, TimeoutError) else error
    return _(
        "The table cannot be reached ({reason}). Check the link, and that the host is there.",
        reason=reason,
    )
