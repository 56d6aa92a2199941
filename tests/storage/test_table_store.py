"""Every test here runs against both databases."""

import asyncio
import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from support.databases import create_connector, execute_sql, is_postgres, open_database

from wildfour.storage.batch import LogBatch
from wildfour.storage.database import Database
from wildfour.storage.errors import StorageError, UnknownOutcomeError, WriteConflictError
from wildfour.storage.table_store import TableStore

SECONDS_PER_DAY = 86_400


@contextmanager
def open_store(location, **options):
    """Yield a store, and a function that awaits one coroutine or gathers several."""

    async def gather_results(coroutines):
        return await asyncio.gather(*coroutines, return_exceptions=True)

    def run_async(*coroutines):
        return runner.run(gather_results(coroutines) if len(coroutines) > 1 else coroutines[0])

    with asyncio.Runner() as runner:
        store = TableStore(create_connector(location), **options)
        try:
            yield store, run_async
        finally:
            run_async(store.close())


def test_entries_and_records_round_trip_across_restart(location):
    entries, record = [b"%d \x00\xff ?%%s" % index for index in range(450)], "Zoë 花子'); --\n"
    with open_store(location) as (store, run_async):
        run_async(store.append_batch("a", LogBatch(1, entries)))
        run_async(store.append_batch("a", LogBatch(451, [b"last"], {"replay": record})))
    with open_store(location) as (store, run_async):
        assert run_async(*map(store.read_entries, "ab")) == [[*entries, b"last"], []]
        assert run_async(*map(store.read_last_seq, "ab")) == [451, 0]
        assert run_async(store.read_record("replay"), store.read_record("b")) == [record, None]


def test_write_conflict_fails_only_its_own_batch_in_group_commit(location):
    conflicting_batch = LogBatch(2, [b"fork", b"fork"], {"replay": "fork"}, is_match_finished=True)
    with open_store(location) as (store, run_async):
        results = run_async(
            store.append_batch("a", LogBatch(1, [b"1", b"2"])),
            store.append_batch("a", conflicting_batch),
            store.append_batch("b", LogBatch(1, [b"3"])),
        )
        assert [type(result) for result in results] == [type(None), WriteConflictError, type(None)]
        assert run_async(*map(store.read_entries, "ab")) == [[b"1", b"2"], [b"3"]]
        assert run_async(store.read_record("replay")) is None
    assert execute_sql(location, "SELECT sum(finished) FROM tables") == [(0,)]


def test_concurrent_writers_never_share_a_seq(location):
    def append_until_full(writer_name):
        with open_store(location) as (store, run_async):
            written_seqs = []
            while (seq := run_async(store.read_last_seq("a")) + 1) <= 60:
                with suppress(WriteConflictError):
                    run_async(store.append_batch("a", LogBatch(seq, [writer_name] * 2)))
                    written_seqs += [seq, seq + 1]
            return dict.fromkeys(written_seqs, writer_name)

    if not is_postgres(location):
        TableStore(create_connector(location))  # The directory lock lets only one server create it.
    with ThreadPoolExecutor(2) as pool:
        first_rows, second_rows = pool.map(append_until_full, [b"first", b"second"])
    assert len(first_rows) + len(second_rows) == 60
    assert dict(execute_sql(location, "SELECT seq, entry FROM entries")) == first_rows | second_rows


def test_failed_batch_is_rolled_back_and_can_be_retried(location):
    with open_store(location) as (store, run_async):
        execute_sql(location, "ALTER TABLE replays RENAME TO renamed")
        batch = LogBatch(1, [b"1"], {"replay": "record"})
        with pytest.raises(StorageError, match="replays"):
            run_async(store.append_batch("a", batch))
        assert execute_sql(location, "SELECT * FROM tables") == []
        assert run_async(store.read_entries("a")) == []
        execute_sql(location, "ALTER TABLE renamed RENAME TO replays")
        run_async(store.append_batch("a", batch))
        assert run_async(store.read_entries("a")) == [b"1"]


