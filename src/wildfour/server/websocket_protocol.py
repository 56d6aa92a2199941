"""The WebSocket implementation that uvicorn runs: ASGI for the handshake, and callbacks after it.

The handshake passes through the application's middleware and routes. The endpoint then attaches a
listener and returns, so an open connection has no task, queue or ASGI scope. The `websockets`
library parses every frame, and handles the control frames.
"""

import asyncio
import logging
import struct
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any, Protocol, cast
from urllib.parse import unquote

from starlette.types import Message, Scope
from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn import Config
from uvicorn.protocols.utils import get_local_addr, get_remote_addr, is_ssl
from uvicorn.server import ServerState
from websockets.frames import BINARY, CONT, TEXT, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol

_SCOPE_KEY = "wildfour.protocol"
_CLOSE_TIMEOUT = 5  # Seconds, to write the buffered messages and to complete the closing handshake.
_FINAL_TEXT_BYTE = 0x80 | TEXT  # RFC 6455, section 5.2.

_pack_short_header, _pack_medium_header = struct.Struct("!BB").pack, struct.Struct("!BBH").pack
logger = logging.getLogger("uvicorn.error")


class WebSocketListener(Protocol):
    def handle_message(self, data: bytes) -> None: ...

    def handle_writable(self) -> None:
        """Called when `is_writable` becomes true again."""

    def handle_close(self) -> None:
        """Called once, when no further message can be sent or received."""


def get_websocket_protocol(socket: WebSocket) -> WebSocketProtocol:
    return cast(WebSocketProtocol, socket.scope[_SCOPE_KEY])


