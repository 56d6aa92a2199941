"""Accessibility: axe audits, the keyboard, screen readers, reduced motion and muting."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.player_page import create_arranger

pytestmark = pytest.mark.slow

COUNT_CALLS = """([type, method]) => {
  const prototype = window[type].prototype, original = prototype[method];
  window.calls = 0;
  prototype[method] = function (...args) { calls++; return original.apply(this, args); };
}"""


def test_all_screens_pass_axe_audit(start_server, create_player):
    ann, ben = create_player("Ann"), create_player("Ben", (1280, 800))
    ann.page.goto(url := start_server(create_arranger(["R1 W4", "G7 G1 G2"], draw="B1 B2 B3 B4")))
    ann.page.get_by_text("Against 3 medium bots").click()
    assert_accessible(ann.page)
    ben.page.goto(ann.create_table(url).page.url)
    expect(ben.get_button("Join the table")).to_be_visible()
    assert_accessible(ben.page)
    ann.enable_rules("Seven-zero")
    ann.select_setting("60 s")
    for player in ann, ben.join_table(ann):
        assert_accessible(player.page)
    ann.select_setting("No limit")
    ann.start_match(ben)

    for label in "Menu", "Rules", "What happened", "Say something":
        ann.click_button(label)
        assert_accessible(ann.page)
        ann.click_button("Close")
    ann.tap_card("W4")
    assert_accessible(ann.page)
    ann.click_button("Bluff")
    assert_accessible(ann.page)
    ann.click_button(re.compile("^Green"))
    expect(ben.get_button("Catch!")).to_be_visible()
    for player in ann, ben:
        assert_accessible(player.page)
    ben.click_button("Challenge")
    expect(ben.dialog).to_be_visible()
    assert_accessible(ben.page)


def test_axe_audit_detects_missing_alt(start_server, create_player):
    page = create_player().create_table(start_server()).page
    page.get_by_role("img", name="QR code").evaluate("(image) => image.removeAttribute('alt')")
    with pytest.raises(AssertionError, match="image-alt"):
        assert_accessible(page)


def test_round_is_playable_by_keyboard_with_announcements(start_table):
    ann, ben = start_table("Y1 B2 W", "G1 G2 G3", draw="B6")
    expect(ann.live_region).to_contain_text("Red 5 is on top. You can play Wild.")
    expect(ann.page).to_have_title(re.compile("Your turn"))
    expect(ben.page).not_to_have_title(re.compile("Your turn"))

    def type_keys(player, *keys):
        for key in keys:
            player.page.keyboard.press(key)

    def draw_and_pass():
        expect(ben.prompt).to_have_text("Your turn: draw a card")
        type_keys(ben, "d")
        expect(ben.get_button("Keep it")).to_be_visible()
        type_keys(ben, "p")
        expect(ann.prompt).to_contain_text("Your turn")

    type_keys(ann, "ArrowRight", "ArrowLeft")
    expect(ann.get_card("B2")).to_be_focused()
    type_keys(ann, "ArrowDown", "Enter", "b")
    expect(ben.live_region).to_contain_text("Ann plays Wild, naming blue.")
    draw_and_pass()
    expect(ben.live_region).to_contain_text("You draw Blue 6.")
    type_keys(ann, "u", "ArrowDown", "Space")
    expect(ben.live_region).to_contain_text("Ann calls Uno!")
    type_keys(ben, "s")
    expect(ben.live_region).to_contain_text("Play goes clockwise. Ann has 1 card.")
    ben.assert_hand("G1 G2 G3 B6")
    type_keys(ben, "ArrowRight", "Home", "ArrowRight", "Enter")
    ann.assert_top_card("Green 2")
    expect(ann.get_card("Y1")).to_be_focused()


@pytest.mark.parametrize("has_motion", [True, False])
def test_cards_animate_unless_motion_is_reduced(start_table, has_motion):
    ann, ben = start_table("RD B2 B3", "G1 G2", has_motion=has_motion)
    ben.page.evaluate(COUNT_CALLS, ["Element", "animate"])
    ann.play_card("RD")
    expect(ben.hand).to_have_count(4)
    assert ben.page.evaluate("calls") == (3 if has_motion else 0)  # One played, and two drawn.


def test_mute_preference_survives_reload(start_table):
    ann, ben = start_table("R1 R2 B3 B4", "R3 G1 G2")
    ben.click_button("Sound")
    ben.page.reload()
    ben.click_button("What happened")  # Audio needs a user gesture first.
    for player in ann, ben:
        player.page.evaluate(COUNT_CALLS, ["AudioScheduledSourceNode", "start"])
    ben.click_button("Close")
    ann.play_card("R1")
    ben.play_card("R3")
    for player in ann, ben:
        player.assert_top_card("Red 3")
    assert ann.page.evaluate("calls") > 0
    assert ben.page.evaluate("calls") == 0


def test_catch_is_announced_to_player_facing_wild_draw_four(start_table):
    ann, ben = start_table("B2 W4", "G1 G2")
    ann.play_card("W4", "Blue")
    expect(ben.live_region).to_contain_text(re.compile("You can catch .Ann.+ Take 4 cards"))
    expect(ben.page.locator(".tip")).to_contain_text(re.compile("No Uno from .Ann.+ Challenge!"))


def test_focus_moves_to_hand_at_deal_and_deal_is_announced(start_table):
    ann, ben = start_table("R1", "G1 G2")
    ann.get_card("R1").press("Enter")
    expect(ben.dialog).to_be_visible()
    ben.click_button("Close")
    for player in ann, ben:
        player.get_button("Next round").press("Enter")
    for player in ann, ben:
        expect(player.page.locator(".hand button:focus")).to_have_count(1)
        expect(player.live_region).to_contain_text("You are dealt")
