import asyncio
import csv
import io
import time

import pytest
from support.databases import create_connector, execute_sql, is_postgres
from support.groups import GroupClient, build_outcome, store_outcomes
from support.pads import RemotePadClient
from support.remote import get_first_message, http_request
from support.serving import ServerProcess, create_application, invoke_cli, serve_in_thread

from wildfour.protocol.pads import NewPad
from wildfour.server.limits import Limits
from wildfour.storage.table_store import TableStore

pytestmark = pytest.mark.slow

HANDS = {2: "7 7 skip +4", 3: 30, 4: "0"}


def test_routes_code_display_and_csv(url):
    with RemotePadClient.create_pad(url, names=["=SUM(A1)", "Ben"]) as host:
        link, pad_id = host.link, host.link.rpartition("/")[2]
        with RemotePadClient(link, display=True) as display:
            host.add_round(1, {2: "r7 +4"})
            assert display.receive_update()["rounds"] == host.rounds
            assert display.request("finish") == "display_only"
    for path in ("", "/tv", "/qr.svg", "/pad.json", "/scores.csv"):
        assert http_request("GET", link + path).status_code == 200
        assert http_request("GET", f"{url}/p/{'a' * 16}{path}").status_code == 404
    assert get_first_message(f"{url}/p/{'a' * 16}")["code"] == "no_such_pad"
    assert get_first_message(f"{url}/t/{pad_id}")["code"] == "no_such_table"

    code = http_request("POST", f"{link}/code").json()["code"]
    reference = http_request("POST", f"{url}/api/codes", json={"code": code}).json()
    assert reference == {"table": pad_id, "is_pad": True}

    content = http_request("GET", f"{link}/scores.csv").content.decode("utf-8-sig")
    rows = [
        (row["player"], row["cards"], row["total"]) for row in csv.DictReader(io.StringIO(content))
    ]
    assert rows == [("'=SUM(A1)", "", "57"), ("Ben", "R7 W4", "0")]


def test_pad_survives_a_killed_server_and_a_backup(location, tmp_path):
    with ServerProcess(location) as server:
        with RemotePadClient.create_pad(server.url) as host:
            form = {"id": "entry", "seen_seq": host.update["seq"], "number": 1}
            host.add_round(1, HANDS, **form)
            server.kill()
        server.start()
        with RemotePadClient(host.link, host.token) as host:
            assert host.add_round(1, HANDS, **form) == "stored"
            assert host.totals == [114, 0, 0, 0] and host.update["is_host"]
        flags = ["--database" if is_postgres(location) else "--data", location]
        assert invoke_cli("backup", tmp_path / "backup", *flags).exit_code == 0
    assert invoke_cli("restore", tmp_path / "backup", "--data", tmp_path / "new").exit_code == 0
    with (
        serve_in_thread(tmp_path / "new") as url,
        RemotePadClient(host.link.replace(server.url, url)) as guest,
    ):
        assert guest.rounds == host.rounds


def test_second_server_takes_over_a_pad_without_forking_it(postgres):
    location = postgres.create_database()
    with serve_in_thread(location) as first_url, serve_in_thread(location) as second_url:
        with RemotePadClient.create_pad(first_url) as host:
            form = {"seen_seq": host.update["seq"], "number": 1}
        with RemotePadClient(host.link.replace(first_url, second_url)) as guest:
            guest.add_round(1, HANDS, **form)
        with RemotePadClient(host.link, host.token) as host:
            assert host.add_round(1, HANDS, **form) == "duplicate"


def test_retention_keeps_a_finished_pad_longer(location):
    async def delete_abandoned():
        store = TableStore(create_connector(location))
        await store.delete_expired(time.time() + 10, 0)
        await store.close()

    with serve_in_thread(location) as url:
        for target in (500, 100):
            with RemotePadClient.create_pad(url, settings={"target": target}) as host:
                host.add_round(1, HANDS)
    asyncio.run(delete_abandoned())
    assert execute_sql(location, "SELECT id FROM tables") == [(f"pad:{host.link[-16:]}",)]


def test_pads_count_in_metrics_and_capacity(tmp_path):
    async def run_test():
        application = create_application(tmp_path, Limits(max_live_tables=1))
        async with application.asgi_app.router.lifespan_context(application.asgi_app):
            await application.pad_cache.create_pad(NewPad(), None)
            for name in ("wildfour_pads", "wildfour_pads_opened_total", "wildfour_full"):
                assert application.metrics.registry.get_sample_value(name) == 1

    asyncio.run(run_test())


def get_wins(client, query=""):
    standings = client.call("GET", query)["all_time"]["standings"]
    return {row["member"]: row["match_wins"] for row in standings}


def test_group_standings_follow_corrections_and_filter_by_source(location):
    with serve_in_thread(location) as url:
        admin = GroupClient.create_group(url)
        admin.admit_device(name="Ben")
        store_outcomes(location, [build_outcome([2, 1], group_id=admin.group)])
        response = http_request("POST", f"{url}/api/pads", json={"group": admin.group})
        assert response.json()["code"] == "no_such_group"

        headers = {"Authorization": f"Bearer {admin.token}"}
        fields = {"group": admin.group, "names": ["ben", "Ann", "Cy"], "settings": {"target": 50}}
        with RemotePadClient.create_pad(url, headers, **fields) as host:
            assert host.list_values("member") == [2, 1, None]
            host.add_round(2, {1: 40, 3: 10})
            assert get_wins(admin) == {1: 1, 2: 1}
            assert get_wins(admin, "?source=pad") == {1: 1, 2: 0}
            assert get_wins(admin, "?source=table") == {1: 0, 2: 1}
            assert admin.get_error("GET", "?source=cards") == "bad_message"
            assert admin.get_page()["sources"] == ["pad", "table"]
            [match] = admin.call("GET", "/matches?source=pad")["matches"]
            assert host.link.endswith(match["pad"]) and match["status"] == "finished"
            [match] = admin.call("GET", "/matches?source=table")["matches"]
            assert match["source"] == "table"
            assert "pad" not in admin.create_visitor().get_page()["history"]["matches"][0]

            host.correct_round(0, 1, {2: 40, 3: 10})
            assert get_wins(admin) == {1: 0, 2: 2}
            host.request("undo_round", round=host.rounds[0]["id"])
            assert get_wins(admin, "?source=pad") == {}
            assert len(admin.get_page()["history"]["matches"]) == 1


def test_existing_pad_joins_one_group(url):
    def link_group(client, **fields):
        headers = {"Authorization": f"Bearer {client.token}"}
        body = {"group": client.group, **fields}
        return http_request("POST", f"{host.link}/group", json=body, headers=headers)

    admin, other_admin = GroupClient.create_group(url), GroupClient.create_group(url)
    with RemotePadClient.create_pad(url, settings={"target": 100}) as host:
        host.add_round(1, HANDS)
        assert link_group(admin).status_code == 204 and get_wins(admin) == {1: 1}
        link_group(admin, links=[{"player": 2, "member": 1}]).raise_for_status()
        assert get_wins(admin) == {1: 0}
        assert link_group(other_admin).json()["code"] == "other_group"
        admin.call("DELETE")
        assert host.correct_round(0, 1, HANDS | {3: 31}) == "stored"
        assert link_group(other_admin).status_code == 204 and get_wins(other_admin) == {1: 1}
