"""The WebSocket endpoint, which relays JSON frames between a client and its table."""

import asyncio
from collections import Counter
from functools import partial
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from wildfour.language import Language, _, language_for
from wildfour.protocol.requests import Hello
from wildfour.server.capacity import CapacityMonitor, create_server_full_error
from wildfour.server.client_info import get_client_address, get_host_header, get_request_language
from wildfour.server.decoding import decode_message, extract_request_id
from wildfour.server.limits import Limits, TokenBucket
from wildfour.server.log_cache import LogCache
from wildfour.server.message_encoding import MessageEncoder
from wildfour.server.metrics import Metrics
from wildfour.server.origins import OriginPolicy
from wildfour.server.responses import get_json_encoder
from wildfour.server.websocket_protocol import WebSocketProtocol, get_websocket_protocol
from wildfour.storage.errors import StorageError
from wildfour.table.drivers.live import TableConnection
from wildfour.table.errors import RequestError, create_unavailable_error

_hello_decoder = msgspec.json.Decoder(Hello)


class WebSocketEndpoint:
    def __init__(
        self,
        origins: OriginPolicy,
        limits: Limits,
        request_bucket: TokenBucket,
        capacity: CapacityMonitor,
        metrics: Metrics,
    ) -> None:
        self._origins, self._limits = origins, limits
        self._request_bucket, self._capacity, self._metrics = request_bucket, capacity, metrics
        self._connection_counts: Counter[str] = Counter()  # By client address.

    async def handle_connection(self, cache: LogCache[Any], socket: WebSocket) -> None:
        """Read the hello message, and start a relay to the table that outlives this call."""
        protocol, limits = get_websocket_protocol(socket), self._limits
        address, language = get_client_address(socket), get_request_language(socket)
        await socket.accept()
        if not protocol.is_open:
            return
        self._count_connection(address, 1)
        protocol.on_connection_lost = partial(self._count_connection, address, -1)
        try:
            self._check_limits(address)
            async with asyncio.timeout(limits.read_timeout):
                frame = await protocol.receive_message()
            hello = decode_message(_hello_decoder, frame, limits.max_message_bytes)
            language = language_for(hello.language) if hello.language else language
            connection = await self._connect_to_table(cache, socket, hello)
        except WebSocketDisconnect, TimeoutError:
            pass
        except RequestError as error:
            self._send_error(protocol, error, language)
        except StorageError:
            self._send_error(protocol, create_unavailable_error(), language)
        else:
            encoder = MessageEncoder(language, uses_deltas=bool(hello.deltas))
            _MessageRelay(protocol, connection, cache.request_decoder, encoder, limits).start()

    def _count_connection(self, address: str, change: int) -> None:
        self._capacity.connection_count += change
        self._connection_counts[address] += change
        if not self._connection_counts[address]:
            del self._connection_counts[address]

    def _check_limits(self, address: str) -> None:
        has_too_many = self._connection_counts[address] > self._limits.max_connections_per_address
        if has_too_many or not self._request_bucket.try_acquire(address):
            raise RequestError("too_many", _("Too many connections come from your address."))
        if self._capacity.is_over_hard_limit:
            raise create_server_full_error()

    def _send_error(
        self, protocol: WebSocketProtocol, error: RequestError, language: Language
    ) -> None:
        self._metrics.request_errors.labels(error.code).inc()
        protocol.send_messages([get_json_encoder(language)(error.to_message())])

    async def _connect_to_table(
        self, cache: LogCache[Any], socket: WebSocket, hello: Hello
    ) -> TableConnection:
        table_id = socket.path_params["table_id"].lower()
        base_url, is_shareable = self._origins.get_base_url(get_host_header(socket))
        live_table = await cache.get_table(table_id)
        return live_table.connect(hello, f"{base_url}{cache.path_prefix}/{table_id}", is_shareable)


class _MessageRelay:
    """Relays in both directions, and closes each side when the other closes."""

    def __init__(
        self,
        protocol: WebSocketProtocol,
        connection: TableConnection,
        decoder: msgspec.json.Decoder[Any],
        encoder: MessageEncoder,
        limits: Limits,
    ) -> None:
        self._protocol, self._connection, self._limits = protocol, connection, limits
        self._decoder, self._encoder = decoder, encoder
        self._message_bucket, self._violation_count = TokenBucket(limits.message_rate), 0
        self._loop, self._is_write_scheduled = asyncio.get_running_loop(), False

    def start(self) -> None:
        self._connection.on_readable = self._schedule_write
        self._schedule_write()
        self._protocol.set_listener(self)

    def handle_message(self, data: bytes) -> None:
        connection, limits = self._connection, self._limits
        if connection.is_closed:
            return
        try:
            if not self._message_bucket.try_acquire():
                self._violation_count += 1
                raise RequestError("too_fast", _("Too many messages at once: wait a moment."))
            connection.send(decode_message(self._decoder, data, limits.max_message_bytes))
        except RequestError as error:
            connection.deliver(error.to_message(extract_request_id(data)))
            if self._violation_count >= limits.max_rate_violations:
                connection.close()

    def handle_writable(self) -> None:
        self._schedule_write()

    def handle_close(self) -> None:
        self._connection.on_readable = None
        self._connection.close()

    def _schedule_write(self) -> None:
        """Defer the write, so that an update and its acknowledgement take one system call."""
        if not self._is_write_scheduled:
            self._is_write_scheduled = True
            self._loop.call_soon(self._write_messages)

    def _write_messages(self) -> None:
        """While the client is not reading, messages stay in `_connection`, which bounds them."""
        protocol, connection = self._protocol, self._connection
        self._is_write_scheduled = False
        try:
            if protocol.is_writable or connection.is_closed:
                protocol.send_messages(map(self._encoder.encode, connection.take_messages()))
        except Exception:
            protocol.close()  # Later deltas would apply to an update that the client lacks.
            raise
        if connection.is_closed:
            protocol.close()
