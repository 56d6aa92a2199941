"""Layout at the viewport sizes that a small phone's browser bars leave."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.layout import (
    assert_inside,
    assert_no_overlap,
    assert_text_fits,
    resize_viewport,
)
from support.browser.player_page import create_arranger

pytestmark = pytest.mark.slow

VIEWPORTS = (320, 454), (360, 512), (375, 553), (568, 320), (360, 640)
GUEST_NAMES = (
    "Alexandra",
    "Alexander",
    "Alexandre",
    "Christopher Smith",
    "Christopher Jones",
    "Christopher",
    "Александра Петровна",
    "Александр Петрович",
    "Jo",
)
GUEST_HANDS = "R2 Y2", "R4 Y4", "R6 Y6", "R8 Y8", "Y1 B1", "Y3 B3", "G2 B2", "G4 B4", "G6 B6"
TABLE_PARTS = (
    ".toolbar > *, .seat-group .seat, .deck, .discards, .active-color, .direction-indicator "
    ".small, main .status, .actions button, .hand"
)
MIN_TOP_CARD_WIDTH = 44

# The characters that are laid out inside the element's box, so not those behind an ellipsis.
VISIBLE_TEXTS = """(elements) => elements.map((element) => {
  const box = element.getBoundingClientRect(), range = new Range();
  return element.textContent.split("").filter((_, index) => {
    range.setStart(element.firstChild, index);
    range.setEnd(element.firstChild, index + 1);
    const ellipsisWidth = element.scrollWidth > element.clientWidth ? 12 : 0;
    return range.getBoundingClientRect().right <= box.right - ellipsisWidth + 0.5;
  }).join("");
})"""


@pytest.fixture
def start_timed_round(start_server, create_player, socket_guests):
    """Return a function that deals `hand` to Ann, who is in turn with her clock running."""

    def deal_timed_round(hand, player_count=10):
        guest_count = player_count - 1
        url = start_server(create_arranger([hand, *GUEST_HANDS[:guest_count]]), timer_scale=10)
        ann = create_player().create_table(url)
        ann.enable_rules("Seven-zero")
        ann.select_setting("60 s")
        socket_guests.join_table(ann, GUEST_NAMES[:guest_count])
        ann.start_match()
        expect(ann.page.locator("main .countdown")).to_be_visible()
        return ann

    return deal_timed_round


def assert_table_fits(page):
    assert_no_overlap(page, TABLE_PARTS)
    assert_inside(page, ".prompt, main .countdown", "main .status")
    assert_text_fits(page)
    top_card_width = page.locator(".discards").bounding_box()["width"]
    assert top_card_width >= MIN_TOP_CARD_WIDTH, page.viewport_size
    expect(page.locator(".hand button").first).to_be_in_viewport(ratio=0.5)


def assert_names_differ(page, selector):
    visible_names = page.locator(selector).evaluate_all(VISIBLE_TEXTS)
    assert len(set(visible_names)) == len(GUEST_NAMES), (page.viewport_size, visible_names)


@pytest.mark.parametrize("player_count", [2, 6, 10])
def test_table_fits_with_and_without_error_toast(start_timed_round, player_count):
    ann = start_timed_round("R7 Y5 G1 G3 B5 B7 B9", player_count)
    for viewport in VIEWPORTS:
        resize_viewport(ann.page, *viewport)
        assert_table_fits(ann.page)

        ann.tap_card("G3")

        expect(ann.toast).to_contain_text("Green 3")
        assert_table_fits(ann.page)
        assert_no_overlap(
            ann.page, ".toast, .prompt, main .countdown, .seat-group .seat, .discards, .actions"
        )


def test_similar_names_differ_at_seats_and_in_swap_picker(start_timed_round):
    ann = start_timed_round("R7 G1 G3")
    for viewport in VIEWPORTS:
        resize_viewport(ann.page, *viewport)
        assert_names_differ(ann.page, ".seat-group .name")
    resize_viewport(ann.page, 1280, 800)
    expect(ann.get_seat(1).locator(".name")).to_have_text("Alexandra")

    ann.tap_card("R7")

    for viewport in VIEWPORTS:
        resize_viewport(ann.page, *viewport)
        assert_names_differ(ann.page, ".swap-picker .name")
        assert_no_overlap(ann.page, ".turn-status, .dialog-header, .dialog-body")


def test_challenge_dialog_shows_turn_and_countdown(start_server, create_player, socket_guests):
    two_row_hand = "G1 G1 G2 G3 G3 G5 G5 G7 G7 G8 G8 G9 G9 Y9"
    url = start_server(
        create_arranger(["R1 B2 B3 W4", two_row_hand, *GUEST_HANDS[:8]]), timer_scale=10
    )
    ann = create_player().create_table(url)
    ann.select_setting("60 s")
    ben = create_player("Ben").join_table(ann)
    socket_guests.join_table(ann, GUEST_NAMES[:8])
    ann.start_match(ben)
    ann.tap_card("W4")
    ann.click_button("Bluff")
    ann.click_button(re.compile("^Green"))
    expect(ben.page.locator(".tip")).to_contain_text("held a red card")
    for viewport in VIEWPORTS:
        resize_viewport(ben.page, *viewport)
        assert_table_fits(ben.page)

    ben.click_button("Challenge")

    expect(ben.dialog).to_have_accessible_name("It was a bluff!")
    for viewport in VIEWPORTS:
        resize_viewport(ben.page, *viewport)
        expect(ben.dialog.get_by_text("Your turn", exact=True)).to_be_in_viewport(ratio=1)
        expect(ben.dialog.get_by_role("timer")).to_be_in_viewport(ratio=1)
        assert_no_overlap(ben.page, ".turn-status > *, .dialog-header, .dialog-body")


def test_timed_out_seat_shows_caption(start_server, create_player):
    ann = create_player(viewport=VIEWPORTS[0]).create_table(start_server(timer_scale=0.01))
    ann.select_setting("60 s")
    ben = create_player("Ben").join_table(ann)

    ann.start_match(ben)

    expect(ann.get_seat(1).locator(".caption")).to_have_text("Timed out")
