"""Hints, and the replay of a round with its review."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.autoplay import finish_match
from support.browser.axe import assert_accessible
from support.browser.layout import assert_text_fits
from support.browser.player_page import create_arranger
from support.browser.replays import get_shared_replay_url

from wildfour import Match

pytestmark = pytest.mark.slow


def start_bot_match(player, url):
    player.create_table(url).add_bot("easy")
    player.select_setting("One round")
    player.start_match()
    return player


def test_hint_highlights_card_and_color_until_next_move(start_server, create_player):
    url = start_server(create_arranger(["G1 G2 G3 W", "Y1 Y2 B4 B6"]), move_delay=(600, 600))
    ann = start_bot_match(create_player(), url)
    ann.click_button("Hint")
    tip = ann.page.locator(".tip")
    expect(tip).to_have_text(re.compile(r"Wild, naming green.* \d+%"))
    expect(ann.get_card("W")).to_have_attribute("data-hinted", "")
    ann.tap_card("W")
    expect(ann.dialog.locator("[data-hinted]")).to_contain_text("Green")
    ann.page.keyboard.press("Enter")
    expect(ann.page.locator(".active-color")).to_have_text("Green")
    expect(tip).to_be_hidden()
    expect(ann.get_button("Hint")).to_be_disabled()


def test_draw_hint_highlights_draw_button(start_server, create_player):
    ann = start_bot_match(create_player(), start_server(create_arranger(["G1 G2 G3", "Y1 Y2"])))
    ann.click_button("Hint")
    expect(ann.get_button("Draw a card")).to_have_attribute("data-hinted", "")


def test_hint_button_is_hidden_with_human_opponents(start_table):
    ann, _ = start_table("R1 R2", "G1 G2")
    expect(ann.prompt).to_contain_text("Your turn")
    expect(ann.get_button("Hint")).to_have_count(0)


@pytest.fixture
def replay_page(start_server, create_player):
    """The replay page of a seeded round in which Ann always played her first playable card."""
    ann = start_bot_match(create_player(viewport=(360, 640)), start_server())
    finish_match(ann)
    ann.click_button("Replay")
    visitor = create_player("Ben", viewport=(360, 640))
    visitor.page.goto(get_shared_replay_url(ann))
    return visitor.page


def test_replay_page_matches_record_and_review(replay_page):
    assert_hands_match_record(replay_page)
    assert_chart_matches_review(replay_page)
    assert_text_fits(replay_page)
    assert_accessible(replay_page)


def assert_hands_match_record(replay_page):
    hands = replay_page.locator(".replay-hands .card-row")
    expect(hands).to_have_count(2)
    with replay_page.expect_download() as download:
        replay_page.get_by_role("link", name="Download the record").click()
    recorded_round = Match.load(download.value.path()).round
    assert all(hand.get_by_role("img").count() >= 7 for hand in hands.all())

    replay_page.get_by_role("button", name="Forward one move").click()
    replay_page.keyboard.press("ArrowRight")
    expect(replay_page.locator(".narration")).to_contain_text("Move 2 of")
    replay_page.get_by_role("button", name="To the end").click()

    expect(replay_page.locator(".narration")).to_contain_text("wins the round")
    for seat, hand in enumerate(hands.all()):
        displayed = [card.get_attribute("aria-label") for card in hand.get_by_role("img").all()]
        assert displayed == [card.label for card in recorded_round.hand(seat)]
    replay_page.get_by_text("Was the shuffle fair?").click()
    expect(replay_page.get_by_text(recorded_round.secret.hex())).to_be_visible()


def assert_chart_matches_review(replay_page):
    expect(replay_page.locator(".plot polyline")).to_have_count(
        2, timeout=300_000
    )  # It may compile.
    review = replay_page.evaluate(
        "fetch(`${location}/review.json`).then((answer) => answer.json())"
    )
    worst_mistake, mistakes = review["mistakes"][0], replay_page.locator(".mistakes button")
    expect(mistakes.locator("span")).to_have_text(
        [mistake["text"] for mistake in review["mistakes"]]
    )

    mistakes.first.click()

    expect(replay_page.get_by_role("slider")).to_have_value(str(worst_mistake["step"]))
    hand = replay_page.locator(".replay-hands li").nth(worst_mistake["seat"])
    expect(hand.get_by_text(worst_mistake["text"])).to_be_in_viewport(ratio=1)
    displayed = int(re.search(r"(\d+)% to win", hand.inner_text())[1])
    assert displayed == pytest.approx(
        100 * review["chances"][worst_mistake["step"]][worst_mistake["seat"]], abs=0.51
    )
