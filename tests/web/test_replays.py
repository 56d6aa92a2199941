"""Replays opened from a table, and the shuffle check."""

import hashlib
import json
import random
import re
from copy import deepcopy

import pytest
from playwright.sync_api import expect
from support.browser.autoplay import play_until
from support.browser.axe import assert_accessible
from support.browser.chromium import INSECURE_HOSTNAME
from support.browser.layout import assert_no_overlap, assert_text_fits
from support.browser.replays import get_shared_replay_url, read_share_link

from wildfour.terminal.transport.deltas import DeltaDecoder

pytestmark = pytest.mark.slow

SMALLEST_VIEWPORT = 320, 454
MISMATCH_VERDICT = "No. The server did not keep to the hash that it showed."


def play_first_round(*players):
    """Stop at the result, before autoplay would press "Next round"."""
    expect(players[0].prompt).to_be_visible()
    play_until(players, players[0].page.locator(".actions [data-key=Scores]").count)
    for player in players:
        expect(player.page.locator("dialog.results")).to_be_visible()


def open_bot_table(player, url):
    player.create_table(url).add_bot("easy")
    return player


def read_verdict(player):
    player.page.get_by_text("Was the shuffle fair?").last.click()
    return player.page.locator(".verdict").last.inner_text()


def test_replay_reports_the_next_deal_and_closes_for_a_timed_turn(start_server, create_player):
    ann = create_player(viewport=SMALLEST_VIEWPORT).create_table(
        start_server(timer_scale=10, scores_timeout=600)
    )
    ann.select_setting("60 s")
    ben = create_player("Ben").join_table(ann)
    ann.start_match(ben)
    play_first_round(ann, ben)
    ann.click_button("Next round")
    ben.click_button("Replay")
    expect(ben.page.get_by_role("slider")).to_be_visible()

    ann.click_button("Deal now")

    expect(ann.page.locator(".toolbar h1")).to_contain_text("Round 2")
    expect(ben.page.locator(".deal-notice, .toast")).to_have_text("Round 2 has begun.")
    play_until([ann], lambda: ben.page.locator(".table[data-in-turn]").count())
    expect(ben.dialog).to_have_count(0)
    expect(ben.page.locator("main .countdown")).to_be_visible()


def test_earlier_replay_opens_in_play_after_a_reload_and_retries_its_review(
    start_server, create_player
):
    ann = open_bot_table(create_player(viewport=SMALLEST_VIEWPORT), start_server())
    ann.start_match()
    play_first_round(ann)
    ann.click_button("Next round")
    expect(ann.page.locator(".toolbar h1")).to_contain_text("Round 2")
    ann.page.reload()
    ann.page.route("**/review.json*", lambda route: route.abort(), times=1)

    ann.click_button("Menu")
    ann.dialog.get_by_text("Every round").click()
    ann.click_button("Replay")

    expect(ann.page.get_by_role("heading", name="Replay of round 1")).to_be_visible()
    ann.click_button("Try again")
    expect(ann.page.locator(".plot polyline")).to_have_count(2, timeout=300_000)  # It may compile.
    assert_no_overlap(ann.page, ".replay-dialog > :not(.visually-hidden, .toasts)")
    assert_text_fits(ann.page)
    assert_accessible(ann.page)
    link = read_share_link(ann)
    assert re.fullmatch(rf"http://{INSECURE_HOSTNAME}/r/\w+", link)
    assert ann.page.url.rpartition("/")[2] not in link
    ann.click_button("Back to the match")
    expect(ann.dialog).to_have_count(0)
    expect(ann.page.locator(".toolbar h1")).to_contain_text("Round 2")


def test_shuffle_is_verified_only_by_a_browser_that_saw_the_hash(start_server, create_player):
    ann = open_bot_table(create_player(), start_server())
    assert ann.page.evaluate("crypto.subtle") is None
    ann.page.get_by_text("Shuffle hash").click()
    lobby_hash = ann.page.locator(".fairness dd").inner_text()
    ann.start_match()
    ann.page.reload()
    play_first_round(ann)

    assert read_verdict(ann).startswith("Yes.")
    secret = ann.page.locator("dt:text('secret') + dd").inner_text()
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == lobby_hash

    ann.click_button("Replay")
    visitor = create_player("Ben")
    visitor.page.goto(get_shared_replay_url(ann))
    assert "did not see the hash" in read_verdict(visitor)
    expect(visitor.get_button("Back to the match")).to_have_count(0)


def alter_updates(page, alter_update):
    """Apply `alter_update` to each update that `page` receives from the test server."""

    def proxy_socket(client):
        decoder = DeltaDecoder()

        def forward_message(text):
            message = deepcopy(decoder.expand_message(json.loads(text)))
            if message["type"] == "update":
                alter_update(message)
            client.send(json.dumps(message))

        client.connect_to_server().on_message(forward_message)

    page.route_web_socket("**/ws", proxy_socket)


def test_shuffle_check_rejects_a_deal_with_another_hash(start_server, create_player):
    def replace_lobby_hash(update):
        if update["game"] is None:
            update["room"]["next_hash"] = "0" * 64

    ann = create_player()
    alter_updates(ann.page, replace_lobby_hash)
    open_bot_table(ann, start_server()).start_match()

    ann.click_button("Menu")

    expect(ann.dialog.get_by_text(MISMATCH_VERDICT)).to_be_visible()


def test_shuffle_check_rejects_a_secret_with_another_hash(start_server, create_player):
    def replace_secret(update):
        if update["game"] and update["game"]["result"]:
            update["game"]["result"]["secret"] = "0" * 64

    ann = create_player()
    alter_updates(ann.page, replace_secret)
    open_bot_table(ann, start_server()).start_match()

    play_first_round(ann)

    expect(ann.dialog.get_by_text(MISMATCH_VERDICT)).to_be_visible()


def test_sha256_agrees_with_hashlib_across_block_boundaries(start_server, create_player):
    rng = random.Random(1)
    messages = [rng.randbytes(length) for length in range(200)]
    page = create_player().page
    page.goto(start_server())

    digests = page.evaluate(
        "async (messages) => messages.map((await import('/static/lib/sha256.js')).computeSha256)",
        [list(message) for message in messages],
    )

    assert digests == [hashlib.sha256(message).hexdigest() for message in messages]


def test_replay_lists_own_mistakes_first(start_server, create_player):
    ann = open_bot_table(create_player(), start_server())
    ann.start_match()
    play_first_round(ann)
    fields = {"step": 0, "played": "R1", "better": "R2", "cost": 0.1, "margin": 0}
    mistakes = [{**fields, "seat": seat, "text": f"by seat {seat}"} for seat in (1, 0, 1)]
    review = {"chances": [[0.5, 0.5]] * 2, "mistakes": mistakes}
    ann.page.route("**/review.json*", lambda route: route.fulfill(json=review))

    ann.click_button("Replay")

    expect(ann.page.locator(".mistakes span")).to_have_text(["by seat 0", "by seat 1", "by seat 1"])
