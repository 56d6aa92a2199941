"""The host's role and powers, as the host and the guests see them."""

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.layout import assert_no_overlap

pytestmark = pytest.mark.slow


def get_player_row(viewer, name):
    return viewer.page.locator(".players li").filter(has_text=name)


def remove_player(host, name):
    for label in f"Options for {name}", "Remove from the table", "Remove":
        host.click_button(label)
    expect(get_player_row(host, name)).to_have_count(0)


def test_host_role_transfers_on_absence_and_returns_on_reconnect(start_server, create_player):
    ann = create_player("Ann").create_table(start_server(away_timeout=0.2))
    ben = create_player("Ben").join_table(ann)
    ann.page.goto("about:blank")
    expect(ben.banner).to_contain_text("host")
    expect(get_player_row(ben, "Ben")).to_contain_text("Host for now")
    expect(ben.get_button("Options for Ann")).to_have_count(0)

    ann.page.goto(ben.page.url)
    expect(ann.get_button("Deal")).to_be_visible()
    expect(ben.get_button("I agree")).to_be_visible()
    expect(ben.banner).to_have_count(0)


def test_nudge_banner_overlaps_nothing_and_accepts_response(start_table):
    ann, ben = start_table("R1 R2", "G1 G2", viewport=(360, 512))
    for label in "Menu", "Is the host there?", "Close":
        ben.click_button(label)
    expect(ben.banner).to_contain_text("answers soon")
    expect(ann.banner).to_be_visible()
    assert_no_overlap(
        ann.page, ".banner, .toolbar, .seat-group .seat, .discards, main .status, .actions"
    )
    assert_accessible(ann.page)
    ann.click_button("I’m here")
    for player in ann, ben:
        expect(player.banner).to_have_count(0)


def test_unanswered_nudge_transfers_host_role(start_server, create_player):
    ann = create_player("Ann").create_table(start_server(away_timeout=0.2))
    ann.add_bot("easy")
    ben = create_player("Ben").join_table(ann)
    ben.click_button("I agree")
    ben.click_button("Is the host there?")
    expect(get_player_row(ben, "Ann")).to_contain_text("Not answering")
    expect(ben.get_button("Deal")).to_be_visible()
    ann.click_button("I’m here")
    expect(ann.get_button("Deal")).to_be_visible()


def test_end_match_shows_scores_to_guests(start_table):
    ann, ben = start_table("R1 R2", "G1 G2")
    for label in "Menu", "End the match", "End the match":
        ann.click_button(label)
    expect(ben.dialog).to_have_accessible_name("The match was ended early.")
    expect(ben.dialog.locator(".total b")).to_have_text(["0", "0"])
    ben.click_button("To the lobby")
    expect(get_player_row(ann, "Ben")).to_contain_text("Reading the rules")


def test_deal_with_absent_guest_warns_host_and_alerts_guest(start_server, create_player):
    ann = create_player("Ann").create_table(start_server())
    ann.add_bot("easy")
    ben = create_player("Ben").join_table(ann)
    ben.page.goto("about:blank")
    expect(ann.page.locator("footer .warning")).to_contain_text("Ben")
    expect(ann.page.get_by_text("Everyone is ready.")).to_have_count(0)
    ann.click_button("Deal")
    expect(ann.prompt).to_be_visible()
    ben.page.goto(ann.page.url)
    expect(ben.banner).to_contain_text("away")
    ben.click_button("Dismiss")
    expect(ben.banner).to_have_count(0)


def test_removed_guest_needs_approval_to_rejoin(start_server, create_player):
    ann = create_player("Ann").create_table(start_server())
    ben = create_player("Ben").join_table(ann)
    ben.page.goto("about:blank")
    remove_player(ann, "Ben")
    ben.page.goto(ann.page.url)
    expect(ben.page.locator(".intro")).to_contain_text("removed")

    ben.click_button("Join the table")
    expect(ben.banner).to_contain_text("host")
    expect(get_player_row(ann, "Ben")).to_contain_text("Waiting for a seat")
    expect(ben.get_button("I agree")).to_have_count(0)
    ann.click_button("Give a seat")
    expect(ben.banner).to_have_count(0)
    ann.start_match(ben)


def test_full_table_alerts_new_watcher(start_server, create_player, socket_guests):
    ann = create_player("Ann").create_table(start_server())
    socket_guests.join_table(ann, [f"Guest {index}" for index in range(9)])
    expect(create_player("Ben").join_table(ann).banner).to_contain_text("taken")


def test_default_host_name_is_localized_per_client(start_server, create_player):
    host, guest = create_player(language="de"), create_player("Zoé", language="fr")
    host.page.goto(start_server())
    host.click(host.page.locator(".primary"))
    expect(host.page.locator(".players .name")).to_have_text(["Spieler"])
    guest.page.goto(host.page.url)
    expect(guest.page.locator(".intro")).to_have_text("On vous invite à jouer.")
    guest.page.get_by_label("Votre nom").fill("Zoé")
    guest.page.keyboard.press("Enter")
    expect(guest.page.locator(".players .name")).to_have_text(["Joueur", "Zoé"])

    host.page.locator(".name-form input").fill("Uwe")
    host.page.keyboard.press("Enter")
    expect(guest.page.locator(".players .name")).to_have_text(["Uwe", "Zoé"])
