"""Chat is plain text, limited in length and rate, and the host can disable it."""

import pytest
from support.tabletop import FakeDevice, TableHarness

from wildfour.protocol import messages, requests


def list_texts(device):
    return [line.text for chat in device.get_messages(messages.Chat) for line in chat.lines]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<b>hi</b> {name} [red]", "<b>hi</b> {name} [red]"),
        ("\ufeff  two\r\nlines\u2028\t", "two lines"),
        ("\x1b[31mred\x00\x9b\ud800", "[31mred"),
        ("a\u202eb\u2066c\u2069", "abc"),
        ("👩\u200d👧 שלום", "👩\u200d👧 שלום"),
        ("e\u0301" * 200, "é" * 200),
        ("x" + "\u0336" * 100, "x" + "\u0336" * 4),
    ],
    ids=range(7),
)
def test_text_is_sanitized(text, expected):
    ann, ben = TableHarness().people
    assert ann.request(requests.Say, ann.id, text) == "ack"
    assert list_texts(ann) == list_texts(ben) == [expected]


@pytest.mark.parametrize("text", ["", " \n", "\u202e\u200b", "\u3164", "x" * 201], ids=range(5))
def test_invisible_or_long_text_is_rejected(text):
    ann = TableHarness().host
    assert ann.request(requests.Say, ann.id, text) == "bad_text" and not list_texts(ann)


def test_rate_limit_is_per_device():
    harness = TableHarness()
    ann, ben = harness.people
    responses = [ann.request(requests.Say, ann.id, "hi") for _ in range(6)]
    assert responses == ["ack"] * 5 + ["too_fast"]
    assert ben.request(requests.Say, ben.id, "hi") == "ack"
    harness.advance_clock(10)
    assert ann.request(requests.Say, ann.id, "hi") == "ack"


def test_new_connection_receives_last_30_lines_and_none_is_stored():
    harness = TableHarness()
    ann, entry_count = harness.host, len(harness.stored_entries)
    for index in range(35):
        ann.request(requests.Say, ann.id, f"line {index}")
        harness.advance_clock(3)
    [history] = FakeDevice(harness, is_display=True).get_messages(messages.Chat)
    assert history.catch_up and len(harness.stored_entries) == entry_count
    assert [line.text for line in history.lines] == [f"line {index}" for index in range(5, 35)]
    harness.restart_and_reconnect()
    ann.request(requests.Say, ann.id, "again")
    assert ann.get_messages(messages.Chat)[-1].lines[0].id > history.lines[-1].id


def test_retried_request_is_sent_once():
    ann, ben = TableHarness().people
    assert [ann.request(requests.Say, ann.id, "hi", id="same") for _ in range(2)] == ["ack"] * 2
    assert list_texts(ben) == ["hi"]


def test_watcher_can_chat_unless_anonymous_or_unapproved():
    harness = TableHarness().deal()
    ann, watcher = harness.host, harness.add_guest("Cy")
    assert watcher.request(requests.Say, watcher.id, "hi") == "ack"
    assert harness.add_guest().request(requests.Say, ann.id, "hi") == "not_yours"
    ann.request(requests.Remove, watcher.id)
    returning = harness.add_guest("Cy")
    assert returning.request(requests.Say, returning.id, "hi") == "needs_approval"


def test_host_disables_chat_and_emotes_and_clears_history():
    harness = TableHarness()
    ann, ben = harness.people
    ben.request(requests.Say, ben.id, "hi")
    assert ben.request(requests.SetChat, False) == "not_host"
    ann.request(requests.SetChat, False)
    assert not list_texts(harness.add_guest())
    harness.restart_and_reconnect()
    assert ben.room.chat_off and ben.request(requests.Say, ben.id, "hi") == "chat_off"
    assert ben.request(requests.Emote, ben.id, "wow") == "chat_off"
    ann.request(requests.SetChat, True)
    assert ben.request(requests.Say, ben.id, "hi") == "ack"
