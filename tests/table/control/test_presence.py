import pytest
from support.positions import FULL_DECK, count_all_cards
from support.tabletop import FakeDevice, TableHarness, deal_arranged

from wildfour.game import events
from wildfour.protocol import messages, requests
from wildfour.table.table import MAX_CONNECTIONS_PER_DEVICE, MAX_SPECTATOR_DEVICES

HANDS = ["W4 G1 G2 G3", "B1 B2 B3", "Y1 Y2 Y3", "B4 B6 B7"]
ABSENCES = {
    "disconnects": lambda harness, person: person.disconnect(),
    "leaves": lambda harness, person: person.request(requests.Remove, person.id),
    "is removed": lambda harness, person: harness.host.request(requests.Remove, person.id),
    "times out": lambda harness, person: None,
}


@pytest.mark.parametrize("absence", ABSENCES)
@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("faces_wild_four", [False, True])
def test_turn_order_is_preserved_when_player_is_absent(absence, direction, faces_wild_four):
    seat = direction % 4
    harness, *people = deal_arranged(
        HANDS,
        draw="Y6 Y7 Y8 Y9 Y9 Y8",
        turn=0 if faces_wild_four else seat,
        direction=direction,
        timer=40 if absence == "times out" else None,
    )
    if faces_wild_four:
        people[0].act("W4:G")
    ABSENCES[absence](harness, people[seat])
    if absence in ("disconnects", "times out"):
        harness.advance_clock(29.9)
        assert harness.round.turn == seat
        harness.advance_clock(12 * (absence == "times out"))
    harness.advance_clock(8)
    assert (harness.round.turn, harness.round.phase, harness.round.pending) == (2, "turn", 0)
    assert harness.round.counts[seat] - 3 in ((4, 6) if faces_wild_four else (1,))
    assert count_all_cards(harness.round) == FULL_DECK


def test_stand_in_plays_until_reconnection():
    harness, ann, ben = deal_arranged(["R1 R2 R3 R4", "R6 R7 R8 R9"], turn=1)
    harness.advance_clock(100)  # Time spent connected does not count.
    ben.disconnect()
    assert ann.game.countdown == messages.Countdown("away", 30_000, 30_000)
    harness.advance_clock(32)
    assert ann.room.seats[1].stand_in and ann.game.counts == (4, 3)
    ann.act("R1")
    harness.advance_clock(2)  # The table does not wait for them a second time.
    assert ann.game.counts == (3, 2)
    ann.act("R2")
    ben.connect()
    harness.advance_clock(100)
    assert not ann.room.seats[1].stand_in and ann.game.counts == (2, 2)


def test_timeout_covers_one_turn_and_timer_restarts():
    harness, ann, ben = deal_arranged(["G1 G2", "R6 R7 R8"], draw="B9", timer=20)
    harness.advance_clock(21.4)
    assert ann.game.counts == (2, 3)
    harness.advance_clock(2)
    assert (ann.game.counts, ann.game.turn) == ((3, 3), 1)
    assert "Ann ran out of time, so a bot takes this turn." in ben.notices
    assert ben.game.countdown == messages.Countdown("timer", 20_000, 20_000)
    ben.act("R6")
    harness.advance_clock(19)
    assert ann.game.counts == (3, 2)


def test_connected_person_becomes_host_when_host_leaves():
    harness = TableHarness("person person person")
    ann, ben, cy = harness.people
    ben.disconnect()
    ann.request(requests.Remove, ann.id)
    assert cy.room.host == cy.id and ann.update.you == ()
    assert cy.request(requests.AddBot) == "ack"


def test_host_role_survives_reload_but_not_away_timeout():
    harness = TableHarness().deal()
    ann, ben = harness.people
    ann.request(requests.Pause)
    ann.disconnect()
    harness.advance_clock(29)
    ann.connect()
    ann.disconnect()
    harness.advance_clock(29)
    assert ben.room.host == ann.id
    harness.advance_clock(2)
    assert ben.room.host == ben.id
    assert ben.request(requests.Pause, False) == "ack" and not ben.room.paused


def test_away_host_keeps_role_when_first_guest_joins():
    harness = TableHarness("person")
    harness.host.disconnect()
    harness.advance_clock(300)
    assert harness.add_guest("Ben").room.host == harness.host.id


def test_first_joiner_of_empty_table_becomes_host():
    harness = TableHarness("person")
    harness.host.request(requests.Remove, harness.host.id)
    ben = harness.add_guest("Ben")
    assert ben.room.host == ben.id


def test_watcher_can_end_abandoned_match():
    harness = TableHarness("person easy").deal()
    ben = harness.add_guest("Ben")
    harness.host.request(requests.Remove, harness.host.id)
    assert ben.request(requests.Rematch) == "ack"
    harness.advance_clock(100)
    assert (ben.room.stage, [seat.name for seat in ben.room.seats]) == ("lobby", ["Pip", "Ben"])


