import base64
from dataclasses import replace

import pytest
from support.databases import execute_sql
from support.groups import GroupClient
from support.remote import http_request
from support.serving import RELAXED_LIMITS, serve_in_thread

from wildfour.groups import state
from wildfour.server.limits import Rate


@pytest.fixture
def admin(url):
    return GroupClient.create_group(url)


def list_names(client):
    return [member["name"] for member in client.get_page()["members"]]


def test_new_group_has_one_admin_a_page_and_a_link(url):
    admin = GroupClient.create_group(url, " Ann ", avatar="owl", settings={"rules": ["Stacking"]})
    page = admin.get_page()
    assert page["members"] == [{"id": 1, "name": "Ann", "avatar": "owl", "admin": True}]
    assert (page["name"], page["you"], page["settings"]["rules"]) == ("Family", [1], ["stacking"])
    assert page["rules"] == ["The first to 500 points wins the match.", "Stacking"]
    shared = admin.create_visitor().call("POST", "/link")
    assert shared["link"] == f"{url}/g/{admin.group}#key={admin.key}"
    assert base64.b64decode(shared["qr"].partition(",")[2]).startswith(b"<svg")
    statuses = [http_request("GET", f"{url}/g/{name}").status_code for name in (admin.group, "x")]
    assert statuses == [200, 404]


def test_request_is_visible_only_to_admins_and_its_device_until_granted(admin):
    member, applicant = admin.admit_device(name="Ben"), admin.create_applicant(name="Cy")
    request = applicant.get_page()["your_request"]
    assert admin.get_page()["requests"] == [request] and "requests" not in member.get_page()
    assert applicant.get_page()["you"] == []
    admin.call("POST", f"/requests/{request['id']}", granted=True)
    page = applicant.get_page()
    assert page["you"] == [3] and "your_request" not in page
    assert len({member["avatar"] for member in page["members"]}) == 3
    assert admin.get_error("POST", f"/requests/{request['id']}", granted=True) == "no_such_request"


def test_refused_applicant_is_told_and_stays_outside(admin):
    applicant = admin.create_applicant(name="Ben")
    admin.call("POST", "/requests/1", granted=False)
    assert applicant.get_page()["your_request"]["refused"] and list_names(admin) == ["Ann"]
    assert "requests" not in admin.get_page()


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PATCH", "", {"name": "Mine"}),
        ("DELETE", "", {}),
        ("GET", "/history.csv", {}),
        ("GET", "/history.json", {}),
        ("POST", "/link", {"replace": True}),
        ("POST", "/requests/2", {"granted": True}),
        ("PATCH", "/members/1", {"name": "Other"}),
        ("PATCH", "/members/2", {"admin": True}),
        ("DELETE", "/members/1", {}),
        ("POST", "/members/2/merge", {"into": 1}),
    ],
)
def test_admin_call_is_refused_to_everyone_else(admin, method, path, body):
    member, applicant = admin.admit_device(name="Ben"), admin.create_applicant(name="Cy")
    stranger, expected_page = GroupClient(admin.url, admin.group, "x", "y"), admin.get_page()
    clients = member, applicant, admin.create_visitor(), stranger
    errors = [client.get_error(method, path, **body) for client in clients]
    assert errors == ["not_admin", "not_member", "not_member", "no_such_group"]
    assert admin.get_page() == expected_page


def test_group_id_alone_gives_nothing(admin):
    stranger = GroupClient(admin.url, admin.group)
    calls = [("GET", ""), ("GET", "/matches"), ("POST", "/link"), ("POST", "/requests")]
    assert {stranger.get_error(*call) for call in calls} == {"no_such_group"}


def test_personal_link_moves_its_owner_once(admin):
    member, new_device = admin.admit_device(name="Ben"), GroupClient(admin.url, admin.group)
    assert admin.get_error("POST", "/members/2/link") == "not_member"
    old_key, key = (member.call("POST", "/members/2/link")["key"] for _ in range(2))
    for invalid_key in (old_key, admin.key):
        assert new_device.get_error("POST", "/move", key=invalid_key) == "bad_link"
    new_device.token = new_device.call("POST", "/move", key=key)["token"]
    assert (new_device.get_page()["you"], member.get_page()["you"]) == ([2], [])
    assert member.get_error("POST", "/move", key=key) == "bad_link"


