"""Observations and masks match the seat's view, and leak no hidden information."""

import random
from collections import Counter
from itertools import cycle

import numpy as np
import pytest
from support.option_sets import draw_table
from support.positions import create_multiset, shuffle_hidden_cards

from wildfour import Card, Color, Rules, envs
from wildfour.game import events
from wildfour.game.rules import BASE_SWITCHES
from wildfour.jit.structs import copy_struct

pytestmark = pytest.mark.slow

FACES = [*dict.fromkeys(card.face for card in Card)]
TRAITS = [*Color, *FACES]
CARDS_BY_TRAIT = [{card for card in Card if card.color == color} for color in Color]
CARDS_BY_TRAIT += [{card for card in Card if card.face == face} for face in FACES]
CONFIGURATIONS = list(zip(cycle([2, 3, 4, 7, 10]), Rules.every(), cycle(["auto"] * 2 + ["manual"])))
CONFIGURATIONS += [
    (*draw_table(random.Random(seed)), ("auto", "manual")[seed % 2]) for seed in range(60)
]


def choose_action(mask, layout, rng):
    """Prefer actions other than `draw`, or rounds with `draw_by_choice` would rarely end."""
    legal = np.flatnonzero(mask)
    non_draw_ids = [action_id for action_id in legal if layout.actions[action_id] != "draw"]
    return rng.choice(non_draw_ids if non_draw_ids and rng.random() < 0.8 else legal)


def generate_positions(env, seed, max_step_count=120):
    rng = random.Random(seed)
    env.reset(seed=seed)
    for _ in env.agent_iter(max_step_count):
        yield env.round()
        observed, _, terminated, _, _ = env.last()
        if terminated:
            return
        env.step(choose_action(observed["action_mask"], env.layout, rng))


def encode_one_hot(value, values):
    return [int(value == other) for other in values]


def is_four_newest(view):
    """Return whether the newest penalty card is a +4. A self-play position has no history."""
    played_cards = [event.card for event in view.history if isinstance(event, events.Played)]
    penalty_cards = [card for card in played_cards if card == "W4" or card.face == "Draw Two"]
    return (penalty_cards or [[*Card][view.public_state.penalty_card]])[-1] == "W4"


def get_expected_fields(view):
    seats = [(view.seat + offset) % view.players for offset in range(view.players)]
    hand, discards = Counter(view.hand), Counter(view.discards)
    option_fields = {}
    if view.rules.deflect:
        option_fields["pending_four"] = [view.phase == "penalty" and is_four_newest(view)]
    if view.rules.multiples:
        option_fields["multiple"] = [view.phase == "multiple"]
    return option_fields | {
        "hand": [hand[card] for card in Card],
        "discards": [discards[card] for card in Card],
        "top": encode_one_hot(view.top, Card),
        "color": encode_one_hot(view.color, Color),
        "phase": encode_one_hot(view.phase, ["turn", "drawn", "penalty", "naming"]),
        "clockwise": [view.direction == 1],
        "pending": [view.pending],
        "draw_count": [view.draw_count],
        "jump_open": [view.jump_open],
        "rules": [getattr(view.rules, name) for name in BASE_SWITCHES],
        "sizes": [view.counts[seat] for seat in seats],
        "turn": encode_one_hot(view.turn, seats),
        "uncalled": encode_one_hot(view.uncalled, seats),
    }


def assert_observation_matches_view(layout, view, observation, mask):
    assert (observation >= 0).all() and (observation <= layout.upper_bounds).all()
    for name, values in get_expected_fields(view).items():
        assert observation[layout.fields[name]].tolist() == values, name
    legal = {*view.legal, *(action.with_call() for action in view.legal if layout.has_manual_calls)}
    if view.seat != view.turn or not legal:
        legal.add(None)
    assert mask.tolist().count(1) == np.count_nonzero(mask)
    assert {layout.number_of(view.seat, action) for action in legal} == {*np.flatnonzero(mask)}


