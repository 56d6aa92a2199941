"""Time score pads, groups, the rules pages and the lobby: `python benchmarks/features.py`.

A real server on SQLite answers over loopback. It shares one core with its client. Linux only.
"""

import asyncio
import itertools
import json
import random
import statistics
import tempfile
import threading
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import fields
from functools import partial
from pathlib import Path

import httpx
import msgspec
from cores import use_cores
from websockets.asyncio.client import connect

from wildfour import Rules
from wildfour.game.limits import MAX_TARGET
from wildfour.game.rules import OPTIONS
from wildfour.groups.matches import build_round, summarize_match
from wildfour.groups.repository import lock_group, write_group
from wildfour.groups.round_analysis import RoundAnalysis
from wildfour.scorepad.pad_log import MAX_ENTRIES
from wildfour.server.app import Application
from wildfour.server.limits import Limits, Rate
from wildfour.server.origins import OriginPolicy
from wildfour.server.runner import create_listener, run_server
from wildfour.storage import group_queries
from wildfour.storage.connectors import create_sqlite_connector
from wildfour.storage.outcomes import MatchOutcome, PlayerOutcome, RoundOutcome
from wildfour.storage.table_store import TableStore
from wildfour.table.dependencies import Dependencies
from wildfour.table.warmup import warm_up_rules

REPEAT_COUNT = 5  # A device may send no more chat lines at once.
ROUNDS_PER_MATCH = 9
ALL_OPTIONS = Rules(
    **{name: True for name, option in OPTIONS.items() if option.values == (False, True)}
).names
LONGEST_STACK = ("RD", "RS", "RS", "RR", "RR", "RD", *("W4",) * 4, *("BD", "GD", "YD") * 2)

request_ids = map(str, itertools.count())


class Benchmark:
    def __init__(self, client, server_thread):
        self.client = client
        self._loop_clock = time.pthread_getcpuclockid(server_thread.ident)
        self._cells = {}  # By feature, then by size.

    async def measure(self, feature, size, call):
        """Record the median times of `call`, which takes the index of the repetition."""
        samples = []
        for index in range(REPEAT_COUNT):
            start_times = self._read_clocks()
            await call(index)
            clock_pairs = zip(start_times, self._read_clocks(), strict=True)
            samples.append([1000 * (end - start) for start, end in clock_pairs])
        medians = map(statistics.median, zip(*samples, strict=True))
        self._cells.setdefault(feature, {})[size] = " / ".join(f"{ms:.1f}" for ms in medians)

    async def measure_http(self, feature, size, path, body=None, **options):
        await self.measure(feature, size, lambda _index: self.fetch(path, body, **options))

    async def fetch(self, path, body=None, **options):
        response = await self.client.request("POST" if body else "GET", path, json=body, **options)
        assert response.is_success, response.text
        return response

    @asynccontextmanager
    async def open_socket(self, path, **hello):
        """Yield a socket that has received its first update."""
        url = self.client.base_url.copy_with(scheme="ws", path=f"{path}/ws")
        async with connect(str(url), max_size=None, proxy=None) as socket:
            await socket.send(json.dumps({"type": "hello", **hello}))
            await send_request(socket, "ping")
            yield socket

    async def connect_once(self, path, _index, **hello):
        async with self.open_socket(path, **hello):
            pass

    def print_table(self, title):
        """Print the results since the previous call."""
        rows = [(title, *next(iter(self._cells.values())))]
        rows += [(feature, *cells.values()) for feature, cells in self._cells.items()]
        print()
        for label, *cells in rows:
            print(f"{label:32}", *(f"{cell:>22}" for cell in cells), flush=True)
        self._cells.clear()

    def _read_clocks(self):
        """Return the wall time, the CPU time of the server, and that of its event loop."""
        server_seconds = time.process_time() - time.thread_time()
        return time.perf_counter(), server_seconds, time.clock_gettime(self._loop_clock)


async def send_request(socket, request_type, **request_fields):
    """Return the response. Updates are received, but not decoded."""
    request_id = next(request_ids)
    await socket.send(json.dumps({"type": request_type, "id": request_id, **request_fields}))
    async for frame in socket:
        if frame.startswith(('{"type":"ack"', '{"type":"round_entered"', '{"type":"error"')):
            response = json.loads(frame)
            assert response["type"] != "error", response
            assert response.get("outcome", "stored") == "stored", response
            return response
    raise ConnectionError(f"The socket closed before the response to {request_type}.")


