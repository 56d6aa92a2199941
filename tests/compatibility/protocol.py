"""A protocol 1 client, and the execution of a transcript's steps."""

import json
import secrets
from contextlib import ExitStack

from compatibility.harness import TIMEOUT_SECONDS
from websockets.sync.client import connect


class Client:
    """One device's connection to a table."""

    def __init__(self, connection):
        self._connection = connection
        self.messages = []
        self.update = None

    def send(self, message):
        self._connection.send(json.dumps(message))

    def receive(self):
        message = json.loads(self._connection.recv(TIMEOUT_SECONDS))
        self.messages.append(message)
        if message["type"] == "update":
            self.update = message
        return message

    def request(self, message):
        """Send `message`, with a random `id` if it has none, and return its response."""
        message = {"id": secrets.token_hex(4)} | message
        self.send(message)
        while True:
            response = self.receive()
            if response.get("id") == message["id"] and response["type"] != "held":
                return response

    def has_automatic_move(self):
        return any(view["automatic"] for view in self.update["views"])

    def take_messages(self):
        """Return and clear all messages that the server has sent so far."""
        self.request({"type": "ping"})
        messages, self.messages = self.messages[:-1], []
        return messages


class Session(ExitStack):
    """The named clients of one table."""

    def __init__(self, server, table_id):
        super().__init__()
        self._url = f"{server.url.replace('http', 'ws', 1)}/t/{table_id}/ws"
        self.clients = {}

    def execute_step(self, name, message):
        """Send `message` as the client `name`, and return the resulting messages by client.

        A `hello` opens the connection. The step includes any automatic pass or accept that follows.
        """
        if message["type"] == "hello":
            connection = connect(self._url, proxy=None, open_timeout=TIMEOUT_SECONDS)
            self.clients[name] = client = Client(self.enter_context(connection))
            client.send(message)
            while client.update is None:
                client.receive()
        else:
            self.clients[name].request(message)
        received = {name: [] for name in self.clients}
        while True:
            moments = self._get_moments()
            for client_name, client in self.clients.items():
                received[client_name] += client.take_messages()
            waiting = [client for client in self.clients.values() if client.has_automatic_move()]
            if waiting:
                waiting[0].receive()
            elif moments == self._get_moments():
                return received

    def choose_move(self):
        """Return a client's name and an `act` request for its first legal action, or None."""
        for name, client in self.clients.items():
            for view in client.update["views"]:
                if view["legal"] and view["seat"] == client.update["game"]["turn"]:
                    option = view["legal"][0]
                    return name, {
                        "type": "act",
                        "seat": view["seat"],
                        "action": option["action"] + "!" * option["needs_call"],
                        "moment": client.update["game"]["moment"],
                    }
        return None

    def _get_moments(self):
        games = [client.update["game"] for client in self.clients.values()]
        return [game and game["moment"] for game in games]


def execute_http_step(server, method, path, body):
    response = server.request(method, path, json=body)
    content_type = response.headers["content-type"].partition(";")[0]
    result = {"status": response.status_code, "content_type": content_type}
    if path.endswith(".jsonl"):
        result["body"] = [json.loads(line) for line in response.text.splitlines()]
    elif content_type == "application/json":
        result["body"] = response.json()
    return result
