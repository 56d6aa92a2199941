"""The calls of the rules pages, and their limits."""

from dataclasses import replace

import pytest
from support.option_sets import list_rule_sets
from support.remote import http_request
from support.serving import RELAXED_LIMITS, serve_in_thread

from wildfour.server import referee
from wildfour.server.limits import Rate

RULING_PATH = "/api/rules/ruling"
PLAY = {"type": "play", "pile": [{"card": "R7"}], "card": "B3"}


def test_document_has_canonical_settings_and_converted_target(url):
    settings = {"rules": ["Scoring=Rounds", "jump-in"], "target": 500}
    body = {"settings": settings, "previous": {"target": 500}}
    document = http_request("POST", f"{url}/api/rules", json=body).json()
    assert document["settings"]["rules"] == ["jump_in", "scoring=rounds"]
    assert document["settings"]["target"] == 3


def test_ruling_is_in_request_language(url):
    ruling = http_request("POST", f"{url}{RULING_PATH}?language=de", json={"dispute": PLAY}).json()
    assert ruling["verdict"] == "illegal"
    assert "Joker" in ruling["reasons"][0]


@pytest.mark.parametrize(
    ("path", "body", "expected_code", "expected_message"),
    [
        ("/api/rules", {"settings": {"rules": ["deflect"]}}, "bad_settings", "needs “Stacking”"),
        ("/api/rules", {"previous": {"rules": ["x"]}}, "bad_settings", "no rule 'x'"),
        ("/api/rules/search", {"query": "a" * 201}, "bad_message", "length <= 200"),
        ("/api/rules/search", {"query": "a" * 3000}, "bad_message", "2,048 bytes"),
        (RULING_PATH, {}, "bad_message", "dispute"),
        (RULING_PATH, {"dispute": PLAY | {"card": "R12"}}, "bad_message", "R12"),
        (RULING_PATH, {"dispute": PLAY | {"pile": []}}, "bad_message", "length >= 1"),
        (RULING_PATH, {"dispute": PLAY | {"hand": ["W"] * 17}}, "bad_message", "length <= 16"),
        (RULING_PATH, {"dispute": PLAY | {"hand": ["W"] * 5}}, "impossible_position", "only 4"),
    ],
)
def test_invalid_request_error_names_cause(url, path, body, expected_code, expected_message):
    response = http_request("POST", url + path, json=body)
    assert (response.status_code, response.json()["code"]) == (400, expected_code)
    assert expected_message in response.json()["message"]


def test_qr_code_accepts_any_options_but_no_longer_query(url):
    names = max((",".join(rules.names) for rules in list_rule_sets(300)), key=len)
    assert http_request("GET", f"{url}/rules/qr.svg?rules={names}&target=1000").is_success
    assert http_request("GET", f"{url}/rules/qr.svg?{'a' * 301}").status_code == 400


def test_calls_share_request_rate(tmp_path):
    with serve_in_thread(tmp_path, limits=replace(RELAXED_LIMITS, request_rate=Rate(1, 0))) as url:
        statuses = [
            http_request("POST", url + path, json={}).status_code
            for path in ("/api/rules", "/api/rules", "/api/rules/search", RULING_PATH)
        ]
    assert statuses == [200, 429, 429, 429]


def test_rulings_have_own_rate_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "_RULING_RATE", Rate(1, 0))
    with serve_in_thread(tmp_path) as url:
        statuses = [
            http_request("POST", url + RULING_PATH, json={"dispute": PLAY}).status_code
            for _ in range(2)
        ]
    assert statuses == [200, 429]
