"""Rate, connection, capacity and retention limits."""

import json
import socket
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from support.databases import execute_sql
from support.remote import (
    TIMEOUT_SECONDS,
    RemoteClient,
    create_table,
    get_first_message,
    http_request,
    open_socket,
)
from support.serving import RELAXED_LIMITS, serve_in_thread
from websockets.exceptions import ConnectionClosed

from wildfour.server.capacity import CapacityMonitor
from wildfour.server.client_info import normalize_address
from wildfour.server.limits import Limits, Rate, TokenBucket


def serve_with_limits(data_directory, **limits):
    return serve_in_thread(data_directory, limits=replace(RELAXED_LIMITS, **limits))


def test_default_limits_allow_40_tables_from_one_address(tmp_path):
    with serve_in_thread(tmp_path, limits=Limits()) as url:
        hosts = [create_table(url) for _ in range(40)]
        assert [host.request("add_bot") for host in hosts] == ["ack"] * 40


def test_excess_messages_are_rejected_and_then_close_the_connection(tmp_path):
    with serve_with_limits(tmp_path, message_rate=Rate(3, 0), max_rate_violations=2) as url:
        host = create_table(url)
        assert [host.request("ping") for _ in range(5)] == ["ack"] * 3 + ["too_fast"] * 2
        with pytest.raises(ConnectionClosed):
            host.receive()


def test_connection_and_table_limits_do_not_affect_existing_clients(tmp_path):
    with serve_with_limits(tmp_path, max_connections_per_address=1, max_live_tables=1) as url:
        host = create_table(url)
        with open_socket(host.link) as second_socket:
            assert json.loads(second_socket.recv(TIMEOUT_SECONDS))["code"] == "too_many"
        assert http_request("POST", f"{url}/api/tables").status_code == 503
        assert host.request("ping") == "ack"


def test_connection_without_hello_times_out(tmp_path):
    with (
        serve_with_limits(tmp_path, read_timeout=0) as url,
        open_socket(f"{url}/t/any") as idle_socket,
        pytest.raises(ConnectionClosed),
    ):
        idle_socket.recv(TIMEOUT_SECONDS)


@pytest.mark.slow
def test_client_that_stops_reading_is_disconnected_without_blocking_others(url):
    host = create_table(url)
    small_buffer_socket = socket.socket()
    small_buffer_socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    small_buffer_socket.connect(("127.0.0.1", urlsplit(url).port))
    stalled_client = RemoteClient(host.link, sock=small_buffer_socket, max_queue=1)
    stalled_client.request("join", name="Ben")
    host.request("ping")
    for target in range(1, 10_000):
        assert host.request("configure", settings={"target": target}) == "ack"
        if host.update["room"]["seats"][1]["away"]:
            break
    assert host.update["room"]["seats"][1]["away"]
    small_buffer_socket.close()


def test_token_bucket_refills_up_to_its_burst():
    now = 0
    bucket = TokenBucket(Rate(2, 1), lambda: now)
    assert [bucket.try_acquire("a") for _ in range(3)] == [True, True, False]
    assert bucket.try_acquire("b")
    now = 100
    assert [bucket.try_acquire("a") for _ in range(3)] == [True, True, False]


def test_ipv6_addresses_share_a_key_within_a_64_bit_prefix():
    key = normalize_address("2001:db8::1")
    assert key == normalize_address("2001:db8::2") != normalize_address("2001:db8:1::1")
    assert normalize_address("::ffff:10.0.0.1") == "10.0.0.1"


def test_soft_limit_rejects_new_tables_and_hard_limit_rejects_connections(tmp_path):
    with serve_with_limits(tmp_path, soft_connection_limit=1, hard_connection_limit=2) as url:
        host = create_table(url)
        response = http_request("POST", f"{url}/api/tables")
        assert response.status_code == 503 and "full" in response.json()["message"]
        guest = RemoteClient(host.link)
        assert guest.request("join", name="Ben") == "ack"
        assert "full" in get_first_message(host.link, hello=None)["message"]
        assert host.request("add_bot") == "ack"


def test_loop_delay_makes_server_full_only_with_many_connections():
    capacity = CapacityMonitor(Limits(), live_tables=[])
    capacity.loop_delay = 0.2
    assert not capacity.is_full
    capacity.connection_count = 3000
    assert capacity.is_full
    capacity.loop_delay = 0.01
    assert not capacity.is_full


def test_connection_limit_reserves_file_descriptors():
    assert Limits().with_connection_limit(10_000, 65_536) == Limits()
    limits = Limits().with_connection_limit(10_000, 1024)
    assert limits.soft_connection_limit < limits.hard_connection_limit < 1000


def test_retention_limit_deletes_only_older_abandoned_tables(tmp_path):
    with serve_in_thread(tmp_path) as url:
        old_id, recent_id = (create_table(url).link[-16:] for _ in range(2))
    for table_id, age_days in ((old_id, 91), (recent_id, 89)):
        assignment = f"stored_at = stored_at - {age_days} * 86400"
        execute_sql(tmp_path, f"UPDATE entries SET {assignment} WHERE table_id = '{table_id}'")

    with serve_with_limits(tmp_path, abandoned_retention_days=90) as url:
        assert any(http_request("GET", f"{url}/t/{old_id}").status_code == 404 for _ in range(1000))
        assert http_request("GET", f"{url}/t/{recent_id}").status_code == 200
