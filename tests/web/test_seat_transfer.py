"""Moving a seat to another browser, by personal link or by claim."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def get_personal_link(player):
    for label in "Menu", f"Options for {player.name}", "Personal link":
        player.click_button(label)
    link = player.page.get_by_role("textbox", name="Personal link").input_value()
    for _ in range(2):
        player.click_button("Close")
    return link[link.index("#") :]


def test_personal_link_moves_seat_in_both_directions(start_table, create_player):
    ann, ben = start_table("R1 R2", "G1 G2")
    fragment, table_url = get_personal_link(ben), ann.page.url
    assert get_personal_link(ben) == fragment

    laptop = create_player("Ben")
    laptop.page.goto(table_url + fragment)
    laptop.assert_hand("G1 G2")
    expect(laptop.page).to_have_url(table_url)
    expect(ben.page.locator(".intro")).to_contain_text("another")
    expect(ben.hand).to_have_count(0)
    assert get_personal_link(laptop) == fragment

    ben.page.reload()
    ben.page.get_by_text("I have a personal link").click()
    ben.page.get_by_label("Paste your personal link").fill(f" http://old.test/t/x{fragment} ")
    ben.click_button("Move my seat here")
    ben.assert_hand("G1 G2")
    expect(laptop.hand).to_have_count(0)


def test_replaced_personal_link_is_rejected(start_table, create_player):
    ann, ben = start_table("R1 R2", "G1 G2")
    fragment = get_personal_link(ben)
    for label in "Menu", "Options for Ben", "Personal link", "Make a new link":
        ben.click_button(label)
    expect(ben.toast).to_have_text("The old link no longer works.")

    other_player = create_player("Cat")
    other_player.page.goto(ann.page.url + fragment)
    expect(other_player.toast).to_contain_text("link")
    expect(other_player.get_button("Watch the game")).to_be_visible()
    ben.assert_hand("G1 G2")


def test_host_rejects_then_grants_seat_claim(start_table, create_player):
    ann, ben = start_table("R1 R2", "G1 G2")
    laptop = create_player("Ben")
    laptop.page.goto(ann.page.url)
    claim_label = re.compile("I’m .Ben")
    laptop.page.get_by_label("Your name").fill("half typ")
    expect(laptop.get_button(claim_label)).to_have_count(0)
    ben.page.goto("about:blank")

    laptop.click_button(claim_label)
    expect(laptop.page.get_by_label("Your name")).to_have_value("half typ")
    ann.click_button("Answer")
    expect(laptop.banner).to_contain_text(ann.dialog.locator(".claim-code").inner_text())
    ann.click_button("Refuse")
    expect(laptop.get_button("Dismiss")).to_be_visible()
    expect(laptop.hand).to_have_count(0)

    laptop.click_button(claim_label)
    ann.click_button("Answer")
    ann.click_button("Give the seat")
    laptop.assert_hand("G1 G2")
    expect(ann.banner).to_have_count(0)
    ben.page.goto(ann.page.url)
    expect(ben.page.locator(".intro")).to_contain_text("seat")
    expect(ben.hand).to_have_count(0)