class WebSocketProtocol(asyncio.Protocol):
    """One connection. It reads nothing while it has no consumer, or its write buffer is full."""

    _transport: asyncio.Transport

    def __init__(self, config: Config, server_state: ServerState, app_state: object) -> None:
        self._config, self._server_state = config, server_state
        self._loop = asyncio.get_running_loop()
        self._codec = ServerProtocol(max_size=config.ws_max_size, logger=logger)
        self.is_open = False  # From the handshake until either side starts to close.
        self.is_writable = True
        self.on_connection_lost: Callable[[], None] | None = None
        self._listener: WebSocketListener | None = None
        self._backlog: list[bytes] = []  # The messages received while there is no listener.
        self._receive_waiter: asyncio.Future[None] | None = None
        self._fragments = b""
        self._is_text = self._is_ping_pending = self._is_closing = False
        self._received_at = self._loop.time()
        self._timer: asyncio.TimerHandle | None = None  # For the keepalive, and then for closing.

    async def receive_message(self) -> bytes:
        """Return the next message, before `set_listener`. Raise WebSocketDisconnect if closed."""
        while self.is_open and not self._backlog:
            self._receive_waiter = self._loop.create_future()
            await self._receive_waiter
        self._receive_waiter = None
        if not self.is_open:
            raise WebSocketDisconnect
        return self._backlog.pop(0)

    def set_listener(self, listener: WebSocketListener) -> None:
        """Pass every unread and future message to `listener`."""
        while self._backlog:
            listener.handle_message(self._backlog.pop(0))
        if self.is_open:
            self._listener = listener
            self._update_reading()
        else:
            listener.handle_close()

    def send_messages(self, messages: Iterable[bytes]) -> None:
        """Send each of `messages` as a text frame, in one write. Do nothing unless `is_open`."""
        if self.is_open and not self._transport.is_closing():
            self._transport.write(b"".join([_build_text_frame(message) for message in messages]))

    def close(self, code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        if self.is_open:
            self._codec.send_close(code)
            self._write_output()
            self._begin_closing()

    def shutdown(self) -> None:
        """Called by uvicorn when the server stops."""
        self.close(CloseCode.SERVICE_RESTART)
        self._transport.close()

    def retire(self, within: float) -> None:
        """Called by uvicorn before it drains connections, which a WebSocket cannot announce."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._server_state.connections.add(cast(Any, self))

    def connection_lost(self, exc: Exception | None) -> None:
        self._server_state.connections.discard(cast(Any, self))
        self._begin_closing()
        if self._timer:
            self._timer.cancel()
        if self.on_connection_lost:
            self.on_connection_lost()

    def pause_writing(self) -> None:
        self.is_writable = False
        self._update_reading()

    def resume_writing(self) -> None:
        self.is_writable = True
        self._update_reading()
        if self._listener:
            self._listener.handle_writable()

    def data_received(self, data: bytes) -> None:
        codec = self._codec
        self._received_at, self._is_ping_pending = self._loop.time(), False
        codec.receive_data(data)
        for event in codec.events_received():
            if isinstance(event, Frame):
                self._handle_frame(event)
            elif isinstance(event, Request):
                self._start_handshake(event)
        if codec.writes:  # A pong, or the response to a close frame or a protocol error.
            self._write_output()

    def _handle_frame(self, frame: Frame) -> None:
        opcode = frame.opcode
        if opcode is TEXT or opcode is BINARY:
            self._is_text = opcode is TEXT
        elif opcode is not CONT:
            return
        message = self._fragments + frame.data  # `ws_max_size` bounds the total.
        self._fragments = b"" if frame.fin else message
        if not frame.fin or not self.is_open:
            return
        if self._is_text and not _is_valid_utf8(message):
            self._codec.fail(CloseCode.INVALID_DATA)
            self._begin_closing()
        elif self._listener:
            self._listener.handle_message(message)
        else:
            self._backlog.append(message)
            self._update_reading()
            self._wake_receiver()

    def _start_handshake(self, request: Request) -> None:
        response = self._codec.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._send_response(response)
            return
        task = self._loop.create_task(self._run_application(self._build_scope(request), response))
        request.headers.clear()  # The parser keeps `request` for as long as it runs.
        self._server_state.tasks.add(task)
        task.add_done_callback(self._server_state.tasks.discard)

    def _build_scope(self, request: Request) -> Scope:
        path, _, query = request.path.partition("?")
        fields = request.headers.raw_items()
        return {
            "type": "websocket",
            "asgi": {"version": self._config.asgi_version},
            "scheme": "wss" if is_ssl(self._transport) else "ws",
            "server": get_local_addr(self._transport),
            "client": get_remote_addr(self._transport),
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.lower().encode(), value.encode("latin-1")) for name, value in fields],
            _SCOPE_KEY: self,
        }

    async def _run_application(self, scope: Scope, response: Response) -> None:
        """Accept the handshake if the application does. Close unless it sets a listener."""

        async def receive() -> Message:
            return {"type": "websocket.connect"}

        async def send(message: Message) -> None:
            if message["type"] == "websocket.accept":
                self._send_response(response)

        try:
            await self._config.loaded_app(scope, receive, send)
        except Exception:
            logger.exception("A WebSocket endpoint failed.")
            self.close(CloseCode.INTERNAL_ERROR)
        finally:
            scope.clear()  # Starlette's objects and `scope` can form reference cycles.
            self._send_response(self._codec.reject(HTTPStatus.FORBIDDEN, ""))
            if not self._listener:
                self.close()

    def _send_response(self, response: Response) -> None:
        """Answer the handshake, unless it has been answered or the connection is closing."""
        if self._codec.state is CONNECTING and not self._is_closing:
            self._codec.send_response(response)
            self.is_open = self._codec.state is OPEN
            self._check_liveness()
            self._write_output()

    def _write_output(self) -> None:
        output = self._codec.data_to_send()
        if not self._transport.is_closing():
            self._transport.write(b"".join(output))
        if self._codec.eof_sent:
            self._begin_closing()
            self._transport.close()

    def _check_liveness(self) -> None:
        """Ping after `ws_ping_interval` of silence, and close after a further `ws_ping_timeout`."""
        interval, timeout = self._config.ws_ping_interval, self._config.ws_ping_timeout
        if not (self.is_open and interval and timeout):
            return
        if self._is_ping_pending:
            self._codec.fail(CloseCode.INTERNAL_ERROR, "keepalive ping timeout")
        elif (delay := self._received_at + interval - self._loop.time()) > 0:
            self._set_timer(delay, self._check_liveness)
            return
        else:
            self._is_ping_pending = True
            self._set_timer(timeout, self._check_liveness)
            self._codec.send_ping(b"")
        self._write_output()

    def _begin_closing(self) -> None:
        if self._is_closing:
            return
        self.is_open, self._is_closing = False, True
        self._set_timer(_CLOSE_TIMEOUT, self._transport.abort)
        self._update_reading()
        self._wake_receiver()
        listener, self._listener = self._listener, None
        if listener:
            listener.handle_close()

    def _update_reading(self) -> None:
        if self._transport.is_closing():
            return
        if self.is_writable and not (self.is_open and self._backlog):
            self._transport.resume_reading()
        else:
            self._transport.pause_reading()

    def _wake_receiver(self) -> None:
        if self._receive_waiter and not self._receive_waiter.done():
            self._receive_waiter.set_result(None)

    def _set_timer(self, delay: float, callback: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(delay, callback)


def _build_text_frame(payload: bytes) -> bytes:
    """Equal to `Frame(TEXT, payload).serialize(mask=False)`, and several times as fast."""
    length = len(payload)
    if length < 126:
        return _pack_short_header(_FINAL_TEXT_BYTE, length) + payload
    if length < 1 << 16:
        return _pack_medium_header(_FINAL_TEXT_BYTE, 126, length) + payload
    return Frame(TEXT, payload).serialize(mask=False)


def _is_valid_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
