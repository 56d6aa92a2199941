"""A group's page: creation, membership, statistics, history and the admins' tools."""

import csv
import json
import re

import pytest
from compatibility.harness import GOLDEN_DIRECTORY
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.chromium import INSECURE_HOSTNAME
from support.browser.groups import create_group, open_as_member, store_in_thread
from support.browser.layout import assert_text_fits, resize_viewport
from support.browser.player_page import create_arranger
from support.databases import execute_sql
from support.groups import GroupClient, build_outcome
from support.serving import serve_in_thread

pytestmark = pytest.mark.slow

MARKUP_NAME = "<i>Ben</i>"


def poll_page(player):
    """Trigger a refresh without waiting for the poll interval."""
    with player.page.expect_response(re.compile("month_start")) as response_info:
        player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    response_info.value.finished()


def read_link(player, label):
    """Return the path and fragment of the link in the open dialog, and close that."""
    link = player.page.get_by_role("textbox", name=label).input_value()
    assert_accessible(player.page)
    player.click_button("Close")
    return link[link.index("/g/") :]


def get_rows(player, selector):
    texts = player.page.locator(selector).all_inner_texts()
    return [" ".join(re.sub("[\u2068\u2069]", "", text).split()) for text in texts]


def open_member(player, name):
    player.click(player.page.locator(".member-list button", has_text=name))


def test_group_is_created_joined_and_played(start_server, create_player):
    url = start_server(create_arranger(["R1", "B7 B9"]))
    ann, ben = create_player("Ann"), create_player("Ben")
    ann.page.goto(url)
    ann.click_button("Start a group")
    ann.dialog.get_by_label("The group’s name").fill("  <b>Sundays</b> ")
    ann.dialog.get_by_label("Your name").fill("Ann")
    ann.dialog.get_by_role("radio", name="Whale").check()
    assert_accessible(ann.page)
    ann.click_button("Create the group")
    expect(ann.page.locator(".group-page h1")).to_have_text("<b>Sundays</b>")
    expect(ann.page.locator(".member-list img")).to_have_attribute("src", re.compile("whale"))
    expect(ann.page.locator(".empty-state")).to_have_count(2)
    assert_accessible(ann.page)

    ann.page.evaluate("() => { navigator.share = async ({ url }) => (window.sharedUrl = url); }")
    ann.click_button("Invite people")
    ann.click_button("Share")
    assert ann.page.evaluate("sharedUrl") == ann.dialog.get_by_role("textbox").input_value()
    expect(ann.dialog.get_by_role("img", name="QR code of the link")).to_be_visible()
    ben.page.goto(url + read_link(ann, "The group’s link"))
    ben.click_button("Ask to join")
    assert "#" not in ben.page.url
    ben.dialog.get_by_label("Your name").fill(MARKUP_NAME)
    ben.click_button("Send the request")
    code = ben.page.locator(".pending-request .claim-code").inner_text()
    poll_page(ann)
    expect(ann.page.locator(".join-requests .claim-code")).to_have_text(code)
    expect(ann.live_region).to_contain_text(MARKUP_NAME)
    assert_accessible(ann.page)
    ann.click_button("Let in")
    expect(ann.page.locator(".member-list .name")).to_have_text(["Ann", MARKUP_NAME])
    expect(ann.page.locator("h1")).to_be_focused()
    expect(ben.toast).to_contain_text("Welcome to")  # After the regular poll interval.
    expect(ben.get_button("Manage")).to_be_hidden()

    group_url = ann.page.url
    ann.click_button("Start a match")
    expect(ann.get_button("Deal")).to_be_visible()
    poll_page(ben)
    ben.click_button("Join the table")
    expect(ben.page.locator(".players .name")).to_have_text(["Ann", MARKUP_NAME])
    ann.select_setting("One round")
    ann.start_match(ben)
    ann.play_card("R1")
    expect(ann.page.locator("dialog.results")).to_be_visible()

    ann.page.goto(url)
    ann.click(ann.page.get_by_role("link", name="<b>Sundays</b>"))
    expect(ann.page).to_have_url(group_url)
    expect(ann.page.locator(".standings tbody tr")).to_have_count(2)
    assert get_rows(ann, ".standings tbody tr") == [
        "1 Ann 1 of 1 100% 1 of 1 16",
        f"2 {MARKUP_NAME} 0 of 1 0% 0 of 1 0",
    ]


