"""The host ends a match on the standing scores, at once or after a time."""

import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour import Round
from wildfour.protocol import requests

HANDS = ["R1", "G9 W", "B3", "Y4 Y5"]  # Worth 0 after the first play, 59, 3 and 9 points.


@pytest.mark.parametrize(
    ("hands", "rules", "winners", "ranks", "text"),
    [
        (HANDS, "", (0,), (1, 2, 2, 2), "Ann wins the match."),
        (HANDS, "scoring=lowest", (0,), (1, 4, 2, 3), "Ann wins the match."),
        (HANDS, "scoring=rounds", (0,), (1, 2, 2, 2), "Ann wins the match."),
        (HANDS, "partners", (0, 2), (1, 2, 1, 2), "Ann and Cy win the match."),
        (["R1", "G0", "B3"], "scoring=lowest", (0, 1), (1, 1, 3), "Ann and Ben win the match."),
        (["R1", "G0", "B0"], "", (0, 1, 2), (1, 1, 1), "Ann, Ben and Cy share the win."),
    ],
)
def test_last_round_ends_match_on_standing_scores(hands, rules, winners, ranks, text):
    harness, ann, ben, *_ = deal_arranged(hands, rules=rules)
    assert ann.request(requests.SetLastRound, 0) == "ack"
    assert ben.room.last_round and ben.notices[-1] == "This is the last round."
    ann.act("R1")
    harness.restart_and_reconnect()
    result = ben.game.result
    assert ben.room.stage == "match_over" and result.match_winner == winners[0]
    assert (result.match_winners, result.match_ranks, result.match_text) == (winners, ranks, text)
    assert ann.request(requests.SetLastRound, None) == "wrong_stage"
    ann.request(requests.Rematch)
    harness.restart_and_reconnect()
    assert not ben.room.last_round and "match_ended" not in ben.alert_codes
    assert ben.update.last_match.game.result.match_winners == winners


def test_call_between_rounds_applies_to_next_round_and_leader_wins():
    def arrange_round(_player_count, _rules, round_number):
        hands = ["R1", "W"] if round_number == 1 else ["B2", "R1"]
        return Round.arrange(hands, top="R5", turn=round_number - 1, seed=1)

    harness = TableHarness(arrange=arrange_round).deal()
    ann, ben = harness.people
    ann.act("R1")
    ann.request(requests.SetLastRound, 0)
    assert ann.notices[-1] == "The next round is the last."
    harness.restart_and_reconnect()
    assert ann.room.stage == "round_over"
    ann.request(requests.Start)
    ben.act("R1")
    assert (ann.game.scores, ann.game.result.match_winners) == ((50, 2), (0,))


@pytest.mark.parametrize("seconds", [0, 60])
def test_host_can_cancel(seconds):
    harness, ann, ben, *_ = deal_arranged(HANDS)
    assert ben.request(requests.SetLastRound, seconds) == "not_host"
    ann.request(requests.SetLastRound, seconds)
    ann.request(requests.SetLastRound, None)
    assert "called off" in ben.notices[-1]
    harness.advance_clock(100)
    ann.act("R1")
    assert ben.room.stage == "round_over" and not ben.room.last_round


def test_time_limit_survives_restore_and_pause():
    harness, ann, ben, *_ = deal_arranged(HANDS)
    ann.request(requests.SetLastRound, 600)
    assert ben.notices[-1] == "In 10 minutes, the round in play becomes the last."
    harness.advance_clock(200)
    harness.restart_and_reconnect()
    assert ben.update.last_round_ms == 400_000
    ann.request(requests.Pause)
    harness.advance_clock(399)
    assert not ben.room.last_round
    harness.advance_clock(2)
    assert ben.room.last_round and ben.update.last_round_ms == 0


def test_time_limit_does_not_outlive_match():
    harness, ann, *_ = deal_arranged(HANDS, target=50)
    ann.request(requests.SetLastRound, 60)
    ann.act("R1")
    harness.advance_clock(100)
    assert not ann.room.last_round
    ann.request(requests.Rematch)
    harness.advance_clock(100)
    assert not ann.room.last_round and not any("called off" in text for text in ann.notices)


def test_time_limit_does_not_block_client_that_waits_for_idle_table():
    harness = TableHarness()
    harness.host.request(requests.SetLastRound, 60)
    assert harness.table.deadline == 60 and harness.table.is_waiting_for_input
