"""Clients of a score pad, in process or over a WebSocket, that keep its state as a page does."""

import json
import secrets
from contextlib import ExitStack

import msgspec
from support.remote import TIMEOUT_SECONDS, http_request, open_socket

from wildfour.language import ENGLISH
from wildfour.protocol.pads import NewPad, PadRequest
from wildfour.protocol.requests import Hello
from wildfour.scorepad.pad import ScorePad
from wildfour.server.responses import get_json_encoder
from wildfour.table.dependencies import Dependencies
from wildfour.table.state.presence import Connection

NAMES = ("Ann", "Ben", "Cy", "Di")  # Their ids are 1 to 4.


def build_hands(hands):
    """Each value of `hands`, which is by player id, is a total or a typed text."""
    return [
        {"player": player, "text" if isinstance(value, str) else "points": value}
        for player, value in hands.items()
    ]


class PadClient:
    def __init__(self):
        self.update, self.rounds, self.messages = None, [], {}  # The last message of each type.

    def handle_message(self, encoded_message):
        message = json.loads(encoded_message)
        self.messages[message["type"]] = self.last_message = message
        if message["type"] == "pad_update":
            self.update = message
            self.rounds[message["kept_round_count"] :] = message["rounds"]
        return message

    def request(self, type, **fields):
        """Return the error code, the outcome or else the type of the response."""
        response = self.exchange({"type": type, "id": secrets.token_hex(8), **fields})
        return response.get("code") or response.get("outcome") or response["type"]

    def add_round(self, winner, hands=(), **fields):
        fields = {"seen_seq": self.update["seq"], "number": len(self.rounds) + 1, **fields}
        return self.request("add_round", winner=winner, hands=build_hands(dict(hands)), **fields)

    def correct_round(self, index, winner, hands, **fields):
        fields = {"seen_seq": self.update["seq"], "round": self.rounds[index]["id"], **fields}
        return self.request("correct_round", winner=winner, hands=build_hands(hands), **fields)

    def list_values(self, field):
        players = sorted(self.update["players"], key=lambda player: player["id"])
        return [player[field] for player in players]

    @property
    def totals(self):
        return self.list_values("total")


class LocalPad:
    """A pad with no driver. `host` is connected, and `entries` is the stored log."""

    def __init__(self, names=NAMES, rules=(), start=True, deck="classic", group=None, **settings):
        body = {"names": names, "settings": {"rules": rules, **settings}, "deck": deck}
        request = msgspec.convert(body | {"start": start}, NewPad)
        self.pad = ScorePad.create(request, "host", Dependencies(seed=1), group)
        self.entries, self.operations, self._clients = [], [], {}
        self.host = self.connect("host")

    def connect(self, token=None, **hello):
        client, connection = PadClient(), Connection()

        def exchange(request):
            self.pad.handle_request(connection, msgspec.convert(request, PadRequest))
            self.flush()
            return client.last_message

        client.exchange, client.connection, self._clients[connection] = exchange, connection, client
        self.pad.connect(connection, Hello(token, **hello))
        self.flush()
        return client

    def restart(self):
        self.pad = ScorePad.restore(self.entries, Dependencies())
        self.host = self.connect("host")

    def flush(self):
        batch = self.pad.flush()
        self.entries += batch.entries
        self.operations += batch.operations
        for connection, message in batch.messages:
            self._clients[connection].handle_message(get_json_encoder(ENGLISH)(message))


class RemotePadClient(PadClient, ExitStack):
    def __init__(self, link, token=None, **hello):
        PadClient.__init__(self)
        ExitStack.__init__(self)
        self.link, self.socket = link, self.enter_context(open_socket(link))
        self.socket.send(json.dumps({"type": "hello", "token": token, **hello}))
        self.token = self.receive_until(lambda message: message["type"] == "welcome")["token"]
        self.receive_update()

    @classmethod
    def create_pad(cls, url, headers=None, **fields):
        body = {"names": NAMES, "start": True, **fields}
        response = http_request("POST", f"{url}/api/pads", json=body, headers=headers)
        access = response.raise_for_status().json()
        return cls(f"{url}/p/{access['pad']}", access["token"])

    def receive_until(self, predicate):
        while not predicate(message := self.handle_message(self.socket.recv(TIMEOUT_SECONDS))):
            assert not message.get("fatal"), message
        return message

    def receive_update(self):
        return self.receive_until(lambda message: message["type"] == "pad_update")

    def exchange(self, request):
        self.socket.send(json.dumps(request))
        return self.receive_until(lambda message: message.get("id") == request["id"])
