"""A page object for one player's browser, and helpers that set up a table."""

import json
import re
from contextlib import ExitStack

from playwright.sync_api import expect
from support.browser.chromium import INSECURE_HOSTNAME
from websockets.sync.client import connect

from wildfour import Round

PHONE_VIEWPORT = 390, 844


class PlayerPage:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.hand = page.locator(".hand button")
        self.prompt = page.locator(".prompt")
        self.dialog = page.get_by_role("dialog")
        self.toast = page.locator(".toast")
        self.banner = page.locator("body > .banners .banner")
        self.live_region = page.locator("#live-region")

    def get_button(self, name):
        """Find a button in the dialog if one is open, and otherwise on the page."""
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        return scope.get_by_role("button", name=name, exact=isinstance(name, str))

    def click(self, target, **click_options):
        """Move the pointer away first, or two clicks at one point would count as a double tap."""
        self.page.mouse.move(0, 0)
        target.click(**click_options)

    def click_button(self, name):
        self.click(self.get_button(name))

    def get_card(self, card):
        return self.page.locator(f'.hand [data-card="{card}"]').first

    def tap_card(self, card):
        """Click the card's corner, which no other card overlaps."""
        self.click(self.get_card(card), position={"x": 14, "y": 20})

    def play_card(self, card, choice=None):
        expect(self.get_card(card)).to_have_attribute("data-playable", "")
        self.tap_card(card)
        if choice:
            self.click_button(re.compile(f"^{choice}"))

    def assert_hand(self, cards):
        read_notations = "[...document.querySelectorAll('.hand button')].map((b) => b.dataset.card)"
        self.page.wait_for_function(f"(cards) => {read_notations}.join(' ') === cards", arg=cards)

    def assert_top_card(self, label):
        expect(self.page.get_by_role("img", name=f"Top card: {label}", exact=True)).to_be_visible()

    def read_log(self):
        """Return the lines of the event log, without the membership notices."""
        self.click_button("What happened")
        lines = self.dialog.locator("li:not(.muted)").all_inner_texts()
        self.click_button("Close")
        return lines

    def get_seat(self, seat):
        return self.page.locator(f'[data-seat="{seat}"]')

    def assert_card_count(self, seat, expected_count):
        expect(self.get_seat(seat).locator(".card-count")).to_have_text(str(expected_count))

    def create_table(self, url):
        self.page.goto(url)
        self.page.get_by_label("Your name").fill(self.name)
        self.click_button("Play with friends")
        expect(self.get_button("Deal")).to_be_visible()
        return self

    def join_table(self, host):
        self.page.goto(host.page.url)
        self.page.get_by_label("Your name").fill(self.name)
        self.click_button(re.compile("Join the table|Watch the game"))
        expect(self.page.locator(".lobby, .table")).to_be_visible()
        if self.page.locator(".lobby").count():
            expect(host.page.locator(".players").get_by_text(self.name)).to_be_visible()
        return self

    def add_bot(self, level):
        players = self.page.locator(".players li")
        previous_count = players.count()
        self.click_button(f"Add {level} bot")
        expect(players).to_have_count(previous_count + 1)

    def select_setting(self, setting):
        """Select a preset, target or timer, and wait for the server's update."""
        summary = self.page.locator("footer .summary")
        previous_summary = summary.inner_text()
        self.page.get_by_role("radio", name=setting).check()
        expect(summary).not_to_have_text(previous_summary)

    def open_option_groups(self):
        groups = self.page.locator(".option-groups details")
        groups.evaluate_all("(groups) => groups.forEach((group) => (group.open = true))")

    def select_option(self, choice):
        self.open_option_groups()
        self.select_setting(choice)

    def enable_rules(self, *rules):
        self.open_option_groups()
        for rule in rules:
            self.page.get_by_role("switch", name=rule, exact=True).check()
            expect(self.page.locator("footer .summary")).to_contain_text(rule)

    def start_match(self, *guests):
        for guest in guests:
            names = self.page.locator(".players .name").all_inner_texts()
            expect(guest.page.locator(".players .name")).to_have_text(names)
            summary = self.page.locator("footer .summary").inner_text()
            expect(guest.page.locator("footer .summary")).to_have_text(summary)
            guest.click_button("I agree")
        expect(self.page.get_by_text("Everyone is ready.")).to_be_visible()
        self.click_button("Deal")
        for player in (self, *guests):
            expect(player.prompt).to_be_visible()


class SocketGuests(ExitStack):
    """Guests that use plain WebSockets, which are faster than one browser each."""

    def join_table(self, host, names):
        url = host.page.url.replace("http", "ws", 1).replace(INSECURE_HOSTNAME, "127.0.0.1") + "/ws"
        sockets = [self.enter_context(connect(url, proxy=None, max_queue=None)) for _ in names]
        for socket, name in zip(sockets, names, strict=True):
            socket.send(json.dumps({"type": "hello"}))
            room = _send_request(socket, type="join", name=name)
        for socket in sockets:
            _send_request(socket, type="agree", revision=room["revision"])
        expect(host.page.locator(".ready-badge")).to_have_count(len(names))


def _send_request(socket, **request):
    """Send `request`, wait for its acknowledgement, and return the latest room."""
    socket.send(json.dumps({"id": request["type"], **request}))
    room = None
    while (message := json.loads(socket.recv(timeout=30))).get("id") != request["type"]:
        room = message.get("room", room)
    assert message["type"] == "ack", message
    return room


def create_arranger(hands, **position):
    """Return an `arrange` hook that deals `hands` in round 1. Later rounds are shuffled."""

    def arrange_round(_player_count, rules, round_number):
        if round_number == 1:
            return Round.arrange(hands, **{"top": "R5", "rules": rules, "seed": 1, **position})
        return None

    return arrange_round
