"""Play under rule options: multiples, deflection, forced play, and calls between partners."""

from dataclasses import replace

import pytest
from support.tabletop import TableHarness, deal_arranged

from wildfour import Round
from wildfour.game import events
from wildfour.protocol import requests
from wildfour.protocol.messages import Prompt
from wildfour.table.config import TimingConfig

PARTNER_HANDS = ["R1 G2", "R3 R4 R6", "B1 B2 B3", "Y1 Y2 Y3"]


def get_legal_actions(device):
    return {legal_action.action: legal_action for legal_action in device.view.legal}


def test_sequence_of_three_sevens_swaps_and_needs_call_only_on_last():
    _, ann, ben = deal_arranged(["R7 G7 G7 B1", "Y1"], rules="multiples seven_zero")
    first_action = get_legal_actions(ann)["R7+"]
    assert (first_action.continues, first_action.followers) == (True, ("G7", "G7"))
    assert ann.act("R7+") == "ack" and ann.act("B1") == "must_continue"
    assert ann.view.prompt == Prompt("continue_multiple", "Play another 7")
    assert ben.game.phase == "multiple" and not ben.view.legal
    assert not get_legal_actions(ann)["G7+"].needs_call
    assert ann.act("G7+") == "ack"
    [last_action] = ann.view.legal
    assert (last_action.action, last_action.needs_call) == ("G7@1", True)


def test_repeated_continuing_play_is_stale():
    _, ann, _ = deal_arranged(["R7 R7 G7 B1", "Y1 Y2"], rules="multiples")
    moment = ann.game.moment
    assert [ann.act("R7+", moment=moment) for _ in range(2)] == ["ack", "stale"]


def test_one_timeout_lets_stand_in_finish_sequence():
    harness, ann, ben = deal_arranged(["R7 G7 B7 Y7 B1 B2", "Y1 Y2"], rules="multiples", timer=10)
    ann.act("R7+")
    harness.advance_clock(14)
    assert ben.game.turn == 1 and ann.hand == ["B1", "B2"]
    assert sum("ran out of time" in notice for notice in ben.notices) == 1


def test_stand_in_finishes_sequence_of_disconnected_person():
    harness, ann, ben = deal_arranged(["R7 G7 B1 B2", "Y1 Y2"], rules="multiples")
    ann.act("R7+")
    ann.disconnect()
    harness.advance_clock(35)
    assert (ben.game.top, ben.game.turn) == ("G7", 1)


@pytest.mark.parametrize(
    ("action", "hand", "code", "deflecting_actions"),
    [
        ("RD", "RS B2", "deflect_or_accept", ["RS"]),
        ("RD", "RR BD", "stack_deflect_or_accept", ["RR"]),
        ("RD", "BS BD", "stack_or_accept", []),
        ("W4:G", "GS B2", "deflect_accept_or_challenge", ["GS"]),
        ("W4:G", "GS W4", "stack_deflect_accept_or_challenge", ["GS"]),
    ],
)
def test_penalty_prompt_and_actions_under_deflect(action, hand, code, deflecting_actions):
    _, ann, ben = deal_arranged(["RD W4 G1", hand], rules="stacking deflect")
    ann.act(action)
    assert ben.view.prompt.code == code
    assert [item.action for item in ben.view.legal if item.deflects] == deflecting_actions


def test_deflected_wild_four_is_accepted_automatically_without_challenge():
    harness, ann, ben, cy = deal_arranged(
        ["W4 G1 G2", "GS B1 B2", "Y1 Y2"], rules="stacking deflect"
    )
    ann.act("W4:G")
    ben.act("GS")
    assert [event for _, event in ann.get_events(events.Deflected)] == [events.Deflected(1, 2, 4)]
    assert cy.view.automatic and cy.view.challenge_tip is None
    harness.advance_clock(4)
    assert len(cy.hand) == 6


def test_forced_play_is_prompted_and_never_automatic():
    harness, ann, _ = deal_arranged(["G1", "B1 B2"], draw="R9", rules="force_play")
    ann.act("draw")
    harness.advance_clock(60)
    assert ann.view.prompt.code == "must_play_drawn" and not ann.view.automatic
    assert ann.act("pass") == "must_play_drawn" and get_legal_actions(ann)["R9"].needs_call


def test_free_wild_four_has_no_bluff_warning_or_challenge_tip():
    _, ann, ben = deal_arranged(["W4 R1 R2", "B1 W4"], rules="stacking wild_four=free")
    assert ann.view.bluff_warning is None
    ann.act("W4:B")
    assert ben.view.prompt.code == "stack_or_accept"
    assert ben.view.challenge_tip is None and ben.view.bluff_warning is None


def test_zero_uno_penalty_has_no_call_catch_or_hold():
    _, ann, ben = deal_arranged(["R1 G2", "R3 R4"], rules="uno_penalty=0")
    assert ann.game.no_calls is True and not get_legal_actions(ann)["R1"].needs_call
    ann.act("R1")
    assert ben.game.hold_ms == 0 and ben.act("catch") == "nobody_to_catch"
    assert ben.act("R3") == "ack"


def test_only_opponents_can_catch():
    harness, ann, _, cy, di = deal_arranged(PARTNER_HANDS, rules="partners uno_penalty=4")
    ann.act("R1")
    assert not cy.view.legal and cy.act("catch") == "partner_catch"
    assert di.act("catch") == "held"
    harness.advance_clock(1)
    assert len(ann.hand) == 5


def test_bot_does_not_catch_its_partner():
    harness, ann, *_ = deal_arranged(PARTNER_HANDS, "person person medium person", rules="partners")
    ann.act("R1")
    harness.advance_clock(10)
    assert ann.game.uncalled == 0


def test_solo_table_awaits_no_decline_when_persons_partner_misses_call():
    timing = replace(
        TimingConfig().scale_delays(0), waits_for_decline=True, missed_call_probability=1
    )
    harness, ann = deal_arranged(
        ["B1 B2 B3", "Y1 Y2 Y3", "R1 G2", "R3 R4 R6"],
        "person medium easy medium",
        turn=2,
        rules="partners",
        timing=timing,
    )
    harness.advance_clock(1)
    assert [event.by for _, event in ann.get_events(events.Caught)] == [3]
    assert ann.game.turn == 0


def test_shared_device_has_catch_only_in_opponents_views():
    harness = TableHarness(
        "person",
        "partners",
        arrange=lambda _count, rules, _number: Round.arrange(PARTNER_HANDS, top="R5", rules=rules),
    )
    device = harness.host
    for name in ("Ben", "Cy", "Di"):
        device.request(requests.Join, name)
    harness.deal()
    assert device.request(requests.Act, 0, "R1", device.game.moment) == "ack"
    catcher_seats = [
        view.seat for view in device.update.views if "catch" in [item.kind for item in view.legal]
    ]
    assert catcher_seats == [1, 3] and not device.view.hand
