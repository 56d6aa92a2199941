"""Fault injection: tables play through server kills, dropped connections and lost messages.

    PYTHONPATH=tests python -m support.faults --kills 200 [--seed 1] [--tables 20] [--database URL]

The seed determines the harness's choices, but not the server's deals or timing.
"""

import argparse
import asyncio
import itertools
import json
import random
import tempfile
from collections import Counter
from contextlib import suppress

import httpx
from support.databases import open_database
from support.remote import TIMEOUT_SECONDS, choose_action
from support.serving import ServerProcess
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from wildfour import Match, Rules

CLIENTS_PER_TABLE = 3
RULE_SETS = [rules.names for rules in Rules.every()]
FAULT_PROBABILITIES = {"lost": 0.02, "repeated": 0.1, "dropped": 0.01}  # For each message.
RESEND_TIMEOUT = 0.1


class FaultyClient:
    """A client that follows docs/protocol.md over an unreliable connection."""

    def __init__(self, table, token, rng):
        self.table, self.token, self.rng = table, token, rng
        self.fault_counts = table.harness.fault_counts
        self.update = self.pending_request = None
        self.sent_requests = {}

    async def play_match(self):
        server_urls = self.table.harness.server_urls
        while not self.is_match_over:
            url = f"ws{self.rng.choice(server_urls).removeprefix('http')}/t/{self.table.id}/ws"
            with suppress(OSError, WebSocketException):
                async with connect(url, proxy=None, close_timeout=0.1) as socket:
                    await self.run_session(socket)
            self.fault_counts["connections"] += 1
            await asyncio.sleep(self.rng.uniform(0, 0.2))

    @property
    def is_match_over(self):
        return self.update and self.update["room"]["stage"] == "match_over"

    async def run_session(self, socket):
        last_seq = self.update["seq"] if self.update else 0
        await socket.send(json.dumps({"type": "hello", "token": self.token, "since": last_seq}))
        while self.handle_message(json.loads(await socket.recv())) != "update":
            pass
        while not self.is_match_over:
            if not self.pending_request and (request := self.choose_request()):
                self.pending_request = {**request, "id": str(next(self.table.request_ids))}
                self.sent_requests[self.pending_request["id"]] = self.pending_request
                await self.send_pending_request(socket)
            try:
                async with asyncio.timeout(RESEND_TIMEOUT if self.pending_request else None):
                    message = json.loads(await socket.recv())
            except TimeoutError:
                await self.send_pending_request(socket)
                continue
            if self.sample_fault("dropped"):
                socket.transport.abort()
                return
            if message["type"] != "ack" or not self.sample_fault("lost"):
                self.handle_message(message)

    async def send_pending_request(self, socket):
        if not self.sample_fault("lost"):
            await socket.send(json.dumps(self.pending_request))
        if self.sample_fault("repeated"):
            await socket.send(json.dumps(self.rng.choice([*self.sent_requests.values()][-4:])))

    def sample_fault(self, fault):
        """Return whether to inject `fault` now, and count it if so."""
        is_injected = self.rng.random() < FAULT_PROBABILITIES[fault]
        self.fault_counts[fault] += is_injected
        return is_injected

    def handle_message(self, message):
        """Apply `message` to this client's state, and return its type."""
        message_type = message["type"]
        assert not message.get("fatal"), message
        if message_type == "welcome":
            self.token = message["token"]
        elif message_type == "update":
            assert not self.update or message["seq"] >= self.update["seq"], "`seq` decreased."
            self.table.check_update(message)
            self.update = message
        elif message_type == "ack":
            self.table.acknowledged_requests[message["id"]] = self.sent_requests[message["id"]]
        is_response = message_type in ("ack", "error")
        if is_response and self.pending_request and message["id"] == self.pending_request["id"]:
            self.pending_request = None
        return message_type

    def choose_request(self):
        room, member_ids = self.update["room"], self.update["you"]
        if not member_ids:
            return {"type": "join", "name": f"Guest {self.table.clients.index(self)}"}
        [member] = [player for player in room["seats"] if player["id"] in member_ids]
        if room["stage"] == "playing":
            action = choose_action(self.update, self.rng)
            return action and {"type": "act", **action}
        if room["stage"] == "round_over":
            return None if member["ready"] else {"type": "ready"}
        if not member["ready"]:
            return {"type": "agree", "revision": room["revision"]}
        ready_count = sum(player["ready"] and not player["bot"] for player in room["seats"])
        can_start = ready_count == CLIENTS_PER_TABLE and member["id"] == room["host"]
        return {"type": "start"} if can_start else None


