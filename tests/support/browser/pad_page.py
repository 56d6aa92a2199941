"""A page object for one phone at a score pad."""

import re

from playwright.sync_api import expect
from support.browser.player_page import PlayerPage

SMALL_PHONE_VIEWPORT = 360, 640
_READ_TOTALS = """() => [...document.querySelectorAll(".scores li")].map((row) => {
  const names = [...row.querySelectorAll(".name")].map((name) => name.textContent);
  return `${names.join("+")} ${row.querySelector(".total b").textContent}`;
}).join(", ")"""


def match_text(text):
    """Return a pattern for `text` that ignores the bidi isolates around names."""
    return re.compile("[\u2068\u2069]?".join(map(re.escape, text)))


class PadPage(PlayerPage):
    def __init__(self, player):
        super().__init__(player.page, player.name)
        self.notices = self.page.locator(".pad-notice")
        self.status = self.page.locator(".entry-status")
        self.advance_button = self.page.locator(".entry-buttons .primary")
        self.round_rows = self.page.locator(".round-table tbody tr")

    def create_pad(self, url, other_names):
        self.page.goto(url)
        self.page.get_by_label("Your name").fill(self.name)
        self.click_button("Play with real cards")
        self.add_players(other_names)
        return self

    def open_pad(self, host):
        self.page.goto(host.page.url)
        expect(self.page.locator(".pad")).to_be_visible()
        return self

    def add_players(self, names):
        self.page.get_by_label("Add a player").fill(names)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".pad-players")).to_contain_text(names.split(",")[-1].strip())

    def start_scoring(self):
        self.click_button("Start")
        expect(self.page.locator(".winner-picker")).to_be_visible()
        return self

    def select_winner(self, name):
        self.click(self.page.locator(".winner-picker button", has_text=name))

    def select_mode(self, label):
        self.dialog.get_by_role("radio", name=label).check()

    def press_keys(self, keys):
        for key in keys.split():
            self.page.locator(f'.keypad [data-key="{key}"]').click()

    def enter_hands(self, *hands):
        """Press each hand's keys, and then the button that advances or saves."""
        for keys in hands:
            self.press_keys(keys)
            self.click(self.advance_button)

    def enter_round(self, winner, *hands):
        self.select_winner(winner)
        self.enter_hands(*hands or [""])
        expect(self.dialog).to_have_count(0)

    def assert_totals(self, expected_totals):
        """`expected_totals` is in ranking order, as in "Ann 57, Ben+Cat 0"."""
        try:
            script = f"(expected) => ({_READ_TOTALS})() === expected"
            self.page.wait_for_function(script, arg=expected_totals)
        finally:
            assert self.page.evaluate(_READ_TOTALS) == expected_totals
