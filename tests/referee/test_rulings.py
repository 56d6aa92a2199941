"""The referee's rulings: known cases, and agreement with positions from random games."""

import random
from collections import Counter
from unittest.mock import Mock

import pytest
from support.option_sets import draw_rules, draw_table

from wildfour import Card, Color, Round, Rules
from wildfour.game import events
from wildfour.referee.disputes import (
    MAX_CARD_COUNT,
    BluffDispute,
    CatchDispute,
    ImpossiblePositionError,
    PenaltyDispute,
    PlayDispute,
    PlayedCard,
)
from wildfour.referee.penalty_rulings import judge_penalty
from wildfour.referee.rulings import judge_dispute


def parse_pile(text):
    parts = (item.partition(":") for item in text.split())
    return tuple(
        PlayedCard(Card(card), Color(color) if color else None) for card, _, color in parts
    )


def create_play(situation, pile, card, hand="", is_last=False):
    hand = tuple(map(Card, hand.split()))
    return PlayDispute(parse_pile(pile), Card(card), situation, hand, is_last)


def create_bluff(top, hand):
    return BluffDispute(parse_pile(top)[0], tuple(map(Card, hand.split())))


def get_ruling(rule_names, dispute):
    return judge_dispute(Rules.from_names(rule_names.split()), dispute)


@pytest.mark.parametrize(
    ("rule_names", "play", "expected_verdict", "expected_reason"),
    [
        ("", ("turn", "R7", "B7"), "legal", "same number or symbol as Red 7"),
        ("", ("turn", "RD", "BD"), "legal", "Only once the penalty has been drawn"),
        ("", ("turn", "R7", "B3"), "illegal", "Blue 3 does not go on Red 7"),
        ("", ("turn", "W4:G", "GS"), "legal", "next player loses their turn"),
        ("", ("turn", "R7", "W4", "R1"), "risky", "honest only if"),
        ("", ("turn", "R7", "W4", "B7 W"), "legal", "faces 4 cards"),
        ("wild_four=honest", ("turn", "R7", "W4", "R1"), "illegal", "while you hold a red card"),
        ("wild_four=free", ("turn", "R7", "W4", "R1"), "legal", "draws 4 cards"),
        ("", ("turn", "R7", "W4", "", True), "legal", "win the round"),
        ("no_action_finish", ("turn", "R7", "W", "", True), "illegal", "must be a number"),
        ("seven_zero hand_size=15", ("turn", "R1", "R7"), "legal", "swap hands"),
        ("", ("penalty", "RD", "BD"), "illegal", "draw 2 cards at once"),
        ("jump_in", ("penalty", "RD", "RD"), "illegal", "may still jump in"),
        ("", ("penalty", "W4:G", "W4"), "illegal", "accept and draw 4, or challenge"),
        ("stacking", ("penalty", "RD GD", "BD"), "legal", "faces 6 cards"),
        ("stacking", ("penalty", "RD", "W4"), "illegal", "stack another Draw Two"),
        ("stacking four_on_two", ("penalty", "RD", "W4"), "legal", "faces 6 cards"),
        ("stacking two_on_four", ("penalty", "W4:G", "RD"), "illegal", "Green Draw Two"),
        ("stacking deflect", ("penalty", "RD", "RR"), "legal", "goes back"),
        ("stacking deflect", ("penalty", "RD RR", "GD", "", True), "legal", "draws 4 cards"),
        ("", ("jump", "R5", "R5"), "illegal", "only on your own turn"),
        ("jump_in", ("jump", "R5", "R5"), "legal", "twin"),
        ("jump_in seven_zero", ("jump", "R0", "B0"), "illegal", "exact twin"),
        ("jump_in", ("jump", "W:R", "W"), "illegal", "cannot jump in with a wild"),
        ("jump_in no_action_finish", ("jump", "RS", "RS", "", True), "illegal", "must be a number"),
        ("", ("drawn", "R5", "R6"), "legal", "may also keep it"),
        ("force_play", ("drawn", "R5", "R6"), "legal", "must play it"),
        ("", ("drawn", "R5", "B6"), "illegal", "Your turn is over"),
        ("draw_to_match", ("drawn", "R5", "B6"), "illegal", "Keep drawing"),
        ("", ("after_draw", "R5", "R6"), "illegal", "may draw only when nothing does"),
        ("draw_by_choice", ("after_draw", "R5", "R6"), "illegal", "only the card just drawn"),
    ],
)
def test_play_ruling_has_verdict_and_reason(rule_names, play, expected_verdict, expected_reason):
    ruling = get_ruling(rule_names, create_play(*play))
    assert ruling.verdict == expected_verdict
    assert expected_reason in " ".join(ruling.reasons)


