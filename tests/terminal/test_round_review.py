"""The review of a finished round, from the terminal's end screen."""

import random

import pytest
from support.remote import create_table
from support.terminal_clients import wait_until
from textual.widgets import Static

from wildfour.protocol.settings import TableSettings
from wildfour.table.config import TimingConfig
from wildfour.terminal.client import Client
from wildfour.terminal.round_review import can_review, review_finished_round
from wildfour.terminal.transport.local import LocalTransport

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

TITLE = "Round 1: each player's chance of winning"


async def test_end_screen_opens_review(open_window):
    timing = TimingConfig().scale_delays(0)
    transport = LocalTransport.create(
        "Ann", ["easy"], TableSettings(target=None), should_ask_rules=False, seed=1, timing=timing
    )
    client = Client(transport)
    async with open_window(transport, client) as window:
        while not can_review(client):
            if client.is_own_turn and not client.pending_requests:
                client.send_action(client.view.legal[-1].action)
            await window.pilot.pause(0.01)
        await window.activate("keyboard", "v", "Review")
        await window.wait_for(
            lambda: any(TITLE in str(text.content) for text in window.app.screen.query(Static))
        )
        await window.press("v")
        await window.wait_for(lambda: len(window.app.screen_stack) == 1)


async def test_remote_review_downloads_record_and_reports_failure(server_url, join_table):
    host = create_table(server_url, bots=["easy"], start=True)
    host.play_round(random.Random(1))
    watcher = await join_table(host.link, "Bo")
    await wait_until(watcher, lambda: can_review(watcher))
    assert (await review_finished_round(watcher, 80))[0].startswith(TITLE)

    watcher.transport.get_record_url = lambda _: f"{server_url}/r/missing/record.jsonl"
    (line,) = await review_finished_round(watcher, 80)
    assert "cannot be reviewed" in line and "404" in line
    host.close()


async def test_long_hint_is_shown_whole_at_80_columns(open_arranged_window):
    async with open_arranged_window(
        "W R7 G7 B7 G1 G2", "Y1 Y2", "B1", rules=("seven_zero",)
    ) as window:
        await window.activate("keyboard", "h", "Hint")
        await window.wait_for(lambda: window.client.hint)
        assert len(window.client.hint.text) > 2 * 78
        await window.wait_for(window.client.hint.text)
