"""The cache of tables: their creation, their bots' threads and their summaries."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial

import msgspec

from wildfour.groups.recorder import MatchRecorder
from wildfour.groups.state import Group
from wildfour.language import _
from wildfour.protocol.requests import NewTable, Request
from wildfour.protocol.responses import TableSummary
from wildfour.server.limits import Limits
from wildfour.server.log_cache import LogCache
from wildfour.server.metrics import Metrics
from wildfour.server.summaries import summarize_table
from wildfour.server.worker_pool import WorkerPool, create_bot_pool
from wildfour.storage.batch import LogBatch
from wildfour.storage.database import Database
from wildfour.storage.identifiers import generate_id, is_valid_id
from wildfour.storage.table_store import TableStore
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.state.presence import generate_token
from wildfour.table.table import Table

_SUMMARY_CACHE_SIZE = 2000


class TableCache(LogCache[Table]):
    path_prefix = "/t"
    request_decoder = msgspec.json.Decoder(Request)

    def __init__(
        self, store: TableStore, dependencies: Dependencies, limits: Limits, metrics: Metrics
    ) -> None:
        super().__init__(store, dependencies, limits, metrics)
        self._job_executors = create_bot_pool(), WorkerPool("hints")
        self._summaries: OrderedDict[tuple[str, int], TableSummary] = OrderedDict()
        self._recorder = MatchRecorder(store)

    async def create_table(self, request: NewTable) -> tuple[str, str]:
        """Store a new table, and return its id and its host's token."""
        table_id, token = generate_id(), generate_token()
        table = Table.create(request, token, self._dependencies)
        await self._store_batch(table_id, table.flush())
        self._start_table(table_id, table)
        self._metrics.tables_created.inc()
        return table_id, token

    async def create_group_table(
        self, group: Group, register_table: Callable[[str, Database], None]
    ) -> None:
        """Store a lobby for `group`, and call `register_table` with its id in that transaction.

        The table is not started, since a proxy may send its players to another server.
        """
        table_id = generate_id()
        table = Table.create_for_group(group.id, group.settings, group.bots, self._dependencies)
        batch = table.flush()
        batch.operations.append(partial(register_table, table_id))
        await self._store.append_batch(table_id, batch)
        self._metrics.tables_created.inc()

    async def get_summary(self, table_id: str) -> TableSummary:
        """Summarize a table without starting it, claiming it or counting as activity."""
        if (live_table := self.live_tables.get(table_id)) and live_table.is_running:
            return summarize_table(live_table.table)
        if not is_valid_id(table_id):
            raise self._create_not_found_error()
        cache_key = table_id, await self._read_last_seq(table_id)
        summary = self._summaries.pop(cache_key, None)
        if summary is None:
            summary = summarize_table(await self._restore_table(table_id))
        self._summaries[cache_key] = summary
        if len(self._summaries) > _SUMMARY_CACHE_SIZE:
            self._summaries.popitem(last=False)
        return summary

    async def close(self) -> None:
        await super().close()
        for executor in self._job_executors:
            executor.shutdown(wait=False, cancel_futures=True)

    def _restore_machine(self, encoded_entries: list[bytes]) -> Table:
        return Table.restore(encoded_entries, self._dependencies)

    def _get_seq(self, table: Table) -> int:
        return table.log.seq

    async def _record_outcomes(self, table_id: str, batch: LogBatch) -> None:
        await self._recorder.add_operations(table_id, batch)

    def _create_not_found_error(self) -> RequestError:
        return RequestError("no_such_table", _("There is no table at this link."), fatal=True)
