"""Play, results and replays under multiples, deflect, partners and the other kinds of scoring."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.autoplay import play_until
from support.browser.axe import assert_accessible
from support.browser.layout import assert_no_overlap, assert_text_fits, resize_viewport
from support.browser.player_page import create_arranger

pytestmark = pytest.mark.slow

SMALLEST_VIEWPORT = 320, 454
BOTS_NEVER_MOVE = {"move_delay": (600, 600)}
# Stops the animation at both ends of its travel, and returns the seat nearest to each.
GET_PENALTY_ROUTE = """() => {
  const badge = document.querySelector(".moving-penalty");
  if (!badge) return null;
  const [animation] = badge.getAnimations();
  const { delay, duration } = animation.effect.getTiming();
  const getDistance = (seat) => {
    const [a, b] = [badge, seat.querySelector(".avatar")].map((e) => e.getBoundingClientRect());
    return Math.hypot(a.x - b.x, a.y - b.y);
  };
  animation.pause();
  return [badge.textContent, ...[0.1, 0.8].map((progress) => {
    animation.currentTime = delay + duration * progress;
    const seats = [...document.querySelectorAll(".seat")];
    return Number(seats.sort((a, b) => getDistance(a) - getDistance(b))[0].dataset.seat);
  })];
}"""
GET_AVATAR_STYLES = """(seats) => seats.sort((a, b) => a.dataset.seat - b.dataset.seat)
  .map((seat) => seat.querySelector(".avatar"))
  .map((avatar) => [avatar.dataset.team, avatar.style.getPropertyValue("--hue")])"""


def test_multiples_take_one_tap_a_card(start_server, create_player, start_proxy):
    hands = ["R7 Y7 G7 B3", "G1 Y1 B1 G2 Y2 B2 B9"]
    proxy = start_proxy(start_server(create_arranger(hands)), round_trip_seconds=0.2)
    ann = create_player("Ann").create_table(proxy.url)
    ben = create_player("Ben").join_table(ann)
    ann.enable_rules("Multiples")
    ann.start_match(ben)
    expect(ann.page.locator(".tip")).to_contain_text("To play several")
    assert_accessible(ann.page)

    ann.click_button("Red 7 and more")
    expect(ann.page.locator(".actions .multiple")).to_have_count(2)
    expect(ann.get_button("Draw a card")).to_have_count(0)
    # All three clicks are in one task, so the call and the last card precede the next update.
    ann.page.evaluate(
        """["[aria-label='Yellow 7 and more']", ".actions .end button", "[data-card=G7]"]
          .forEach((selector) => document.querySelector(selector).click())"""
    )
    ann.assert_hand("B3")
    expect(ben.live_region).to_contain_text("Ann calls Uno!")
    ben.assert_top_card("Green 7")

    ben.get_card("G1").focus()
    ben.page.keyboard.press("+")
    ben.assert_hand("Y1 Y2 G2 B1 B2 B9")
    expect(ben.live_region).to_contain_text("Another card can follow Yellow 1 or Blue 1.")
    ben.play_card("Y1")  # Ends the sequence, although Blue 1 could follow.
    expect(ann.get_button("Draw a card")).to_have_class(re.compile("primary"))
    ben.assert_hand("Y2 G2 B1 B2 B9")


def test_multiples_fit_small_shared_device_with_seven_zero(start_server, create_player):
    large_hand = "R1 R2 R3 R4 R6 R7 R8 Y1 Y2 Y3 Y4 Y6 Y7 Y8 G5"
    url = start_server(create_arranger([large_hand, "B1 Y7 G7"]))
    ann = create_player("Ann", SMALLEST_VIEWPORT).create_table(url)
    ann.click_button("Add a person on this device")
    ann.dialog.get_by_role("textbox").fill("Ben")
    ann.click_button("Done")
    ann.enable_rules("Multiples", "Seven-zero", "Draw by choice")
    ann.start_match()
    expect(ann.page.locator(".multiple")).to_have_count(0)  # The buttons name cards.
    ann.click_button(re.compile("I’m .*Ann"))
    expect(ann.page.locator(".multiple")).to_have_count(7)
    for viewport in (568, 320), (360, 640), SMALLEST_VIEWPORT:
        resize_viewport(ann.page, *viewport)
        assert_no_overlap(
            ann.page, ".toolbar > *, .deck, main .status, .actions .end .button, .hand"
        )
        assert_text_fits(ann.page)
        expect(ann.get_button("Uno!")).to_be_in_viewport(ratio=1)
        expect(ann.hand.first).to_be_in_viewport(ratio=0.5)

    ann.click_button("Red 7 and more")
    expect(ann.hand).to_have_count(14)
    ann.play_card("Y7", "Ben")

    ann.assert_card_count(1, 13)
    expect(ann.hand).to_have_count(0)


def test_deflected_penalty_travels_or_is_labelled(start_server, create_player):
    url = start_server(create_arranger(["RD B1 B2", "RS G1 G2", "Y1 Y2 Y3"]), **BOTS_NEVER_MOVE)
    ann = create_player("Ann", has_motion=True).create_table(url)
    ben = create_player("Ben").join_table(ann)
    ann.add_bot("easy")
    ann.select_setting("Party")
    ann.start_match(ben)
    expect(ben.page.locator(".rules-summary")).to_contain_text("Deflect")
    ann.page.evaluate(
        f"""void new MutationObserver(() => (window.route ??= ({GET_PENALTY_ROUTE})()))
          .observe(document.body, {{ childList: true }})"""
    )
    ben.get_seat(2).evaluate(
        """(seat) => new MutationObserver(
          () => (window.bubbleText ??= seat.querySelector(".bubble")?.textContent)
        ).observe(seat, { childList: true })"""
    )

    ann.play_card("RD")
    ben.play_card("RS")

    assert ann.page.wait_for_function("() => window.route").json_value() == ["+2", 1, 2]
    assert ben.page.wait_for_function("() => window.bubbleText").json_value() == "+2"
    expect(ben.page.locator(".latest-event")).to_contain_text("You deflect the +2 to")


def test_kids_preset_offers_no_pass_call_or_challenge(start_server, create_player):
    hands = ["B1", "R1 W4", "G9 W", "Y2 Y3"]
    url = start_server(create_arranger(hands, draw="R2 Y9 Y9 Y8 Y8 B9"), **BOTS_NEVER_MOVE)
    ann = create_player("Ann").create_table(url)
    ben = create_player("Ben").join_table(ann)
    for _ in range(2):
        ann.add_bot("easy")
    ann.select_setting("Kids")
    ann.start_match(ben)

    ann.click_button("Draw a card")
    ann.assert_hand("R2 B1")
    expect(ann.page.locator(".actions button")).to_have_count(0)
    ann.play_card("R2")
    expect(ben.page.locator(".actions button")).to_have_text(["Draw a card"])
    ben.play_card("W4", "Blue")  # Opens no bluff warning.
    ben.assert_card_count(2, 6)


def test_partners_share_color_score_and_chart_line(start_server, create_player):
    url = start_server(create_arranger(["R1", "G7 W", "Y2 BS", "B3 B4"]))
    ann = create_player("Ann").create_table(url)
    for _ in range(3):
        ann.add_bot("easy")
    ann.enable_rules("Partners")
    ann.select_option("Lowest wins")
    ann.page.get_by_role("spinbutton", name="Hand size").fill("3")  # Shortens round 2.
    ann.page.keyboard.press("Enter")
    expect(ann.page.locator("footer .summary")).to_contain_text("Hand size: 3")
    ann.start_match()
    styles = ann.page.locator(".seat").evaluate_all(GET_AVATAR_STYLES)
    assert styles[:2] == styles[2:]
    assert [letter for letter, _hue in styles] == list("ABAB")
    assert styles[0][1] != styles[1][1]
    expect(ann.get_seat(2).locator(".visually-hidden")).to_contain_text("Your team")
    expect(ann.page.locator(".toolbar h1")).to_contain_text("lowest at 500")

    ann.play_card("R1")

    expect(ann.dialog).to_have_accessible_name("Your team wins the round!")
    expect(ann.dialog.locator(".rank b")).to_have_text(["1", "2"])
    expect(ann.dialog.locator(".total b")).to_have_text(["0", "64"])
    assert_accessible(ann.page)

    play_until([ann], ann.page.locator("dialog [data-key=replay]").count)  # Round 1 has no record.
    ann.click_button("Replay")
    expect(ann.page.locator(".plot polyline")).to_have_count(2)
    expect(ann.page.locator(".legend li").first).to_contain_text(re.compile("Ann.* and "))
