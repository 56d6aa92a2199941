"""Invariants that hold after every action, for 2 to 10 seats and many rule sets."""

import random
from collections import Counter
from itertools import islice

import pytest
from support.option_sets import list_player_counts, list_rule_sets
from support.positions import (
    FULL_DECK,
    count_all_cards,
    play_random_actions,
    shuffle_hidden_cards,
    take_snapshot,
)

from wildfour import IllegalAction, Match, Round, Rules
from wildfour.game.actions import ACTIONS_BY_NOTATION

pytestmark = pytest.mark.slow

RULE_SETS = list_rule_sets(random_count=48)
parametrize_rule_sets = pytest.mark.parametrize(
    "rules", RULE_SETS, ids=lambda rules: "+".join(rules.names)
)


def generate_rounds(rules):
    """Yield a round and a random generator for each player count."""
    for players in list_player_counts(rules):
        seed = RULE_SETS.index(rules) * 100 + players
        yield Round(players, rules, seed), random.Random(seed)


def test_every_yields_96_rule_sets():
    assert len(set(Rules.every())) == 96


@parametrize_rule_sets
def test_cards_are_conserved_and_seat_in_turn_has_legal_action(rules):
    for game, rng in generate_rounds(rules):
        for _ in play_random_actions(game, rng, max_actions=150):
            assert count_all_cards(game) == FULL_DECK
            assert game.counts == tuple(len(game.hand(seat)) for seat in range(game.players))
            assert set(game.legal(game.turn)) - {"uno", "catch"}
        if game.winner is not None:
            hands = [card for seat in range(game.players) for card in game.hand(seat)]
            assert sum(game.hand_points) == sum(card.points for card in hands)
            if rules.scoring == "winner" and not rules.partners:
                assert game.points == sum(game.hand_points)
            assert not any(game.legal(seat) for seat in range(game.players))


@parametrize_rule_sets
def test_act_accepts_exactly_legal_actions(rules):
    for game, rng in generate_rounds(rules):
        for seat, _ in islice(
            play_random_actions(game, rng, max_actions=120), rng.randrange(40), None, 40
        ):
            seat = rng.choice([seat, seat, rng.randrange(game.players)])
            legal, initial_snapshot = game.legal(seat), take_snapshot(game)
            assert len(set(legal)) == len(legal)
            assert not any(action.call for action in legal)
            for action in ACTIONS_BY_NOTATION.values():
                if action.without_call() in legal:
                    assert game.copy().act(seat, action)
                # All cards that are not held take one code path, so a sample suffices.
                elif not action.card or action.card in game.hand(seat) or rng.random() < 0.05:
                    with pytest.raises(IllegalAction):
                        game.act(seat, action)
            assert take_snapshot(game) == initial_snapshot


@parametrize_rule_sets
def test_record_replays_to_same_state(rules):
    for players in list_player_counts(rules):
        rng = random.Random(players)
        match = Match(players, rules, seed=rng.getrandbits(20) + RULE_SETS.index(rules))
        for _ in play_random_actions(match.round, rng, max_actions=150):
            pass
        # Without the seed, the replay depends only on the recorded cards.
        loaded_match = Match.from_record(match.record().replace(f',"seed":{match.seed}', ""))
        assert loaded_match.seed is None
        assert loaded_match.round.history == match.round.history
        assert all(
            loaded_match.round.view(seat) == match.round.view(seat) for seat in range(players)
        )


@parametrize_rule_sets
def test_views_and_events_are_independent_of_hidden_cards(rules):
    for game, rng in generate_rounds(rules):
        for actor, action in islice(play_random_actions(game, rng, max_actions=100), 0, None, 9):
            viewer = rng.choice([actor, None, rng.randrange(game.players)])
            shuffled_game = shuffle_hidden_cards(game, viewer, rng)
            assert count_all_cards(shuffled_game) == FULL_DECK
            assert shuffled_game.view(viewer) == game.view(viewer)
            assert shuffled_game.view(viewer).history == game.view(viewer).history
            if action.without_call() in shuffled_game.legal(actor):
                original = game.copy()
                original.act(actor, action)
                shuffled_game.act(actor, action)
                if not is_revealing_action(original, viewer, action):
                    assert shuffled_game.latest(viewer) == original.latest(viewer)
                    assert shuffled_game.view(viewer) == original.view(viewer)


def is_revealing_action(game, viewer, action):
    """Return whether, by the rules, `action` reveals hidden information to `viewer`."""
    return (
        game.winner is not None
        or action == "challenge"
        or (action == "draw" and game.rules.draw_to_match)
        or any(
            type(event).__name__ in ("Drew", "Received") and event.seat == viewer
            for event in game.latest(None)
        )
    )


@parametrize_rule_sets
def test_sample_matches_view_and_is_playable(rules):
    for game, rng in generate_rounds(rules):
        for actor, _ in islice(play_random_actions(game, rng, max_actions=150), 0, None, 19):
            viewer = rng.choice([actor, None, rng.randrange(game.players)])
            view = game.view(viewer)
            sample = view.sample(seed=rng.getrandbits(20))
            assert sample.view(viewer) == view
            for _ in play_random_actions(sample, rng, max_actions=4):
                assert count_all_cards(sample) == FULL_DECK


def test_deal_is_uniform():
    dealt_counts = Counter(card for seed in range(3000) for card in Round(2, seed=seed).hand(1))
    expected = {card: 3000 * 7 * copies / 108 for card, copies in FULL_DECK.items()}
    chi_square = sum((dealt_counts[card] - mean) ** 2 / mean for card, mean in expected.items())
    assert chi_square < 91  # The 99.9th percentile for 53 degrees of freedom.
