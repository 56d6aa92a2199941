"""The host orders the seats in the lobby, and deals latecomers into a match."""

import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour import Match
from wildfour.protocol import requests
from wildfour.table.broadcast.replay_frames import build_replay
from wildfour.table.state.table_log import TableLog

HANDS = ["R1", "G9 W", "B3"]  # Worth 0 after the first play, 59 and 3 points.


def list_seat_names(device):
    return [player.name for player in device.room.seats]


def test_seat_order_sets_partners_and_keeps_agreements():
    harness = TableHarness("person person person person", "partners")
    ann, ben, cy, di = harness.people
    ben.agree()
    assert ann.request(requests.OrderSeats, (ann.id, cy.id, ben.id, di.id)) == "ack"
    assert ben.room.seats[2].ready and ben.notices[-1] == "The seats have a new order."
    harness.restart_and_reconnect()
    harness.deal()
    assert list_seat_names(ben) == ["Ann", "Cy", "Ben", "Di"]
    assert (ann.seat, ben.seat) in ben.game.teams


@pytest.mark.parametrize("order", [(), (1,), (1, 1), (1, 2, 2), (1, 9), (2, 1, 3)])
def test_order_must_be_permutation_of_seats(order):
    assert TableHarness().host.request(requests.OrderSeats, order) == "stale"


@pytest.mark.parametrize("request_args", [(requests.ShuffleSeats,), (requests.OrderSeats, (2, 1))])
def test_only_host_reorders_and_only_in_lobby(request_args):
    harness = TableHarness()
    assert harness.people[1].request(*request_args) == "not_host"
    assert harness.deal().host.request(*request_args) == "wrong_stage"


def test_shuffle_reaches_every_order():
    host, orders = TableHarness("person easy easy").host, set()
    for _ in range(40):
        host.request(requests.ShuffleSeats)
        orders.add(tuple(list_seat_names(host)))
    assert len(orders) == 6


@pytest.mark.parametrize(
    ("rules", "expected_scores"),
    [("", (62, 0, 0, 0)), ("scoring=lowest", (0, 59, 3, 59)), ("scoring=rounds", (1, 0, 0, 0))],
)
def test_latecomer_starts_level_with_last_rank(rules, expected_scores):
    harness, ann, *_ = deal_arranged(HANDS, rules=rules)
    di = harness.add_guest("Di")
    assert ann.request(requests.DealIn, di.id) == "ack"
    assert di.alert_codes == ["joining"] and di.room.watchers[0].joining
    ann.act("R1")
    assert len(ann.room.seats) == len(ann.game.counts) == 3
    for person in harness.people:
        person.request(requests.Ready)
    assert (di.seat, di.game.round, di.game.scores) == (3, 2, expected_scores)
    assert di.hand and di.room.seats[3].opening_score == expected_scores[3]
    expected_notice = f"Di is dealt in, level with last place: a score of {expected_scores[3]}."
    assert ann.notices[-1] == expected_notice


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_latecomers_survive_restore_and_every_record_replays(seed):
    harness = TableHarness("person easy", "scoring=lowest", target=5000, seed=seed).deal()
    host = harness.host
    for name in (None, "Di", None, "Ed"):
        harness.finish_round()
        previous_dealer = host.game.dealer
        if name:
            harness.people.append(harness.add_guest(name))
            assert host.request(requests.DealIn, harness.people[-1].id) == "ack"
            harness.restart_and_reconnect()
        host.request(requests.Start)
        assert host.game.dealer == (previous_dealer + 1) % len(host.room.seats)
        match_state = harness.table.log.match_state
        for replay_all_rounds in (False, True):
            restored = TableLog.restore(
                harness.stored_entries, harness.dependencies, replay_all_rounds=replay_all_rounds
            ).match_state
            assert restored.rounds == match_state.rounds
            assert restored.game.hand(0) == match_state.game.hand(0)
            assert Match.from_record(restored.match.record()).scores == host.game.scores
    harness.finish_round()
    replays = [build_replay(record) for record in harness.records.values()]
    assert [len(replay.names) for replay in replays] == [2, 2, 3, 3, 4]
    assert replays[-1].frames[-1].game.scores == host.game.scores
    assert {len(summary.score_changes) for summary in host.game.result.rounds} <= {0, 4}
    host.request(requests.EndMatch)
    assert [player.opening_score for player in host.room.seats] == [None] * 4


@pytest.mark.parametrize(
    ("bot_count", "rules", "expected_code", "expected_text"),
    [
        (3, "partners", "cannot_deal_in", "With partners"),
        (9, "", "table_full", "All 10 seats"),
        (5, "hand_size=15", "cannot_deal_in", "15 cards each to 7 players"),
    ],
)
def test_deal_in_is_rejected_if_rules_forbid_seat_count(
    bot_count, rules, expected_code, expected_text
):
    harness = TableHarness("person" + " easy" * bot_count, rules).deal()
    assert harness.host.request(requests.DealIn, harness.add_guest("Di").id) == expected_code
    assert expected_text in harness.host.received[-1][1].message


def test_pending_latecomers_count_towards_seat_limit():
    harness = TableHarness("person" + " easy" * 8).deal()
    guests = [harness.add_guest(name) for name in ("Di", "Ed")]
    responses = [harness.host.request(requests.DealIn, guest.id) for guest in guests]
    assert responses == ["ack", "table_full"]


def test_only_host_deals_in_and_latecomer_may_cancel():
    harness, ann, ben, _ = deal_arranged(HANDS)
    di = harness.add_guest("Di")
    assert di.request(requests.DealIn, di.id) == "not_host"
    assert ann.request(requests.DealIn, ben.id) == "cannot_deal_in"
    ann.request(requests.DealIn, di.id)
    assert ben.request(requests.DealIn, di.id, False) == "not_host"
    assert di.request(requests.DealIn, di.id, False) == "ack"
    ann.act("R1")
    ann.request(requests.Start)
    assert len(ann.room.seats) == 3
