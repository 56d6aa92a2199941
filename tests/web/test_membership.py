"""Agreement, joining, reconnecting, leaving, and sharing a device."""

import re

import pytest
from playwright.sync_api import expect
from support.browser.player_page import create_arranger

from wildfour.table.broadcast.texts import get_texts

pytestmark = pytest.mark.slow


def test_rule_change_clears_agreements(start_server, create_player):
    ann = create_player("Ann").create_table(start_server())
    ben = create_player("Ben").join_table(ann)
    ben.open_option_groups()
    expect(ben.page.get_by_role("switch", name="Stacking")).to_be_disabled()
    stacking_field = ben.page.locator(".option-list li", has_text="Penalties do not stack")
    expect(stacking_field).to_contain_text(get_texts().lengths["stacking"].label)
    ben.click_button("I agree")
    expect(ann.page.get_by_text("Everyone is ready.")).to_be_visible()
    ann.enable_rules("+4 on +2")
    expect(ben.page.get_by_role("switch", name="Stacking")).to_be_checked()
    expect(ben.get_button("I agree")).to_have_attribute("aria-pressed", "false")
    ann.click_button("Deal")
    expect(ann.toast).to_contain_text("Ben")

    ann.start_match(ben)
    ben.click_button("Rules")
    expect(ben.dialog).to_contain_text("House rule: Stacking")


def test_disconnected_guest_is_shown_as_away(start_server, create_player):
    ann = create_player("Ann").create_table(start_server())
    ben = create_player("Ben").join_table(ann)
    ben.click_button("I agree")
    ben.page.close()
    expect(ann.page.get_by_role("listitem").filter(has_text="Ben")).to_contain_text("Away")
    ann.add_bot("hard")
    expect(ann.page.get_by_text("Hard bot")).to_be_visible()
    expect(ann.page.locator("footer .warning")).to_contain_text("Ben")
    ann.click_button("Deal")
    expect(ann.prompt).to_be_visible()


def test_bots_are_added_changed_and_removed(start_server, create_player):
    ann = create_player().create_table(start_server())
    level_labels = ann.page.locator(".players li:has(.avatar svg) .muted")
    for level in "easy", "medium", "hard":
        ann.add_bot(level)
    expect(level_labels).to_have_text(["Easy bot", "Medium bot", "Hard bot"])
    ann.page.locator(".players .icon-button").nth(1).click()
    ann.dialog.get_by_role("radio", name="Hard").check()
    expect(level_labels).to_have_text(["Hard bot", "Medium bot", "Hard bot"])
    ann.click_button("Remove from the table")
    expect(level_labels).to_have_text(["Medium bot", "Hard bot"])


def test_invitation_qr_code_and_copy_work_over_http(start_server, create_player):
    ann = create_player().create_table(start_server())
    qr_code = ann.page.get_by_role("img", name="QR code")
    assert qr_code.evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 0
    ann.click_button("Copy link")
    ann.click_button("Add a person on this device")
    ann.page.keyboard.press("ControlOrMeta+v")
    table_id = ann.page.url.rpartition("/")[2]
    expect(ann.dialog.get_by_role("textbox")).to_have_value(re.compile(f"^http://.*/t/{table_id}$"))


def test_player_name_is_not_parsed_as_html(start_server, create_player):
    ann = create_player("<img src=x>").create_table(start_server())
    ben = create_player("Ben").join_table(ann)
    ann.start_match(ben)
    expect(ben.get_seat(0).locator(".name")).to_have_text("<img src=x>")
    expect(ben.page.locator("img")).to_have_count(0)


def test_reload_restores_seat_and_late_joiner_watches(start_table, create_player):
    ann, ben = start_table("R1 B2 B3", "G1 G2")
    ann.play_card("R1")
    ben.page.reload()
    ben.assert_hand("G1 G2")
    cat = create_player("Cat").join_table(ann)
    cat.assert_top_card("Red 1")
    expect(cat.hand).to_have_count(0)
    for player in ben, cat:
        player.click_button("What happened")
        expect(player.dialog.get_by_text("Ann plays Red 1.", exact=True)).to_have_count(1)