def test_removal_invalidates_token():
    harness = TableHarness().deal()
    ann, ben = harness.people
    old_token = ben.token
    ann.request(requests.Remove, ben.id)
    assert (ben.received[-1][1].code, ben.received[-1][1].fatal) == ("removed", True)
    assert ann.room.seats[1].bot == "medium"
    ben.connect()
    assert ben.token != old_token and ben.hand == []


@pytest.mark.parametrize("restart", [False, True])
def test_timers_pause_while_all_players_are_disconnected(restart):
    harness = TableHarness("person person medium", timer=20).deal()
    harness.advance_clock(60)
    ann, ben = harness.people
    expected_state = ann.hand, ben.hand, ann.game.turn, ann.game.moment
    watcher = harness.add_guest("Cy")
    if restart:
        harness.restart()
        watcher.connect()
    else:
        ann.disconnect(), ben.disconnect()
    harness.advance_clock(20)
    assert watcher.room.paused and watcher.game.countdown is None
    ann.connect(), ben.connect()
    assert (ann.hand, ben.hand, ann.game.turn, ann.game.moment) == expected_state
    harness.advance_clock(22)
    assert ann.game.moment > expected_state[-1]


def test_pause_stops_actions_bots_and_timers():
    harness, ann, ben = deal_arranged(
        ["R1 R2 R3", "R6 R7 R8", "R9 G9 B9"], "person person easy", timer=10
    )
    assert ben.request(requests.Pause) == "not_host"
    ann.request(requests.Pause)
    assert ann.act("R1") == "paused"
    harness.restart()
    ann.connect(), ben.connect()
    harness.advance_clock(1000)
    assert ben.room.paused and ben.game.counts == (3, 3, 3)
    ann.request(requests.Pause, False)
    assert ann.act("R1") == "ack"


def test_closing_old_connection_keeps_device_connected():
    harness, ann, ben = deal_arranged(["R1 R2 R3", "G1 G2"])
    old_connection = ann.connection
    ann.connect()
    ann.disconnect(old_connection)
    harness.advance_clock(100)
    assert not any(update.room.seats[0].away for update in ben.get_messages(messages.Update))
    assert ann.act("R1") == "ack"


def test_unknown_token_gets_no_seat_and_spectator_limit_excludes_no_member():
    harness = TableHarness().deal()
    ben = harness.people[1]
    ben.disconnect()
    stranger = FakeDevice(harness, "a guess")
    assert stranger.token != "a guess" and stranger.update.you == () and stranger.hand == []
    spectators = [harness.add_guest() for _ in range(MAX_SPECTATOR_DEVICES)]
    assert spectators[-1].received[-1][1].code == "table_full"
    for _ in range(MAX_CONNECTIONS_PER_DEVICE + 1):
        ben.connect()
    assert ben.seat == 1 and [error.code for error in ben.get_messages(messages.Error)] == [
        "replaced"
    ]


def test_catch_up_has_only_events_after_since():
    _, ann, ben, cy = deal_arranged(["R1 R2 R3", "R4 R6 R7", "G1 G2"])
    ann.act("R1")
    cy.disconnect()
    last_seq = cy.update.seq
    ben.act("R4")
    cy.connect(since=last_seq)
    assert cy.update.catch_up and [narrated.text for narrated in cy.view.events] == [
        "Ben plays Red 4."
    ]
    cy.connect()
    assert isinstance(cy.view.events[0].event, events.RoundStarted)


def test_next_deal_waits_for_connected_people():
    harness, ann, ben, cy = deal_arranged(["R1", "G2", "G3"])
    ann.act("R1")
    ann.request(requests.Ready), ben.request(requests.Ready)
    assert ann.room.stage == "round_over"
    cy.disconnect()
    harness.advance_clock(2)
    cy.connect()  # A reload.
    harness.advance_clock(100)
    assert ann.room.stage == "round_over"
    cy.disconnect()
    assert ann.game.countdown == messages.Countdown("deal", 30_000, 30_000)
    harness.advance_clock(30)
    assert (ann.game.round, ann.game.scores, ann.room.seats[0].ready) == (2, (5, 0, 0), False)


def test_host_or_scores_timeout_deals_without_readiness():
    harness, ann, _ = deal_arranged(["R1", "G2"])
    ann.act("R1")
    harness.advance_clock(1000)
    assert ann.game.round == 1 and ann.request(requests.Start) == "ack" and ann.game.round == 2
    harness, ann, _ = deal_arranged(["R1", "G2"], timer=10)
    ann.act("R1")
    assert ann.game.countdown.reason == "deal"
    harness.advance_clock(20)
    assert ann.game.round == 2