async def create_group(benchmark):
    """Return the id of a new group, and the headers of its admin."""
    access = (await benchmark.fetch("/api/groups", {"name": "Group", "member_name": "P1"})).json()
    return access["group"], {"Authorization": f"Bearer {access['token']}"}


def generate_round(player_count, rng):
    winner, *losers = rng.sample(range(1, player_count + 1), player_count)
    hands = [{"player": loser, "cards": rng.choices("123456789S", k=3)} for loser in losers]
    return {"winner": winner, "hands": hands, "seen_seq": MAX_ENTRIES}  # It avoids conflicts.


async def measure_pad(benchmark, player_count, round_count, *, is_in_group):
    size, rng = f"{player_count} x {round_count:,}", random.Random(1)
    suffix = ", in a group" if is_in_group else ""
    group_id, headers = await create_group(benchmark) if is_in_group else (None, None)
    names = [f"P{player}" for player in range(1, player_count + 1)]
    body = {"names": names, "settings": {"target": MAX_TARGET}, "start": True, "group": group_id}
    path = "/p/" + (await benchmark.fetch("/api/pads", body, headers=headers)).json()["pad"]
    round_ids = []
    async with benchmark.open_socket(path) as socket:

        async def add_round(_index):
            entry = generate_round(player_count, rng) | {"number": len(round_ids) + 1}
            round_ids.append((await send_request(socket, "add_round", **entry))["round"])

        async def correct_round(_index):
            entry = generate_round(player_count, rng)
            await send_request(socket, "correct_round", round=round_ids[0], **entry)

        async def rename_player(index):
            await send_request(socket, "rename", player=2, name=f"Name {index}")

        for index in range(round_count - REPEAT_COUNT):
            await add_round(index)
        await benchmark.measure(f"new round{suffix}", size, add_round)
        await benchmark.measure(f"correct round 1{suffix}", size, correct_round)
        await benchmark.measure(f"rename{suffix}", size, rename_player)
    if is_in_group:
        group_path = f"/api/groups/{group_id}"
        await benchmark.measure_http("its group's page", size, group_path, headers=headers)
    else:
        await benchmark.measure("open", size, partial(benchmark.connect_once, path))
        await benchmark.measure_http("CSV", size, f"{path}/scores.csv")


def generate_outcome(group, player_count, rng):
    seats = tuple(range(player_count))
    players = tuple(
        PlayerOutcome(
            name=member.name,
            group_member=member.id,
            bot=None,
            has_left=False,
            score=500 - 40 * seat,
            rank=seat + 1,
            is_winner=seat == 0,
            team=None,
        )
        for seat, member in enumerate(rng.sample(group.members, player_count))
    )
    rounds = tuple(
        RoundOutcome(
            replay_id=rng.randbytes(12).hex(),
            player_indexes=seats,
            winners=(rng.choice(seats),),
            points=rng.randrange(300),
            action_counts=(15,) * player_count,
            stand_in_counts=(0,) * player_count,
        )
        for _ in range(ROUNDS_PER_MATCH)
    )
    return MatchOutcome(
        group_id=group.id,
        first_seq=1,
        status="finished",
        rules=(),
        target=500,
        timer=None,
        players=players,
        rounds=rounds,
    )


def write_history(group_id, match_count, player_count, database):
    """Store 5 members for each seat, and one match an hour up to the present."""
    group, rng, now = lock_group(group_id, database), random.Random(1), int(time.time())
    for index in range(1, 5 * player_count):
        group.add_member(f"Member {index}", None, f"device {index}")
    write_group(group, database)
    for index in range(match_count):
        outcome = generate_outcome(group, player_count, rng)
        rounds = [build_round(item, RoundAnalysis(item.points)) for item in outcome.rounds]
        blobs = map(msgspec.json.encode, (summarize_match("t" * 16, outcome, rounds), rounds))
        played_at = now - (match_count - index) * 3600
        group_queries.write_match(group.id, str(index), played_at, *blobs, database)


