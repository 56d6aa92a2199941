"""Several servers on one PostgreSQL database."""

import asyncio
import json
import random
import re
import time
from contextlib import ExitStack

import httpx
import pytest
from support.faults import FaultHarness
from support.nginx import run_nginx
from support.remote import (
    RemoteClient,
    create_table,
    find_next_action,
    http_request,
    start_with_guests,
)
from support.services import find_free_port
from support.serving import NO_DELAYS, serve_in_thread, serve_with_cli
from websockets.exceptions import ConnectionClosed

from wildfour.storage.table_store import TableStore

pytestmark = pytest.mark.slow

FAILOVER_SECONDS = 5


@pytest.fixture
def database_url(postgres):
    return postgres.create_database()


@pytest.fixture
def server_urls(database_url):
    with (
        serve_in_thread(database_url, timing=NO_DELAYS) as first_url,
        serve_in_thread(database_url, timing=NO_DELAYS) as second_url,
    ):
        yield [first_url, second_url]


def wait_for_close(client):
    with pytest.raises(ConnectionClosed):
        while True:
            assert client.receive()["type"] not in ("ack", "error")


def test_claim_by_another_server_disconnects_the_clients_of_the_first(server_urls):
    first_url, second_url = server_urls
    host = create_table(first_url)
    guest = RemoteClient(host.link.replace(first_url, second_url))
    wait_for_close(host)
    assert guest.request("join", name="Ben") == "ack"
    assert len(RemoteClient(guest.link, host.token).update["room"]["seats"]) == 2


def test_two_servers_cannot_fork_a_table_without_claims(server_urls, monkeypatch):
    monkeypatch.setattr(TableStore, "claim_table", lambda *_: asyncio.sleep(0))
    first_url, second_url = server_urls
    first_client = create_table(first_url)
    second_link = first_client.link.replace(first_url, second_url)
    second_client = RemoteClient(second_link, first_client.token)
    assert first_client.request("add_bot", level="easy") == "ack"
    second_client.send("add_bot", level="medium")
    wait_for_close(second_client)
    second_client.connect()
    assert [seat["bot"] for seat in second_client.update["room"]["seats"]] == [None, "easy"]
    # A server also detects a stale table when a client connects.
    assert second_client.request("add_bot") == "ack"
    assert len(RemoteClient(first_client.link).update["room"]["seats"]) == 3


def test_actions_apply_exactly_once_when_clients_switch_servers(database_url, server_urls):
    async def remove_first_server_later():
        await asyncio.sleep(3)
        del server_urls[0]

    harness = FaultHarness(server_urls, seed=3)
    asyncio.run(harness.play_during(remove_first_server_later(), table_count=3))
    assert harness.audit_logs(database_url)["actions"] > 30


def test_clients_fail_over_behind_nginx_when_a_server_is_killed(database_url, tmp_path):
    def read_connection_count(server_index):
        text = http_request("GET", f"http://127.0.0.1:{metrics_ports[server_index]}/metrics").text
        return float(re.search(r"^wildfour_connections (.+)", text, re.MULTILINE)[1])

    proxy_port, metrics_ports = find_free_port(), [find_free_port(), find_free_port()]
    url, rng = f"https://127.0.0.1:{proxy_port}", random.Random(1)
    flags = ["--database", database_url, "--public-url", url, "--trusted-proxy=127.0.0.1"]
    with ExitStack() as stack:
        servers = [
            stack.enter_context(serve_with_cli(*flags, "--metrics", port)) for port in metrics_ports
        ]
        upstream_urls = [server.url for server in servers]
        tls_context = stack.enter_context(run_nginx(tmp_path, proxy_port, upstream_urls))
        tables_by_server = [[], []]
        while min(map(len, tables_by_server)) < 2:
            previous_counts = read_connection_count(0), read_connection_count(1)
            body = httpx.post(f"{url}/api/tables", verify=tls_context, trust_env=False).json()
            host = RemoteClient(body["link"], body["token"], ssl=tls_context, origin=url)
            clients = start_with_guests(host, "Ben", "Cy")
            increases = [read_connection_count(index) - previous_counts[index] for index in (0, 1)]
            assert sorted(increases) == [0, 3]  # nginx hashes on the table id.
            tables_by_server[increases.index(3)].append((clients, *find_next_action(clients, rng)))

        servers[0].kill()
        killed_at = time.monotonic()
        for clients, actor, fields in tables_by_server[0][:2]:
            expected_hand = json.dumps(actor.update["views"][0]["hand"])
            for client in clients:
                wait_for_close(client)
                client.connect(since=client.update["seq"])
            assert json.dumps(actor.update["views"][0]["hand"]) == expected_hand
            actor.send("act", **fields)
            assert actor.receive_until("ack", "held", "error")["type"] != "error"
        assert time.monotonic() - killed_at < FAILOVER_SECONDS
        assert all(clients[0].request("ping") == "ack" for clients, *_ in tables_by_server[1])
    assert (tmp_path / "wildfour.log").read_text() == ""