@pytest.mark.parametrize(
    ("rule_names", "top", "hand", "expected"),
    [
        ("", "R5", "B5 R1 W RS", ("bluff", [4], ("R1", "RS"))),
        ("", "R5", "B5 W W4", ("honest", [6], ())),
        ("", "W:G", "G1", ("bluff", [4], ("G1",))),
        ("no_action_finish", "R5", "RS", ("bluff", [4], ("RS",))),
        ("", "R5", "", ("no_challenge", [], ())),
        ("wild_four=free", "R5", "R1", ("no_challenge", [], ())),
        ("wild_four=honest", "R5", "R1", ("illegal", [], ())),
    ],
)
def test_bluff_ruling_has_verdict_count_and_evidence(rule_names, top, hand, expected):
    ruling = get_ruling(rule_names, create_bluff(top, hand))
    assert (ruling.verdict, [item.count for item in ruling.outcomes], ruling.evidence) == expected


@pytest.mark.parametrize(
    ("rule_names", "pile", "expected_counts"),
    [
        ("", "RD", [2, 2]),
        ("", "W4:G", [4, 4, 6, 4]),  # Accepted, a bluff, honest, and as a last card.
        ("wild_four=free no_action_finish", "W4:G", [4]),
        ("stacking four_on_two partners", "RD GD W4:B W4:B", [12, 12, 14, 12]),
        ("stacking deflect", "W4:G GR GS", [4, 4]),
        ("stacking deflect", "W4:G GR W4:G", [8, 8, 10, 8]),
        ("stacking four_on_two", "RD RD GD GD BD BD YD YD W4:R W4:R W4:R W4:R", [32, 32, 34, 32]),
    ],
)
def test_penalty_ruling_lists_each_outcome(rule_names, pile, expected_counts):
    ruling = get_ruling(rule_names, PenaltyDispute(parse_pile(pile)))
    assert [outcome.count for outcome in ruling.outcomes] == expected_counts


@pytest.mark.parametrize(("penalty", "expected_counts"), [(0, []), (2, [2]), (5, [5])])
def test_catch_ruling_follows_uno_penalty(penalty, expected_counts):
    ruling = get_ruling(f"uno_penalty={penalty}", CatchDispute())
    assert [outcome.count for outcome in ruling.outcomes] == expected_counts
    assert ruling.is_house_rule == (penalty != 2)


@pytest.mark.parametrize(
    ("rule_names", "dispute", "expected_message"),
    [
        ("", create_play("turn", "R0", "R0"), "Red 0 is there 2 times, but a deck has only 1"),
        ("", create_bluff("W4:R", "W4 W4 W4"), "Wild Draw Four is there 5 times"),
        ("", create_play("turn", "W", "R1"), "Choose the colour"),
        ("", create_play("turn", "R1:G", "R2"), "Only a wild can change"),
        ("", create_play("turn", "R1", "R2", "B1", True), "cannot be the last card"),
        ("", create_play("drawn", "R1", "R2", "", True), "at least two cards"),
        ("", create_play("drawn", "R1", "R2", "R3"), "may draw only when nothing does"),
        ("stacking", create_play("penalty", "R5", "RD"), r"start with a \+2"),
        ("", PenaltyDispute(parse_pile("R5 W4:G")), r"start with a \+2"),
        ("", PenaltyDispute(parse_pile("RD GD")), "Penalties do not stack"),
        ("stacking", PenaltyDispute(parse_pile("RD W4:G")), "cannot have followed Red Draw Two"),
    ],
)
def test_impossible_position_error_names_cause(rule_names, dispute, expected_message):
    with pytest.raises(ImpossiblePositionError, match=expected_message):
        get_ruling(rule_names, dispute)


