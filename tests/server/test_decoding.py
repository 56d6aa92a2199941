"""Malformed messages and request bodies."""

import json

import pytest
from support.remote import RemoteClient, create_table, get_first_message, http_request
from websockets.exceptions import ConnectionClosed

MALFORMED_FRAMES = [
    "",
    "null",
    "{",
    "[" * 2000,
    b"\xff\xfe",
    b'{"type": "join", "name": "\xff"}',
    '{"type": "join", "name": "\\ud800"}',
    '{"type": "shuffle"}',
    '{"type": "hello"}',
    '{"type": "ping", "id": 7}',
    '{"type": "ping", "seat": 1}',
    '{"type": "act", "seat": "0", "action": "draw", "moment": 1}',
    '{"type": "act", "seat": 1e999, "action": "draw", "moment": 1}',
    '{"type": "configure", "settings": {"target": 0}}',
    '{"type": "configure", "settings": {"timer": 1}}',
    '{"type": "add_bot", "level": "bot.py:Bot"}',
    '{"type": "set_level", "player": 1, "level": "master:rollouts=1000000"}',
    '{"type": "emote", "player": 1, "emote": "<script>"}',
    '{"type": "ping"}' + " " * 3000,
]


def test_malformed_message_returns_bad_message_and_leaves_table_unchanged(url):
    host = create_table(url)
    for frame in MALFORMED_FRAMES:
        host.socket.send(frame)
        assert host.receive()["code"] == "bad_message", frame
    assert host.request("join", name=7) == "bad_message"  # The error has the request's id.
    error_code = host.request("act", seat=10**30, action="draw", moment=-1)
    assert error_code in ("bad_message", "not_yours")
    assert host.request("add_bot") == "ack" and host.update["seq"] == 2


def test_oversized_message_closes_only_its_own_connection(url):
    host = create_table(url)
    guest = RemoteClient(host.link)
    with pytest.raises(ConnectionClosed):
        guest.socket.send(" " * 100_000)
        guest.receive()
    assert host.request("ping") == "ack"


def test_connection_requires_valid_hello_and_existing_table(url):
    link = create_table(url).link
    assert get_first_message(link, '{"type": "ping"}')["code"] == "bad_message"
    assert get_first_message(link, '{"type": "hello", "protocol": 2}')["code"] == "wrong_protocol"
    assert get_first_message(link + "x")["code"] == "no_such_table"
    assert get_first_message(f"{url}/t/{link[-16:].upper()}")["link"] == link


@pytest.mark.parametrize(
    ("body", "expected_code"),
    [
        ('{"name": "%s"}' % ("x" * 25), "bad_name"),
        ('{"start": true}', "cannot_start"),
        ('{"settings": {"rules": ["four_on_two"]}}', "bad_settings"),
        (json.dumps({"bots": ["easy"] * 10}), "bad_message"),
        ('{"bots": ["bot.py:Bot"]}', "bad_message"),
        ('{"seed": 1}', "bad_message"),
        (" " * 5000, "bad_message"),
    ],
)
def test_invalid_new_table_returns_400(url, body, expected_code):
    response = http_request("POST", f"{url}/api/tables", content=body)
    assert (response.status_code, response.json()["code"]) == (400, expected_code)
