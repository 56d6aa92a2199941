import gc
import threading
import time
import weakref
from dataclasses import replace

import pytest
from support.remote import TIMEOUT_SECONDS, create_table, start_with_guests
from support.serving import RELAXED_LIMITS, serve_in_thread
from websockets.server import ServerProtocol

from wildfour.server.gc_tuning import GarbageCollectionScheduler
from wildfour.table.drivers.live import TableConnection
from wildfour.table.table import Table

pytestmark = pytest.mark.slow


def test_frozen_cycles_are_collected_once_memory_per_connection_grows():
    connection_count = 50_000
    scheduler, cycle = GarbageCollectionScheduler(lambda: connection_count), threading.Event()
    cycle.self_reference, cycle_ref = cycle, weakref.ref(cycle)
    gc.freeze()
    try:
        del cycle
        scheduler.collect_all_if_grown()
        assert cycle_ref()
        connection_count = 30_000
        scheduler.collect_all_if_grown()
        assert not cycle_ref()
    finally:
        gc.unfreeze()


def test_closed_connections_and_evicted_tables_are_freed_by_reference_counting(tmp_path):
    def count_instances():
        tracked_types = ServerProtocol, TableConnection, Table
        return sum(type(instance) in tracked_types for instance in gc.get_objects())

    with serve_in_thread(tmp_path, limits=replace(RELAXED_LIMITS, idle_timeout=0.1)) as url:
        gc.collect()
        gc.disable()
        try:
            initial_count = count_instances()
            clients = start_with_guests(create_table(url), "Ben", "Cy")
            assert count_instances() == initial_count + 2 * len(clients) + 1
            clients[0].socket.close_socket()  # With no closing handshake.
            for client in clients:
                client.close()
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while count_instances() > initial_count:
                assert time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            gc.enable()
