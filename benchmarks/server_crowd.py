"""Scripted clients for the server benchmarks, cheap enough that the server is the bottleneck."""

import asyncio
import itertools
import json
import random
import time
from dataclasses import dataclass, field

import msgspec
from websockets.frames import PING, PONG, TEXT, Frame
from websockets.utils import generate_key

SEAT_COUNT = 4
ACTION_INTERVAL_SECONDS = 2.0
TIMEOUT_SECONDS = 30


class LegalAction(msgspec.Struct):
    action: str
    needs_call: bool


class SeatView(msgspec.Struct):
    legal: list[LegalAction | list] | None = None  # In a delta, an action may be a row.
    automatic: bool | None = None
    events: list[msgspec.Raw] = []


class GameSnapshot(msgspec.Struct):
    moment: int | None = None
    turn: int | None = None


class Room(msgspec.Struct):
    stage: str | None = None
    revision: int | None = None


class Message(msgspec.Struct):
    """The fields that a scripted client reads. In a delta, None means unchanged."""

    type: str
    id: str = ""
    seq: int | None = None
    code: str = ""
    room: Room | None = None
    game: GameSnapshot | None = None
    views: list[SeatView] = []
    layouts: dict[str, list[str]] = {}


decode_message = msgspec.json.Decoder(Message).decode


def merge_fields(old, new):
    """Return `new`, with each field that is None taken from `old`."""
    if old is None or new is None:
        return new or old
    for name in new.__struct_fields__:
        if getattr(new, name) is None:
            setattr(new, name, getattr(old, name))
    return new


def apply_delta(update, delta):
    delta.seq = delta.seq or update.seq
    delta.room = merge_fields(update.room, delta.room)
    delta.game = merge_fields(update.game, delta.game)
    delta.views = [*map(merge_fields, update.views, delta.views, strict=True)]
    return delta


@dataclass
class LoadMetrics:
    action_latencies: list[float] = field(
        default_factory=list
    )  # From an action to its last update.
    bot_latencies: list[float] = field(default_factory=list)  # From the previous action.
    action_count: int = 0  # Includes automatic and bot actions.
    received_bytes: int = 0
    errors: list[str] = field(default_factory=list)


class RequestFailedError(Exception):
    pass