def test_approved_move_revokes_old_device_personal_link_and_competing_requests(admin):
    member = admin.admit_device(name="Ben")
    key, competitor = (
        member.call("POST", "/members/2/link")["key"],
        admin.create_applicant(member=2),
    )
    assert admin.admit_device(member=2).get_page()["you"] == [2]
    assert member.get_page()["you"] == [] and "your_request" not in competitor.get_page()
    assert member.get_error("POST", "/move", key=key) == "bad_link"


def test_replacing_the_link_revokes_its_copies_and_requests_but_no_member(admin):
    member, applicant = admin.admit_device(name="Ben"), admin.create_applicant(name="Cy")
    member.key = ""
    member.key = member.call("POST", "/link")["key"]
    visitors = [admin.create_visitor(), member.create_visitor(), applicant]
    assert [list_names(visitor) for visitor in visitors] == [["Ann", "Ben"]] * 3
    admin.key = admin.call("POST", "/link", replace=True)["key"]
    assert {visitor.get_error("GET") for visitor in visitors} == {"no_such_group"}
    assert member.get_page()["you"] == [2] and admin.create_visitor().get_page()["you"] == []


def test_names_are_validated_and_unique(admin):
    member = admin.admit_device(name="Ben")
    for name in ("ANN", " ", "x" * 25):
        assert member.get_error("PATCH", "/members/2", name=name) == "bad_name"
        assert admin.create_visitor().get_error("POST", "/requests", name=name) == "bad_name"
    member.call("PATCH", "/members/2", name="BEN", avatar="bee")
    admin.call("PATCH", "/members/2", name="<b>Bo</b>")
    admin.call("PATCH", name="Cousins")
    page = member.get_page()
    assert page["members"][1] == {"id": 2, "name": "<b>Bo</b>", "avatar": "bee"}
    assert page["name"] == "Cousins"


def test_last_admin_can_neither_leave_nor_resign(admin):
    member = admin.admit_device(name="Ben")
    assert admin.get_error("DELETE", "/members/1") == "last_admin"
    assert admin.get_error("PATCH", "/members/1", admin=False) == "last_admin"
    admin.call("PATCH", "/members/2", admin=True)
    admin.call("DELETE", "/members/1")
    admin.key = ""
    assert list_names(member) == ["Ben"] and admin.get_error("GET") == "no_such_group"


def test_request_count_member_count_and_request_lifetime_are_limited(admin, monkeypatch):
    monkeypatch.setattr(state, "JOIN_REQUEST_LIFETIME", -1)
    assert "your_request" not in admin.create_applicant(name="Late").get_page()
    monkeypatch.undo()
    monkeypatch.setattr(state, "MAX_JOIN_REQUESTS", 1)
    monkeypatch.setattr(state, "MAX_MEMBERS", 1)
    admin.create_applicant(name="Ben")
    assert admin.create_visitor().get_error("POST", "/requests", name="Cy") == "too_many"
    assert admin.get_error("POST", "/requests/2", granted=True) == "group_full"


@pytest.mark.slow
def test_rates_are_limited_and_a_cached_page_is_exempt(tmp_path):
    rates = dict.fromkeys(["new_group_rate", "group_change_rate", "group_history_rate"], Rate(1, 0))
    with serve_in_thread(tmp_path, limits=replace(RELAXED_LIMITS, **rates)) as url:
        admin = GroupClient.create_group(url)
        body = {"name": "Second", "member_name": "Ann"}
        assert http_request("POST", f"{url}/api/groups", json=body).status_code == 429
        assert [admin.send("PATCH", name="Other").status_code for _ in range(2)] == [204, 429]
        assert admin.get_page() == admin.get_page()
        assert admin.get_error("GET", "?month_start=1") == "too_many"


@pytest.mark.slow
def test_database_holds_no_credential(tmp_path):
    with serve_in_thread(tmp_path) as url:
        admin = GroupClient.create_group(url)
        applicant = admin.create_applicant(name="Ben")
        personal_key = admin.call("POST", "/members/1/link")["key"]
    [(stored_state,)] = execute_sql(tmp_path, "SELECT state FROM player_groups")
    assert b"Ben" in stored_state
    for secret in (admin.token, admin.key, applicant.token, personal_key):
        assert secret.encode() not in stored_state
