from dataclasses import replace

import pytest
from support.databases import execute_sql
from support.remote import create_table, http_request
from support.serving import RELAXED_LIMITS, serve_in_thread

from wildfour.server import lobby_codes
from wildfour.server.limits import Rate


def issue_code(link):
    return http_request("POST", f"{link}/code").raise_for_status().json()["code"]


def look_up_code(url, code):
    """Return the table's id, or the error code."""
    body = http_request("POST", f"{url}/api/codes", json={"code": code}).json()
    return body.get("table") or body["code"]


def test_code_is_stable_and_ignores_case_and_separators(url):
    link = create_table(url).link
    code = issue_code(link)
    assert issue_code(link) == code != issue_code(create_table(url).link)
    for typed_code in (code, code.lower(), f" {code[:3]}-{code[3:].lower()}\r\n", " ".join(code)):
        assert look_up_code(url, typed_code) == link[-16:]


def test_alphabet_has_23_characters_and_no_lookalikes():
    assert len(set(lobby_codes.CODE_ALPHABET) - set("0O1IL2Z5S8BGU")) == 23


@pytest.mark.parametrize("code", ["", "ACDEF", "ACDEFHJ", "ACDEF0", "ACDEFé"])
def test_malformed_code_is_rejected(url, code):
    assert look_up_code(url, code) == "bad_code"


def test_missing_table_has_no_code(url):
    assert http_request("POST", f"{url}/t/{'a' * 16}/code").status_code == 404


@pytest.mark.slow
def test_code_is_unique_shared_between_servers_and_expires(location, monkeypatch):
    codes = iter(["AAAAAA", "AAAAAA", "CCCCCC", "DDDDDD"])
    monkeypatch.setattr(lobby_codes, "generate_code", codes.__next__)
    with serve_in_thread(location) as url, serve_in_thread(location) as other_url:
        links = [create_table(url).link, create_table(other_url).link]
        assert [issue_code(link) for link in links] == ["AAAAAA", "CCCCCC"]
        assert look_up_code(other_url, "aaaaaa") == links[0][-16:]
        execute_sql(location, "UPDATE lobby_codes SET expires_at = expires_at - 900")
        assert look_up_code(url, "AAAAAA") == "no_such_code"
        assert issue_code(links[0]) == "DDDDDD"


@pytest.mark.slow
def test_only_misses_consume_the_limit_which_then_blocks_valid_codes(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby_codes, "generate_code", lambda: "AAAAAA")
    limits = replace(RELAXED_LIMITS, code_miss_rate=Rate(2, 0))
    with serve_in_thread(tmp_path, limits=limits) as url:
        link = create_table(url).link
        code = issue_code(link)
        assert [look_up_code(url, code) for _ in range(4)] == [link[-16:]] * 4
        results = [look_up_code(url, guess) for guess in ("CCCCCC", "DDDDDD", code)]
        assert results == ["no_such_code", "no_such_code", "too_many"]
