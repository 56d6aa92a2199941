"""On a shared device, nothing private is in the page unless its owner has just asked for it."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.player_page import create_arranger

pytestmark = pytest.mark.slow

NO_TIMEOUT = 600
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def start_shared_device(start_server, create_player):
    """Seat Ann and Ben on one device, and then a bot that never moves. Ann is to play."""

    def create_device(*hands, **position):
        device = create_player("Ann")
        device.create_table(
            start_server(create_arranger(hands, **position), move_delay=(NO_TIMEOUT, NO_TIMEOUT))
        )
        device.click_button("Add a person on this device")
        device.dialog.get_by_role("textbox").fill("Ben")
        device.click_button("Done")
        expect(device.page.locator(".players").get_by_text("Ben")).to_be_visible()
        device.add_bot("medium")
        device.start_match()
        return device

    return create_device


def reveal_hand(device, name):
    device.click_button(re.compile(f"I’m .{name}"))
    expect(device.hand.first).to_be_visible()


def assert_covered(device, *card_names):
    """The markup is searched too, as it includes the live region and accessible names."""
    expect(device.page.locator(".privacy-cover")).to_be_visible()
    expect(device.hand).to_have_count(0)
    markup = device.page.content()
    assert [name for name in card_names if name in markup] == []


def test_hand_is_covered_during_bot_turn(start_shared_device):
    device = start_shared_device("R1 B2 B3", "R3 R8 G7", "Y1 Y2 Y3")
    reveal_hand(device, "Ann")
    device.tap_card("B2")
    expect(device.toast).to_contain_text("Blue 2")
    device.play_card("R1")
    assert_covered(device, "Blue 2")
    expect(device.page.locator(".privacy-cover h2")).to_be_focused()
    reveal_hand(device, "Ben")
    expect(device.live_region).to_contain_text("Red 8")
    device.play_card("R3")
    assert_covered(device, "Red 8", "Green 7")

    reveal_hand(device, "Ann")
    device.assert_hand("B2 B3")
    device.click_button("Hide my cards")
    assert_covered(device, "Blue 2")


def test_remaining_hand_stays_covered_after_leave_and_reload(start_shared_device):
    device = start_shared_device("R1 B2 B3", "R8 G7", "Y1 Y2 Y3")
    reveal_hand(device, "Ann")
    for label in "Menu", "Options for Ann", "Leave the table", re.compile("^Leave"):
        device.click_button(label)
    expect(device.page.locator(".privacy-cover button")).to_have_text(re.compile("I’m .Ben"))
    assert_covered(device, "Red 8", "Green 7", "Blue 2")
    device.page.reload()
    device.click_button("What happened")
    assert_covered(device, "Red 8", "Green 7")
    device.click_button("Close")

    reveal_hand(device, "Ben")
    device.page.reload()  # Ben now has the device to himself.
    device.assert_hand("R8 G7")


def test_lost_challenge_does_not_name_drawn_cards(start_shared_device):
    device = start_shared_device("B2 B3 W4", "G1 G2", "R1 R2 R3", draw="Y1 Y2 Y3 Y4 Y6 Y7")
    reveal_hand(device, "Ann")
    device.play_card("W4", "Blue")
    reveal_hand(device, "Ben")
    device.click_button("Challenge")
    expect(device.dialog.get_by_text("Ben draws 6 cards.", exact=True)).to_be_visible()
    expect(device.dialog.get_by_role("img", name="Blue 2")).to_be_visible()
    assert_covered(device, "Yellow 1", "Yellow 7", "Green 1")
    device.click_button("Got it")
    expect(device.page.locator("dialog")).to_have_count(0)
    assert_covered(device, "Blue 2")


def test_hand_is_covered_after_screen_lock_pause_and_reload(start_shared_device):
    device = start_shared_device("R1 B2 W", "G1 G2", "Y1 Y2 Y3")
    reveal_hand(device, "Ann")
    device.tap_card("W")
    for is_hidden in True, False:
        device.page.evaluate(SET_HIDDEN, is_hidden)
    expect(device.page.locator("dialog")).to_have_count(0)
    assert_covered(device, "Red 1", "You hold")

    reveal_hand(device, "Ann")
    device.page.reload()
    assert_covered(device, "Red 1")

    reveal_hand(device, "Ann")
    device.click_button("Menu")
    device.click_button("Pause")
    assert_covered(device, "Red 1")
