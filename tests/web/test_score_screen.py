"""Waiting for the next round, and leaving the final scores."""

import pytest
from playwright.sync_api import expect
from support.browser.player_page import create_arranger

pytestmark = pytest.mark.slow


def finish_round(start_table):
    ann, ben = start_table("R1", "G1 G2")
    ann.play_card("R1")
    for player in ann, ben:
        expect(player.get_button("Next round")).to_be_focused()
    return ann, ben


def test_enter_twice_on_next_round_does_not_deal(start_table):
    ann, ben = finish_round(start_table)
    ann.page.keyboard.press("Enter")
    expect(ann.get_button("Deal now")).to_be_visible()
    expect(ann.get_button("Next round")).to_be_focused()
    ann.page.keyboard.press("Enter")

    ben.page.reload()
    expect(ben.get_button("Next round")).to_be_focused()
    expect(ann.dialog.get_by_role("status")).to_contain_text("Ben")
    ann.click_button("Deal now")
    expect(ben.page.get_by_role("heading", name="Round 2")).to_be_visible()


def test_pause_between_rounds_shows_banner_and_keeps_scores_available(start_table):
    ann, ben = finish_round(start_table)
    for label in "Close", "Menu", "Pause":
        ann.click_button(label)
    expect(ben.dialog.locator(".banner")).to_have_text("The game is paused")
    expect(ben.get_button("Is the host there?")).to_be_visible()
    ann.click_button("Scores")
    expect(ann.dialog).to_have_accessible_name("You win the round!")
    ann.click_button("Close")
    ann.click(ann.banner.get_by_role("button", name="Resume"))
    expect(ben.dialog.locator(".banner")).to_have_count(0)


def test_rematch_keeps_other_players_on_final_scores(start_server, create_player):
    ann = create_player("Ann").create_table(start_server(create_arranger(["R1", "G1 G2", "Y4"])))
    ben, cat = (create_player(name).join_table(ann) for name in ("Ben", "Cat"))
    ann.select_setting("One round")
    ann.start_match(ben, cat)
    ann.play_card("R1")
    expect(ben.get_button("Rematch")).to_be_visible()
    totals = ["0", "3", "4"]  # The points left in each hand.
    expect(ben.dialog.locator(".rank b")).to_have_text(["1", "2", "3"])

    ann.click_button("Rematch")
    expect(ann.page.get_by_text("Looking at the scores…")).to_have_count(2)
    expect(ben.dialog).to_contain_text("The lobby is open for a rematch.")
    expect(ben.dialog.locator(".total b")).to_have_text(totals)
    ben.click_button("Rematch")
    cat.page.reload()
    expect(cat.dialog).to_have_accessible_name("Final scores")
    cat.click_button("To the lobby")
    expect(ann.page.get_by_text("Looking at the scores…")).to_have_count(0)

    ann.click_button("Last match’s scores")
    expect(ann.dialog.locator(".total b")).to_have_text(totals)
    ann.click_button("Close")
    ann.start_match(ben, cat)
