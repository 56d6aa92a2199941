"""The bot speed scales bots' delays, leaks no card, and shortens no person's window."""

import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour.protocol import requests

SPEEDS = ("slow", "normal", "fast")


def deal_at_speed(speed, hands, **options):
    harness, ann = deal_arranged(hands, "person medium", **options)
    assert ann.request(requests.SetBotSpeed, speed) == "ack"
    return harness, ann


def measure_bot_delay(speed, bot_hand, own_hand="R1 G2 G3", **options):
    """Return the time from the person's play of R1 to the next action."""
    harness, ann = deal_at_speed(speed, [own_hand, bot_hand], **options)
    ann.act("R1")
    message_count = len(ann.received)
    harness.advance_clock(5)
    return ann.received[message_count][0]


def test_speed_scales_delay():
    slow, normal, fast = (measure_bot_delay(speed, "R3 R4 R6") for speed in SPEEDS)
    assert (slow, fast) == pytest.approx((normal * 1.8, normal * 0.4), abs=1e-5)


@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("rules", ["", "jump_in"])
def test_delay_is_independent_of_every_hand(speed, rules):
    for seed in range(3):
        delays = {
            measure_bot_delay(speed, bot_hand, own_hand, rules=rules, seed=seed)
            for bot_hand in ("B7 B8 B9", "R3 B8 B9", "R3 W W4")
            for own_hand in ("R1 G2 G3", "R1 R1 G3")
        }
        assert len(delays) == 1


@pytest.mark.parametrize("speed", SPEEDS)
def test_jump_window_is_not_shortened(speed):
    assert measure_bot_delay(speed, "R3 R4 R6", "R1 R1 G3", rules="jump_in") >= 1.8


@pytest.mark.parametrize("speed", SPEEDS)
def test_time_to_call_is_not_shortened(speed):
    harness, ann = deal_at_speed(speed, ["R1 G2", "R3 R4 R6"])
    ann.act("R1")
    harness.advance_clock(1.49)
    assert ann.act("uno") == "ack" and ann.hand == ["G2"]


def test_fast_bot_waits_for_person_to_catch():
    harness, ann, ben = deal_arranged(["R1 G2", "R3 R4 R6", "B1 B2"], "person easy person")
    ann.request(requests.SetBotSpeed, "fast")
    ann.act("R1")
    harness.advance_clock(1.4)
    assert ben.act("catch") == "ack"


def test_host_sets_speed_without_clearing_agreements():
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    ben.agree()
    revision = ben.room.revision
    assert ben.request(requests.SetBotSpeed, "fast") == "not_host"
    ann.request(requests.SetBotSpeed, "fast")
    harness.restart_and_reconnect()
    assert (ben.room.bot_speed, ben.room.revision) == ("fast", revision)
    assert ben.room.seats[1].ready
