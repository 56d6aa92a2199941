import random
from collections import Counter

import pytest

from wildfour import Match, Rules
from wildfour.groups.round_analysis import analyze_round


def play_round(rules, seed):
    """Play at random. Return the match, and each seat's uncaught bluffs and catches."""
    match, rng = Match(4, rules, seed=seed), random.Random(seed)
    game, bluff_counts, catch_counts, bluffer = match.round, Counter(), Counter(), None
    while game.winner is None:
        catchers = [seat for seat in range(4) if "catch" in game.legal(seat)]
        if catchers and rng.random() < 0.3:
            game.act(seat := rng.choice(catchers), "catch")
            catch_counts[seat] += 1
            continue
        seat = game.turn
        actions = [action for action in game.legal(seat) if action not in ("catch", "uno")]
        action = rng.choice([action for action in actions if action.card] or actions)
        if action.card == "W4":
            has_color = any(card.color == game.color for card in game.hand(seat))
            bluffer = seat if has_color and rules.wild_four == "challenge" else None
            bluff_counts[seat] += bluffer is not None
        elif action == "challenge" and bluffer is not None:
            bluff_counts[bluffer] -= 1
        game.act(seat, action)
    return match, bluff_counts, catch_counts


@pytest.mark.parametrize("rules", [Rules(), Rules(stacking=True), Rules(wild_four="free")])
def test_bluffs_and_catches_equal_those_counted_during_play(rules):
    bluff_total = catch_total = 0
    for seed in range(12):
        match, bluff_counts, catch_counts = play_round(rules, seed)
        analysis = analyze_round(match.record())
        assert (analysis.bluff_counts, analysis.catch_counts) == (bluff_counts, catch_counts)
        bluff_total += bluff_counts.total()
        catch_total += catch_counts.total()
    assert catch_total and bool(bluff_total) == (rules.wild_four == "challenge")


@pytest.mark.parametrize("partners", [False, True])
@pytest.mark.parametrize("scoring", ["winner", "lowest", "rounds"])
def test_points_are_the_official_score_under_every_scoring(scoring, partners):
    official_match, *_ = play_round(Rules(partners=partners), 3)
    match, *_ = play_round(Rules(partners=partners, scoring=scoring), 3)
    assert analyze_round(match.record()).points == official_match.round.points > 1


def test_damaged_record_raises_value_error():
    with pytest.raises(ValueError):
        analyze_round("damaged")
