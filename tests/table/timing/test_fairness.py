"""Low latency gives no advantage, and timing leaks no card."""

from collections import Counter
from dataclasses import replace

import pytest
from support.tabletop import deal_arranged

from wildfour.game import events
from wildfour.protocol import requests
from wildfour.table.config import TimingConfig

MISSED_CALL_HANDS = ["R1 G2", "R3 R4 R6", "B1 B2 B3"]


def test_call_within_grace_period_preempts_catch():
    harness, ann, ben, _ = deal_arranged(MISSED_CALL_HANDS)
    ann.act("R1")
    assert ben.act("catch", id="catch") == "held"
    harness.advance_clock(0.99)
    assert ann.act("uno") == "ack"
    harness.advance_clock(5)
    assert ben.get_response("catch") == "beaten" and ann.hand == ["G2"]


def test_queued_catch_is_hidden_until_grace_period_ends():
    harness, ann, ben, _ = deal_arranged(MISSED_CALL_HANDS)
    ann.act("R1")
    message_count = len(ann.received)
    ben.act("catch")
    harness.advance_clock(0.99)
    assert len(ann.received) == message_count
    harness.now = 1.01  # The driver's timer is late, and the call must not gain by it.
    assert ann.act("uno") == "no_call_owed" and len(ann.hand) == 3


@pytest.mark.slow
def test_repeated_catch_has_no_advantage_over_high_latency():
    catch_counts = Counter()
    for seed in range(200):
        harness, ann, fast_client, slow_client = deal_arranged(MISSED_CALL_HANDS, seed=seed)
        assert fast_client.act("catch") == "nobody_to_catch"
        old_moment = fast_client.game.moment
        ann.act("R1")
        assert fast_client.act("catch", moment=old_moment) == "stale"
        assert {fast_client.act("catch") for _ in range(5)} == {"held", "already_held"}
        harness.advance_clock(0.9)
        slow_client.act("catch")
        harness.advance_clock(1)
        [(time, caught)] = ann.get_events(events.Caught)
        assert time == 1
        catch_counts[caught.by] += 1
    assert 75 <= catch_counts[2] <= 125


@pytest.mark.parametrize(
    ("hands", "first_action", "next_seat", "next_action"),
    [
        (["R1 G2", "R3 R4 R6"], "R1", 1, "R3"),
        (["RS R2", "R3 R4 R6"], "RS", 0, "R2"),  # Their own winning card.
        (["RS G2", "R3 R4 R6"], "RS", 0, "draw"),  # A draw also closes the catch window.
        (["W4 R2", "R3 R4 R6"], "W4:G", 1, "challenge"),
    ],
)
def test_missed_call_holds_next_move_for_two_seconds(hands, first_action, next_seat, next_action):
    harness, *people = deal_arranged(hands)
    people[0].act(first_action)
    assert people[1].game.hold_ms == 2000
    assert people[next_seat].act(next_action, id="next") == "held"
    harness.advance_clock(1.99)
    assert people[next_seat].get_response("next") == "held" and harness.round.uncalled == 0
    harness.advance_clock(0.02)
    assert people[next_seat].get_response("next") == "ack"


def test_catch_ends_hold_and_releases_held_move():
    harness, ann, ben, cy = deal_arranged(MISSED_CALL_HANDS)
    ann.act("R1")
    ben.act("R3", id="play")
    harness.advance_clock(1.2)
    assert cy.act("catch") == "ack"
    assert ben.get_response("play") == "ack" and ann.game.counts == (3, 2, 3)


def test_held_move_of_caught_seat_is_stale():
    harness, ann, ben = deal_arranged(["RS W4", "B1 B2"], draw="R8 R9")
    ann.act("RS")
    ann.act("W4:G", id="last card")  # It would now be a bluff without a warning.
    ben.act("catch")
    harness.advance_clock(5)
    assert ann.get_response("last card") == "stale" and ann.hand == ["R8", "R9", "W4"]


def test_catch_is_current_after_next_player_draws():
    harness, ann, ben, cy = deal_arranged(["R1 G2", "B6 B7", "B1 B2"], draw="R9")
    ann.act("R1")
    old_moment = cy.game.moment
    harness.advance_clock(2)
    ben.act("draw")
    assert cy.act("catch", moment=old_moment) == "ack"


@pytest.mark.parametrize("seed", range(5))
def test_bot_catches_person_after_grace_period(seed):
    harness, ann = deal_arranged(["R1 G2", "R3 R4 R6"], "person easy", seed=seed)
    ann.act("R1")
    harness.advance_clock(5)
    [(caught_at, _)], [_, (played_at, _)] = (
        ann.get_events(events.Caught),
        ann.get_events(events.Played),
    )
    assert 1 < caught_at < 2 < played_at


@pytest.mark.parametrize(("level", "min_count", "max_count"), [("easy", 8, 28), ("medium", 0, 0)])
def test_only_easy_bots_miss_calls_and_can_be_caught(level, min_count, max_count):
    missed_count = 0
    for seed in range(60):
        hands = ["B1 B2", "R1 G2", "R3 R4 R6"]
        harness, ann = deal_arranged(hands, f"person {level} medium", turn=1, seed=seed)
        while ann.game.top != "R1":
            harness.advance_clock(0.1)
        if ann.game.uncalled == 1:
            missed_count += 1
            harness.advance_clock(2.8)
            assert ann.act("catch") == "ack"
    assert min_count <= missed_count <= max_count


def test_uncaught_bot_calls_late_after_missed_call():
    timing = replace(TimingConfig(), missed_call_probability=1)
    harness, ann = deal_arranged(["B1 B2", "RS RS"], "person easy", turn=1, timing=timing)
    harness.advance_clock(10)
    [(played_at, _), (won_at, _)], [(called_at, _)] = (
        ann.get_events(events.Played),
        ann.get_events(events.CalledUno),
    )
    assert played_at + 3 <= called_at < won_at