@pytest.mark.slow
def test_append_that_times_out_under_a_lock_is_never_committed(location):
    lock_query = "BEGIN; LOCK TABLE entries" if is_postgres(location) else "BEGIN IMMEDIATE"
    with (
        open_store(location, timeout=0.5) as (store, run_async),
        open_database(location) as lock_holder,
    ):
        lock_holder.execute(lock_query)
        with pytest.raises(StorageError, match="did not answer") as raised:
            run_async(store.append_batch("a", LogBatch(1, [b"1"])))
        lock_holder.execute("ROLLBACK")
        assert raised.type is StorageError

        for attempt in itertools.count():  # The writer is serial, so this follows the first append.
            with suppress(StorageError):
                run_async(store.append_batch(f"b{attempt}", LogBatch(1, [b"1"])))
                break
    assert execute_sql(location, "SELECT * FROM tables WHERE id = 'a'") == []


@pytest.mark.slow
def test_timeout_during_commit_is_an_unknown_outcome(location, monkeypatch):
    has_timed_out, original_commit = threading.Event(), Database.commit

    def commit_after_timeout(database):
        has_timed_out.wait()
        original_commit(database)

    with open_store(location, timeout=2) as (store, run_async):
        monkeypatch.setattr(Database, "commit", commit_after_timeout)
        try:
            with pytest.raises(UnknownOutcomeError):
                run_async(store.append_batch("a", LogBatch(1, [b"1"])))
        finally:
            has_timed_out.set()
        with pytest.raises(WriteConflictError):
            run_async(store.append_batch("a", LogBatch(1, [b"1"])))


def test_failure_after_bisection_does_not_fail_a_committed_batch(location):
    with open_store(location) as (store, run_async):
        execute_sql(location, "DROP TABLE replays")
        results = run_async(
            store.append_batch("a", LogBatch(1, [b"1"])),
            store.append_batch("a", LogBatch(1, [b"fork"])),
            store.append_batch("b", LogBatch(1, [b"1"], {"replay": "record"})),
        )
    assert [type(result) for result in results] == [type(None), WriteConflictError, StorageError]
    assert execute_sql(location, "SELECT id FROM tables") == [("a",)]


def test_gap_in_log_raises_value_error(location):
    with open_store(location) as (store, run_async):
        run_async(store.append_batch("a", LogBatch(1, [b"1", b"2", b"3"])))
        execute_sql(location, "DELETE FROM entries WHERE seq = 2")
        with pytest.raises(ValueError, match="missing"):
            run_async(store.read_entries("a"))


def test_retention_applies_separate_cutoffs_to_abandoned_and_finished_tables(location):
    def read_ids(sql_table):
        return sorted(row[0] for row in execute_sql(location, f"SELECT id FROM {sql_table}"))

    abandoned_batch = LogBatch(1, [b"1", b"2"])
    finished_batch = LogBatch(1, [b"1"], {"old": "record"}, is_match_finished=True)
    with open_store(location) as (store, run_async):
        run_async(
            *(store.append_batch(f"abandoned {index}", abandoned_batch) for index in range(205))
        )
        run_async(store.append_batch("finished", finished_batch))
        run_async(store.append_batch("resumed", LogBatch(1, [b"1"])))
        for sql_table in ("entries", "replays"):
            age = 100 * SECONDS_PER_DAY
            execute_sql(location, f"UPDATE {sql_table} SET stored_at = stored_at - {age}")
        run_async(store.append_batch("resumed", LogBatch(2, [b"2"], {"new": "record"})))

        cutoff = time.time() - 90 * SECONDS_PER_DAY
        assert run_async(store.delete_expired(0, 0)) == 0
        assert run_async(store.delete_expired(cutoff, 0)) == 205
        assert read_ids("tables") == ["finished", "resumed"]
        assert read_ids("replays") == ["new", "old"]
        assert run_async(store.delete_expired(cutoff, cutoff)) == 1
        assert (read_ids("tables"), read_ids("replays")) == (["resumed"], ["new"])
        assert execute_sql(location, "SELECT count(*) FROM entries") == [(2,)]
        with pytest.raises(WriteConflictError):  # As from a server that still has it in memory.
            run_async(store.append_batch("abandoned 0", LogBatch(3, [b"3"])))
