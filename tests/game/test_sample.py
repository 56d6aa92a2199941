"""A sample is consistent with everything that its seat can infer."""

import random

import pytest
from support.option_sets import draw_table, list_player_counts, list_rule_sets
from support.positions import FULL_DECK, count_all_cards, play_random_actions

from wildfour import Round, Rules
from wildfour.inference.memory_update import observe_event, observe_history
from wildfour.kernel.memory import Memory, get_slot, get_slot_count

SEEDS = range(60)


def sample_hands(game, viewer, seat):
    return [game.view(viewer).sample(seed).hand(seat) for seed in SEEDS]


def filter_playable_cards(hand):
    return [card for card in hand if card[0] in "RW" or card[1] == "7"]


def test_sample_is_determined_by_seed():
    view = Round(3, seed=1).view(0)
    assert repr(view.sample(2)) == repr(view.sample(2)) != repr(view.sample(3))


def test_forced_draw_excludes_playable_cards():
    game = Round.arrange(["G1 G2 G3 G4", "Y1 Y2"], top="R7", draw="B1")
    game.act(0, "draw")
    game.act(0, "pass")
    # The one card just drawn may have been kept although it was playable.
    assert {len(filter_playable_cards(hand)) for hand in sample_hands(game, 1, 0)} == {0, 1}


def test_voluntary_draw_excludes_no_card():
    game = Round.arrange(["G1 G2 G3 G4", "Y1 Y2"], top="R7", rules=Rules(draw_by_choice=True))
    game.act(0, "draw")
    assert max(len(filter_playable_cards(hand)) for hand in sample_hands(game, 1, 0)) > 2


def test_draw_to_match_ends_on_playable_card():
    game = Round.arrange(["G1", "Y1"], top="R7", draw="B1 B2 R1", rules=Rules(draw_to_match=True))
    game.act(0, "draw")
    assert all(len(game.view(1).sample(seed).legal(0)) > 1 for seed in SEEDS)
    assert {len(filter_playable_cards(hand)) for hand in sample_hands(game, 1, 0)} == {1}


def test_revealed_hand_constrains_only_challengers_sample():
    game = Round.arrange(["W4 G5 B6", "Y1 B2", "B1 B3"], top="R7")
    game.act(0, "W4:G")
    game.act(1, "challenge")
    assert set(sample_hands(game, 1, 0)) == {("G5", "B6")}
    third_party_hands = set(sample_hands(game, 2, 0))
    assert len(third_party_hands) > 30
    assert not any(card[0] == "R" for hand in third_party_hands for card in hand)


def test_known_hand_is_tracked_through_swap_and_rotation():
    game = Round.arrange(
        ["R7 G1 G2", "R0 Y1 Y2", "B1 B2", "B3"], top="R5", rules=Rules(seven_zero=True)
    )
    game.act(0, "R7@2")
    game.act(1, "R0")
    assert set(sample_hands(game, 0, 3)) == {("G1", "G2")}
    assert set(sample_hands(game, 0, 1)) == {("B1", "B2")}


def test_challenge_in_sample_uses_sampled_hand():
    game = Round.arrange(["W4 G5 B6", "Y1 B2"], top="R7")
    game.act(0, "W4:G")
    samples = [game.view(1).sample(seed) for seed in SEEDS]
    has_red_by_sample = [any(card[0] == "R" for card in sample.hand(0)) for sample in samples]
    assert [sample.act(1, "challenge")[0].bluff for sample in samples] == has_red_by_sample
    assert not any(game.view(0).sample(seed).act(1, "challenge")[0].bluff for seed in SEEDS)


def test_plus_proves_another_card_of_its_number():
    game = Round.arrange(["R5 G5 B1 B2", "Y1 Y2"], top="R7", rules=Rules(multiples=True))
    game.act(0, "R5+")
    hands = sample_hands(game, 1, 0)
    assert all(any(card.face == "5" for card in hand) for hand in hands)
    assert {card for hand in hands for card in hand if card.face == "5"} == {"R5", "Y5", "G5", "B5"}


@pytest.mark.parametrize(("wild_four", "can_hold_red"), [("honest", False), ("free", True)])
def test_only_honest_wild_four_proves_void(wild_four, can_hold_red):
    game = Round.arrange(["W4 G5 B6", "Y1 B2"], top="R7", rules=Rules(wild_four=wild_four))
    game.act(0, "W4:G")
    sampled_cards = {card for hand in sample_hands(game, 1, 0) for card in hand}
    assert any(card.color == "R" for card in sampled_cards) is can_hold_red


def test_pass_under_force_play_excludes_playable_drawn_card():
    game = Round.arrange(["G1 G2", "Y1 Y2"], top="R7", draw="B1", rules=Rules(force_play=True))
    game.act(0, "draw")
    game.act(0, "pass")
    assert not any(filter_playable_cards(hand) for hand in sample_hands(game, 1, 0))


def list_slots(memory, seat):
    return [get_slot(memory, seat, index) for index in range(get_slot_count(memory, seat))]


def has_perfect_matching(cards, slot_masks):
    """Return whether each card can be assigned a distinct slot, by augmenting paths."""
    card_index_by_slot = {}

    def assign_card(card_index, visited_slots):
        for slot_index, mask in enumerate(slot_masks):
            if mask >> cards[card_index].code & 1 and slot_index not in visited_slots:
                visited_slots.add(slot_index)
                occupant = card_index_by_slot.get(slot_index)
                if occupant is None or assign_card(occupant, visited_slots):
                    card_index_by_slot[slot_index] = card_index
                    return True
        return False

    return len(cards) == len(slot_masks) and all(
        assign_card(index, set()) for index in range(len(cards))
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", list_rule_sets(150), ids=lambda rules: "+".join(rules.names))
def test_memory_is_consistent_with_actual_hands(rules):
    rng = random.Random(repr(rules))
    game = Round(rng.choice(list_player_counts(rules)), rules, rng.getrandbits(20))
    memory = Memory(seat=0)
    for _ in play_random_actions(game, rng, max_actions=300):
        for event in memoryview(game.latest_segment).cast("i"):
            observe_event(memory, game.state, event)
        for seat in range(game.players):
            assert has_perfect_matching(game.hand(seat), list_slots(memory, seat))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_sample_fits_memory_and_is_playable(seed):
    rng = random.Random(seed)
    game = Round(*draw_table(rng), seed=seed)
    for _ in play_random_actions(game, rng, max_actions=200):
        if rng.random() > (0.03 if game.phase == "turn" else 0.2):
            continue
        viewer = rng.randrange(game.players)
        view, memory = game.view(viewer), Memory(seat=viewer)
        observe_history(memory, view.public_state, view.event_log)
        sample = view.sample(rng.getrandbits(20))
        assert sample.view(viewer) == view
        assert count_all_cards(sample) == FULL_DECK
        assert set(sample.legal(sample.turn)) - {"uno", "catch"}
        for seat in range(game.players):
            assert has_perfect_matching(sample.hand(seat), list_slots(memory, seat))
        if game.phase == "drawn" and game.rules.draw_to_match and game.draw_count:
            assert any(action.card for action in sample.legal(sample.turn))
