"""The serializers' caches do not change their results."""

import random

import pytest
from support.option_sets import draw_rules

from wildfour import Round, Rules
from wildfour.game.refusals import explain_unplayable_card
from wildfour.game.sentences import tell
from wildfour.table.broadcast.narration import narrate_segment
from wildfour.table.broadcast.seat_views import SeatViewBuilder

PLAYER_NAMES = ("Ann", "Ben", "Cy")


def is_uncalled_after(game, seat, action):
    game = game.copy()
    game.act(seat, action)
    return bool(action.card) and game.uncalled == seat


@pytest.mark.slow
def test_cached_reasons_and_sentences_equal_uncached_values():
    rules_rng = random.Random(1)
    # Each set is played repeatedly, because the caches are keyed by the rules.
    random_rules = [draw_rules(rules_rng, len(PLAYER_NAMES)) for _ in range(20)] * 5
    for seed, rules in enumerate([*Rules.every(), *Rules.every(), *random_rules]):
        game, rng = Round(len(PLAYER_NAMES), rules, seed=seed), random.Random(seed)
        view_builder = SeatViewBuilder(game, PLAYER_NAMES)
        for _ in range(60):
            narrations = narrate_segment(game.latest_segment, PLAYER_NAMES, None)
            assert tuple(narrated.event for narrated in narrations[-1]) == game.latest(None)
            for seat in range(len(PLAYER_NAMES)):
                view, events = game.view(seat), game.latest(seat)
                seat_view = view_builder.build_view(seat, narrations[seat])
                assert tuple(narrated.event for narrated in seat_view.events) == events
                assert [(option.action, option.needs_call) for option in seat_view.legal] == [
                    (action, is_uncalled_after(game, seat, action)) for action in view.legal
                ]
                assert [(hand_card.card, hand_card.why_not) for hand_card in seat_view.hand] == [
                    (card, explain_unplayable_card(view, card)) for card in view.hand
                ]
                assert [narrated.text for narrated in seat_view.events if narrated.text] == tell(
                    events, PLAYER_NAMES, seat
                )
            if game.winner is not None:
                break
            legal = game.legal(game.turn)
            game.act(game.turn, rng.choice([action for action in legal if action.card] or legal))


def test_cached_reason_after_draw_does_not_depend_on_another_hand():
    rules, reasons = Rules(wild_four="honest", draw_by_choice=True), set()
    for hand in ("W4 R1", "W4 G1"):
        game = Round.arrange([hand, "Y1"], top="R5", draw="B9", rules=rules)
        game.act(0, "draw")
        hand_card = SeatViewBuilder(game, PLAYER_NAMES).build_view(0, ()).hand[-1]
        assert hand_card.why_not == explain_unplayable_card(game.view(0), hand_card.card)
        reasons.add(hand_card.why_not)
    assert len(reasons) == 2
