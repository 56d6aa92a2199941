import asyncio
import csv
import gzip
import io
import time
from contextlib import closing

import pytest
from compatibility.harness import GOLDEN_DIRECTORY
from support.databases import create_connector, execute_sql, open_database
from support.groups import GroupClient, build_outcome, store_outcomes
from support.remote import http_request
from support.serving import serve_in_thread

from wildfour.groups import repository
from wildfour.groups.serializers import GroupSerializer
from wildfour.storage import backup, migrations
from wildfour.storage.sqlite import SqliteDatabase
from wildfour.storage.table_store import TableStore

pytestmark = pytest.mark.slow

RECORD = (GOLDEN_DIRECTORY / "records/one-round.jsonl").read_text()


@pytest.fixture
def admin(location):
    """The admin of a group whose members are Ann, Ben and Cy, with the ids 1, 2 and 3."""
    with serve_in_thread(location) as url:
        admin = GroupClient.create_group(url)
        admin.admit_device(name="Ben")
        admin.admit_device(name="Cy")
        yield admin


def store_match_with_replay(location, admin):
    outcome = build_outcome([1, 2], group_id=admin.group, replay_ids=["kept"])
    store_outcomes(location, [outcome], {"kept": RECORD, "other": RECORD})


def get_wins(page, period="all_time"):
    return {row["member"]: row["match_wins"] for row in page[period]["standings"]}


def test_month_pagination_merge_and_removal(location, admin):
    assert get_wins(admin.get_page()) == {}
    store_outcomes(location, [build_outcome([2, 1], group_id=admin.group)] * 21)
    execute_sql(location, "UPDATE group_matches SET played_at = 999")
    store_outcomes(location, [build_outcome([3, 1], group_id=admin.group)])
    page = admin.get_page()
    assert (get_wins(page), get_wins(page, "month")) == ({2: 21, 3: 1, 1: 0}, {3: 1, 1: 0})
    assert get_wins(admin.call("GET", "?month_start=999"), "month") == get_wins(page)
    assert admin.get_error("GET", "?month_start=May") == "bad_message"

    last_page = admin.call("GET", f"/matches?before={page['history']['next']}")
    matches = page["history"]["matches"] + last_page["matches"]
    assert [int(match["id"]) for match in matches] == [*range(22, 0, -1)]
    assert "next" not in last_page and matches[0]["source"] == "table"

    for target_id in (1, 3):
        assert admin.get_error("POST", "/members/3/merge", into=target_id) == "cannot_merge"
    admin.call("POST", "/members/3/merge", into=2)
    page = admin.get_page()
    assert get_wins(page) == {2: 22, 1: 0}
    assert page["history"]["matches"][0]["players"][0]["name"] == "Ben"

    admin.call("DELETE", "/members/2")
    page = admin.get_page()
    assert get_wins(page) == {1: 0} and page["all_time"]["standings"][0]["matches"] == 22


def test_exports_keep_names_as_text_and_mark_unfinished_matches(location, admin):
    admin.call("PATCH", "/members/1", name="=SUM(A1)")
    names = ["Ann", "Ben", 'é,"x";-1']
    outcome = build_outcome(
        [1, 2, 9], group_id=admin.group, status="playing", left=[1], names=names
    )
    store_outcomes(location, [outcome])
    rows = [
        *csv.DictReader(io.StringIO(admin.send("GET", "/history.csv").content.decode("utf-8-sig")))
    ]
    assert [(row["player"], row["left_to_bot"], row["points"]) for row in rows] == [
        ("'=SUM(A1)", "0", "10"),
        ("Ben", "1", "0"),
        ('é,"x";\'-1', "0", "0"),
    ]
    (match,) = admin.call("GET", "/history.json")["matches"]
    assert [player["name"] for player in match["players"]] == ["=SUM(A1)", *names[1:]]
    assert match["status"] == rows[0]["status"] == "abandoned"


def test_match_without_a_member_is_ignored(location, admin):
    store_outcomes(location, [build_outcome([8, 9], group_id=admin.group)])
    assert admin.get_page()["history"]["matches"] == []


