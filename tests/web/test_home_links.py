"""The home page's code field, and its links to the guided round and to groups."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.layout import assert_no_overlap

pytestmark = pytest.mark.slow


def test_home_page_reports_code_errors_and_adapts_to_returning_player(start_server, create_player):
    ann, url = create_player(), start_server()
    page = ann.page
    page.goto(url)
    expect(page.get_by_role("link", name="New here?")).to_have_attribute("href", "/learn")
    assert_no_overlap(page, ".landing-body > .button, .code-form, nav")

    code_input, error_label = page.get_by_label("Table code"), page.locator("#code-error")
    for code, expected_error_code in ("k7m", "bad_code"), ("k7m x4p", "no_such_code"):
        code_input.fill(code)
        expect(error_label).to_be_empty()
        with page.expect_response("**/api/codes?*") as response:
            code_input.press("Enter")
        assert response.value.json()["code"] == expected_error_code
        expect(error_label).to_have_text(response.value.json()["message"])
        expect(code_input).to_have_attribute("aria-invalid", "true")
    assert_accessible(page)

    ann.create_table(url)
    page.goto(url)
    expect(page.get_by_role("link", name="Learn to play")).to_have_attribute("href", "/learn")
    expect(page.get_by_role("link", name="New here?")).to_have_count(0)
    ann.click_button("Start a group")
    ann.dialog.get_by_role("textbox").first.fill("Sunday club")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/g/"))
    page.goto(url)
    expect(page.get_by_role("link", name="Sunday club")).to_be_visible()
    assert_accessible(page)
