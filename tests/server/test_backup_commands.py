"""`wildfour backup` and `wildfour restore`, and serving what they produce."""

import json
import random
import shutil
from pathlib import Path

import pytest
from support.databases import execute_sql, is_postgres
from support.remote import RemoteClient, create_table, http_request
from support.serving import NO_DELAYS, invoke_cli, serve_in_thread, serve_with_cli

from wildfour import Match
from wildfour.storage.paths import DATABASE_FILE_NAME

VERSION_1_PATH = Path(__file__).parent / "fixtures/version-1.sqlite"
VERSION_1_STATE = json.loads(VERSION_1_PATH.with_suffix(".json").read_text("utf-8"))


def build_location_flags(location):
    return "--database" if is_postgres(location) else "--data", location


@pytest.mark.slow
def test_default_settings_keep_an_old_restored_match(tmp_path):
    assert invoke_cli("restore", VERSION_1_PATH, "--data", tmp_path).exit_code == 0
    execute_sql(tmp_path, "UPDATE entries SET stored_at = 1")
    with serve_with_cli("--data", tmp_path) as server:
        # The retention task starts before this.
        create_table(server.url, bots=["easy"], start=True).request("ping")
        client = RemoteClient(f"{server.url}/t/{VERSION_1_STATE['table']}")
        assert client.update["room"]["stage"] == "playing"


@pytest.mark.slow
def test_backup_of_running_server_restores_into_either_database(location, postgres, tmp_path):
    backup_path = tmp_path / "games.sqlite"
    with serve_in_thread(location, timing=NO_DELAYS) as url:
        # A table of bots keeps writing during the backup.
        spectator = create_table(url, bots=["easy"] * 2, settings={"target": 100_000})
        assert spectator.request("sit", player=1, seated=False) == "ack"
        assert spectator.request("start") == "ack"
        host = create_table(url, bots=["easy"], start=True)
        replay_id = host.play_round(random.Random(1))["replay"]
        record = http_request("GET", f"{url}/r/{replay_id}/record.jsonl").text
        result = invoke_cli("backup", backup_path, *build_location_flags(location))
        assert "Tables: 2." in result.output
        spectator.close()
    assert backup_path.stat().st_mode & 0o077 == 0
    for target_location in (tmp_path / "new", postgres.create_database()):
        restore_arguments = "restore", backup_path, *build_location_flags(target_location)
        assert invoke_cli(*restore_arguments).exit_code == 0
        assert "already holds games" in invoke_cli(*restore_arguments).output
        with serve_in_thread(target_location, timing=NO_DELAYS) as new_url:
            assert http_request("GET", f"{new_url}/r/{replay_id}/record.jsonl").text == record
            assert RemoteClient(spectator.link.replace(url, new_url)).update["seq"] > 1
            restored_host = RemoteClient(host.link.replace(url, new_url), host.token)
            assert restored_host.update["game"]["result"] == host.update["game"]["result"]
            assert restored_host.request("start") == "ack"


def test_invalid_paths_are_reported_and_nothing_is_overwritten(tmp_path):
    (text_path := tmp_path / "notes").write_text("A shopping list. " * 20)
    (empty_path := tmp_path / "empty").touch()
    flags = ["--data", tmp_path / "data"]
    assert "No games are kept" in invoke_cli("backup", tmp_path / "new", *flags).output
    assert "is not a database" in invoke_cli("restore", text_path, *flags).output
    assert "is not a Wildfour database" in invoke_cli("restore", empty_path, *flags).output
    assert "There is no file" in invoke_cli("restore", tmp_path / "none", *flags).output
    assert sorted(tmp_path.iterdir()) == [empty_path, text_path]
    assert invoke_cli("restore", VERSION_1_PATH, *flags).exit_code == 0
    assert "already exists" in invoke_cli("backup", text_path, *flags).output
    assert text_path.read_text().startswith("A shopping list.")


@pytest.mark.slow
def test_version_1_database_resumes_play(location):
    if is_postgres(location):
        assert invoke_cli("restore", VERSION_1_PATH, "--database", location).exit_code == 0
    else:
        location.mkdir()
        shutil.copyfile(VERSION_1_PATH, location / DATABASE_FILE_NAME)
    expected = VERSION_1_STATE
    with serve_in_thread(location, timing=NO_DELAYS) as url:
        host = RemoteClient(f"{url}/t/{expected['table']}", expected["token"])
        assert [item["card"] for item in host.update["views"][0]["hand"]] == expected["hand"]
        assert host.update["seq"] == expected["seq"]
        assert host.update["game"]["scores"] == expected["scores"]
        record = http_request("GET", f"{url}/r/{expected['replay']}/record.jsonl").text
        match = Match.from_record(record)
        assert [*match.scores] == expected["scores"] and match.names[0] == "Zoë"
        assert host.play_round(random.Random(1))["rounds"][0]["replay"] == expected["replay"]
