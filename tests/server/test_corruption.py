"""Corrupt data is reported as `damaged`, not as an outage, and affects only its own table."""

import random

import pytest
from support.databases import execute_sql
from support.remote import RemoteClient, create_table, get_first_message, http_request
from support.serving import NO_DELAYS, serve_in_thread

from wildfour.storage.paths import DATABASE_FILE_NAME

PAGE_SIZE = 4096


def zero_page(directory, page_number):
    with (directory / DATABASE_FILE_NAME).open("r+b") as file:
        file.seek((page_number - 1) * PAGE_SIZE)
        file.write(bytes(PAGE_SIZE))


def zero_root_page(directory, sql_table):
    query = f"SELECT rootpage FROM sqlite_schema WHERE name = '{sql_table}'"
    [(page_number,)] = execute_sql(directory, query)
    zero_page(directory, page_number)


@pytest.mark.slow
def test_zeroed_page_reports_damaged_and_logs_only_the_affected_tables(tmp_path, caplog):
    with serve_in_thread(tmp_path) as url:
        table_ids = [http_request("POST", f"{url}/api/tables").json()["table"] for _ in range(60)]
    # The last page to be allocated is a leaf of `entries`.
    zero_page(tmp_path, (tmp_path / DATABASE_FILE_NAME).stat().st_size // PAGE_SIZE)

    with serve_in_thread(tmp_path) as url:
        messages = {table_id: get_first_message(f"{url}/t/{table_id}") for table_id in table_ids}
        damaged_ids = [key for key, message in messages.items() if message["type"] != "welcome"]
        assert 0 < len(damaged_ids) < len(table_ids)
        for table_id in damaged_ids:
            assert (messages[table_id]["code"], messages[table_id]["fatal"]) == ("damaged", True)
            table_url = f"{url}/t/{table_id}"
            assert http_request("GET", table_url).status_code == 200
            assert http_request("GET", f"{table_url}/summary.json").json()["code"] == "damaged"
    assert [key for key in table_ids if f"Table {key[:6]}..." in caplog.text] == damaged_ids
    assert not any(table_id in caplog.text for table_id in table_ids)


def test_corruption_that_only_a_write_reaches_reports_damaged(tmp_path, caplog):
    with serve_in_thread(tmp_path) as url:
        body = http_request("POST", f"{url}/api/tables").json()
    zero_root_page(tmp_path, "tables")

    with serve_in_thread(tmp_path) as url:
        host = RemoteClient(f"{url}/t/{body['table']}", body["token"])
        host.send("add_bot")
        assert host.receive_until("ack", "error")["code"] == "unavailable"
        assert get_first_message(host.link)["code"] == "damaged"
    assert f"Table {body['table'][:6]}..." in caplog.text


@pytest.mark.slow
def test_corrupt_replay_reports_damaged(tmp_path):
    with serve_in_thread(tmp_path, timing=NO_DELAYS) as url:
        host = create_table(url, bots=["easy"], start=True)
        replay_id = host.play_round(random.Random(1))["replay"]
    zero_root_page(tmp_path, "replays")

    with serve_in_thread(tmp_path) as url:
        assert http_request("GET", f"{url}/r/{replay_id}").status_code == 200
        assert http_request("GET", f"{url}/r/{replay_id}/frames.json").json()["code"] == "damaged"


def test_malformed_entry_affects_only_its_table(tmp_path):
    with serve_in_thread(tmp_path) as url:
        damaged_host, intact_host = (create_table(url, bots=["easy"], start=True) for _ in range(2))
    damaged_id = damaged_host.link.rpartition("/")[2]
    execute_sql(
        tmp_path, f"UPDATE entries SET entry = x'7b' WHERE seq = 2 AND table_id = '{damaged_id}'"
    )

    with serve_in_thread(tmp_path) as new_url:
        assert get_first_message(damaged_host.link.replace(url, new_url))["code"] == "damaged"
        client = RemoteClient(intact_host.link.replace(url, new_url), intact_host.token)
        assert client.update["you"] == [1]