class ObservedTable:
    """The clients of one table, and what the server has sent to them."""

    def __init__(self, harness, create_response, rng):
        self.harness, self.id = harness, create_response["table"]
        self.request_ids = itertools.count()
        tokens = [create_response["token"], *[None] * (CLIENTS_PER_TABLE - 1)]
        self.clients = [FaultyClient(self, token, random.Random(rng.random())) for token in tokens]
        self.acknowledged_requests, self.states_by_seq = {}, {}

    def check_update(self, update):
        """Assert that all updates with the same `seq` have the same public state."""
        if game := update["game"]:
            state = [game[key] for key in ("round", "moment", "turn", "top", "counts", "scores")]
            assert self.states_by_seq.setdefault(update["seq"], state) == state, "The table forked."

    def audit_log(self, entries, records):
        """Compare the acknowledged requests with the stored log. Return the action count."""
        entry_counts = Counter(entry["by"][1] for entry in entries if "by" in entry)
        assert max(entry_counts.values()) == 1, "A request was applied twice."
        lines_by_request_id = {
            entry["by"][1]: entry["line"]
            for entry in entries
            if entry["type"] == "moved" and "by" in entry
        }
        act_requests = [
            request for request in self.acknowledged_requests.values() if request["type"] == "act"
        ]
        for request in act_requests:
            line = lines_by_request_id.get(request["id"])
            assert line, "An acknowledged action was lost."
            assert line["seat"] == request["seat"]
            assert line["action"].strip("!") == request["action"].strip("!")
        result = self.clients[0].update["game"]["result"]
        matches = [Match.from_record(records[summary["replay"]]) for summary in result["rounds"]]
        assert matches[-1].winner == result["match_winner"] is not None
        return len(act_requests)


class FaultHarness:
    """Each connection goes to a random one of `server_urls`."""

    def __init__(self, server_urls, seed):
        self.server_urls, self.rng = server_urls, random.Random(seed)
        self.tables, self.fault_counts = [], Counter()

    async def play_during(self, fault_coroutine, table_count):
        """Keep `table_count` tables playing until `fault_coroutine` ends, and let them finish."""
        async with httpx.AsyncClient(trust_env=False, timeout=TIMEOUT_SECONDS) as self._http:
            fault_task = asyncio.ensure_future(fault_coroutine)
            async with asyncio.timeout(None) as timeout, asyncio.TaskGroup() as group:
                for _ in range(table_count):
                    rng = random.Random(self.rng.random())
                    group.create_task(self._play_tables(fault_task, rng))
                await fault_task
                timeout.reschedule(asyncio.get_running_loop().time() + 4 * TIMEOUT_SECONDS)

    def read_logs(self, location):
        """Yield each table with its stored entries and all stored records."""
        query = "SELECT entry FROM entries WHERE table_id = ? ORDER BY seq"
        with open_database(location) as database:
            records = dict(database.execute("SELECT id, record FROM replays"))
            for table in self.tables:
                rows = database.execute(query, [table.id])
                yield table, [json.loads(entry) for (entry,) in rows], records

    def audit_logs(self, location):
        """Audit every table, and return the counts of tables, actions and faults."""
        action_count = sum(table.audit_log(*log) for table, *log in self.read_logs(location))
        return {"tables": len(self.tables), "actions": action_count, **self.fault_counts}

    async def _play_tables(self, fault_task, rng):
        while True:
            self.tables.append(table := ObservedTable(self, await self._create_table(rng), rng))
            await asyncio.gather(*(client.play_match() for client in table.clients))
            if fault_task.done():
                return

    async def _create_table(self, rng):
        settings = {"rules": rng.choice(RULE_SETS), "target": rng.choice([None, None, 60])}
        body = {"bots": ["easy"] * rng.randrange(2), "settings": settings}
        while True:
            with suppress(httpx.HTTPError):
                url = f"{rng.choice(self.server_urls)}/api/tables"
                return (await self._http.post(url, json=body)).raise_for_status().json()
            await asyncio.sleep(0.2)


def run_with_kills(location, kill_count, table_count, seed):
    async def kill_server_repeatedly():
        for _ in range(kill_count):
            await asyncio.sleep(harness.rng.uniform(0.05, 1))
            server.kill()
            harness.fault_counts["kills"] += 1
            await asyncio.to_thread(server.start)

    with ServerProcess(location) as server:
        harness = FaultHarness([server.url], seed)
        asyncio.run(harness.play_during(kill_server_repeatedly(), table_count))
    return harness


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for flag, default in {"--kills": 200, "--tables": 20, "--seed": 1}.items():
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--database", help="a PostgreSQL database, instead of a temporary file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data_directory:
        location = options.database or data_directory
        harness = run_with_kills(location, options.kills, options.tables, options.seed)
        print(json.dumps(harness.audit_logs(location)))