@pytest.mark.slow
def test_rulings_agree_with_random_games():
    rng, situation_counts = random.Random(0), Counter()
    for seed in range(80):
        players, rules = draw_table(rng)
        game, stack = Round(players, rules, seed), []
        for _ in range(60):
            if game.winner is not None:
                break
            seat = game.turn
            for dispute, holder in list_disputes(game, stack, rng):
                is_legal = any(action.card == dispute.card for action in game.legal(holder))
                verdict = judge_dispute(rules, dispute).verdict
                assert (verdict != "illegal") == is_legal, (rules, dispute)
                situation_counts[dispute.situation, is_legal] += 1
            action = rng.choice(game.legal(seat))
            history = game.act(seat, action)
            if action == "challenge":
                draws = [event for event in history if isinstance(event, events.Drew)]
                outcomes = judge_dispute(rules, PenaltyDispute(tuple(stack))).outcomes
                expected_count = outcomes[2 if draws[0].seat == seat else 1].count
                assert sum(draw.count for draw in draws) == expected_count or not game.draw_count
            played_cards = [PlayedCard(action.card, action.color)] if action.card else []
            stack = [*stack, *played_cards] if game.pending else []
    assert len(situation_counts) == 8, situation_counts


def list_disputes(game, stack, rng):
    """Yield disputes about cards that are really held in `game`, each with the holder's seat."""

    def create_dispute(situation, pile, seat, card):
        hand = list(game.hand(seat))
        hand.remove(card)
        return PlayDispute(pile, card, situation, tuple(hand), not hand), seat

    top = (PlayedCard(game.top, game.color),)
    if max(game.counts) > MAX_CARD_COUNT:
        return
    if game.phase == "penalty":
        for card in {*game.hand(game.turn)}:
            yield create_dispute("penalty", tuple(stack), game.turn, card)
    elif game.phase == "turn" and rng.random() < 0.2:
        yield create_dispute("turn", top, game.turn, rng.choice(game.hand(game.turn)))
    elif game.phase == "drawn":
        draw = game.latest(game.turn)[-1]
        if isinstance(draw, events.Drew) and (draw.count, draw.reason) == (1, "turn"):
            yield create_dispute("drawn", top, game.turn, draw.cards[0])
    if game.jump_open and not stack:
        for seat in {*range(game.players)} - {game.turn}:
            if game.top in game.hand(seat) or rng.random() < 0.05:
                card = game.top if game.top in game.hand(seat) else game.hand(seat)[0]
                yield create_dispute("jump", top, seat, card)


@pytest.mark.slow
def test_any_dispute_gets_ruling_or_impossible_position_error():
    rng, verdicts = random.Random(0), Counter()
    card_pools = [[*Card], ["RD", "GD", "W4", "RR", "GR", "GS", "R7", "R0"], [*Card][:10]]

    def draw_cards(max_count, min_count=0):
        pool = rng.choice(card_pools)
        return tuple(map(Card, rng.sample(pool * 2, rng.randint(min_count, max_count))))

    for _ in range(1200):
        pile = tuple(
            PlayedCard(card, None if card.color else rng.choice([*Color]))
            for card in draw_cards(rng.choice([1, 1, 4]), 1)
        )
        hand = draw_cards(rng.choice([0, 3, MAX_CARD_COUNT]))
        situation = rng.choice(["turn", "penalty", "jump", "drawn", "after_draw"])
        play = PlayDispute(pile, draw_cards(1, 1)[0], situation, hand, rng.random() < 0.2)
        dispute = rng.choice([play, play, BluffDispute(pile[0], hand), PenaltyDispute(pile)])
        try:
            ruling = judge_dispute(draw_rules(rng), dispute)
        except ImpossiblePositionError:
            continue
        assert all(ruling.reasons) and (ruling.reasons or ruling.outcomes)
        verdicts[ruling.verdict] += 1
    assert len(verdicts) == 7, verdicts


def test_penalty_ruling_replays_each_prefix_once(monkeypatch):
    arrange = Mock(wraps=Round.arrange)
    monkeypatch.setattr(Round, "arrange", arrange)
    pile = parse_pile("RD RD GD GD BD BD YD W4:R")
    ruling = judge_penalty(Rules(stacking=True, four_on_two=True), PenaltyDispute(pile))
    assert len(ruling.outcomes) == 4
    assert arrange.call_count == len(pile) + 2  # Again as a bluff, and as a last card.