def test_history_is_paginated_and_polling_keeps_state(start_server, create_player, tmp_path):
    url = start_server()
    (admin, *_), member_ids = create_group(url, "Ben", "Cat")

    def store_matches(count, round_winners, **fields):
        outcome = build_outcome(member_ids, round_winners, group_id=admin.group, **fields)
        store_in_thread(tmp_path, [outcome] * count)

    store_matches(26, (1,))
    store_matches(1, (0,), left=(2,), points=90)
    store_matches(1, (2,), status="abandoned")
    ann = open_as_member(create_player(), url, admin)
    assert get_rows(ann, ".standings tbody tr") == [
        "1 Ben 26 of 27 96% 26 of 28 260",
        "2 Ann 1 of 27 4% 1 of 28 90",
        "3 Cat 0 of 27 0% 1 of 28 10",
    ]
    assert get_rows(ann, ".record-list li") == [
        "Biggest round Ann 90 points",
        "Longest streak Ben 26 wins in a row",
    ]
    assert get_rows(ann, ".head-to-head tbody tr")[0] == "Ben 1 0 26"
    ann.page.get_by_label("Results of").select_option(label="Ben")
    assert get_rows(ann, ".head-to-head tbody tr")[0] == "Ann 26 0 1"
    assert sorted(get_rows(ann, ".match-list .tag")) == ["Abandoned", "Left to a bot"]

    summaries = ann.page.locator(".match-list summary")
    for expected_count in (25, 28):
        ann.click_button("Earlier matches")
        expect(summaries).to_have_count(expected_count)
    expect(ann.get_button("Earlier matches")).to_be_hidden()
    ann.page.keyboard.press("Enter")  # The first added row has the focus.
    expect(ann.page.locator(".match-list [open]")).to_have_count(1)
    store_matches(1, (0,))
    poll_page(ann)
    expect(ann.page.locator(".group-identity")).to_contain_text("28 matches")
    expect(summaries.nth(26)).to_be_focused()
    expect(ann.page.locator(".match-list [open] summary")).to_be_focused()
    assert get_rows(ann, ".head-to-head tbody tr")[0] == "Ann 26 0 2"
    assert_accessible(ann.page)

    open_member(ann, "Ben")
    name_input = ann.dialog.get_by_label("Name", exact=True)
    name_input.fill("Benedict")
    store_matches(1, (0,))
    poll_page(ann)
    expect(ann.page.locator(".group-identity")).to_contain_text("29 matches")
    expect(name_input).to_be_focused()
    name_input.press("Enter")
    expect(ann.page.locator(".member-list button", has_text="Benedict")).to_be_focused()
    for viewport in (320, 568), (390, 844), (1280, 720):
        resize_viewport(ann.page, *viewport)
        assert_text_fits(ann.page)


def test_member_moves_by_personal_link_or_approval(start_server, create_player):
    url = start_server()
    (admin, member), _ = create_group(url, "Ben")
    old_phone, new_phone = open_as_member(create_player(), url, member), create_player()
    open_member(old_phone, "Ben")
    old_phone.click_button("Move to a new phone")
    personal_link = url + read_link(old_phone, "Personal link")
    new_phone.page.goto(personal_link)
    expect(new_phone.page.locator(".member-list button")).to_contain_text("Ben")
    poll_page(old_phone)
    expect(old_phone.page.get_by_role("link", name="Front page")).to_be_visible()

    old_phone.page.goto(url)
    old_phone.page.goto(f"{url}/g/{admin.group}#key={admin.key}")
    for granted in False, True:
        old_phone.click_button("I’m already a member")
        old_phone.dialog.get_by_label("Who are you?").select_option(label="Ben")
        old_phone.click_button("Send the request")
        expect(old_phone.page.locator(".pending-request")).to_be_focused()
        (request,) = admin.get_page()["requests"]
        admin.call("POST", f"/requests/{request['id']}", granted=granted)
        poll_page(old_phone)
        expected_text = "Start a match" if granted else "Your request was declined."
        expect(old_phone.page.locator(".group-actions")).to_contain_text(expected_text)

    old_phone.page.goto(url)
    old_phone.page.goto(personal_link)  # A used link leaves the stored credentials unchanged.
    expect(old_phone.toast).to_be_visible()
    expect(old_phone.get_button("Start a match")).to_be_visible()


