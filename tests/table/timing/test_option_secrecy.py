"""Under any options, a seat's messages and their times do not depend on cards hidden from it."""

import random

import pytest
from support.option_sets import draw_table
from support.positions import play_random_actions, shuffle_hidden_cards
from support.tabletop import TableHarness, deal_arranged

from wildfour import Card, Round
from wildfour.protocol.messages import Welcome

PROBE_ACTIONS = (*Card, "W4:R", "R7+", "draw", "pass", "accept", "challenge", "catch", "uno")


def decline_decision(harness):
    """Pass or accept at once for the person in turn, unless the table does so. Then wait."""
    person = harness.people[harness.round.turn]
    for action in ("pass", "accept"):
        if action in harness.round.legal(person.seat) and not person.view.automatic:
            assert person.act(action) in ("ack", "held")
    harness.advance_clock(4)


@pytest.mark.parametrize(
    ("rules", "first_action", "forced_hand", "voluntary_hand"),
    [
        ("stacking deflect", "RD", "G1 BS", "G1 RS"),
        ("stacking deflect wild_four=free", "W4:G", "G1 BR", "G1 GR"),
        ("stacking wild_four=free", "W4:G", "G1 G2", "G1 W4"),
        ("stacking wild_four=honest", "W4:G", "G1 W4", "B1 W4"),
        ("stacking two_on_four wild_four=honest", "W4:G", "G1 BD", "G1 GD"),
    ],
)
def test_voluntary_accept_equals_forced_accept(rules, first_action, forced_hand, voluntary_hand):
    def get_received(hand, seed):
        own_hand = f"{first_action[:2]} B2 B3"
        harness, ann, ben = deal_arranged([own_hand, hand], rules=rules, seed=seed)
        ann.act(first_action)
        assert ben.view.automatic == (hand == forced_hand)
        decline_decision(harness)
        assert ann.game.pending == 0
        return ann.received

    for seed in range(3):
        assert get_received(forced_hand, seed) == get_received(voluntary_hand, seed)


@pytest.mark.parametrize(
    ("rules", "drawn_card"),
    [("force_play", "W4"), ("force_play wild_four=honest", "W4"), ("multiples", "R1")],
)
def test_keeping_drawn_card_equals_forced_pass(rules, drawn_card):
    def get_received(card, seed):
        harness, ann, ben = deal_arranged(
            ["B1 B2", "R1 G2"], draw=card, turn=1, rules=f"{rules} draw_by_choice", seed=seed
        )
        ben.act("draw")
        decline_decision(harness)
        assert ann.game.turn == 0
        return ann.received

    for seed in range(3):
        assert get_received(drawn_card, seed) == get_received("B9", seed)


def observe_position(game, viewer):
    """Return what `viewer` receives for its illegal actions, and while the turn is declined."""
    harness = TableHarness(
        "person " * game.players, " ".join(game.rules.names), arrange=lambda *_: game.copy()
    ).deal()
    observer = harness.people[viewer]
    for action in PROBE_ACTIONS:
        if action not in game.legal(viewer):
            observer.act(action)
    decline_decision(harness)
    return [item for item in observer.received if not isinstance(item[1], Welcome)]


def can_decline(game):
    return bool({"pass", "accept"} & {*game.legal(game.turn)})


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_messages_and_timing_are_independent_of_hidden_cards_under_random_options(seed):
    rng = random.Random(seed)
    player_count, rules = draw_table(rng)
    game, checked_phases = Round(player_count, rules, seed=seed), []
    for _ in play_random_actions(game, rng, max_actions=150):
        if checked_phases.count(game.phase) >= (1 if game.phase == "turn" else 3):
            continue
        viewer = rng.choice([seat for seat in range(player_count) if seat != game.turn])
        other_game = shuffle_hidden_cards(game, viewer, rng)
        # Under `force_play`, whether a pass is legal becomes public with the next action.
        if can_decline(game) == can_decline(other_game):
            assert observe_position(game, viewer) == observe_position(other_game, viewer)
            checked_phases.append(game.phase)
    assert checked_phases
