"""Complete matches, from the home page to the rematch."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.autoplay import finish_match, play_until
from support.serving import ServerProcess

from wildfour import Round

pytestmark = pytest.mark.slow


def arrange_short_match(_player_count, rules, round_number):
    """Round 1 scores below the target, round 2 is shuffled, and round 3 ends the match."""
    hands = {1: ["R1", "G1", "G2", "G3"], 3: ["R1", "W", "W", "W"]}.get(round_number)
    return hands and Round.arrange(hands, top="R5", rules=rules, seed=1)


def test_three_browsers_and_bot_finish_match(start_server, create_player):
    ann = create_player("Ann").create_table(start_server(arrange_short_match))
    ben, cat = (
        create_player("Ben", (360, 640)).join_table(ann),
        create_player("Cat", (1280, 800)).join_table(ann),
    )
    ann.add_bot("medium")
    ann.select_setting("100")
    ann.start_match(ben, cat)

    finish_match(ann, ben, cat)

    totals = ann.dialog.locator(".total b").all_inner_texts()
    assert len(totals) == 4
    assert int(totals[0]) >= 100 > max(map(int, totals[1:]))
    for player in ann, ben, cat:
        expect(player.dialog).to_have_accessible_name(re.compile("the match!"))
        expect(player.dialog.locator(".total b")).to_have_text(totals)
    for player in ben, ann, cat:  # Each stays on the scores until they press Rematch.
        player.click_button("Rematch")
        expect(player.page.get_by_role("heading", name="4 players")).to_be_visible()


def test_one_click_starts_bot_match(start_server, create_player):
    ann = create_player()
    ann.page.goto(start_server(settle_delay=600))
    ann.click_button("Play against bots")
    expect(ann.page.locator(".seat")).to_have_count(4)
    expect(ann.hand.nth(6)).to_be_visible()
    assert ann.page.evaluate("isSecureContext") is False


def test_bot_match_can_open_lobby_for_house_rules(start_server, create_player):
    ann = create_player(viewport=(1280, 800))
    ann.page.goto(start_server(settle_delay=600))
    ann.page.get_by_text("Against 3 medium bots").click(position={"x": 5, "y": 20})
    for choice in "2", "Hard":
        ann.page.get_by_role("radio", name=choice).check()
    ann.click_button("Choose the rules first")
    expect(ann.page.get_by_text("Hard bot")).to_have_count(2)
    ann.enable_rules("Jump-in")
    ann.start_match()


def test_clients_resume_after_server_restart(tmp_path, exit_stack, create_player):
    server = exit_stack.enter_context(ServerProcess(tmp_path))
    ann = create_player("Ann").create_table(server.url)
    ben = create_player("Ben").join_table(ann)
    ann.select_setting("One round")
    ann.start_match(ben)
    players = ann, ben
    play_until(players, lambda: ann.page.locator(".discards > *").count() > 3)
    for player in players:
        player.page.evaluate("window.neverReloaded = true")
    previous_log = ann.read_log()

    server.kill()
    for player in players:
        expect(player.page.locator(".offline-notice")).to_be_visible()
    server.start()

    for player in players:
        expect(player.page.locator(".offline-notice")).to_be_hidden()
    finish_match(ann, ben)
    assert all(player.page.evaluate("window.neverReloaded") for player in players)
    ann.page.reload()  # The log is rebuilt from the server's stored events.
    ann.click_button("Close")
    assert ann.read_log()[: len(previous_log)] == previous_log
