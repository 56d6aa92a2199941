"""Framing, keepalive and closing, against a real server or with an in-memory transport."""

import asyncio
import json

import pytest
from support.remote import TIMEOUT_SECONDS, create_table, open_socket
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import CloseCode, Opcode
from websockets.uri import parse_uri

from wildfour.server.websocket_protocol import WebSocketProtocol


class InMemoryPeer:
    """A client, and the server's transport and listener. It answers `pong_count` pings."""

    def __init__(self, ping_seconds=600, pong_count=0):
        self.frames, self.pong_count = [], pong_count
        self.is_reading = True
        self.opened, self.closed = asyncio.Event(), asyncio.Event()
        config = Config(
            self.run_application,
            interface="asgi3",
            log_config=None,
            ws_ping_interval=ping_seconds,
            ws_ping_timeout=ping_seconds,
        )
        config.load()
        self.client = ClientProtocol(parse_uri("ws://localhost/"))
        self.server = WebSocketProtocol(config, ServerState(), {})
        self.server.connection_made(self)
        self.client.send_request(self.client.connect())
        self.server.data_received(b"".join(self.client.data_to_send()))

    async def run_application(self, _scope, _receive, send):
        await send({"type": "websocket.accept"})
        self.server.set_listener(self)
        self.opened.set()

    def write(self, data):
        self.client.receive_data(data)
        self.frames += [event for event in self.client.events_received() if hasattr(event, "fin")]
        if (reply := b"".join(self.client.data_to_send())) and self.pong_count:
            self.pong_count -= 1
            self.server.data_received(reply)

    def pause_reading(self):
        self.is_reading = False

    def resume_reading(self):
        self.is_reading = True

    def is_closing(self):
        return self.closed.is_set()

    def close(self):
        self.closed.set()

    abort = close
    get_extra_info = handle_close = handle_writable = lambda *_: None


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_frame_header_encodes_each_length(length):
    async def send_messages():
        peer = InMemoryPeer()
        await peer.opened.wait()
        peer.server.send_messages([b"x" * length, b"next"])
        return [(frame.opcode, frame.fin, frame.data) for frame in peer.frames]

    expected = [(Opcode.TEXT, True, b"x" * length), (Opcode.TEXT, True, b"next")]
    assert asyncio.run(send_messages()) == expected


def test_connection_is_closed_after_its_first_unanswered_ping():
    async def wait_until_closed():
        peer = InMemoryPeer(ping_seconds=0.01, pong_count=2)
        await peer.closed.wait()
        return [frame.opcode for frame in peer.frames]

    assert asyncio.run(wait_until_closed()) == [Opcode.PING] * 3 + [Opcode.CLOSE]


def test_reading_pauses_while_the_write_buffer_is_full():
    async def toggle_writing():
        peer = InMemoryPeer()
        await peer.opened.wait()
        peer.server.pause_writing()
        assert not peer.is_reading
        peer.server.resume_writing()
        assert peer.is_reading

    asyncio.run(toggle_writing())


def test_fragments_and_requests_sent_before_the_welcome_are_handled_in_order(url):
    with open_socket(create_table(url).link) as socket:
        socket.send(['{"type": ', "", '"hello"}'])
        for request_id in "abc":
            socket.send(json.dumps({"type": "ping", "id": request_id}).encode())
        assert socket.ping().wait(TIMEOUT_SECONDS)
        received = [json.loads(socket.recv(TIMEOUT_SECONDS)) for _ in range(6)]
    actual = [message.get("id", message["type"]) for message in received]
    assert actual == ["welcome", "rulebook", "update", "a", "b", "c"]


@pytest.mark.parametrize(
    ("message", "expected_code"),
    [(b"\xff", CloseCode.INVALID_DATA), ([b" " * 9000] * 2, CloseCode.MESSAGE_TOO_BIG)],
    ids=["invalid UTF-8", "oversized fragments"],
)
def test_invalid_text_message_closes_the_connection(url, message, expected_code):
    host = create_table(url)
    with pytest.raises(ConnectionClosed) as closure:
        host.socket.send(message, text=True)
        host.receive()
    assert closure.value.rcvd.code == expected_code


def test_handshake_for_an_unknown_path_is_refused(url):
    with pytest.raises(InvalidStatus, match="403"), open_socket(f"{url}/unknown"):
        pass
