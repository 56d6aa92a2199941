import re

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.layout import assert_text_fits

pytestmark = pytest.mark.slow


def test_guided_round_teaches_matching_challenging_and_calling(start_server, create_player):
    ann = create_player(viewport=(360, 560))
    ann.page.goto(f"{start_server()}/learn")
    guide = ann.page.locator(".guide")
    expect(guide).to_contain_text("step 1 of 7")
    assert_accessible(ann.page)
    ann.tap_card("G6")
    expect(ann.toast).to_contain_text("Green 6 does not go on Red 7")
    ann.play_card("R5")
    ann.play_card("B2")
    expect(guide).to_contain_text("so draw a card")
    ann.click_button("Draw a card")
    ann.play_card("B4")

    expect(guide).to_contain_text("Challenge it!")
    assert_text_fits(ann.page)
    ann.click_button(re.compile("^Challenge"))
    expect(ann.dialog).to_contain_text("bluff")
    ann.page.keyboard.press("Escape")

    ann.play_card("G6")
    expect(ann.toast).to_contain_text("Tap Uno, then your green 6")
    ann.page.keyboard.press("u")
    ann.play_card("G6")
    ann.play_card("Y6")
    expect(ann.page.get_by_role("link", name="Play a real game")).to_be_visible()
