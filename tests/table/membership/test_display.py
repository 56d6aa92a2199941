"""A display receives the spectator's view, and can change nothing."""

from typing import get_args

import msgspec
from support.tabletop import FakeDevice, deal_arranged

from wildfour.protocol import messages, requests

HANDS = ["R1 G2", "B3 B4"]


def test_display_with_host_token_receives_only_spectator_view():
    harness, ann, _ = deal_arranged(HANDS)
    spectator = harness.add_guest()
    display = FakeDevice(harness, ann.token, is_display=True)
    [welcome] = display.get_messages(messages.Welcome)
    assert (welcome.token, welcome.revoked) == ("", None)
    assert display.update == spectator.update
    ann.act("R1!")
    assert display.update == spectator.update
    assert display.update.you == () and not any(view.hand for view in display.update.views)


def test_display_may_send_only_ping():
    harness, *_ = deal_arranged(HANDS)
    display, entry_count = FakeDevice(harness, is_display=True), len(harness.stored_entries)
    for request_type in get_args(requests.Request.__value__):
        arguments = [1 for field in msgspec.structs.fields(request_type) if field.required]
        expected = "ack" if request_type is requests.Ping else "display_only"
        assert display.request(request_type, *arguments) == expected
    assert len(harness.stored_entries) == entry_count


def test_display_with_host_token_does_not_keep_table_running():
    harness, ann, ben = deal_arranged(HANDS)
    display = FakeDevice(harness, ann.token, is_display=True)
    ann.disconnect()
    ben.disconnect()
    harness.advance_clock(100)
    assert display.room.pause_reason == "absence" and display.room.seats[0].away


def test_empty_token_does_not_share_device_with_display():
    harness, *_ = deal_arranged(HANDS)
    display, guest = FakeDevice(harness, is_display=True), FakeDevice(harness, "")
    assert guest.request(requests.Join, "Cy") == "ack"
    assert guest.update.you and not display.update.you


def test_hello_omits_display_by_default():
    assert b"display" not in msgspec.json.encode(requests.Hello())
