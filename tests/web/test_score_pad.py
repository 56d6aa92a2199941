"""The score pad for real cards, on small phones."""

import csv
import re
import time

import pytest
from playwright.sync_api import expect
from support.browser.axe import assert_accessible
from support.browser.groups import create_group, open_as_member, store_in_thread
from support.browser.layout import (
    assert_inside,
    assert_no_overlap,
    assert_text_fits,
    resize_viewport,
)
from support.browser.pad_page import SMALL_PHONE_VIEWPORT, PadPage, match_text
from support.groups import build_outcome
from support.serving import ServerProcess

pytestmark = pytest.mark.slow

SECONDS_PER_TAP = 0.75  # An assumed, unhurried pace.
MAX_ROUND_SECONDS = 15
COUNT_TAPS = "window.tapCount = 0; addEventListener('pointerdown', () => window.tapCount++)"


@pytest.fixture
def create_phone(create_player):
    return lambda name="Ann": PadPage(create_player(name, SMALL_PHONE_VIEWPORT))


def assert_usable(phone):
    assert_accessible(phone.page)
    assert_text_fits(phone.page)


def read_task_seconds(devtools):
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def test_four_player_round_takes_under_15_seconds(start_server, create_phone):
    """The page's share is CPU time, which does not depend on the machine's load."""
    ann = create_phone().create_pad(start_server(), "Ben, Cat, Dan").start_scoring()
    ann.page.evaluate(COUNT_TAPS)
    devtools = ann.page.context.new_cdp_session(ann.page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    start_time, start_task_seconds = time.perf_counter(), read_task_seconds(devtools)

    ann.enter_round("Ben", "7 7 S W4", "0 3 9 D", "1 5 R W")
    ann.assert_totals("Ben 192, Ann 0, Cat 0, Dan 0")

    task_seconds = read_task_seconds(devtools) - start_task_seconds
    tap_count = ann.page.evaluate("tapCount")
    elapsed_seconds = time.perf_counter() - start_time
    print(f"{tap_count} taps, {task_seconds:.2f} s of CPU, {elapsed_seconds:.2f} s elapsed")
    assert tap_count == 16  # One for each of 12 cards, and one for each player.
    assert tap_count * SECONDS_PER_TAP + task_seconds < MAX_ROUND_SECONDS


def test_two_phones_agree_and_share_one_score(start_server, create_phone):
    ann = create_phone("Ann").create_pad(start_server(), "Ben, Cat")
    ben = create_phone("Ben").open_pad(ann)
    ben.click_button("I agree")
    ben.click_button(match_text("I’m Ben"))
    expect(ben.get_button("I agree")).to_have_attribute("aria-pressed", "true")
    ann.enable_rules("Stacking")
    expect(ben.toast).to_contain_text("The rules have changed.")
    expect(ann.page.locator("footer")).to_contain_text(match_text("Not agreed yet: Ben"))
    for phone in ann, ben:
        assert_usable(phone)
    ben.click_button("I agree")
    expect(ann.page.locator("footer")).not_to_contain_text("Not agreed")
    ann.start_scoring()
    assert [link.get_attribute("href") for link in ann.page.locator(".pad-tiles a").all()] == [
        f"/rules{path}?rules=stacking&target=500" for path in ("", "/referee", "/sheet")
    ]

    ben.select_winner("Ann")
    ann.enter_round("Ann", "7 7", "W")
    expect(ben.status).to_contain_text("Already entered")
    ben.enter_hands("7 7", "W4")  # Other cards of the same value.
    expect(ben.toast).to_contain_text("It counts once.")
    ben.assert_totals("Ann 64, Ben 0, Cat 0")
    expect(ben.page.locator(".scores li").first).to_contain_text("436 to go")
    expect(ann.live_region).to_contain_text("64")

    ben.select_winner("Cat")
    ann.enter_round("Cat", "1", "2")
    ann.assert_totals("Ann 64, Cat 3, Ben 0")
    ben.enter_hands("1", "9")
    expect(ann.notices).to_contain_text("Round 2 · Two entries differ")
    assert_usable(ann)
    ann.click_button("Use the second")
    for phone in ann, ben:
        phone.assert_totals("Ann 64, Cat 10, Ben 0")
        expect(phone.round_rows).to_have_count(2)
        expect(phone.notices).to_have_count(0)


def test_hands_are_tapped_totalled_or_typed_and_questioned(start_server, create_phone):
    ann = create_phone().create_pad(start_server(), "Ben, Cat")
    ann.page.get_by_role("radio", name="112 cards").check()
    ann.start_scoring().select_winner("Ann")
    expect(ann.dialog).to_contain_text("the next player draws before you count")
    keypad = ann.dialog.get_by_role("group", name=match_text("Cards or total of Ben"))
    for label in "Special wild", "Wild Draw Four", "Skip", "7":
        keypad.get_by_role("button", name=label, exact=True).click()
    ann.click_button("Delete the last one")
    expect(ann.dialog.locator(".hand-points").first).to_have_text("110")
    assert_usable(ann)
    for viewport in (640, 360), SMALL_PHONE_VIEWPORT:
        resize_viewport(ann.page, *viewport)
        assert_no_overlap(ann.page, ".keypad button, .entry-buttons button, .hand-list li")
    ann.enter_hands("", "")
    expect(ann.status).to_have_text(match_text("Enter the cards or the total of Cat first."))
    ann.select_mode("Total")
    ann.enter_hands("3 5")
    ann.assert_totals("Ann 145, Ben 0, Cat 0")

    keyboard = ann.page.keyboard
    ann.page.locator(".winner-picker button", has_text="Ben").press("Enter")
    keyboard.type("12\n")
    ann.select_mode("Type")
    keyboard.type("7 7 skipp +4\n")
    expect(ann.status).to_contain_text("“skipp” is not a card")
    assert_usable(ann)
    assert_inside(ann.page, ".hand-list li", ".pad-entry .dialog-body")
    ann.dialog.get_by_role("textbox", name="Cards or total of Ann").fill("7 7 skip +4")
    keyboard.press("Enter")
    ann.assert_totals("Ann 145, Ben 96, Cat 0")
    expect(ann.page.locator(".winner-picker button", has_text="Ben")).to_be_focused()

    ann.select_winner("Cat")
    keyboard.type("+4 +4 +4\n+4 +4\n")
    question = ann.page.get_by_role("dialog", name="Is round 3 right?")
    expect(question).to_contain_text("5 × Wild Draw Four, but the deck has 4")
    ann.click_button("It is right")
    ann.assert_totals("Cat 250, Ann 145, Ben 96")
    expect(ann.notices).to_have_count(0)


def test_rounds_are_corrected_and_players_join_and_leave(start_server, create_phone):
    ann = create_phone().create_pad(start_server(), "Ben, =SUM(A1)").start_scoring()
    ann.click_button("Join or leave")
    ann.click_button(re.compile("^Ben"))
    ann.click_button(match_text("Ben deals next"))
    expect(ann.dialog).to_have_count(1)
    ann.click_button("Close")
    dealer = ann.page.locator(".winner-picker button:has(.dealer-badge) .name")
    expect(dealer).to_have_text("Ben")
    ann.enter_round("Ann", "5", "S")
    expect(dealer).to_have_text("=SUM(A1)")

    ann.click_button("Join or leave")
    ann.page.get_by_label("Starting score").fill("10")
    ann.add_players("Dan")
    assert_usable(ann)
    ann.click_button(re.compile("^Ben"))
    ann.click_button(match_text("Ben leaves the game"))
    expect(ann.dialog).to_have_count(1)
    expect(ann.get_button("Rejoin: Ben")).to_be_visible()
    ann.click_button("Close")
    ann.select_winner("Dan")
    ann.select_mode("Total")
    ann.enter_hands("2 5 0", "2 5 0")
    ann.assert_totals("Dan 510, Ann 25, =SUM(A1) 0, Ben 0")
    expect(ann.page.locator(".pad-result")).to_contain_text("Dan wins the match")
    expect(ann.page.get_by_role("img", name="Chart of the totals")).to_be_visible()
    assert_usable(ann)

    ann.click_button("Round 1")
    assert_usable(ann)
    ann.click_button("Correct it")
    ann.dialog.get_by_label("Who went out?").select_option(index=1)  # Ben, who has left since.
    ann.enter_hands("4")
    ann.assert_totals("Dan 510, Ann 0, =SUM(A1) 0, Ben 24")
    ann.click_button("Round 2")
    ann.click_button("Undo the round")
    expect(ann.page.get_by_role("heading", name="Who went out?")).to_be_visible()
    expect(ann.live_region).to_contain_text("Round 2 was undone.")
    ann.click_button("Restore the undone round")
    expect(ann.round_rows).to_have_count(2)

    with ann.page.expect_download() as download_info:
        ann.page.get_by_role("link", name="Download as CSV").click()
    lines = download_info.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert "'=SUM(A1)" in {cell for row in csv.reader(lines) for cell in row}
    ann.page.locator(".page-header a").click()
    expect(ann.page.locator(".table-list a")).to_contain_text("Real cards · Match over")


def test_entry_follows_scoring_option(start_server, create_phone):
    url, ann = start_server(), create_phone()
    ann.create_pad(url, "Ben").select_option("Lowest wins")
    ann.start_scoring().enter_round("Ben", "W")
    ann.assert_totals("Ben 0, Ann 50")
    expect(ann.page.locator(".scores li").last).to_contain_text("450 below the limit")

    ann.create_pad(url, "Ben").select_option("Rounds won")
    ann.start_scoring().select_winner("Ben")
    expect(ann.dialog.locator(".keypad")).to_be_hidden()
    assert_usable(ann)
    ann.click_button("Save the round")
    ann.assert_totals("Ben 1, Ann 0")


def test_entries_survive_killed_server_and_reload(tmp_path, exit_stack, create_phone):
    server = exit_stack.enter_context(ServerProcess(tmp_path))
    ann = create_phone("Ann").create_pad(server.url, "Ben").start_scoring()
    ben = create_phone("Ben").open_pad(ann)
    ann.select_winner("Ann")
    ann.press_keys("4 5")
    ann.page.reload()
    ann.enter_round("Ann", "")  # The draft has both cards.
    ben.assert_totals("Ann 9, Ben 0")

    server.kill()
    expect(ann.page.locator(".offline-notice")).to_be_visible()
    ann.enter_round("Ben", "1")
    ann.select_winner("Ann")
    ann.select_mode("Type")
    ann.page.keyboard.type("banana\n")
    ann.select_winner("Ben")
    ann.select_mode("Cards")
    ann.enter_hands("W4 W4 W4 W4 W4")
    ann.click(ann.notices.first.get_by_role("button", name="Correct it"))
    ann.enter_hands("S")
    expect(ann.notices.filter(has_text="Saved on this phone.")).to_have_count(3)
    expect(ann.page.get_by_role("heading", level=1)).to_contain_text("Round 5")
    assert_usable(ann)
    ann.page.goto("about:blank")
    server.start()
    ann.open_pad(ben)

    expect(ann.notices).to_contain_text(["“banana” is not a card", "correct or discard round 3."])
    ben.assert_totals("Ben 21, Ann 9")
    ann.click(ann.notices.first.get_by_role("button", name="Correct it"))
    ann.select_mode("Type")
    ann.dialog.get_by_role("textbox").fill("3")
    ann.page.keyboard.press("Enter")
    ben.assert_totals("Ben 271, Ann 12")
    expect(ben.notices).to_contain_text("Is round 4 right?")
    ben.click_button("It is right")
    expect(ben.notices).to_have_count(0)
    ann.page.reload()
    expect(ann.round_rows).to_have_count(4)
    expect(ann.notices).to_have_count(0)


def test_unacknowledged_entry_counts_once_after_reload(start_server, start_proxy, create_phone):
    proxy = start_proxy(start_server(), round_trip_seconds=0)
    ann = create_phone("Ann").create_pad(proxy.url, "Ben").start_scoring()
    pad_url = ann.page.url
    with proxy.buffer_responses():
        ann.enter_round("Ann", "9")
        expect(ann.notices).to_contain_text("Saved on this phone.")
        ann.page.goto("about:blank")
    ann.page.goto(pad_url)
    ann.assert_totals("Ann 9, Ben 0")
    expect(ann.notices).to_have_count(0)
    expect(ann.round_rows).to_have_count(1)


def test_television_follows_partners_into_rematch(start_server, create_phone, create_player):
    url = start_server()
    ann = create_phone().create_pad(url, "Ben, Cat, Dan")
    ann.enable_rules("Partners")
    television = PadPage(create_player("TV", (1280, 720)))
    code = ann.page.locator(".lobby-code b")
    expect(code).to_have_text(re.compile(r"\w{3}"))
    television.page.goto(f"{url}/tv")
    television.page.get_by_label("Table code").fill(code.inner_text())
    television.click_button("Show the table")
    expect(television.page.locator(".display-roster .name")).to_have_count(4)
    ann.start_scoring().enter_round("Ben", "W", "8")  # The partner's hand is not asked for.
    television.assert_totals("Ben+Dan 58, Ann+Cat 0")
    expect(television.page.get_by_role("heading", name="deals next")).to_be_visible()
    assert_usable(television)
    ann.click_button("End the match")
    ann.click_button("End the match")
    expect(television.page.locator('.podium [data-rank="1"] .name')).to_have_text(["Ben", "Dan"])
    ann.click_button("Rematch")
    for screen in ann, television:
        screen.assert_totals("Ann+Cat 0, Ben+Dan 0")


def test_group_standings_are_filtered_by_source(start_server, create_phone, tmp_path):
    url = start_server()
    (admin, _ben), member_ids = create_group(url, "Ben")
    store_in_thread(tmp_path, [build_outcome(member_ids, group_id=admin.group)])
    ann = open_as_member(create_phone(), url, admin)
    ann.click_button("Play with real cards")
    assert_usable(ann)
    ann.click_button("Open the score pad")
    ann.start_scoring().select_winner("Ben")
    ann.select_mode("Total")
    ann.enter_hands("5 0 0")
    ann.assert_totals("Ben 500, Ann 0")
    ann.click_button(admin.get_page()["name"])
    expect(ann.dialog.get_by_role("combobox", name="Ben")).to_have_value(str(member_ids[1]))
    assert_usable(ann)
    ann.page.get_by_role("link", name="Open the group").click()

    matches, leader = ann.page.locator(".match-list > li"), ann.page.locator("[data-leader] .name")
    expect(matches).to_have_count(2)
    for source, expected_leader in ("Online", "Ann"), ("Real cards", "Ben"):
        ann.page.get_by_role("radio", name=source).check()
        expect(leader).to_have_text(expected_leader)
        expect(matches).to_have_count(1)
    assert_usable(ann)
    matches.locator("summary").click()
    ann.page.get_by_role("link", name="Open the score pad").click()
    ann.assert_totals("Ben 500, Ann 0")


def test_pad_joins_group_and_rematch_keeps_member_links(start_server, create_phone):
    url = start_server()
    (admin, _ben), (ann_id, ben_id) = create_group(url, "Ben")
    group_name = admin.get_page()["name"]
    ann = open_as_member(create_phone(), url, admin).create_pad(url, "Dad")
    ann.select_setting("One round")
    ann.start_scoring().enter_round("Dad", "5")
    ann.click_button("Count it in a group")
    ann.click_button(group_name)
    with ann.page.expect_response(re.compile("/group")):
        ann.dialog.get_by_role("combobox", name="Dad").select_option(label="Ben")
    ann.click_button("Close")
    ann.click_button("Rematch")
    expect(ann.page.locator(".winner-picker")).to_be_visible()
    ann.click_button(group_name)
    for name, expected_id in ("Ann", ann_id), ("Dad", ben_id):
        expect(ann.dialog.get_by_role("combobox", name=name)).to_have_value(str(expected_id))
