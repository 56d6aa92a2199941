import copy
import pickle
import random

import numpy as np
import pytest
from support.positions import play_random_actions, take_snapshot

from wildfour import Action, Card, IllegalAction, Round, Rules
from wildfour.game import events

HANDS = ["R1 R2", "G3 W"]


@pytest.mark.parametrize(
    ("construct", "error_type", "pattern"),
    [
        (lambda: Round(11), ValueError, "players must be from 2 to 10"),
        (lambda: Round(1), ValueError, "players must be from 2 to 10"),
        (lambda: Round("3"), TypeError, "players must be a whole number"),
        (lambda: Round(2, {"stacking": True}), TypeError, "rules must be a Rules"),
        (lambda: Round(2, seed="one"), TypeError, "seed must be a whole number"),
        (lambda: Round(2, dealer=2), ValueError, "dealer must be from 0 to 1"),
        (lambda: Rules(four_on_two=True), ValueError, "four_on_two needs stacking"),
        (lambda: Rules(stacking="no"), TypeError, "stacking must be True or False"),
        (lambda: Rules.from_names(["stack"]), ValueError, "no rule 'stack'"),
        (lambda: Round.arrange(["R7 R7", "G1"], top="R7"), ValueError, "Red 7 is named 3 times"),
        (lambda: Round.arrange(["R1", ""], top="R7"), ValueError, "at least one card"),
        (lambda: Round.arrange(["R1", "X9"], top="R7"), ValueError, "'X9' is not a card"),
        (lambda: Round.arrange(["*", "*"], top="R7"), ValueError, r"Only one \*"),
        (lambda: Round.arrange("R1 R2", top="R7"), TypeError, "each seat's cards"),
        (lambda: Round.arrange(HANDS, top="R7", turn=2), ValueError, "turn must be from 0 to 1"),
        (lambda: Round.arrange(HANDS, top="R7", direction=0), ValueError, "1 or -1"),
        (lambda: Round.arrange(HANDS, top="R7", color="G"), ValueError, "sets the colour itself"),
        (lambda: Round.arrange(HANDS, top="W", color="pink"), ValueError, "not a colour"),
        (lambda: Round.arrange(HANDS, top="W4"), ValueError, "needs a color"),
        (lambda: Round.arrange(HANDS, draw="W4", discard="*"), ValueError, "can be turned up"),
        (lambda: Round.arrange(HANDS, discard="*"), ValueError, "can be turned up"),
    ],
)
def test_invalid_argument_error_names_parameter(construct, error_type, pattern):
    with pytest.raises(error_type, match=pattern):
        construct()


@pytest.mark.parametrize("seat", [-1, 2, 10**30, "0", 0.5])
def test_out_of_range_seat_is_rejected(seat):
    game = Round(2, seed=1)
    game.act(game.turn, game.legal(game.turn)[0])
    for method in (
        game.legal,
        game.view,
        game.hand,
        game.latest,
        lambda actor: game.act(actor, "draw"),
    ):
        with pytest.raises(IllegalAction, match="There is no seat"):
            method(seat)


def test_numpy_integers_are_accepted():
    game = Round(np.int64(3), seed=np.int32(4))
    assert game.view(np.int64(1)) == Round(3, seed=4).view(1)


def test_seeded_deal_is_stable():
    game = Round(3, seed=1)
    assert (" ".join(game.hand(0)), game.top, game.dealer) == ("RR Y3 Y6 G2 G6 B2 B4", "B7", 1)


def test_unseeded_rounds_have_distinct_256_bit_secrets():
    first_game, second_game = Round(4), Round(4)
    assert len(first_game.secret) == 32
    assert first_game.secret != second_game.secret
    assert first_game.history != second_game.history
    assert first_game.state.rng_state == 0, "the fast generator is never used"


