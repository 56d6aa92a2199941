"""A scripted client of a real server, which records every frame that it receives."""

import json
import secrets
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

TIMEOUT_SECONDS = 60  # Only a failing test reaches it.

http_request = httpx.Client(
    trust_env=False, timeout=TIMEOUT_SECONDS, headers={"Connection": "close"}
).request


def open_socket(link, **options):
    url = link.replace("http", "ws", 1) + "/ws"
    return connect(url, proxy=None, open_timeout=TIMEOUT_SECONDS, close_timeout=0.1, **options)


def create_table(url, **fields):
    """Create a table from the `NewTable` `fields`, and return its host's connected client."""
    response = http_request("POST", f"{url}/api/tables", json={"name": "Ann", **fields})
    body = response.raise_for_status().json()
    return RemoteClient(f"{url}/t/{body['table']}", body["token"])


def choose_action(update, rng):
    """Return the fields of a legal `act` request, or None if the seat has no decision."""
    view = update["views"][0]
    if not view["legal"] or view["automatic"]:
        return None
    plays = [option for option in view["legal"] if option["card"]]
    # Plays are preferred, or a round can take thousands of actions.
    option = rng.choice(plays if plays and rng.random() < 0.9 else view["legal"])
    action = option["action"] + "!" * (option["needs_call"] and rng.random() < 0.7)
    return {"seat": view["seat"], "action": action, "moment": update["game"]["moment"]}


def get_first_message(link, hello='{"type": "hello"}', **options):
    with open_socket(link, **options) as connection:
        if hello:
            connection.send(hello)
        return json.loads(connection.recv(TIMEOUT_SECONDS))


class RemoteClient:
    def __init__(self, link, token=None, **options):
        self.link, self.token, self.received_frames, self.update = link, token, [], None
        self.options, self._exit_stack = options, ExitStack()
        self.connect()

    def connect(self, since=0):
        self.close()
        self.socket = self._exit_stack.enter_context(open_socket(self.link, **self.options))
        self.socket.send(json.dumps({"type": "hello", "token": self.token, "since": since}))
        self.welcome = self.receive_until("welcome")
        self.token = self.welcome["token"]
        self.receive_until("update")

    def close(self):
        self._exit_stack.close()

    def receive(self):
        self.received_frames.append(self.socket.recv(TIMEOUT_SECONDS))
        message = json.loads(self.received_frames[-1])
        if message["type"] == "update":
            self.update = message
        return message

    def receive_until(self, *message_types):
        while (message := self.receive())["type"] not in message_types:
            assert not message.get("fatal"), message
        return message

    def send(self, type, **fields):
        request = {"type": type, "id": secrets.token_hex(8), **fields}
        self.socket.send(json.dumps(request))
        return request

    def request(self, type, **fields):
        """Send a request, and return `ack`, `hint` or the error code of its response."""
        request_id = self.send(type, **fields)["id"]
        while (response := self.receive_until("ack", "error", "hint"))["id"] != request_id:
            pass
        return response.get("code", response["type"])

    def choose_action(self, rng):
        return choose_action(self.update, rng)

    def play_round(self, rng):
        """Play against bots, and return the round's result."""
        while not self.update["game"]["result"]:
            if action := self.choose_action(rng):
                self.request("act", **action)
            else:
                self.receive()
        return self.update["game"]["result"]


def start_with_guests(host, *names):
    """Seat a guest for each of `names`, and deal. Return every client, the host's first."""
    guests = [RemoteClient(host.link, **host.options) for _ in names]
    for guest, name in zip(guests, names, strict=True):
        assert guest.request("join", name=name) == "ack"
        assert guest.request("agree", revision=guest.update["room"]["revision"]) == "ack"
    assert host.request("start") == "ack"
    for guest in guests:
        guest.request("ping")
    return [host, *guests]


def find_next_action(clients, rng):
    """Return a client that can act and its action, or None once the round is over."""
    while not clients[0].update["game"]["result"]:
        for client in clients:
            client.request("ping")
            if action := client.choose_action(rng):
                return client, action
    return None