async def measure_group(benchmark, store, player_count, match_count):
    group_id, headers = await create_group(benchmark)
    await store.run_transaction(partial(write_history, group_id, match_count, player_count))
    path, size = f"/api/groups/{group_id}", f"{player_count} x {match_count:,}"
    month_start = int(time.time()) - 30 * 24 * 3600

    async def fetch_page(offset):
        """`month_start` is part of the cache key, so a new `offset` forces a full computation."""
        query = {"month_start": month_start + offset}
        response = await benchmark.fetch(path, params=query, headers=headers)
        assert response.json()["all_time"]["match_count"] == match_count

    await benchmark.measure("page, uncached", size, fetch_page)
    await benchmark.measure("page, cached", size, lambda _index: fetch_page(0))
    for name in ("history.csv", "history.json"):
        await benchmark.measure_http(name, size, f"{path}/{name}", headers=headers)


async def measure_rules(benchmark, size, rules, stack):
    pile = [{"card": card, "color": "B" if card == "W4" else None} for card in stack]
    play = {"type": "play", "pile": [{"card": "R7"}], "card": "W4", "hand": ["R1", "B2"]}
    penalty = {"type": "penalty", "pile": pile}
    for feature, path, body in (
        ("questions and sheet", "/api/rules", {}),
        ("search", "/api/rules/search", {"query": "can I stak a +4 on a +2"}),
        ("ruling on a play", "/api/rules/ruling", {"dispute": play}),
        ("ruling on 1 or 16 stacked cards", "/api/rules/ruling", {"dispute": penalty}),
    ):
        await benchmark.measure_http(feature, size, path, {"settings": {"rules": rules}, **body})


async def measure_lobby(benchmark, player_count, rules):
    size, settings = f"{player_count}, {len(rules)} options", {"rules": rules}
    access = (await benchmark.fetch("/api/tables", {"settings": settings})).json()
    path = f"/t/{access['table']}"
    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(benchmark.open_socket(path, token=access["token"]))
        for index in range(1, player_count):
            guest = await stack.enter_async_context(benchmark.open_socket(path))
            await send_request(guest, "join", name=f"Guest {index}")

        async def change_target(index):
            await send_request(host, "configure", settings=settings | {"target": 100 + index})

        async def send_chat_line(index):
            await send_request(host, "say", player=1, text=f"Good luck in round {index}!")

        await send_request(host, "ping")
        await benchmark.measure("change of settings", size, change_target)
        await benchmark.measure("chat line", size, send_chat_line)
        join_display = partial(benchmark.connect_once, path, display=True)
        await benchmark.measure("television joins", size, join_display)
    await benchmark.measure_http("tutorial", size, "/api/tutorial")


def start_server(directory):
    """Return the URL and the daemon thread of a server whose `Limits` have no rate limit."""
    rates = {field.name: Rate(10**6, 10**6) for field in fields(Limits) if field.type is Rate}
    store, listener = TableStore(create_sqlite_connector(directory)), create_listener(0)
    limits = Limits(**rates, max_loop_delay=60)
    application = Application(store, OriginPolicy(), Dependencies(), limits)
    thread = threading.Thread(target=run_server, args=(application, listener), daemon=True)
    thread.start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}", thread


async def measure_features(directory):
    url, server_thread = start_server(directory)
    print("Median ms: wall time / the server's CPU time / the part of that on its event loop")
    async with httpx.AsyncClient(base_url=url, timeout=60, trust_env=False) as client:
        benchmark = Benchmark(client, server_thread)
        for is_in_group in (False, True):
            for player_count, round_count in ((4, 5), (10, 5), (4, 1000), (10, 1000)):
                await measure_pad(benchmark, player_count, round_count, is_in_group=is_in_group)
        benchmark.print_table("PAD: players x rounds")

        store = TableStore(create_sqlite_connector(directory), timeout=600)
        for player_count, match_count in ((4, 5), (4, 5000), (10, 5000)):
            await measure_group(benchmark, store, player_count, match_count)
        await store.close()
        benchmark.print_table("GROUP: players x matches")

        await measure_rules(benchmark, "none", (), ["W4"])
        await measure_rules(benchmark, "all", ALL_OPTIONS, LONGEST_STACK)
        benchmark.print_table("RULES: options")

        await measure_lobby(benchmark, 2, ())
        await measure_lobby(benchmark, 10, ALL_OPTIONS)
        benchmark.print_table("LOBBY: players")


if __name__ == "__main__":
    with use_cores(1), tempfile.TemporaryDirectory() as data_directory:
        warm_up_rules()
        asyncio.run(measure_features(Path(data_directory)))