@pytest.mark.parametrize("seed", [None, 5])
@pytest.mark.parametrize(
    "copy_round",
    [Round.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_copy_is_independent_and_draws_same_cards(seed, copy_round):
    game = Round(10, Rules(draw_to_match=True), seed)
    clone, initial_snapshot = copy_round(game), take_snapshot(game)
    moves = list(play_random_actions(clone, random.Random(1), max_actions=600))
    assert take_snapshot(game) == initial_snapshot
    for move in moves:
        game.act(*move)
    assert take_snapshot(game) == take_snapshot(clone)


def test_repr_rebuilds_position():
    game = Round.arrange(HANDS, top="W", color="B", draw="B1 B2", discard="Y1", turn=1)
    rebuilt_game = eval(repr(game))
    assert rebuilt_game.view(1) == game.view(1)
    assert repr(rebuilt_game) == repr(game)


def test_act_returns_events_redacted_for_actor():
    game = Round.arrange(["RD R1", "G3 G4", "B1"], top="R7", draw="B8 B9")
    assert game.act(0, "RD!") == (
        events.Played(0, "RD", "R", jumped=False),
        events.CalledUno(0),
        events.Drew(1, 2, None, "penalty"),
        events.Skipped(1),
    )
    assert game.latest(1)[2] == events.Drew(1, 2, ("B8", "B9"), "penalty")


def test_challenge_reveals_hand_at_play_only_to_challenger():
    game = Round.arrange(["W4 G5", "Y1 B2", "B1 B3"], top="R7", draw="R1 R2")
    game.act(0, "W4:G")
    game.act(2, "catch")
    assert game.act(1, "challenge")[0] == events.Challenged(1, 0, bluff=False, shown=("G5",))
    for viewer in (0, 2, None):
        assert game.latest(viewer)[0] == events.Challenged(1, 0, bluff=False, shown=None)


def test_round_end_reveals_every_hand():
    game = Round.arrange(["R1", "Y9 W", "B0"], top="R7")
    game.act(0, "R1")
    assert game.view(None).history[-3:] == (
        events.LeftWith(1, ("Y9", "W")),
        events.LeftWith(2, ("B0",)),
        events.RoundWon(0, 59),
    )


def test_view_is_immutable_hashable_snapshot():
    game = Round.arrange(HANDS, top="R7")
    view = game.view(0)
    game.act(0, "R1")
    assert (view.hand, view.legal, view.top, view.turn) == (("R1", "R2"), ("R1", "R2"), "R7", 0)
    assert len({view, pickle.loads(pickle.dumps(view)), game.view(0)}) == 2
    for field in ("seat", "top", "anything"):
        with pytest.raises(AttributeError):
            setattr(view, field, 1)


@pytest.mark.parametrize(
    ("hand", "expected"), [("W4 R1", True), ("W4 G7 W", False), ("R1 W", False)]
)
def test_would_bluff_depends_on_current_color(hand, expected):
    assert Round.arrange([hand, "B1"], top="R7").view(0).would_bluff is expected


def test_cards_and_actions_expose_parsed_attributes():
    assert (Card("GD").label, Card("GD").points, Card("W").color) == ("Green Draw Two", 20, None)
    action = Action("R7@2!")
    assert (action.card, action.target, action.call, action.kind) == ("R7", 2, True, "play")
    assert pickle.loads(pickle.dumps(action)) is action


def test_reversed_event_has_new_direction():
    game = Round.arrange(["RR R1 R2", "Y1 Y2", "BR B1 B2"], top="R7")
    assert [game.act(*move)[1].direction for move in [(0, "RR"), (2, "BR")]] == [-1, 1]


def test_played_event_flags_jump():
    game = Round.arrange(["R5 R1 R2", "Y1 Y2", "R5 B1 B2"], top="R7", rules=Rules(jump_in=True))
    assert [game.act(seat, "R5")[0].jumped for seat in (0, 2)] == [False, True]


@pytest.mark.parametrize(("action", "direction"), [("R7@1", 1), ("R0", 1), ("R0", -1)])
def test_hand_transfer_emits_received_events(action, direction):
    hands, rules = ["R7 R0 R1", "Y1 Y2", "B1 B2"], Rules(seven_zero=True)
    game = Round.arrange(hands, top="R5", direction=direction, rules=rules)
    _, transfer_event, *received_events = game.act(0, action)
    assert action != "R0" or transfer_event.direction == direction
    assert [(event.seat, event.cards) for event in received_events if event.cards] == [
        (0, game.hand(0))
    ]


@pytest.mark.parametrize(("top", "color"), [("R7", None), ("W", "G"), ("W", None)])
def test_arranged_round_history_starts_with_deal(top, color):
    game = Round.arrange(["R1 R2", "Y1"], top=top, color=color)
    _, first_dealt, second_dealt, turned_up = game.history
    assert (first_dealt.cards, second_dealt.cards) == (("R1", "R2"), ("Y1",))
    assert (turned_up.card, turned_up.color) == (top, game.color)
