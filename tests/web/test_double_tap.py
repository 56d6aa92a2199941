"""Double taps, and taps that race the server's answer on a slow link."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.player_page import create_arranger

pytestmark = pytest.mark.slow

NO_TIMEOUT = 600
LONG_HOLD = {"call_grace_period": NO_TIMEOUT, "missed_call_hold": NO_TIMEOUT}
# Runs in the page, so that a slow test runner cannot let the bot move first.
JUMP_IN_WHEN_OFFERED = """() => {
  const observer = new MutationObserver(() => {
    const button = document.querySelector('[data-key="Jump in!"]');
    if (button) observer.disconnect();
    button?.click();
  });
  observer.observe(document.querySelector(".actions"), { childList: true, subtree: true });
}"""


class TimedTaps:
    """Taps with explicit timestamps, which a slow machine cannot spread out."""

    def __init__(self, create_player):
        self._devtools = create_player.page.context.new_cdp_session(create_player.page)
        self._start_time = create_player.page.evaluate("Date.now() / 1000")

    def tap_point(self, point, seconds):
        event = {"x": point[0], "y": point[1], "button": "left", "clickCount": 1}
        event["timestamp"] = self._start_time + seconds
        for event_type in "mousePressed", "mouseReleased":
            self._devtools.send("Input.dispatchMouseEvent", {"type": event_type, **event})


def get_point(locator, x_offset=None, y_offset=None):
    """Return a point at these offsets within `locator`, by default its centre."""
    box = locator.bounding_box()
    return box["x"] + (x_offset or box["width"] / 2), box["y"] + (y_offset or box["height"] / 2)


@pytest.fixture
def start_delayed_table(start_server, start_proxy, create_player):
    """Seat Ann and Ben behind a proxy with a 300 ms round trip, and return it with them."""

    def start_with_proxy(*hands, timing=None, **position):
        url = start_server(create_arranger(hands, **position), **timing or {})
        proxy = start_proxy(url, round_trip_seconds=0)
        ann = create_player("Ann").create_table(proxy.url)
        ben = create_player("Ben").join_table(ann)
        ann.start_match(ben)
        proxy.round_trip_seconds = 0.3
        return proxy, ann, ben

    return start_with_proxy


def test_uno_tapped_while_play_is_in_flight_counts(start_delayed_table):
    proxy, ann, ben = start_delayed_table("R1 B2", "G1 G2")
    with proxy.buffer_responses():
        ann.play_card("R1")
        ann.click_button("Uno!")
        ann.assert_hand("R1 B2")
    expect(ben.live_region).to_contain_text("Ann calls Uno!")
    expect(ben.get_button("Catch!")).to_have_count(0)
    ann.assert_hand("B2")
    expect(ann.toast).to_have_count(0)


def test_uno_tapped_while_play_is_held_counts(start_delayed_table):
    _, ann, ben = start_delayed_table("R1 B2", "R3 G1", timing=LONG_HOLD)
    ann.play_card("R1")
    ben.play_card("R3")
    expect(ben.prompt).to_contain_text("A moment for anyone to catch")
    ben.click_button("Uno!")
    ann.click_button("Uno!")
    expect(ann.live_region).to_contain_text("Ben calls Uno!")
    expect(ann.get_button("Catch!")).to_have_count(0)


@pytest.mark.parametrize("method", ["button", "key", "picker"])
def test_second_uno_does_not_cancel_call(start_table, method):
    ann, ben = start_table("B2 W", "G1 G2")
    if method == "picker":
        ann.tap_card("W")
    for _ in range(2):
        if method == "key":
            ann.page.keyboard.press("u")
        else:
            ann.click_button(re.compile("Uno"))
    expect(ann.live_region).to_contain_text("You will call Uno as you play.")
    if method != "picker":
        ann.tap_card("W")
    ann.click_button(re.compile("^Blue"))
    expect(ben.live_region).to_contain_text("Ann calls Uno!")


def test_seven_zero_prompt_names_only_plays_that_owe_call(start_table):
    ann, ben, _ = start_table("R1 R7 B1 B2 B3 B4 B5", "G1", "Y1 Y2 Y3", rules=["Seven-zero"])
    tip = ann.page.locator(".tip")
    expect(ann.prompt).to_have_text("Your turn: tap a bright card")
    expect(tip).to_have_text("Playing Red 7 can leave you one card: tap Uno first.")
    ann.click_button("Uno!")
    expect(tip).to_have_text("You will call Uno if your play leaves you one card.")
    ann.play_card("R7", "Ben")
    expect(ben.live_region).to_contain_text("Ann calls Uno!")


def test_double_tap_on_duplicate_card_plays_once(start_table):
    ann, ben = start_table("RS RS B1 B2", "G1 G2")
    taps, point = TimedTaps(ann), get_point(ann.get_card("RS"), 60, 60)
    taps.tap_point(point, 0)
    ann.assert_hand("RS B1 B2")
    taps.tap_point(point, 0.2)
    ann.tap_card("B2")
    expect(ann.toast).to_contain_text("Blue 2 does not go on Red Skip")
    ann.assert_hand("RS B1 B2")
    taps.tap_point(point, 60)
    ben.assert_card_count(0, 2)


def test_quick_tap_on_adjacent_card_is_not_double_tap(start_table):
    ann, ben = start_table("Y1 G5 B1 B2 B3 B4 B6 B7", "G1 G2")
    taps, (x, y) = TimedTaps(ann), get_point(ann.get_card("G5"), 20, 50)
    taps.tap_point((x - 28, y), 0)
    expect(ann.toast).to_contain_text("Yellow 1 does not go on")
    taps.tap_point((x, y), 0.2)
    ben.assert_top_card("Green 5")


def test_second_tap_on_draw_does_not_keep_card(start_delayed_table):
    _, ann, ben = start_delayed_table("B1 B2 B3", "G1 G2", draw="R9")
    taps, point = TimedTaps(ann), get_point(ann.get_button("Draw a card"))
    taps.tap_point(point, 0)
    expect(ann.get_button("Keep it")).to_be_visible()
    taps.tap_point(point, 0.45)
    taps.tap_point(point, 0.9)
    ann.play_card("R9")
    ben.assert_top_card("Red 9")


def test_later_tap_at_same_point_keeps_card(start_table):
    ann, ben = start_table("B1 B2 B3", "G1 G2", draw="R9")
    taps, point = TimedTaps(ann), get_point(ann.get_button("Draw a card"))
    taps.tap_point(point, 0)
    expect(ann.get_button("Keep it")).to_be_visible()
    # The button scales in, and covers `point` only once it has grown.
    ann.get_button("Keep it").element_handle().wait_for_element_state("stable")
    taps.tap_point(point, 120)
    expect(ben.prompt).to_contain_text("Your turn")


# Counts each `ack` as lost, as if it were still behind its update.
DROP_ACKS = """() => {
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const value = parse(text);
    return value?.type === "ack" ? { ...value, id: "dropped" } : value;
  };
}"""


def test_move_between_update_and_ack_is_sent(start_table):
    ann, ben = start_table("B1 B2 B3", "G1 G2", draw="R9")
    expect(ann.prompt).to_contain_text("Your turn")
    ann.page.evaluate(DROP_ACKS)
    ann.page.keyboard.press("d")
    expect(ann.get_button("Keep it")).to_be_visible()
    ann.page.keyboard.press("p")
    expect(ben.prompt).to_contain_text("Your turn")


def test_bot_waits_while_swap_of_jump_in_is_chosen(start_server, start_proxy, create_player):
    hands = "R1 R7 B1 B2", "R7 R9 G1 G2", "Y1 Y2 Y3"
    think_seconds = 3
    url = start_server(
        create_arranger(hands),
        move_delay=(think_seconds, think_seconds),
        jump_choice_timeout=NO_TIMEOUT,
    )
    proxy = start_proxy(url, round_trip_seconds=0)
    ann = create_player("Ann").create_table(proxy.url)
    ben = create_player("Ben").join_table(ann)
    ann.add_bot("medium")
    ann.enable_rules("Jump-in", "Seven-zero")
    ann.start_match(ben)
    proxy.round_trip_seconds = 0.3
    ann.play_card("R1")
    ann.page.evaluate(JUMP_IN_WHEN_OFFERED)
    ben.play_card("R7")
    ben.click(ben.dialog.locator(".picker-option").filter(has_not_text="Ann"))
    expect(ann.dialog).to_have_accessible_name("Swap hands with…")
    ann.page.wait_for_timeout((think_seconds + 1) * 1000)
    ann.click_button(re.compile("^Ben"))
    ben.assert_hand("B1 B2")


def test_picker_closes_with_toast_when_another_player_moves(start_table):
    ann, ben, cat = start_table("R7 R9 B2", "G1 G2 G3", "R7 Y1 Y2", rules=["Jump-in", "Seven-zero"])
    ann.play_card("R7", "Ben")
    cat.click_button("Jump in!")
    expect(cat.dialog).to_have_accessible_name("Swap hands with…")
    ben.play_card("R9")
    expect(cat.toast).to_have_text("The game moved on before you chose.")
    expect(cat.dialog).to_have_count(0)
