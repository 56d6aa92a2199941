"""The server opens the release's database and backup, and speaks the release's protocol."""

import subprocess
import sys

import pytest
from compatibility.harness import (
    GOLDEN_DIRECTORY,
    read_golden_bytes,
    read_golden_json,
    run_command,
    run_server,
)
from compatibility.matching import find_differences
from compatibility.protocol import Session, execute_http_step

TRANSCRIPT = read_golden_json("transcript.json.gz")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data_directory = tmp_path_factory.mktemp("data")
    (data_directory / "tables.sqlite").write_bytes(read_golden_bytes("tables.sqlite.gz"))
    with run_server(data_directory) as server:
        yield server


def assert_steps_match(server, table_id, steps):
    with Session(server, table_id) as session:
        for step in steps:
            received = session.execute_step(step["client"], step["request"])
            actual = {name: {"messages": messages} for name, messages in received.items()}
            differences = list(find_differences(step["received"], actual))
            assert not differences, "\n".join([f"After {step['request']}:", *differences])


@pytest.mark.parametrize("name", TRANSCRIPT["tables"])
def test_stored_table_follows_transcript(server, name):
    assert_steps_match(server, **TRANSCRIPT["tables"][name])


def test_http_responses_follow_transcript(server):
    for step in TRANSCRIPT["http"]:
        actual = execute_http_step(server, *step["request"])
        assert list(find_differences(step["response"], actual)) == [], step["request"]


def test_metric_names_and_types_are_kept(server):
    assert read_golden_json("metrics.json").items() <= server.get_metric_types().items()


def test_backup_restores_every_table(tmp_path):
    backup_path, data_directory = tmp_path / "backup.sqlite", tmp_path / "data"
    backup_path.write_bytes(read_golden_bytes("backup.sqlite.gz"))
    run_command("restore", backup_path, "--data", data_directory)
    with run_server(data_directory) as server:
        for table in TRANSCRIPT["tables"].values():
            hello_steps = [step for step in table["steps"] if step["request"]["type"] == "hello"]
            assert_steps_match(server, table["table_id"], hello_steps)


def test_example_client_joins_agrees_and_plays(server):
    table = server.request("POST", "/api/tables", json={"name": "Ann"}).json()
    link = f"{server.url}/t/{table['table']}"
    command = [sys.executable, GOLDEN_DIRECTORY / "examples/client.py", link, "Eve"]
    with Session(server, table["table"]) as session:
        session.execute_step("Ann", {"type": "hello", "token": table["token"]})
        host = session.clients["Ann"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                while not any(seat["ready"] for seat in host.update["room"]["seats"][1:]):
                    host.receive()
                assert host.request({"type": "start"})["type"] == "ack"
                while not has_played(host, seat=1):
                    if move := session.choose_move():
                        host.request(move[1])
                    elif host.update["room"]["stage"] == "round_over":
                        host.request({"type": "start"})
                    else:
                        host.receive()
                assert process.poll() in (None, 0)
            finally:
                process.kill()


def has_played(client, seat):
    return any(
        item["event"]["type"] == "Played" and item["event"]["seat"] == seat
        for message in client.messages
        if message["type"] == "update"
        for view in message["views"]
        for item in view["events"]
    )
