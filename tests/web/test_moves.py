"""Each kind of move and each house rule, performed by clicking."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.player_page import create_arranger

pytestmark = pytest.mark.slow

RECORD_STATUS_LINES = """() => {
  window.statusLines = [];
  new MutationObserver(() => statusLines.push(document.querySelector(".latest-event")?.textContent))
    .observe(document.body, { childList: true, subtree: true });
}"""


def test_playable_cards_are_marked_and_illegal_moves_explained(start_table):
    ann, _ = start_table("R1 G5 B3", "G1 G2")
    expect(ann.hand).to_have_count(3)
    names = [card.get_attribute("aria-label") for card in ann.hand.all()]
    assert names == ["Red 1, playable", "Green 5, playable", "Blue 3"]
    ann.tap_card("B3")
    expect(ann.toast).to_contain_text("Blue 3 does not go on Red 5")
    ann.click_button("Draw a card")
    expect(ann.toast).to_contain_text("You have a card that fits")
    ann.assert_hand("R1 G5 B3")


def test_stacking_and_four_on_two(start_table):
    ann, ben = start_table("RD B1 B2 W4", "GD G1 G2", rules=["Stacking", "+4 on +2"])
    ann.play_card("RD")
    expect(ben.page.get_by_role("img", name="2 cards owed")).to_be_visible()
    ben.play_card("GD")
    ann.play_card("W4", "Blue")
    ben.click_button("Take 8")
    ann.assert_card_count(1, 10)


def test_seven_swaps_and_zero_rotates_hands(start_table):
    ann, ben, cat = start_table("R7 B1 B2", "R0 G1 G2", "Y1 Y2 Y3", rules=["Seven-zero"])
    ann.play_card("R7", "Cat")
    ann.assert_hand("Y1 Y2 Y3")
    cat.assert_hand("B1 B2")
    ben.play_card("R0")
    ann.assert_hand("B1 B2")
    ben.assert_hand("Y1 Y2 Y3")
    cat.assert_hand("G1 G2")


def test_jump_in(start_table):
    ann, ben, cat = start_table("R3 B1 B2", "R9 G1 G2", "R3 Y1 Y2", rules=["Jump-in"])
    ann.play_card("R3")
    cat.click_button("Jump in!")
    cat.assert_hand("Y1 Y2")
    expect(ben.prompt).to_contain_text("Ann")


def test_draw_to_match(start_table):
    ann, ben = start_table("B1 B2", "G1 G2", draw="Y1 Y2 R9", rules=["Draw to match"])
    ann.click_button("Draw a card")
    ann.assert_hand("R9 Y1 Y2 B1 B2")
    drawn = ann.page.locator(".hand [data-drawn]")
    assert [card.get_attribute("data-card") for card in drawn.all()] == ["R9", "Y1", "Y2"]
    ann.play_card("R9")
    ben.assert_top_card("Red 9")
    expect(drawn).to_have_count(0)


def test_automatic_pass_is_announced_without_button(start_table):
    ann, _ = start_table("B1 B2 B3", "G1 G2", draw="Y1", timing={"forced_move_delay": (600, 600)})
    ann.click_button("Draw a card")
    expect(ann.prompt).to_have_text("No match: your turn passes")
    expect(ann.get_button("Pass")).to_have_count(0)


def test_status_shows_move_with_consequences(start_table):
    ann, ben = start_table("RD B1 B2", "G1 G2", draw="Y1 Y2")
    ann.play_card("RD")
    expect(ben.page.locator(".latest-event")).to_have_text(
        "Ann plays Red Draw Two. You draw Yellow 1 and Yellow 2. You lose a turn."
    )


def test_status_keeps_timeout_notice_with_stand_in_move(start_server, create_player):
    ann = create_player("Ann").create_table(
        start_server(create_arranger(["R1 B2 B3", "G1 G2"]), timer_scale=0.05)
    )
    ben = create_player("Ben").join_table(ann)
    ann.select_setting("60 s")
    ann.page.evaluate(RECORD_STATUS_LINES)
    ann.start_match(ben)
    line = ann.page.wait_for_function("() => statusLines.find((line) => line?.includes('Red 1'))")
    assert re.fullmatch("Ann ran out of time.* Your stand-in plays Red 1.", line.json_value())


def test_no_action_finish(start_table):
    ann, ben = start_table("RS", "G1 G2", draw="Y1", rules=["No action finish"])
    ann.tap_card("RS")
    expect(ann.toast).to_contain_text("the last card must be a number")
    ann.click_button(re.compile("^Draw pile"))
    expect(ben.prompt).to_contain_text("Your turn")


def test_draw_by_choice(start_table):
    ann, ben = start_table("R1 R2", "G1 G2", draw="R9", rules=["Draw by choice"])
    ann.click_button("Draw a card")
    ann.click_button("Keep it")
    expect(ben.prompt).to_contain_text("Your turn")
    ann.assert_hand("R1 R2 R9")


def test_bluff_warns_player_and_reveals_hand_once_to_challenger(start_table):
    ann, ben, cat = start_table("R1 B2 W4", "G1 G2", "Y1 Y2", draw="Y6 Y7 Y8 Y9")
    ann.tap_card("W4")
    expect(ann.dialog).to_contain_text("You hold a red card")
    ann.click_button("Bluff")
    ann.click_button(re.compile("^Green"))
    expect(ben.page.locator(".tip")).to_contain_text("held a red card")
    ben.click_button("Challenge")

    expect(ben.dialog).to_have_accessible_name("It was a bluff!")
    displayed = [card.get_attribute("aria-label") for card in ben.dialog.get_by_role("img").all()]
    assert displayed == ["Red 1", "Blue 2"]
    expect(ben.dialog.get_by_text("Ann draws 4 cards.", exact=True)).to_be_visible()
    cat.assert_card_count(0, 6)
    expect(cat.dialog).to_have_count(0)
    ben.page.reload()
    ben.assert_card_count(0, 6)
    expect(ben.dialog).to_have_count(0)


def test_catch_deals_penalty(start_table):
    ann, ben = start_table("R1 B2", "G1 G2")
    ann.play_card("R1")
    expect(ann.prompt).to_have_text("Quick, tap Uno!")
    ben.click_button("Catch!")
    ben.assert_card_count(0, 3)
    expect(ben.get_button("Catch!")).to_have_count(0)


def test_repeated_catch_loses_to_call_in_grace_period(start_table):
    ann, ben = start_table(
        "R1 B2", "G1 G2", timing={"call_grace_period": 600, "missed_call_hold": 600}
    )
    ann.play_card("R1")
    for _ in range(3):
        ben.click_button("Catch!")
    expect(ben.get_button("Catch!")).to_have_attribute("aria-pressed", "true")
    ann.click_button("Uno!")
    expect(ben.toast).to_have_text("Ann called Uno in time.")
    ben.assert_card_count(0, 1)


def test_held_play_shows_prompt_and_pending_card(start_table):
    ann, ben = start_table(
        "R1 B2", "R3 G1 G2", timing={"call_grace_period": 600, "missed_call_hold": 600}
    )
    ann.play_card("R1")
    ben.play_card("R3")
    expect(ben.prompt).to_contain_text("A moment for anyone to catch")
    expect(ben.get_card("R3")).to_have_attribute("data-pending", "")
    ann.click_button("Uno!")
    ann.assert_top_card("Red 3")


def test_picker_defers_play_and_keeps_armed_call(start_table):
    ann, ben = start_table("B2 W", "G1 G2")
    ann.click_button("Uno!")
    ann.tap_card("W")
    expect(ann.dialog).to_have_accessible_name("Choose a colour")
    ben.page.keyboard.press("c")
    expect(ben.toast).to_contain_text("You can catch only")
    ben.assert_top_card("Red 5")
    ben.assert_card_count(0, 2)

    ann.click_button(re.compile("^Blue"))
    expect(ben.page.locator(".active-color")).to_have_text("Blue")
    expect(ben.live_region).to_contain_text("Ann plays Wild, naming blue. Ann calls Uno!")
    expect(ben.get_button("Catch!")).to_have_count(0)


def test_cancelled_picker_sends_no_action(start_table):
    ann, ben = start_table("R1 B2 W", "G1 G2")
    ann.tap_card("W")
    ann.click_button("Close")
    expect(ann.dialog).to_have_count(0)
    ann.assert_hand("R1 B2 W")
    ann.play_card("R1")
    ben.assert_top_card("Red 1")
    ann.assert_hand("B2 W")


def test_initial_wild_opens_color_picker(start_table):
    ann, ben = start_table("R1 B2 B3", "G1 G2", top=None, draw="W")
    ann.click_button("Choose colour")
    ann.click_button(re.compile("^Blue"))
    expect(ben.page.locator(".active-color")).to_have_text("Blue")


def test_results_show_hands_points_and_totals(start_table):
    ann, ben, _ = start_table("R1", "G7 W", "Y2 BS")
    ann.play_card("R1")
    expect(ann.dialog).to_have_accessible_name("You win the round!")
    rows = ben.dialog.get_by_role("listitem")
    expect(rows).to_contain_text(["+79 points", "Left with 57 points", "Left with 22 points"])
    expect(rows.locator(".total b")).to_have_text(["79", "0", "0"])
    for row, card in (1, "Green 7"), (1, "Wild"), (2, "Yellow 2"), (2, "Blue Skip"):
        expect(rows.nth(row).get_by_role("img", name=card)).to_be_visible()