def test_unacknowledged_move_is_resent_and_applied_once(start_server, create_player):
    ann, act_messages = create_player("Ann"), []

    def proxy_socket(route):
        server = route.connect_to_server()
        drops_responses = not act_messages

        def forward_request(message):
            if '"act"' in message:
                act_messages.append(message)
            server.send(message)

        route.on_message(forward_request)
        server.on_message(lambda message: (drops_responses and act_messages) or route.send(message))

    ann.page.route_web_socket(re.compile("/ws$"), proxy_socket)
    ann.page.clock.install()
    ann.create_table(start_server(create_arranger(["RS RS B1 B2", "G1 G2"])))
    ben = create_player("Ben").join_table(ann)
    ann.start_match(ben)
    ann.play_card("RS")
    ben.assert_card_count(0, 3)
    ann.assert_hand("RS RS B1 B2")

    ann.page.clock.run_for(11_000)  # The socket stays open, so only the heartbeat detects it.

    ann.assert_hand("RS B1 B2")
    ann.tap_card("B2")
    expect(ann.toast).to_contain_text("does not go on")
    assert act_messages[0] == act_messages[-1]
    assert len(act_messages) > 1
    ben.assert_card_count(0, 3)


def test_stand_in_plays_until_player_reconnects(start_table):
    ann, ben = start_table("R1 R2 B3 B4", "R3 G1 G2", timing={"away_timeout": 0.2})
    table_url = ben.page.url
    ben.page.goto("about:blank")
    ann.play_card("R1")
    expect(ann.get_seat(1)).to_contain_text("Bot plays")
    ann.assert_card_count(1, 2)
    ben.page.goto(table_url)
    expect(ben.hand).to_have_count(2)
    expect(ann.get_seat(1)).not_to_contain_text("Bot plays")


def test_host_pauses_removes_guest_and_leaves(start_table):
    ann, ben, cat = start_table("R1 R2 B3", "R3 G1 G2", "Y1 Y2")
    ann.click_button("Menu")
    ann.click_button("Pause")
    expect(ben.prompt).to_have_text("The game is paused")
    ann.click_button("Resume")
    expect(ben.prompt).to_contain_text("Ann")

    for label in "Menu", "Options for Cat", "Remove from the table", "Remove":
        ann.click_button(label)
    expect(cat.page.get_by_role("link", name="Front page")).to_be_visible()
    expect(cat.hand).to_have_count(0)

    for label in "Leave the table", "Leave":
        ann.click_button(label)
    expect(ann.get_button("Play with friends")).to_be_visible()
    expect(ann.page.locator(".table-list a")).to_have_count(0)
    ben.click_button("Menu")
    expect(ben.get_button("Pause")).to_be_visible()


def test_emote_is_broadcast(start_table):
    ann, ben = start_table("R1 R2", "G1 G2")
    ann.click_button("Say something")
    ann.click_button("Well played!")
    expect(ben.page.locator(".latest-event")).to_contain_text("Well played!")


def test_cover_hides_cards_between_turns_on_shared_device(start_server, create_player):
    device = create_player("Ann").create_table(
        start_server(create_arranger(["B2 B3", "G1 G2"], draw="R9"))
    )
    device.click_button("Add a person on this device")
    device.dialog.get_by_role("textbox").fill("Ben")
    device.click_button("Done")
    device.start_match()
    expect(device.hand).to_have_count(0)

    device.click_button(re.compile("I’m .Ann"))
    device.assert_hand("B2 B3")
    device.click_button("Draw a card")
    device.assert_hand("R9 B2 B3")
    device.click_button("Keep it")

    expect(device.page.get_by_role("heading", name=re.compile("Pass .* to .Ben"))).to_be_visible()
    expect(device.hand).to_have_count(0)
    device.click_button("What happened")
    expect(device.dialog).to_contain_text("Ann draws 1 card.")
    assert "Red 9" not in device.page.content()
    device.click_button("Close")
    device.click_button(re.compile("I’m .Ben"))
    device.assert_hand("G1 G2")


def test_leaving_shared_device_prompts_for_player(start_server, create_player):
    device = create_player("Ann").create_table(start_server(create_arranger(["B2 B3", "G1 G2"])))
    device.click_button("Add a person on this device")
    device.dialog.get_by_role("textbox").fill("Ben")
    device.click_button("Done")
    device.start_match()
    for label in "Menu", "Leave the table":
        device.click_button(label)
    expect(device.get_button("Everyone on this device")).to_be_visible()
    for label in "Ben", "Leave":
        device.click_button(label)
    expect(device.page.locator(".players .muted")).to_have_text(["You · Host", "Medium bot"])


def test_unknown_url_shows_error_page(start_server, create_player):
    page, url = create_player().page, start_server()
    for path in "/t/nothing", "/r/nothing", "/nothing", "/t/":
        page.goto(url + path)
        expect(page.locator(".intro")).to_contain_text("There is no")
        expect(page.get_by_role("link", name="Front page")).to_be_visible()