def test_replays_are_for_members_outlive_retention_and_are_deleted_with_the_group(location, admin):
    async def delete_everything_expirable():
        store = TableStore(create_connector(location))
        await store.delete_expired(time.time() + 10, time.time() + 10)
        await store.close()

    store_match_with_replay(location, admin)
    expected_page = admin.get_page()
    assert expected_page["history"]["matches"][0]["rounds"][0]["replay"] == "kept"
    assert expected_page["all_time"]["records"][0]["replay"] == "kept"
    for path in ("", "/matches"):
        response = admin.create_visitor().send("GET", path)
        assert "rounds" in response.text and "kept" not in response.text

    asyncio.run(delete_everything_expirable())
    assert execute_sql(location, "SELECT id FROM replays") == [("kept",)]
    assert execute_sql(location, "SELECT id FROM tables") == []
    assert admin.get_page() == expected_page

    admin.call("DELETE")
    assert admin.get_error("GET") == "no_such_group"
    for sql_table in ("player_groups", "group_matches", "replays"):
        assert execute_sql(location, f"SELECT 1 FROM {sql_table}") == []


def test_backup_restores_a_group_with_its_credentials_and_replays(location, tmp_path):
    with serve_in_thread(source := tmp_path / "source") as url:
        admin = GroupClient.create_group(url)
        store_match_with_replay(source, admin)
        expected_page = admin.get_page()
    backup.create_backup(create_connector(source), first_path := tmp_path / "first.backup")
    backup.restore_backup(first_path, create_connector(location))
    backup.create_backup(create_connector(location), second_path := tmp_path / "second.backup")
    backup.restore_backup(second_path, create_connector(target := tmp_path / "target"))
    with serve_in_thread(target) as admin.url:
        assert admin.get_page() == expected_page
        assert http_request("GET", f"{admin.url}/r/kept/record.jsonl").text == RECORD
    assert execute_sql(target, "SELECT id FROM replays WHERE group_id IS NULL") == [("other",)]


def test_released_database_migrates_whole_and_accepts_groups(location, tmp_path):
    def read_contents():
        queries = ["* FROM tables", "* FROM entries", "id, stored_at, record FROM replays"]
        return [sorted(execute_sql(location, f"SELECT {query}")) for query in queries]

    golden_path = tmp_path / "golden.sqlite"
    golden_path.write_bytes(gzip.decompress((GOLDEN_DIRECTORY / "tables.sqlite.gz").read_bytes()))
    with closing(SqliteDatabase(golden_path)) as golden, open_database(location) as database:
        assert golden.read_schema_version() == 1
        migrations.apply_migrations(database, 0, 1)
        backup._copy_rows(golden, database, 1)
    expected_contents = read_contents()
    with serve_in_thread(location) as url:
        assert all(expected_contents) and read_contents() == expected_contents
        admin = GroupClient.create_group(url)
        store_match_with_replay(location, admin)
        assert get_wins(admin.get_page()) == {1: 1}


def test_damaged_group_is_an_error_for_that_group_only(tmp_path):
    with serve_in_thread(tmp_path) as url:
        admin = GroupClient.create_group(url)
        execute_sql(tmp_path, "UPDATE player_groups SET state = x'00'")
        assert admin.get_error("GET") == admin.get_error("PATCH", name="Other") == "unavailable"
        assert GroupClient.create_group(url).get_page()["you"] == [1]


@pytest.mark.parametrize("path", ["/history.csv", "/history.json"])
def test_export_holds_one_decoded_match_at_a_time(location, admin, monkeypatch, path):
    store_outcomes(location, [build_outcome([1, 2], group_id=admin.group)] * 3)
    decode_match, serialize_match = repository._decode_match, GroupSerializer.serialize_match
    calls = []
    monkeypatch.setattr(
        repository, "_decode_match", lambda row: calls.append("decode") or decode_match(row)
    )
    monkeypatch.setattr(
        GroupSerializer,
        "serialize_match",
        lambda self, match: calls.append(match.number) or serialize_match(self, match),
    )
    admin.send("GET", path).raise_for_status()
    assert calls == ["decode", 1, "decode", 2, "decode", 3]
