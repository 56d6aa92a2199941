"""Time reconnecting to a match: python benchmarks/server_resume.py

First one player, by match length, from opening a socket to the first update. Then thousands of
players in their fifth round, all at once, as after a failover to another server.
"""

import asyncio
import gc
import itertools
import tempfile
import time
from pathlib import Path
from statistics import median

import uvloop
from server_crowd import SEAT_COUNT, LoadMetrics, TableSession
from server_load import run_server

from wildfour import bots
from wildfour.game.limits import MAX_TARGET
from wildfour.protocol.settings import TableSettings
from wildfour.runtime.runner import choose_next_action
from wildfour.server.runner import raise_open_file_limit
from wildfour.storage.batch import LogBatch
from wildfour.storage.connectors import create_sqlite_connector
from wildfour.storage.table_store import TableStore
from wildfour.table.dependencies import Dependencies
from wildfour.table.state.presence import hash_token
from wildfour.table.state.roster import Roster
from wildfour.table.state.table_log import TableLog

ROUND_NUMBERS = (1, 10, 100, 1000)
PLAYER_COUNTS = (1000, 2000, 4000)
REPEAT_COUNT = 5
LAST_ROUND_ACTION_COUNT = 20
TOKENS = [f"Player {seat}" for seat in range(SEAT_COUNT)]

id_counter = itertools.count(1)


def generate_log_entries(round_number):
    roster = Roster(settings=TableSettings(target=MAX_TARGET))
    for token in TOKENS:
        roster = roster.with_person(token, hash_token(token), can_sit=True)
    table_log = TableLog.create(roster, Dependencies(seed=1))
    table_log.deal_round()
    match_state = table_log.match_state
    lineup = [bots.make("casual", seed) for seed in range(SEAT_COUNT)]
    while (
        match_state.match.round_number < round_number
        or len(match_state.segments) <= LAST_ROUND_ACTION_COUNT
    ):
        if table_log.stage == "playing":
            seat, action = choose_next_action(match_state.game, lineup)
            table_log.apply_action(seat, action, receipt=None, stand_in_reason=None)
        else:
            table_log.deal_round()
    batch = LogBatch()
    table_log.drain_into(batch)
    return batch.entries


async def store_tables(store, entries, table_count):
    digit_map = str.maketrans("0123456789", "abcdefghij")
    table_ids = [f"{next(id_counter):016}".translate(digit_map) for _ in range(table_count)]
    await asyncio.gather(
        *(store.append_batch(table_id, LogBatch(1, entries)) for table_id in table_ids)
    )
    return table_ids


async def measure_reconnect(port, table_ids, tokens):
    sessions = [
        TableSession(port, next(id_counter), LoadMetrics(), table_id=table_id)
        for table_id in table_ids
    ]

    async def reconnect_clients(session):
        for token in tokens:
            await session.connect_client(token)

    start_time = time.perf_counter()
    await asyncio.gather(*map(reconnect_clients, sessions))
    seconds = time.perf_counter() - start_time
    for session in sessions:
        session.close()
    return seconds


async def report_reconnect_times(data_directory, port):
    store = TableStore(create_sqlite_connector(data_directory), timeout=60)
    print("round  entries  from disk  from memory")
    for round_number in ROUND_NUMBERS:
        entries = generate_log_entries(round_number)
        table_ids = await store_tables(store, entries, REPEAT_COUNT)
        durations_ms = [
            await measure_reconnect(port, [table_id], TOKENS[:1]) * 1e3
            for table_id in table_ids * 2
        ]
        cold_ms, warm_ms = median(durations_ms[:REPEAT_COUNT]), median(durations_ms[REPEAT_COUNT:])
        print(f"{round_number:5} {len(entries):8,} {cold_ms:7.1f} ms {warm_ms:9.1f} ms")
    for player_count in PLAYER_COUNTS:
        table_ids = await store_tables(store, generate_log_entries(5), player_count // SEAT_COUNT)
        await asyncio.sleep(2)  # Let the previous connections close.
        seconds = await measure_reconnect(port, table_ids, TOKENS)
        print(f"{player_count:,} players are all back in {seconds:.1f} s")
    await store.close()


if __name__ == "__main__":
    raise_open_file_limit()
    gc.disable()
    with (
        tempfile.TemporaryDirectory() as data_directory,
        run_server(f"--data={data_directory}", "--trusted-proxy=127.0.0.1") as (_, port),
    ):
        uvloop.run(asyncio.wait_for(report_reconnect_times(Path(data_directory), port), 240))
