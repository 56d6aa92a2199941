"""Each client uses its browser's language, and translated text fits a small viewport."""

import pytest
from playwright.sync_api import expect
from support.browser.layout import assert_no_overlap, assert_text_fits
from support.browser.player_page import create_arranger

from wildfour.language import _, language_for, ngettext

pytestmark = pytest.mark.slow

SMALL_VIEWPORT = 360, 640


@pytest.mark.parametrize("language_tag", ["en-US", "de-AT", "es-MX", "fr-CA"])
def test_guest_ui_is_translated_without_overflow(start_server, create_player, language_tag):
    translate = language_for(language_tag).say
    url = start_server(create_arranger(["B1 W4", "G1 W4"], draw="Y1 Y2 Y3 Y4"))
    ann, ben = (
        create_player("Ann").create_table(url),
        create_player("Ben", SMALL_VIEWPORT, language=language_tag),
    )
    ann.enable_rules("Stacking")

    ben.page.goto(ann.page.url)
    ben.page.get_by_label(translate(_("Your name"))).fill("Ben")
    expect(ben.page.locator("html")).to_have_attribute("lang", language_tag[:2])
    ben.click_button(translate(_("Join the table")))
    ben.click_button(translate(_("I agree")))
    expect(ann.page.get_by_text("Everyone is ready.")).to_be_visible()
    assert_text_fits(ben.page)

    ann.click_button("Deal")
    ann.play_card("W4", "Blue")
    expect(ben.get_button(translate(_("Catch!")))).to_be_visible()
    ben.click_button(translate(_("Uno!")))
    expect(ben.page.locator(".actions button")).to_have_count(4)
    assert_no_overlap(ben.page, ".actions button, main .status")
    assert_text_fits(ben.page)

    for seat, count in (0, 1), (1, 2):
        count_label = translate(ngettext("{count} card", "{count} cards", count))
        expect(ben.get_seat(seat).locator(".visually-hidden")).to_contain_text(f", {count_label}, ")
    ben.click_button(translate(_("Challenge")))
    expect(ben.dialog).to_have_accessible_name(translate(_("It was honest")))
    assert_no_overlap(ben.page, ".actions button")
    # The server's sentences are translated too.
    expect(ann.page.locator(".latest-event")).to_contain_text("it was honest")
    assert ("it was honest" in ben.page.locator(".latest-event").inner_text()) == (
        language_tag == "en-US"
    )


@pytest.mark.parametrize(
    ("language_tag", "expected_label"),
    [("de", "Mit Freunden"), ("es", "con amigos"), ("fr", "entre amis"), ("ja", "with friends")],
)
def test_home_page_uses_browser_language_or_english(
    start_server, create_player, language_tag, expected_label
):
    page = create_player(viewport=SMALL_VIEWPORT, language=language_tag).page
    page.goto(start_server())
    expect(page.locator(".primary")).to_contain_text(expected_label)
    page.locator("summary").click()
    assert_text_fits(page)
