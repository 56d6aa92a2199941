"""Chat, the host's tools, the phone's signals and a table's group, at phone size."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.layout import assert_no_overlap, assert_text_fits, resize_viewport
from support.browser.player_page import PHONE_VIEWPORT, create_arranger

pytestmark = pytest.mark.slow
MARKUP = "<img src=x> dup"
MOCK_DEVICE_APIS = """
  window.calls = [];
  navigator.vibrate = () => calls.push("vibrate");
  navigator.share = async ({ url }) => calls.push(url);
  navigator.wakeLock = {
    request: async () => (calls.push("lock"), { release: () => calls.push("release") }),
  };
"""


def send_chat(player, text):
    player.page.get_by_role("textbox", name="Message").press_sequentially(text)
    player.page.keyboard.press("Enter")


def wait_for_call(player, call):
    player.page.wait_for_function("(call) => calls.includes(call)", arg=call)


def test_chat_is_plain_text_overlaps_no_card_and_can_be_muted(start_table):
    ann, ben = start_table("R1 R2 R3 R4 B1 B2 B3", "G1 G2")
    ann_lines, ben_lines = (player.page.locator(".chat-log p") for player in (ann, ben))
    ann.page.keyboard.press("e")
    send_chat(ann, MARKUP)  # D, U and P are shortcuts outside the panel.
    expect(ben.get_button("Say something")).to_have_accessible_description("1 unread message")
    expect(ben.live_region).to_contain_text(MARKUP)
    ben.click_button("Say something")
    expect(ben_lines).to_have_text([f"Ann {MARKUP}"])
    expect(ben.get_button("Say something")).to_have_accessible_description("")
    expect(ann.hand).to_have_count(7)
    ben.click_button("Well played!")
    expect(ann_lines).to_have_count(2)
    assert_accessible(ann.page)
    for viewport in (320, 568), (375, 667), (844, 390), (667, 375), (1280, 720), PHONE_VIEWPORT:
        resize_viewport(ann.page, *viewport)
        assert_no_overlap(ann.page, ".chat, .pile-area, .table .status, .actions, .hand-area")
        assert_no_overlap(ann.page, ".chat, .hand button:last-child")
    ann.play_card("R1")
    ben.assert_top_card("Red 1")

    ben.click_button("Mute")
    ben.dialog.get_by_role("switch", name=re.compile("Ann")).check()
    ben.page.reload()
    ben.click_button("Say something")
    send_chat(ben, "Quiet")
    expect(ben_lines).to_have_text(["Ben Quiet"])

    for label in "Menu", "Host tools":
        ann.click_button(label)
    ann.page.get_by_role("switch", name="Chat and reactions").uncheck()
    expect(ben_lines).to_have_text(["The host has turned chat off."])
    expect(ben.get_button("Well played!")).to_be_disabled()


def test_host_orders_seats_and_sets_speed_and_time_in_lobby(start_server, create_player):
    ann, ben = create_player("Ann"), create_player("Ben")
    ann.page.add_init_script(MOCK_DEVICE_APIS)
    ben.join_table(ann.create_table(start_server()))
    expect(ann.page.locator(".lobby-code b")).to_have_text(re.compile("^[A-Z0-9]{6}$"))
    ann.click_button("Share")
    ann.page.wait_for_function("(path) => calls[0]?.endsWith(path)", arg=ann.page.url[-10:])
    ann.click_button("Show on a television")
    expect(ann.dialog.get_by_role("link")).to_have_attribute("href", re.compile("^/t/.+/tv$"))
    ann.click_button("Close")
    expect(ben.get_button("Host tools")).to_have_count(0)

    ann.click_button("Host tools")
    ann.get_button("Move Ben up").press("Enter")
    expect(ben.page.locator(".players .name")).to_have_text(["Ben", "Ann"])
    expect(ann.get_button("Move Ben up")).to_have_attribute("aria-disabled", "true")
    expect(ann.get_button("Move Ben up")).to_be_focused()
    ann.page.get_by_role("radio", name="Fast").check()
    assert_accessible(ann.page)
    assert_text_fits(ann.page)
    ann.click_button("30 min")
    expect(ben.banner).to_have_text(re.compile(r"The round in play at \d\d:\d\d is the last\."))
    ben.click_button("Say something")
    send_chat(ben, "Hello")
    expect(ann.get_button("Cancel")).to_be_visible()
    ann.page.reload()
    ann.click_button("Host tools")
    expect(ann.page.get_by_role("radio", name="Fast")).to_be_checked()
    ann.click_button("Cancel")
    expect(ben.banner).to_have_count(0)


def test_latecomer_plays_last_round_and_table_becomes_group(start_server, create_player):
    first_round, last_round = create_arranger(["R1", "G1 G2"]), create_arranger(["R1", "G3", "G4"])

    def arrange_round(player_count, rules, _round_number):
        return (first_round if player_count == 2 else last_round)(player_count, rules, 1)

    ann, ben, cat = (create_player(name) for name in ("Ann", "Ben", "Cat"))
    ann.page.add_init_script(MOCK_DEVICE_APIS)
    ann.create_table(start_server(arrange_round)).start_match(ben.join_table(ann))
    expect(ann.page).to_have_title(re.compile("Your turn"))
    wait_for_call(ann, "vibrate")
    wait_for_call(ann, "lock")
    cat.join_table(ann)
    ann.play_card("R1")
    expect(ann.get_button("Deal in")).to_be_visible()
    for label in "Deal in", "Host tools", "Call the last round":
        ann.click_button(label)
    expect(ben.dialog).to_contain_text("The next round is the last.")
    ann.click_button("Close")
    for player in ann, ben:
        player.click_button("Next round")
    cat.assert_hand("G4")
    expect(cat.page.locator(".toolbar h1")).to_have_text("Round 2 Last round")
    ann.play_card("R1")
    expect(cat.dialog).to_contain_text("The host called the last round")
    wait_for_call(ann, "release")
    cat.click_button("Say something")
    send_chat(cat, "Good game")
    expect(cat.dialog.locator(".chat-log p")).to_have_text(["Cat Good game"])

    table_url = ann.page.url
    ann.click_button("Keep this table as a group")
    expect(ann.page).to_have_url(re.compile("/g/"))
    expect(ben.get_button("Open the group")).to_be_visible()
    # A founding member's browser keeps the group without opening it.
    ben.page.wait_for_function("() => Object.keys(localStorage).some((key) => /group/.test(key))")
    ben.page.goto(table_url.partition("/t/")[0])
    expect(ben.page.get_by_role("link", name=re.compile("Game night"))).to_be_visible()
    ann.page.evaluate(
        "Object.keys(localStorage).filter((key) => key.includes('.token.'))"
        ".forEach((key) => localStorage.removeItem(key))"
    )
    ann.page.goto(table_url)
    ann.click_button("Take my seat")
    expect(ann.page.locator(".lobby, .table")).to_be_visible()
    expect(ann.page.locator(".avatar img").first).to_be_visible()