def derive_fields_from_history(view):
    """Compute the `lacks` and `color_before` fields from a spectator's history alone."""
    rules, hands = view.rules, [[] for _ in range(view.players)]  # A card is its excluded traits.
    top = color = color_before = None
    drawn_count = accused_size = 0

    def mark_voids(cards, absent_cards):
        for card in cards:
            card.update(
                trait
                for trait, trait_cards in enumerate(CARDS_BY_TRAIT)
                if trait_cards <= absent_cards
            )

    def get_playable_cards(hand):
        playable_cards = {
            card for card in Card if card.color in (color, None) or card.face == top.face
        }
        if rules.no_action_finish and len(hand) == 1:
            return {card for card in playable_cards if card.face.isdigit()}
        return playable_cards

    for event in view.history:
        match event:
            case events.Drew(seat=seat, reason="turn"):
                playable_cards = get_playable_cards(hands[seat])
                drawn_count += event.count
                hands[seat] += [set() for _ in range(event.count)]
                if not rules.draw_by_choice:
                    mark_voids(hands[seat][:-1], playable_cards)
            case events.Dealt(seat=seat) | events.Drew(seat=seat):
                hands[seat] += [set() for _ in range(event.count)]
            case events.Passed(seat=seat):
                mark_voids([] if drawn_count else hands[seat], get_playable_cards(hands[seat]))
                if drawn_count and rules.force_play:
                    *older_cards, drawn_card = hands[seat]
                    mark_voids([drawn_card], get_playable_cards(hands[seat]) - {"W4"})
                    drawn_card.intersection_update(*older_cards)
                drawn_count = 0
            case events.Played(seat=seat, card=card):
                traits = {
                    trait for trait, trait_cards in enumerate(CARDS_BY_TRAIT) if card in trait_cards
                }
                candidate_indexes = [
                    index for index, voids in enumerate(hands[seat]) if not voids & traits
                ]
                del hands[seat][-1 if drawn_count else candidate_indexes[0]]
                top, color_before, color = card, color, card.color or event.color
                drawn_count, accused_size = 0, len(hands[seat])
                if card == "W4" and rules.wild_four == "honest":
                    mark_voids(hands[seat], CARDS_BY_TRAIT[TRAITS.index(color_before)])
            case events.TurnedUp(card=card):
                top, color = card, card.color
            case events.ColorNamed():
                color = event.color
            case events.Challenged(bluff=False, accused=seat):
                mark_voids(
                    hands[seat][:accused_size],
                    {card for card in Card if card.color == color_before},
                )
            case events.Swapped(seat=seat, other=other):
                hands[seat], hands[other] = hands[other], hands[seat]
            case events.Rotated(direction=direction):
                hands = hands[-direction:] + hands[:-direction]
    voids = [
        [sum(trait in card for card in hand) for trait in range(len(TRAITS))] for hand in hands
    ]
    is_challengeable = view.phase == "penalty" and top == "W4" and rules.wild_four == "challenge"
    return voids, encode_one_hot(color_before if is_challengeable else None, Color)


def test_observation_matches_view_under_every_rule_set():
    offered_actions = set()
    for seed, (player_count, rules, calls) in enumerate(CONFIGURATIONS, start=100):
        env = envs.aec_env(player_count, rules, calls=calls)
        for step_index, game in enumerate(generate_positions(env, seed, 60)):
            for seat in {int(env.agent_selection[-1]), step_index % player_count}:
                observed = env.observe(f"player_{seat}")
                assert_observation_matches_view(env.layout, game.view(seat), *observed.values())
                offered_actions.update(
                    env.layout.actions[action_id]
                    for action_id in np.flatnonzero(observed["action_mask"])
                )
    assert offered_actions >= {
        "challenge",
        "color:R",
        "uno",
        "catch",
        "W4:G",
        "R7@+1",
        "B7@+9",
        "G3!",
        "B9+",
    }


