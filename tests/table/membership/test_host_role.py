import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour.protocol import requests

HANDS = ["R1 R2 R3 R4", "R6 R7 R8 R9"]


def test_role_returns_to_owner_after_absence():
    harness = TableHarness()
    ann, ben = harness.people
    ann.disconnect()
    harness.advance_clock(33)
    assert (ben.room.host, ben.room.owner, ben.alert_codes) == (ben.id, ann.id, ["acting_host"])
    assert ben.request(requests.AddBot) == "ack"
    assert (
        ben.request(requests.Remove, ann.id) == ben.request(requests.MakeHost, ben.id) == "not_host"
    )
    ann.connect()
    assert (ben.room.host, ben.room.owner, ben.alert_codes) == (ann.id, None, [])
    assert ben.notices[-1] == "Ann is now the host." and ben.request(requests.AddBot) == "not_host"


def test_role_never_passes_to_watcher():
    harness = TableHarness("person easy").deal()
    ann, watcher = harness.host, harness.add_guest("Ben")
    ann.disconnect()
    harness.advance_clock(1000)
    assert watcher.room.host == ann.id and watcher.request(requests.Remove, ann.id) == "not_host"
    ann.connect()
    ann.request(requests.Remove, ann.id)
    assert watcher.room.host is None


def test_acting_host_who_gives_up_seat_loses_role():
    harness = TableHarness("person person person")
    ann, ben, cy = harness.people
    ann.disconnect()
    harness.advance_clock(30)
    ben.request(requests.Sit, ben.id, False)
    assert cy.room.host == cy.id


def test_unanswered_nudge_lets_play_continue_until_host_responds():
    harness, ann, ben = deal_arranged(HANDS)
    ann.request(requests.Pause)
    assert ben.request(requests.Nudge) == "ack"
    assert (ann.alert_codes, ben.update.nudge_ms) == (["nudged"], 30_000)
    harness.advance_clock(20)
    ann.request(requests.Ping)
    ann.disconnect()
    ann.connect()  # Neither a ping nor a reconnection shows that a person is there.
    harness.advance_clock(10)
    assert (ben.room.host, ben.room.seats[0].idle, ann.alert_codes) == (ben.id, True, ["idle"])
    assert ben.request(requests.Pause, False) == "ack"
    harness.advance_clock(35)
    assert ben.room.seats[0].stand_in and ben.game.counts == (3, 4)
    ann.request(requests.Stay)
    assert (ben.room.host, ben.room.seats[0].stand_in, ann.alert_codes) == (ann.id, False, [])


def test_answered_nudge_changes_nothing():
    harness = TableHarness()
    ann, ben = harness.people
    assert harness.add_guest().request(requests.Nudge) == "not_yours"
    ben.request(requests.Nudge)
    harness.advance_clock(29)
    ann.request(requests.Stay)
    harness.advance_clock(100)
    assert (ben.room.host, ben.update.nudge_ms, ann.alert_codes) == (ann.id, 0, [])


def test_host_ends_match_without_revealing_hands():
    harness, ann, ben = deal_arranged(HANDS)
    assert ben.request(requests.EndMatch) == "not_host"
    assert (
        ann.request(requests.EndMatch) == "ack" and ann.request(requests.EndMatch) == "wrong_stage"
    )
    harness.restart()
    ann.connect(), ben.connect()
    assert (ben.room.stage, ben.alert_codes, ann.alert_codes) == ("lobby", ["match_ended"], [])
    assert ben.update.last_match.game.result is None and not harness.records
    assert harness.deal().host.update.last_match is None


@pytest.mark.parametrize("was_paused", [False, True])
def test_watching_host_resumes_after_last_player_disconnects(was_paused):
    harness = TableHarness("person person easy")
    ann, ben = harness.people
    ann.request(requests.Sit, ann.id, False)
    harness.deal()
    ann.request(requests.Pause, was_paused)
    ben.disconnect()
    assert ann.room.pause_reason == ("host" if was_paused else "absence")
    assert ann.request(requests.Pause, False) == "ack" and not ann.room.paused
    harness.advance_clock(60)
    assert ann.room.seats[0].stand_in
    ben.connect()
    ben.disconnect()
    assert ann.room.pause_reason == "absence"


def test_pause_between_rounds_is_reported_and_delays_deal():
    harness, ann, ben = deal_arranged(["R1", "G2"])
    ann.act("R1")
    ann.request(requests.Pause), ann.request(requests.Ready), ben.request(requests.Ready)
    harness.advance_clock(100)
    assert (ben.room.stage, ben.room.pause_reason) == ("round_over", "host")
    ann.request(requests.Pause, False)
    assert (ben.game.round, ben.room.pause_reason) == (2, None)