def test_admin_opens_replay_and_manages_group(start_server, create_player, tmp_path):
    url = start_server()
    (admin, *_), (ann_id, _, duplicate_id, _) = create_group(url, "Ben", "Benny", "Cat")
    outcome = build_outcome([duplicate_id, ann_id], group_id=admin.group, replay_ids=["first"])
    record = (GOLDEN_DIRECTORY / "records/one-round.jsonl").read_text()
    store_in_thread(tmp_path, [outcome], {"first": record})
    ann = open_as_member(create_player(), url, admin)
    ann.click(ann.page.locator(".match-list summary"))
    ann.click(ann.page.get_by_role("link", name="Round 1"))
    expect(ann.page.locator(".playback-controls")).to_be_visible()
    ann.page.go_back()

    member_names = ann.page.locator(".member-list .name")
    open_member(ann, "Benny")
    assert_accessible(ann.page)
    ann.click_button("Merge with another member")
    ann.page.get_by_label("Member to keep").select_option(label="Ben")
    ann.click_button("Merge")
    expect(ann.page.locator(".standings .name")).to_have_text(["Ben", "Ann"])
    for answer in "Cancel", "Remove":
        expect(member_names).to_have_text(["Ann", "Ben", "Cat"])
        open_member(ann, "Cat")
        ann.click_button("Remove from the group")
        ann.click_button(answer)
        if answer == "Cancel":
            ann.click_button("Close")
    expect(member_names).to_have_text(["Ann", "Ben"])

    ann.click_button("Manage")
    ann.dialog.get_by_label("The group’s name").fill("Sundays")
    ann.click_button("Save")
    expect(ann.page).to_have_title("Sundays · Wildfour")
    ann.click_button("Manage")
    assert_accessible(ann.page)
    exports = {}
    for export_format in "CSV", "JSON":
        with ann.page.expect_download() as download_info:
            ann.click_button(export_format)
        download = download_info.value
        exports[download.suggested_filename] = download.path().read_text(encoding="utf-8-sig")
    assert len(list(csv.DictReader(exports["Sundays.csv"].splitlines()))) == 2
    assert len(json.loads(exports["Sundays.json"])["matches"]) == 1

    ann.click_button("Replace the link")
    ann.click_button("Replace the link")
    expect(ann.toast).to_have_text("The old link no longer works.")
    new_key = read_link(ann, "The group’s link").partition("#key=")[2]
    visitor = GroupClient(admin.url, admin.group, key=new_key)
    assert admin.create_visitor().get_error("GET") == "no_such_group"
    assert visitor.get_page()["name"] == "Sundays"

    ann.click_button("Manage")
    ann.click_button("Delete the group")
    ann.click_button("Delete for good")
    expect(ann.get_button("Play with friends")).to_be_visible()
    expect(ann.page.get_by_role("heading", name="Your groups")).to_be_hidden()
    assert visitor.get_error("GET") == "no_such_group"


def test_stalled_match_is_not_offered_to_member_with_no_seat(tmp_path, start_server, create_player):
    with serve_in_thread(tmp_path) as first_url:
        (admin, member), _member_ids = create_group(first_url, "Ben")
        host = member.take_seat()
        host.request("add_bot", level="easy")
        assert host.request("start") == "ack"
    url = start_server()  # The restart disconnects `host`.
    admin.url = url.replace(INSECURE_HOSTNAME, "127.0.0.1")
    ann = open_as_member(create_player(), url, admin)
    expect(ann.get_button("Join the match")).to_be_visible()
    execute_sql(tmp_path, "UPDATE entries SET stored_at = stored_at - 1000")
    poll_page(ann)
    ann.click_button("Start a match")
    expect(ann.get_button("Deal")).to_be_visible()
