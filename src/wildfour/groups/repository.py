"""Loads and stores groups and their matches, as structs."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from wildfour.groups.access import create_no_such_group_error
from wildfour.groups.matches import PAD_SOURCE, MatchSummary, StoredMatch, StoredRound
from wildfour.groups.state import Group
from wildfour.storage import group_queries
from wildfour.storage.database import Database
from wildfour.storage.errors import CorruptionError
from wildfour.storage.identifiers import is_valid_id
from wildfour.storage.table_store import TableStore

NO_UPPER_BOUND = 2**31 - 1  # For `before`: the largest match number that the column can hold.

_group_decoder = msgspec.json.Decoder(Group)
_summary_decoder = msgspec.json.Decoder(MatchSummary)
_rounds_decoder = msgspec.json.Decoder(tuple[StoredRound, ...])


class GroupRepository:
    """Methods that take a `group_id` raise RequestError if there is no such group."""

    def __init__(self, store: TableStore) -> None:
        self._store = store

    async def insert_group(self, group: Group) -> None:
        state = msgspec.json.encode(group)
        await self._store.run_transaction(partial(group_queries.insert_group, group.id, state))

    async def has_group(self, group_id: str) -> bool:
        return await self._read_row(group_id) is not None

    async def read_group(self, group_id: str) -> tuple[Group, int]:
        """Return the group, and the revision of its history."""
        if (row := await self._read_row(group_id)) is None:
            raise create_no_such_group_error()
        return _decode_group(row.state), row.history_revision

    async def update_group[T](self, group_id: str, mutate: Callable[[Group], T]) -> T:
        """Apply `mutate` under the group's lock. If it raises, nothing is stored."""

        def run_update(database: Database) -> T:
            if (group := lock_group(group_id, database)) is None:
                raise create_no_such_group_error()
            result = mutate(group)
            write_group(group, database)
            return result

        if not is_valid_id(group_id):
            raise create_no_such_group_error()
        return await self._store.run_transaction(run_update)

    async def delete_group(self, group_id: str) -> None:
        """Delete the replays in short transactions, so that no move waits, and then the group."""
        delete_page = partial(group_queries.delete_replay_page, group_id)
        while await self._store.run_transaction(delete_page):
            pass
        await self._store.run_transaction(partial(group_queries.delete_group, group_id))

    async def count_matches(self, group_id: str) -> int:
        return await self._store.run_query(partial(group_queries.count_matches, group_id))

    async def read_summaries(self, group_id: str) -> Iterator[tuple[int, MatchSummary]]:
        """Return the time and summary of every match, oldest first. Iterate on another thread."""
        rows = await self._store.run_bulk_query(partial(group_queries.read_summaries, group_id))
        return ((played_at, _decode_blob(_summary_decoder, blob)) for played_at, blob in rows)

    async def read_all_matches(self, group_id: str) -> Iterator[StoredMatch]:
        """Return every match, oldest first. Iterate on another thread: each step decodes one."""
        query = partial(group_queries.read_matches, group_id, NO_UPPER_BOUND, NO_UPPER_BOUND, None)
        return map(_decode_match, reversed(await self._store.run_bulk_query(query)))

    async def read_matches(
        self,
        group_id: str,
        before: int = NO_UPPER_BOUND,
        limit: int = NO_UPPER_BOUND,
        source: str | None = None,
    ) -> list[StoredMatch]:
        """Return up to `limit` matches of `source` with numbers below `before`, newest first."""
        is_pad = None if source is None else source == PAD_SOURCE
        query = partial(group_queries.read_matches, group_id, before, limit, is_pad)
        rows = await self._store.run_bulk_query(query)
        return await asyncio.to_thread(lambda: [*map(_decode_match, rows)])

    async def read_rounds(self, group_id: str, source_key: str) -> tuple[StoredRound, ...]:
        blob = await self._store.run_query(partial(group_queries.read_rounds, group_id, source_key))
        return _decode_blob(_rounds_decoder, blob) if blob else ()

    async def _read_row(self, group_id: str) -> group_queries.GroupRow | None:
        if not is_valid_id(group_id):
            return None
        return await self._store.run_query(partial(group_queries.read_group, group_id))


def lock_group(group_id: str, database: Database) -> Group | None:
    """Return the group, and exclude its other writers until the transaction ends."""
    state = group_queries.lock_group(group_id, database)
    return None if state is None else _decode_group(state)


def write_group(group: Group, database: Database) -> None:
    group_queries.write_group(group.id, msgspec.json.encode(group), database)


def _decode_group(state: bytes) -> Group:
    group = _decode_blob(_group_decoder, state)
    group.drop_expired_requests(time.time())
    return group


def _decode_match(row: group_queries.MatchRow) -> StoredMatch:
    summary = _decode_blob(_summary_decoder, row.summary)
    return StoredMatch(
        row.number, row.played_at, summary, _decode_blob(_rounds_decoder, row.rounds)
    )


def _decode_blob[T](decoder: msgspec.json.Decoder[T], blob: bytes) -> T:
    try:
        return decoder.decode(blob)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise CorruptionError(f"A group's stored data is damaged: {error}.") from None
