import asyncio
from dataclasses import replace

from support.databases import create_connector
from support.serving import RELAXED_LIMITS

from wildfour.protocol.requests import Hello, NewTable
from wildfour.server.metrics import Metrics
from wildfour.server.table_cache import TableCache
from wildfour.storage.table_store import TableStore
from wildfour.table.dependencies import Dependencies
from wildfour.table.table import Table


def create_cache(store, **limits):
    return TableCache(store, Dependencies(), replace(RELAXED_LIMITS, **limits), Metrics())


def test_idle_table_is_evicted_and_concurrent_lookups_load_it_once(tmp_path):
    async def run_test():
        store = TableStore(create_connector(tmp_path))
        cache = create_cache(store, idle_timeout=0)
        (active_id, token), (idle_id, _) = [await cache.create_table(NewTable()) for _ in range(2)]
        (await cache.get_table(active_id)).connect(Hello(token))
        eviction_task = asyncio.create_task(cache.evict_idle_tables())
        while idle_id in cache.live_tables:
            await asyncio.sleep(0)
        eviction_task.cancel()
        assert list(cache.live_tables) == [active_id]
        first, second = await asyncio.gather(cache.get_table(idle_id), cache.get_table(idle_id))
        assert first is second and first.table.log.roster.members[0].name == "Player"
        await cache.close()
        await store.close()

    asyncio.run(run_test())


def test_summary_of_stored_table_is_cached_and_does_not_start_it(tmp_path, monkeypatch):
    async def run_test():
        store = TableStore(create_connector(tmp_path))
        previous_cache, cache = create_cache(store), create_cache(store)
        table_id, _ = await previous_cache.create_table(NewTable(name="Ann"))
        await previous_cache.close()

        summary = await cache.get_summary(table_id)
        monkeypatch.delattr(Table, "restore")

        assert [(seat.name, seat.away) for seat in summary.seats] == [("Ann", True)]
        assert await cache.get_summary(table_id) is summary
        assert not cache.live_tables
        await cache.close()
        await store.close()

    asyncio.run(run_test())
