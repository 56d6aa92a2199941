import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.databases import execute_sql
from support.groups import GroupClient
from support.remote import (
    RemoteClient,
    create_table,
    find_next_action,
    http_request,
    start_with_guests,
)
from support.serving import NO_DELAYS, serve_in_thread

pytestmark = pytest.mark.slow


def play_round(clients):
    """Return the round's result."""
    rng = random.Random(1)
    while next_action := find_next_action(clients, rng):
        client, action = next_action
        client.request("act", **action)
    return clients[0].update["game"]["result"]


def post_group(url, client):
    return GroupClient(url, "", client.token).send("POST", f"/t/{client.link[-16:]}/group")


def open_group(url, client):
    return GroupClient(url, **post_group(url, client).raise_for_status().json())


def list_seats(client):
    client.request("ping")
    return [(seat["name"], seat["ready"]) for seat in client.update["room"]["seats"]]


def test_table_becomes_a_group_and_members_return_already_agreed(location):
    with serve_in_thread(location, timing=NO_DELAYS) as url:
        host = create_table(url, settings={"rules": ["stacking"], "target": None})
        host, guest = start_with_guests(host, "Ben")
        result = play_round([host, guest])
    with serve_in_thread(location, timing=NO_DELAYS) as url:  # The table is restored from its log.
        assert post_group(url, guest).json()["code"] == "not_host"
        admin, member = open_group(url, host), open_group(url, guest)
        assert execute_sql(location, "SELECT id FROM player_groups") == [(admin.group,)]
        page = member.get_page()
        (match,) = page["history"]["matches"]
        assert (page["you"], match["status"]) == ([2], "finished")
        expected_round = {key: result[key] for key in ("points", "replay", "winners")}
        assert match["rounds"] == [expected_round]
        assert page["all_time"]["standings"][0]["member"] == result["winner"] + 1

        execute_sql(location, "UPDATE entries SET stored_at = stored_at - 7 * 86400")
        newcomer = admin.admit_device(name="Cy")
        clients = [device.take_seat() for device in (admin, member, newcomer, member)]
        assert clients[0].link[-16:] != host.link[-16:]
        assert list_seats(clients[0])[1:] == [("Ben", True), ("Cy", False)]
        assert clients[0].update["room"]["settings"]["rules"] == ["stacking"]
        assert clients[0].request("configure", settings={"target": None}) == "ack"
        assert list_seats(member.take_seat())[1] == ("Ben", False)


def test_simultaneous_starts_give_one_table(location):
    with serve_in_thread(location) as url, serve_in_thread(location) as other_url:
        admin = GroupClient.create_group(url)
        devices = [admin, GroupClient(other_url, admin.group, admin.token)] * 4
        with ThreadPoolExecutor(len(devices)) as pool:
            table_ids = set(
                pool.map(lambda device: device.call("POST", "/table")["table"], devices)
            )
    assert execute_sql(location, "SELECT id FROM tables") == [(*table_ids,)]


def test_match_is_stored_after_each_round_and_marked_when_ended(url):
    admin = GroupClient.create_group(url, settings={"target": 100_000})
    host, guest = admin.take_seat(), admin.admit_device(name="Ben").take_seat()
    guest.request("agree", revision=guest.update["room"]["revision"])
    assert host.request("start") == "ack"
    guest.request("ping")
    play_round([host, guest])
    assert [match["status"] for match in admin.get_page()["history"]["matches"]] == ["playing"]
    assert host.request("end_match") == "ack"
    page = admin.get_page()
    assert [match["status"] for match in page["history"]["matches"]] == ["abandoned"]
    assert [(row["matches"], row["rounds"]) for row in page["month"]["standings"]] == [(0, 1)] * 2


def test_stalled_match_is_replaced_only_for_member_with_no_seat(location):
    with serve_in_thread(location) as url:
        admin = GroupClient.create_group(url)
        member = admin.admit_device(name="Ben")
        host = member.take_seat()
        host.request("add_bot", level="easy")
        assert host.request("start") == "ack"
    with serve_in_thread(location) as url:  # The restart disconnects `host`.
        admin.url = member.url = url
        old_table = {"table": host.link[-16:]}
        assert admin.call("POST", "/table") == old_table
        execute_sql(location, "UPDATE entries SET stored_at = stored_at - 1000")
        assert member.call("POST", "/table") == old_table
        assert admin.take_seat().update["room"]["stage"] == "lobby"


def test_link_gives_no_table_and_no_seat(url):
    admin = GroupClient.create_group(url)
    host = admin.take_seat()
    table_id = host.link[-16:]
    assert admin.get_page()["table"] == {"playing": False, "names": ["Ann"], "id": table_id}
    for device in (admin.create_visitor(), admin.create_applicant(member=1)):
        assert device.get_page()["table"] == {"playing": False, "names": ["Ann"]}
        assert device.get_error("POST", "/table") == "not_member"
        assert device.get_error("POST", f"/t/{table_id}/seat") == "not_member"
    member = admin.admit_device(name="Ben")
    assert member.get_error("POST", f"/t/{table_id}/seat", members=[1]) == "not_member"
    other_admin = GroupClient.create_group(url)
    assert other_admin.get_error("POST", f"/t/{table_id}/seat") == "no_such_group"


def test_guest_asks_from_the_table_and_keeps_their_seat(url):
    admin = GroupClient.create_group(url)
    guest = RemoteClient(admin.take_seat().link)
    assert post_group(url, guest).json()["code"] == "not_yours"
    guest.request("join", name="Ben")
    applicant = open_group(url, guest)
    assert applicant.get_page()["your_request"]["name"] == "Ben"
    admin.call("POST", "/requests/1", granted=True)
    assert [name for name, _ in list_seats(applicant.take_seat())] == ["Ann", "Ben"]


def test_members_merged_while_seated_count_one_match(url):
    admin = GroupClient.create_group(url, settings={"target": None})
    host, guest = admin.take_seat(), admin.admit_device(name="Annie").take_seat()
    admin.call("POST", "/members/2/merge", into=1)
    guest.request("agree", revision=guest.update["room"]["revision"])
    assert host.request("start") == "ack"
    guest.request("ping")
    play_round([host, guest])
    (standing,) = admin.get_page()["all_time"]["standings"]
    assert (standing["matches"], standing["match_wins"], standing["rounds"]) == (1, 1, 1)


def test_table_outlives_its_deleted_group_and_can_become_another(url):
    admin = GroupClient.create_group(url, settings={"target": None})
    host = admin.take_seat()
    admin.call("DELETE")
    host.request("add_bot", level="easy")
    host.request("start")
    replay_id = host.play_round(random.Random(1))["replay"]
    assert http_request("GET", f"{url}/r/{replay_id}").status_code == 200
    page = open_group(url, host).get_page()
    assert page["id"] != admin.group and len(page["history"]["matches"]) == 1
