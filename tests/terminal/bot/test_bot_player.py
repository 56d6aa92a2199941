"""The requests of a `BotPlayer`, at a table on a fake clock."""

import random

import pytest
from support.option_sets import draw_rules
from support.tabletop import TableHarness

from wildfour import bots
from wildfour.protocol import requests
from wildfour.terminal.bot.player import BotPlayer

MAX_REQUEST_COUNT = 200  # Between two advances of the clock. More would be a loop.


class BotDevice:
    def __init__(self, harness, name="Bot", bot_name="casual"):
        self.device, self.read_count = harness.add_guest(), 0
        self.player = BotPlayer(bots.make(bot_name, 1), name)

    def respond(self):
        """Handle every unread message as the session does, and return the count of requests."""
        device, request_count = self.device, 0
        while device.is_connected and self.read_count < len(device.received):
            self.player.handle_message(device.received[self.read_count][1])
            self.read_count += 1
            if request := self.player.choose_request():
                device.harness.table.handle_request(device.connection, request)
                device.harness.flush()
                request_count += 1
                assert request_count < MAX_REQUEST_COUNT
        return request_count


def test_bot_that_owns_the_table_deals_once_all_have_agreed():
    harness = TableHarness()
    bot = BotDevice(harness)
    bot.respond()
    assert harness.host.request(requests.MakeHost, bot.device.id) == "ack"
    harness.host.agree()
    bot.respond()
    assert harness.table.log.stage == "lobby"
    harness.people[1].agree()
    bot.respond()
    assert harness.table.log.stage == "playing"


def test_bot_at_a_full_table_takes_the_first_free_seat():
    harness = TableHarness("person " * 10)
    bot = BotDevice(harness)
    bot.respond()
    assert not bot.player.is_seated
    assert harness.people[1].request(requests.Sit, harness.people[1].id, False) == "ack"
    bot.respond()
    assert bot.player.is_seated and bot.device.room.seats[-1].ready


def test_taken_name_is_reported():
    with pytest.raises(ValueError, match="Ann"):
        BotDevice(TableHarness(), "Ann").respond()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_bots_finish_a_match_despite_pauses_and_never_time_out(seed):
    rng = random.Random(seed)
    rules = " ".join(draw_rules(rng, players=4).names)
    harness = TableHarness("person", rules, target=2, timer=10, seed=seed)
    assert harness.host.request(requests.Sit, harness.host.id, False) == "ack"
    bot_devices = [BotDevice(harness, f"Bot {index}") for index in range(4)]
    for bot in bot_devices:
        bot.respond()
    assert harness.host.request(requests.Start) == "ack"
    for _ in range(3000):
        if harness.table.log.stage == "match_over":
            return
        if rng.random() < 0.05:
            harness.host.request(requests.Pause, True)
            rng.choice(bot_devices).respond()
            harness.host.request(requests.Pause, False)
        while sum(bot.respond() for bot in rng.sample(bot_devices, 4)):
            pass
        harness.advance_clock(rng.choice([0.2, 1, 4]))
        assert not any(player.timed_out for player in harness.host.room.seats)
    pytest.fail("The match did not end.")
