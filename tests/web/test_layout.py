"""No element overlaps another or leaves the viewport, at any table or viewport size."""

import pytest
from playwright.sync_api import expect
from support.browser.layout import assert_no_overlap, resize_viewport
from support.browser.player_page import create_arranger

from wildfour.game.cards import CARDS

pytestmark = pytest.mark.slow

VIEWPORTS = (360, 640), (390, 844), (844, 390), (1280, 800)
GUEST_NAMES = (
    "Wolfeschlegelsteinhausen",
    "عبد الرحمن بن محمد",
    "Александра Петровна",
    "山田太郎と花子のおばあちゃん",
    "Grandma 👵 Josephine",
    "Jo",
    "Nguyễn Thị Minh Khai",
    "דניאל",
    "Mary-Kate O'Sullivan",
)
THIRTY_CARDS = " ".join([*CARDS[1:52:2], "R0", "Y8", "W", "W4"])
TABLE_PARTS = (
    ".toolbar > *, .seat-group .seat, .deck, .discards, .active-color, .recent-events, main "
    ".status, .actions button, .hand"
)

# A card passes if its corner's face and symbol both show, and a 24-pixel square of it can be hit.
FIND_OBSCURED_CARDS = """() => [...document.querySelectorAll(".hand button")].filter((card) => {
  const isHit = (x, y) => card.contains(document.elementFromPoint(x, y));
  const marks = [...card.querySelectorAll(".glyph, .corner-symbol, .color-symbol")]
    .map((mark) => mark.getBoundingClientRect());
  const { x, y, width, height } = card.querySelector("svg").getBoundingClientRect();
  const corner = marks.filter(
    (mark) => mark.right < x + width * 0.42 && mark.bottom < y + height * 0.4);
  return !(
    corner.length &&
    corner.every((mark) => isHit(mark.right - 1, mark.bottom - 1)) &&
    [5, 29].every((dx) => [6, 30].every((dy) => isHit(x + dx, y + dy)))
  );
}).map((card) => card.dataset.card)"""


@pytest.mark.parametrize("player_count", [2, 4, 10])
def test_thirty_cards_and_long_names_fit_every_viewport(
    start_server, create_player, socket_guests, player_count
):
    guest_hands = ["R2", "R4", "R6", "R8", "Y1", "Y3", "G2", "G4", "B1 B1 B3 B3 B5 B5 B7 B7 B9 B9"]
    ann = create_player().create_table(
        start_server(create_arranger([THIRTY_CARDS, *guest_hands[: player_count - 1]], top="G7"))
    )
    socket_guests.join_table(ann, GUEST_NAMES[: player_count - 1])
    for viewport in VIEWPORTS:
        resize_viewport(ann.page, *viewport)
    ann.start_match()
    expect(ann.hand).to_have_count(30)
    expect(ann.page.locator(".seat-group .seat")).to_have_count(player_count - 1)

    for width, height in VIEWPORTS:
        resize_viewport(ann.page, width, height)
        assert_no_overlap(ann.page, TABLE_PARTS)
        assert ann.page.evaluate(FIND_OBSCURED_CARDS) == [], (width, height)


def test_oversized_hand_scrolls(start_table):
    ann, ben = start_table("*", "G1 G2", viewport=VIEWPORTS[0])
    expect(ann.hand).to_have_count(105)
    ann.play_card("W", "Green")
    ben.assert_top_card("Wild")