def test_bots_wait_for_jump_window_and_jump_in():
    harness, ann = deal_arranged(["R1 R1 G2 G3", "R3 R4 R6"], "person medium", rules="jump_in")
    ann.act("R1")
    harness.advance_clock(1.7)
    assert ann.act("R1") == "ack"
    harness, ann = deal_arranged(
        ["R1 G2 G3", "R3 R4", "R1 B1 B2"], "person medium medium", rules="jump_in"
    )
    ann.act("R1")
    harness.advance_clock(10)
    time, jump = ann.get_events(events.Played)[1]
    assert jump == events.Played(2, "R1", "R", jumped=True) and time > 1


def test_waits_for_decline_blocks_bots_until_jump_is_declined():
    timing = replace(TimingConfig().scale_delays(0), waits_for_decline=True)
    harness, ann = deal_arranged(
        ["R1 R1 G2", "R3 B4 B6"], "person medium", rules="jump_in", timing=timing
    )
    ann.act("R1")
    harness.advance_clock(100)
    assert ann.game.top == "R1"
    harness.table.match_controller.decline()
    harness.flush()
    assert ann.game.top == "R3"


def test_waits_for_decline_keeps_catch_open():
    timing = replace(
        TimingConfig().scale_delays(0), waits_for_decline=True, missed_call_probability=1
    )
    harness, ann = deal_arranged(["B1 B2", "RS RS"], "person easy", turn=1, timing=timing)
    harness.advance_clock(100)
    assert ann.act("catch") == "ack"


def test_pending_bot_job_blocks_no_request_and_stale_result_is_discarded():
    harness, ann = deal_arranged(
        ["RS RS G2 G3", "G4 G6", "R3 B4"], "person hard hard", rules="jump_in"
    )
    harness.runs_jobs = False
    ann.act("RS")
    harness.advance_clock(60)
    assert ann.act("RS") == "ack" and ann.act("G2") == "no_twin"
    harness.runs_jobs = True
    harness.flush()
    harness.advance_clock(2)
    assert [event.card for _, event in ann.get_events(events.Played)][:2] == ["RS", "RS"]
    assert not any("failed" in notice for notice in ann.notices)


# Each scenario runs with two sets of hidden cards. Ann's messages and their times must be equal.


def run_pass_after_draw(uses_alternative, seed):
    harness, ann, ben = deal_arranged(
        ["R1 R2", "G1 G2"], draw=("B9", "R9")[uses_alternative], turn=1, seed=seed
    )
    ben.act("draw")
    harness.advance_clock(0.3)
    if uses_alternative:
        ben.act("pass")
    return harness, ann


def run_accepted_penalty(uses_alternative, seed):
    harness, ann, ben = deal_arranged(
        ["RD R2 R3", ("G1 G2", "G1 GD")[uses_alternative]], rules="stacking", seed=seed
    )
    ann.act("RD")
    if uses_alternative:
        ben.act("accept")
    return harness, ann


def run_penalty_while_away(uses_alternative, seed):
    harness, ann, ben = deal_arranged(
        ["RD R2 R3", ("G1 G2", "G1 GD")[uses_alternative]], rules="stacking", seed=seed
    )
    ben.disconnect()
    ann.act("RD")
    return harness, ann


def run_declined_jump(uses_alternative, seed):
    hands = ["R1 G2 G3", "R3 B4 B6", ("Y1 Y2", "R1 Y2")[uses_alternative]]
    harness, ann, _ = deal_arranged(hands, "person medium person", rules="jump_in", seed=seed)
    ann.act("R1")
    return harness, ann


def run_bot_decision(uses_alternative, seed):
    hands = ["G1 G2", ("R3 B4 B6", "R3 R3 B6")[uses_alternative]]
    return deal_arranged(hands, "person medium", turn=1, seed=seed)


def run_illegal_requests(uses_alternative, seed):
    harness, ann, ben = deal_arranged(
        ["R1 R2", ("G1 G2", "B1 B2")[uses_alternative]], turn=1, timer=30, seed=seed
    )
    ben.act("G1"), ben.act("catch"), ben.request(requests.AskHint)
    ben.connect()
    return harness, ann


@pytest.mark.parametrize(
    "scenario",
    [
        run_pass_after_draw,
        run_accepted_penalty,
        run_penalty_while_away,
        run_declined_jump,
        run_bot_decision,
        run_illegal_requests,
    ],
)
def test_messages_and_timing_are_independent_of_hidden_cards(scenario):
    def get_received(uses_alternative, seed):
        harness, ann = scenario(uses_alternative, seed)
        harness.advance_clock(10)
        return ann.received

    for seed in range(10):
        assert get_received(False, seed) == get_received(True, seed)


def test_forced_pass_has_random_bounded_delay():
    delays = []
    for seed in range(30):
        harness, ann = run_pass_after_draw(False, seed)
        assert harness.people[1].view.automatic and not ann.view.automatic
        harness.advance_clock(10)
        delays += [time for time, _ in ann.get_events(events.Passed)]
    assert len(set(delays)) == 30 and 0.9 <= min(delays) < 1.3 and 2.5 < max(delays) <= 3.5


@pytest.mark.parametrize(("card", "top_card"), [("R0", "R5"), ("R1", "R1")])
def test_no_jump_window_when_jump_is_publicly_impossible(card, top_card):
    harness, ann = deal_arranged(
        [f"{card} G2 G3", "R3 R4 R6"], "person medium", top=top_card, rules="jump_in"
    )
    ann.act(card)
    harness.advance_clock(1.7)
    assert [played.seat for _, played in ann.get_events(events.Played)] == [0, 1]
