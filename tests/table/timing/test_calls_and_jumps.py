import pytest
from support.tabletop import deal_arranged

from wildfour.game import events
from wildfour.protocol import requests


def test_call_sent_before_play_is_acknowledged_counts():
    harness, ann, ben = deal_arranged(["R1 R2", "G1 G2", "G3 G4"], "person person easy")
    moment = ann.game.moment
    ann.act("R1")
    assert ben.act("catch") == "held"
    harness.advance_clock(0.2)
    assert ann.act("uno", moment=moment) == "ack"
    harness.advance_clock(5)
    assert ann.hand == ["R2"] and len(ben.get_events(events.CalledUno)) == 1


def test_call_sent_while_play_is_held_counts():
    harness, ann, ben = deal_arranged(["R1 R2", "R3 R4"])
    ann.act("R1")
    assert [ben.act(action) for action in ("R3", "uno", "uno")] == ["held", "ack", "ack"]
    harness.advance_clock(2)
    assert (ann.game.counts, ann.game.uncalled) == ((1, 1), None)
    assert [event.seat for _, event in ann.get_events(events.CalledUno)] == [1]


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        (["R7 R0 R1 G1 G2 G3 G4", "B1", "B2 B3 B4"], {"R7@1"}),
        (["R7 R0 R1 G1 G2 G3 G4", "B2 B3 B4", "B1"], {"R7@2", "R0"}),
        (["R7 R1", "B2 B3 B4", "B1 B6"], {"R1"}),
        (["R0 R1", "B1", "B2 B3 B4"], {"R1"}),
        (["R7", "B1", "B2"], set()),
    ],
)
def test_needs_call_follows_hand_size_after_exchange(hands, expected):
    _, ann, _, _ = deal_arranged(hands, rules="seven_zero")
    assert {option.action for option in ann.view.legal if option.needs_call} == expected


@pytest.mark.parametrize("is_held", [False, True])
def test_jump_survives_catch_that_changes_moment(is_held):
    harness, ann, ben = deal_arranged(["RS R2", "RS G1 G2"], rules="jump_in")
    ann.act("RS")
    moment = ben.game.moment
    if is_held:
        ben.act("RS")
    ben.act("catch")
    harness.advance_clock(1)
    assert ben.game.moment > moment
    if not is_held:
        assert ben.act("RS", moment=moment) == "ack"
    assert ben.hand == ["G1", "G2"]


def test_double_tap_does_not_jump_in_with_twin():
    _, ann, _, _ = deal_arranged(["R1 R1 R2", "G1", "G2"], rules="jump_in")
    moment = ann.game.moment
    assert [ann.act("R1", moment=moment) for _ in range(2)] == ["ack", "stale"]


@pytest.mark.parametrize("choice_seconds", [5.9, 6.1])
def test_bots_wait_once_for_swap_target_of_jump(choice_seconds):
    hands = ["R7 G1 G2", "R1 R2 R3", "R7 B1 B2", "Y1 Y2 Y3"]
    harness, ann, cy, di = deal_arranged(
        hands, "person easy person person", rules="jump_in seven_zero"
    )
    ann.act("R7@3")
    moment = cy.game.moment
    assert (
        ann.request(requests.BeginJump, 0, moment) == "stale"
        and di.request(requests.BeginJump, 2, moment) == "not_yours"
    )
    for _ in range(2):
        assert cy.request(requests.BeginJump, 2, moment) == "ack"
        harness.advance_clock(choice_seconds / 2)
    assert cy.act("R7@0", moment=moment) == ("ack" if choice_seconds < 6 else "stale")


class ManualCaller:
    calls_uno = True

    def __init__(self, makes_calls):
        self.makes_calls = makes_calls

    def choose(self, view):
        if self.makes_calls and "catch" in view.legal:
            return "catch"
        plays = [action for action in view.legal if action.card]
        return plays[0] + "!" * self.makes_calls if plays else None


@pytest.mark.parametrize("makes_calls", [False, True])
def test_bot_with_calls_uno_makes_its_own_calls(makes_calls):
    bot = ManualCaller(makes_calls)
    harness, ann = deal_arranged(["G1 G2", "R1 B2"], "person easy", turn=1, make_bot=lambda *_: bot)
    harness.advance_clock(20)
    assert (ann.game.counts, ann.game.uncalled) == ((2, 1), None if makes_calls else 1)


@pytest.mark.parametrize("makes_calls", [False, True])
def test_bot_with_calls_uno_makes_its_own_catches(makes_calls):
    bot = ManualCaller(makes_calls)
    harness, ann = deal_arranged(["R1 R2", "R3 B2 B4"], "person easy", make_bot=lambda *_: bot)
    ann.act("R1")
    harness.advance_clock(1.99)
    assert ann.game.counts == (3 if makes_calls else 1, 3)
    harness.advance_clock(2)
    assert (ann.game.top, len(ann.get_events(events.Caught))) == ("R3", makes_calls)
