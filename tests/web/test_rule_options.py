"""The lobby's rules control, and the rules that "Play against bots" reuses."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.layout import assert_text_fits

from wildfour.game.rules import OPTIONS

pytestmark = pytest.mark.slow
MAX_LOBBY_HEIGHT = 1700


def test_host_configures_each_option_type_and_guest_sees_changes(start_server, create_player):
    ann = create_player().create_table(start_server())
    ben = create_player("Ben").join_table(ann)
    summary = ann.page.locator("footer .summary")
    assert ann.page.evaluate("document.documentElement.scrollHeight") < MAX_LOBBY_HEIGHT
    expect(ann.page.get_by_role("radio", name="Official")).to_be_checked()
    ann.select_setting("Family")
    expect(ben.page.locator(".differences b")).to_have_text(["Stacking", "Draw to match"])
    ben.click_button("I agree")
    expect(ann.page.get_by_text("Everyone is ready.")).to_be_visible()

    ann.open_option_groups()
    expect(ann.page.locator(".option-list .muted")).to_have_count(len(OPTIONS))
    expect(ann.page.get_by_text(str(OPTIONS["draw_by_choice"].default_summary))).to_be_visible()
    hand_size = ann.page.get_by_role("spinbutton", name="Hand size")
    for value in "16", "2", "4.5", "":  # None is an integer in 3..15.
        hand_size.fill(value)
        hand_size.press("Enter")
    for _ in range(2):
        ann.click_button("Hand size: one fewer")
    expect(summary).to_have_text("Stacking, Draw to match, Hand size: 5 · 500 points")
    expect(ann.page.get_by_role("radio", name="Family")).not_to_be_checked()
    ben.page.reload()
    expect(ben.page.locator(".changes li")).to_have_text([re.compile("5")])
    expect(ben.page.locator(".changes")).to_be_in_viewport(ratio=1)

    # Both clicks are in one task, so the second precedes the server's conversion of the target.
    ann.page.evaluate(
        """["Scoring Rounds won", "Partners"]
          .forEach((key) => document.querySelector(`[data-key="${key}"]`).click())"""
    )
    expect(summary).to_contain_text("Partners")
    expect(ann.page.get_by_role("radio", name="3 wins")).to_be_checked()
    for player in ann, ben:
        expect(player.page.locator(".conflict")).to_contain_text("needs 4, 6, 8 or 10 players")
        expect(player.page.locator(".conflict")).to_be_in_viewport(ratio=1)
        assert_text_fits(player.page)
        assert_accessible(player.page)
    for _ in range(2):
        ann.add_bot("easy")
    expect(ben.page.locator(".conflict")).to_have_count(0)
    expect(ben.page.locator(".team")).to_contain_text(["Ann", "Ben"])

    ann.enable_rules("Deflect")
    ann.page.get_by_role("switch", name="Stacking").uncheck()
    expect(summary).not_to_contain_text("Deflect")
    ann.select_setting("Official")
    expect(summary).to_have_text("Official rules · 500 points")


def test_bot_match_reuses_last_rules_and_opponents(start_server, create_player):
    url = start_server(settle_delay=600)
    ann = create_player().create_table(url)
    for level in "easy", "hard", "easy":
        ann.add_bot(level)
    ann.select_setting("Kids")
    ann.enable_rules("Partners")
    ann.start_match()

    ann.page.goto(url)
    setup = ann.page.locator("summary")
    expect(setup).to_contain_text(re.compile("Against 3 bots.*Hand size: 5.*Partners · One round"))
    ann.click_button("Play against bots")
    expect(ann.page.locator(".rules-summary")).to_contain_text("Partners")
    ann.click_button("Menu")
    expect(ann.dialog.get_by_text("Hard bot")).to_have_count(1)

    ann.page.goto(url)
    setup.click()
    ann.page.get_by_role("radio", name="2").check()
    ann.click_button("Play against bots")
    expect(ann.page.locator(".conflict")).to_contain_text("needs 4, 6, 8 or 10 players, not 3")
    ann.add_bot("easy")
    ann.start_match()