class ScriptedClient(asyncio.Protocol):
    """It parses the server's unfragmented frames itself, at a fraction of a library's cost."""

    def __init__(self, session, token):
        self.session, self.token = session, token
        self.update = self.legal_layout = None
        self.updated_at = 0.0
        self.is_open, self.unread_data = False, b""

    def connection_made(self, transport):
        self.transport, session = transport, self.session
        transport.write(
            f"GET /t/{session.table_id}/ws HTTP/1.1\r\nHost: 127.0.0.1:{session.port}\r\n"
            f"X-Forwarded-For: {session.address}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {generate_key()}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )

    def data_received(self, data):
        self.session.metrics.received_bytes += len(data)
        data = self.unread_data + data
        if self.is_open:
            self.unread_data = self.read_frames(data)
            self.session.notify_waiter()
        elif b"\r\n\r\n" not in data:
            self.unread_data = data
        else:
            self.is_open = True
            self.unread_data = self.read_frames(data.partition(b"\r\n\r\n")[2])
            options = {"deltas": True} if self.session.uses_deltas else {}
            self.send_request({"type": "hello", "token": self.token, **options})

    def read_frames(self, data):
        """Handle each complete frame in `data`, and return the rest (RFC 6455, section 5.2)."""
        while len(data) >= 2:
            start, length = 2, data[1]
            if length >= 126:
                start = 4 if length == 126 else 10
                length = int.from_bytes(data[2:start])
            if len(data) < start + length:
                break
            opcode, payload, data = (
                data[0] & 15,
                data[start : start + length],
                data[start + length :],
            )
            if opcode == TEXT:
                self.session.handle_message(self, decode_message(payload))
            elif opcode == PING:
                self.transport.write(Frame(PONG, payload).serialize(mask=True))
        return data

    def connection_lost(self, error):
        self.session.set_error("disconnected")

    def send_request(self, request):
        self.transport.write(Frame(TEXT, msgspec.json.encode(request)).serialize(mask=True))

    def list_legal_actions(self):
        return [
            item
            if isinstance(item, LegalAction)
            else msgspec.convert(dict(zip(self.legal_layout, item, strict=False)), LegalAction)
            for item in self.update.views[0].legal
        ]


class TableSession:
    """The clients of one table: four, or one with three bots. They play consecutive matches."""

    def __init__(self, port, index, metrics, bot_level=None, table_id=None, uses_deltas=True):
        self.port, self.metrics, self.bot_level, self.table_id = port, metrics, bot_level, table_id
        self.uses_deltas = uses_deltas
        # The benchmark acts as a trusted proxy, and gives each session its own client address.
        self.address = f"10.{index >> 16 & 255}.{index >> 8 & 255}.{index & 255}"
        self.rng = random.Random(index)
        self.clients, self.request_ids = [], itertools.count()
        self.last_ack = self.waiter = self.error_code = None
        self.next_action_at = 0.0

    async def create_table(self):
        response = await self.post_table(
            {"bots": [self.bot_level] * (SEAT_COUNT - 1) if self.bot_level else []}
        )
        self.table_id = response["table"]
        await self.connect_client(response["token"])
        for seat in range(1, 1 if self.bot_level else SEAT_COUNT):
            await self.request_and_wait(
                await self.connect_client(None), "join", name=f"Guest {seat}"
            )
        await self.start_match()

    async def play_forever(self):
        """Run until cancelled. An automatic pass also consumes one action interval."""
        host = self.clients[0]
        self.next_action_at = time.perf_counter() + self.rng.uniform(0, ACTION_INTERVAL_SECONDS)
        while True:
            await self.wait_until(self.is_waiting_for_client)
            if (delay := self.next_action_at - time.perf_counter()) > 0:
                await asyncio.sleep(delay)
            if host.update.room.stage == "playing":
                await self.play_action(host.update.game)
            elif host.update.room.stage == "round_over":
                for client in self.clients:
                    await self.request_and_wait(client, "ready")
                await self.wait_until(lambda: host.update.room.stage == "playing")
            else:
                await self.request_and_wait(host, "rematch")
                await self.start_match()

    def close(self):
        for client in self.clients:
            client.transport.close()

    async def play_action(self, game):
        client = self.clients[game.turn]
        legal = client.list_legal_actions()
        legal_action = self.rng.choice(
            [legal_action for legal_action in legal if legal_action.action != "pass"]
        )
        action = legal_action.action + "!" * legal_action.needs_call
        sent_at = time.perf_counter()
        await self.request_and_wait(
            client, "act", seat=game.turn, action=action, moment=game.moment
        )
        self.metrics.action_latencies.append(
            max(other.updated_at for other in self.clients) - sent_at
        )

    def is_waiting_for_client(self):
        """Return whether all clients have the latest update, and no automatic action is pending."""
        update = self.clients[0].update
        if any(client.update.seq != update.seq for client in self.clients):
            return False
        turn = update.game.turn
        return update.room.stage != "playing" or (
            turn < len(self.clients) and not self.clients[turn].update.views[0].automatic
        )

    async def start_match(self):
        for guest in self.clients[1:]:
            await self.request_and_wait(guest, "agree", revision=guest.update.room.revision)
        await self.request_and_wait(self.clients[0], "start")

    async def post_table(self, new_table):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        body = json.dumps(new_table)
        writer.write(
            f"POST /api/tables HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Forwarded-For: {self.address}\r\n"
            f"Connection: close\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        response = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()
        if "code" in response:
            raise RequestFailedError(response["message"])
        return response

    async def connect_client(self, token):
        client, loop = ScriptedClient(self, token), asyncio.get_running_loop()
        await loop.create_connection(lambda: client, "127.0.0.1", self.port)
        self.clients.append(client)
        await self.wait_until(lambda: client.update)
        return client

    async def request_and_wait(self, client, request_type, **fields):
        """Send a request, and wait until it is acknowledged and every seat has its update."""
        self.last_ack = None
        client.send_request({"type": request_type, "id": str(next(self.request_ids)), **fields})
        await self.wait_until(
            lambda: (
                self.last_ack
                and all(other.update.seq >= self.last_ack.seq for other in self.clients)
            )
        )

    async def wait_until(self, condition):
        if not (self.error_code or condition()):
            self.waiter = condition, asyncio.get_running_loop().create_future()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self.waiter[1]
        if self.error_code:
            raise RequestFailedError(self.error_code)

    def handle_message(self, client, message):
        if message.type in ("update", "delta"):
            now = time.perf_counter()
            if message.type == "delta":
                message = apply_delta(client.update, message)
            if (
                client is self.clients[0]
                and client.update
                and message.views
                and message.views[0].events
            ):
                self.count_action(client, now)
            client.update, client.updated_at = message, now
        elif message.type == "welcome":
            client.legal_layout = message.layouts.get("legal")
        elif message.type == "ack":
            self.last_ack = message
        elif message.type in ("error", "held"):
            self.error_code = message.code or message.type

    def count_action(self, host, now):
        if host.update.room.stage != "playing":
            return
        self.metrics.action_count += 1
        if host.update.game.turn < len(self.clients):
            self.next_action_at += ACTION_INTERVAL_SECONDS
        else:
            self.metrics.bot_latencies.append(now - host.updated_at)
            self.next_action_at = now + ACTION_INTERVAL_SECONDS

    def set_error(self, error_code):
        self.error_code = self.error_code or error_code
        self.notify_waiter()

    def notify_waiter(self):
        if self.waiter and not self.waiter[1].done() and (self.error_code or self.waiter[0]()):
            self.waiter[1].set_result(None)
