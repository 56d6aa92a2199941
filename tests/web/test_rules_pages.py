"""The questions, the referee and the printed sheet, on a small phone."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.layout import assert_text_fits

from wildfour.game.rules import OPTIONS
from wildfour.language import CODES
from wildfour.referee.terms import VOCABULARY

pytestmark = pytest.mark.slow

SMALL_VIEWPORT = 360, 640
MAX_FIRST_LOAD_BYTES = 110_000
SUM_TRANSFERS = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, { transferSize }) => sum + transferSize, 0)"""
SWITCH_NAMES = [name for name, option in OPTIONS.items() if option.default is False]
LONGEST_RULES = ",".join([*SWITCH_NAMES, "hand_size=10", "uno_penalty=4", "scoring=lowest"])


def pick_cards(player, field_label, *button_names):
    player.page.get_by_role("group", name=field_label).get_by_role("button").last.click()
    for name in button_names:
        player.dialog.get_by_role("button", name=name, exact=True).click()
    expect(player.dialog).to_have_count(0)


def assert_usable(page):
    assert_text_fits(page)
    assert_accessible(page)


def test_search_follows_options_and_survives_reload(start_server, create_player):
    ann = create_player(viewport=SMALL_VIEWPORT)
    page, first_answer = ann.page, ann.page.locator(".question").first
    page.goto(f"{start_server()}/rules")
    expect(page.locator(".question")).to_have_count(len(VOCABULARY["questions"]))
    assert_usable(page)
    page.get_by_role("searchbox").fill("Plus Four on a draw 2")
    expect(first_answer).to_contain_text("Can I play a +4 on a +2? No")

    ann.click_button(re.compile("Change"))
    ann.open_option_groups()
    page.get_by_role("switch", name="+4 on +2").check()
    page.get_by_role("radio", name="Rounds won").check()
    expect(page.locator(".settings-button")).to_contain_text("3 wins")
    assert_accessible(page)
    ann.click_button("Done")
    expect(first_answer).to_contain_text("Can I play a +4 on a +2? Yes")
    assert "rules=stacking,four_on_two,scoring=rounds&target=3&q=Plus" in page.url
    page.reload()
    expect(first_answer.get_by_text("House rule")).to_be_visible()
    assert_usable(page)
    page.get_by_role("searchbox").fill("<b>xylophone")
    expect(page.get_by_role("status")).to_contain_text("Nothing matches")

    page.goto(page.url.replace("stacking,", "stapling,"))
    expect(page.get_by_text("There is no rule 'stapling'")).to_be_visible()
    page.goto(page.url.replace("target=3", "target=three"))
    expect(page.get_by_text("A valid link ends in /rules?rules=stacking")).to_be_visible()
    page.get_by_role("link", name="Official rules").click()
    expect(page.locator(".settings-button")).to_contain_text("Official rules · 500 points")


def test_referee_rules_on_tapped_cards(start_server, create_player):
    ann = create_player(viewport=SMALL_VIEWPORT)
    page, ruling = ann.page, ann.page.locator(".ruling")
    page.goto(f"{start_server()}/rules/referee?rules=stacking,no_action_finish")
    pick_cards(ann, "Top card", "Wild", "Green")
    pick_cards(ann, "Card in question", "Green", "Green Draw Two")
    expect(ruling).to_contain_text("Yes, it may be played")
    page.get_by_role("switch", name="It is the last card").check()
    expect(ruling).to_contain_text("the last card must be a number")
    expect(ruling.get_by_text("House rule")).to_be_in_viewport()
    assert_usable(page)
    page.get_by_role("switch", name="It is the last card").uncheck()

    page.get_by_label("On a +2 or +4").check()
    pick_cards(ann, "Penalty cards", "Green Draw Two", "Green Draw Two", "Done")
    expect(ruling).to_contain_text("Green Draw Two is there 3 times, but a deck has only 2.")
    page.get_by_role("button", name="Remove Green Draw Two").first.click()
    expect(ruling).to_contain_text("The next player faces 4 cards.")
    page.get_by_label("Who draws how many?").check()
    expect(ruling).to_contain_text("The next player draws 2 cards and loses their turn.")

    page.get_by_label("Was the +4 a bluff?").check()
    pick_cards(ann, "Card under the +4", "Green 5")
    hand_button = page.get_by_role("button", name="Rest of the hand: choose a card")
    page.keyboard.press("Tab")
    expect(hand_button).to_be_focused()
    page.keyboard.press("Enter")
    ann.dialog.get_by_role("button", name="Green 1").press("Enter")
    assert_usable(page)
    page.keyboard.press("Escape")
    expect(hand_button).to_be_focused()
    expect(ruling).to_contain_text("Whoever played the +4 draws 4 cards")
    expect(ruling.get_by_role("img", name="Green 1")).to_be_visible()

    page.route("**/api/rules/ruling*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Remove Green 1").click()
    pick_cards(ann, "Rest of the hand", "Blue", "Blue 5", "Done")
    ann.click_button("Try again")
    expect(ruling).to_contain_text("The challenger draws 6 cards")


@pytest.mark.parametrize("language_code", CODES)
def test_sheet_prints_on_one_page(start_server, create_player, language_code):
    page = create_player(viewport=SMALL_VIEWPORT, language=language_code).page
    url = start_server()
    for rules in LONGEST_RULES, "":
        page.goto(f"{url}/rules/sheet?rules={rules}")
        sheet = page.locator(".sheet")
        expect(sheet.locator("img")).to_have_js_property("complete", True)
        assert sheet.locator("img").evaluate("(image) => image.naturalWidth") > 0
        assert page.evaluate(SUM_TRANSFERS) < MAX_FIRST_LOAD_BYTES
        expect(sheet.locator("li .source-label")).to_have_count(sheet.locator("li").count())
        expect(page.get_by_role("textbox")).to_have_value(page.url)
        font_size = sheet.evaluate("(sheet) => sheet.style.getPropertyValue('--print-font-size')")
        assert float(font_size.removesuffix("pt")) >= 7
        for paper_format in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper_format))) == 1
    assert_usable(page)
    for link in page.locator("nav a").all():
        link.click()
        assert_text_fits(page)


def test_table_rulebook_links_to_its_options(start_table):
    ann, _ben = start_table("R1 R2", "G1 G2", rules=["Stacking"])
    ann.click_button("Rules")
    with ann.page.expect_popup() as popup:
        ann.page.get_by_role("link", name="Questions and referee").click()
    with closing(popup.value) as page:
        expect(page.locator(".question").first).to_contain_text("on a +2? Yes")