def test_void_counts_are_sound_and_derive_from_public_history():
    total_void_count = 0
    for seed, (player_count, rules, calls) in enumerate(CONFIGURATIONS):
        env = envs.aec_env(player_count, rules, calls=calls)
        for step_index, game in enumerate(generate_positions(env, seed, 150)):
            if step_index % 8:
                continue
            observed, fields = env.observe("player_1")["observation"], env.layout.fields
            voids = np.roll(observed[fields["lacks"]].reshape(player_count, -1), 1, axis=0).tolist()
            assert (voids, observed[fields["color_before"]].tolist()) == derive_fields_from_history(
                game.view(None)
            )
            for seat, counts in enumerate(voids):
                hand = game.hand(seat)
                for count, trait_cards in zip(counts, CARDS_BY_TRAIT, strict=True):
                    assert count <= sum(card not in trait_cards for card in hand)
                    total_void_count += count
    assert total_void_count > 10_000


def get_observation_lists(env, seat):
    return [array.tolist() for array in env.observe(f"player_{seat}").values()]


def test_observation_is_independent_of_hidden_cards():
    rng = random.Random(1)
    for seed, (player_count, rules, calls) in enumerate(CONFIGURATIONS):
        env = envs.aec_env(player_count, rules, calls=calls)
        state = env._runner.driver.state
        for game in generate_positions(env, seed, 40):
            viewer = rng.randrange(player_count)
            expected = get_observation_lists(env, viewer)
            copy_struct(state, shuffle_hidden_cards(game, viewer, rng).state)
            assert get_observation_lists(env, viewer) == expected
            copy_struct(state, game.state)


def test_jump_offer_is_not_visible_to_other_seats():
    """Compare with the same state in which the jumper's matching card is in the draw pile."""
    offer_count = 0
    for seed in range(40):
        env, reference_env = envs.aec_env(4, "jump-in"), envs.aec_env(4, "jump-in")
        reference_env.reset()
        for game in generate_positions(env, seed):
            jumper = int(env.agent_selection[-1])
            if jumper == game.turn or not game.draw_count:
                continue
            state = reference_env._runner.driver.state
            copy_struct(state, env._runner.driver.state)
            hand = [card.code for card in game.hand(jumper)]
            card_index = hand.index(game.top.code)
            hand[card_index], state.pile[0] = state.pile[0], hand[card_index]
            state.held[jumper], state.spare[jumper] = create_multiset(hand)
            assert not reference_env.round().legal(jumper)
            other_seats = [seat for seat in range(4) if seat != jumper]
            expected = [get_observation_lists(reference_env, seat) for seat in other_seats]
            assert [get_observation_lists(env, seat) for seat in other_seats] == expected
            env.step(env.layout.actions.index("decline"))
            assert [get_observation_lists(env, seat) for seat in other_seats] == expected
            assert env.agent_selection == f"player_{game.turn}"
            assert env.round().history == game.history
            assert not any(env.infos.values()) and not any(env.rewards.values())
            offer_count += 1
    assert offer_count > 30


@pytest.mark.parametrize(
    ("player_count", "rules", "calls"),
    [(2, "house", "auto"), (5, "house", "manual"), (10, "house", "auto"), *CONFIGURATIONS[-6:]],
)
def test_self_play_observation_matches_view(player_count, rules, calls):
    env, rng = envs.SelfPlay(5, player_count, rules, calls=calls), np.random.default_rng(1)
    step = env.reset(seed=1)
    for _ in range(250):
        for index, seat in enumerate(step.seats):
            game = env.position(index)
            assert_observation_matches_view(
                env.layout, game.view(seat), step.observations[index], step.masks[index]
            )
            voids = step.observations[index, env.layout.fields["lacks"]][: len(TRAITS)]
            for count, trait_cards in zip(voids, CARDS_BY_TRAIT, strict=True):
                assert count <= sum(card not in trait_cards for card in game.hand(seat))
        step = env.step(envs.random_actions(step.masks, rng))
