"""The remote transport asks for deltas, and yields full updates from any server."""

import json

import pytest
from support.remote import create_table
from support.serving import serve_in_thread
from websockets.asyncio.server import serve

from wildfour.protocol import messages, requests
from wildfour.storage.seat_tokens import SeatTokenStore
from wildfour.terminal.transport.base import ConnectionLost
from wildfour.terminal.transport.deltas import DeltaDecoder
from wildfour.terminal.transport.remote import RemoteTransport, get_socket_url

pytestmark = pytest.mark.anyio


def create_transport(link):
    socket_url = get_socket_url(link)
    return RemoteTransport(socket_url, SeatTokenStore(socket_url, None))


@pytest.mark.slow
async def test_delta_is_yielded_as_a_full_update(tmp_path, monkeypatch):
    expand_message, wire_types = DeltaDecoder.expand_message, []

    def record_type(decoder, message):
        wire_types.append(message["type"])
        return expand_message(decoder, message)

    monkeypatch.setattr(DeltaDecoder, "expand_message", record_type)
    with serve_in_thread(tmp_path) as url:
        host = create_table(url)
        async with create_transport(host.link).connect() as transport:
            transport.send(requests.Join("Ben", id="join"))
            *_, update = [await transport.receive() for _ in range(4)]
    assert wire_types[:4] == ["welcome", "rulebook", "update", "delta"]
    assert [player.name for player in update.room.seats] == ["Ann", "Ben"]


async def test_hello_is_repeated_without_deltas_if_the_server_refuses_the_field():
    async def answer_hello(socket):
        code = "bad_message" if "deltas" in json.loads(await socket.recv()) else "no_such_table"
        await socket.send(json.dumps({"type": "error", "id": "", "code": code, "message": ""}))

    async with serve(answer_hello, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with create_transport(f"127.0.0.1:{port}/t/any").connect() as transport:
            assert await transport.receive() == messages.Error("", "no_such_table", "")
            assert await transport.receive() == ConnectionLost()
