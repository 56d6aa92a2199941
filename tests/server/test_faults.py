"""Recovery from server kills, database crashes and a full disk."""

import asyncio
import json
import random
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from support.faults import FaultHarness, run_with_kills
from support.remote import (
    RemoteClient,
    create_table,
    find_next_action,
    get_first_message,
    http_request,
    start_with_guests,
)
from support.serving import NO_DELAYS, ServerProcess, serve_in_thread
from websockets.exceptions import ConnectionClosed

from wildfour.storage.database import Database

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def kill_run(tmp_path_factory):
    data_directory = tmp_path_factory.mktemp("data")
    return run_with_kills(data_directory, kill_count=4, table_count=4, seed=1), data_directory


def test_acknowledged_actions_apply_exactly_once_across_kills(kill_run):
    harness, data_directory = kill_run
    counts = harness.audit_logs(data_directory)
    assert counts["kills"] == 4 and counts["tables"] >= 4 and counts["actions"] > 50
    assert counts["lost"] and counts["repeated"] and counts["dropped"]


def test_audit_detects_duplicate_and_missing_entries(kill_run):
    harness, data_directory = kill_run
    (table, entries, records), *_ = harness.read_logs(data_directory)
    action_entry = next(
        entry
        for entry in entries
        if entry["type"] == "moved"
        and "by" in entry
        and entry["by"][1] in table.acknowledged_requests
    )
    with pytest.raises(AssertionError, match="twice"):
        table.audit_log([*entries, action_entry], records)
    with pytest.raises(AssertionError, match="lost"):
        table.audit_log([entry for entry in entries if entry is not action_entry], records)


def test_play_resumes_after_postgres_crash(postgres):
    async def crash_and_restart_postgres():
        await asyncio.sleep(0.5)
        await asyncio.to_thread(postgres.crash)
        try:
            response = await asyncio.to_thread(http_request, "POST", f"{url}/api/tables")
            error = await asyncio.to_thread(get_first_message, f"{url}/t/{'a' * 16}")
        finally:
            await asyncio.to_thread(postgres.start)
        assert response.status_code == 503 and "cannot store" in response.json()["message"]
        assert (error["code"], error["fatal"]) == ("unavailable", False)

    database_url = postgres.create_database()
    with serve_in_thread(database_url, timing=NO_DELAYS) as url:
        harness = FaultHarness([url], seed=2)
        asyncio.run(harness.play_during(crash_and_restart_postgres(), table_count=3))
    assert harness.audit_logs(database_url)["actions"] > 30


def test_full_disk_rejects_the_action_and_play_resumes_afterwards(tmp_path):
    with ServerProcess(tmp_path) as server:
        clients = start_with_guests(create_table(server.url), "Ben")
        actor, fields = find_next_action(clients, random.Random(1))
        previous_update = actor.update
        # The next write fails in the middle of a page.
        max_file_size = (tmp_path / "tables.sqlite-wal").stat().st_size + 1000
        original_limits = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (max_file_size, original_limits[1]))
        request = actor.send("act", **fields)
        for client in clients:
            error = client.receive_until("update", "ack", "error")
            assert error["code"] == "unavailable" and "cannot be saved" in error["message"]
        assert http_request("POST", f"{server.url}/api/tables").status_code == 503

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, original_limits)
        for client in clients:
            client.connect()
        assert actor.update["seq"] == previous_update["seq"]
        assert actor.update["views"][0]["hand"] == previous_update["views"][0]["hand"]
        assert actor.request("act", **fields, id=request["id"]) == "ack"
        server.kill()
        server.start()
        assert RemoteClient(actor.link, actor.token).update["seq"] > previous_update["seq"]


def test_connection_loss_during_commit_sends_no_error_and_resend_applies_once(
    postgres, monkeypatch
):
    def commit_and_lose_connection(database):
        monkeypatch.undo()
        database.execute("COMMIT")
        database.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    with serve_in_thread(postgres.create_database()) as url:
        host = create_table(url)
        monkeypatch.setattr(Database, "commit", commit_and_lose_connection)
        request = host.send("add_bot")
        with pytest.raises(ConnectionClosed):
            host.receive_until("ack", "error")
        host.connect()
        assert host.request(**request) == "ack"
        assert len(host.update["room"]["seats"]) == 2


def test_load_benchmark_runs_without_errors():
    script = Path(__file__).parents[2] / "benchmarks/server_load.py"
    flags = ["--players=12", "--seconds=3", "--json"]
    result = subprocess.run([sys.executable, script, *flags], capture_output=True, check=True)
    report = json.loads(result.stdout)
    assert report["errors"] == 0 and report["players"] == 12
    assert report["p99_ms"] and report["rss_mb"]
