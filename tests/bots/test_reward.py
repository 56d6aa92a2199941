"""The reward under `partners` and each `scoring`, computed by the uncompiled functions."""

import pytest

from wildfour import Round, Rules
from wildfour.bots.neural.reward import compute_reward

HANDS = ["R1", "Y1", "W", "B9"]


def compute_rewards(rules, target=0, scores=(0, 0, 0, 0), hands=HANDS):
    """Return each seat's reward after seat 0 goes out."""
    game = Round.arrange(hands, top="R7", rules=rules)
    game.state.target, game.state.scores[:4] = target, scores
    game.act(0, "R1")
    return [compute_reward(game.state, seat) for seat in range(4)]


def test_single_round_rewards_both_partners():
    assert compute_rewards(Rules(partners=True)) == [1, 0, 1, 0]


@pytest.mark.parametrize("scoring", ["winner", "lowest"])
def test_partners_share_reward_in_match(scoring):
    rewards = compute_rewards(Rules(partners=True, scoring=scoring), target=500)
    assert rewards[0] == rewards[2] > 0 > rewards[1] == rewards[3]


def test_points_are_ignored_under_rounds_scoring():
    assert compute_rewards(Rules(scoring="rounds"), target=3) == [1, 0, 0, 0]


def test_reward_decreases_with_own_hand_points_under_lowest():
    rewards = compute_rewards(Rules(scoring="lowest"), target=500)
    assert rewards[0] > rewards[1] > rewards[3] > rewards[2]


def test_match_winner_under_lowest_outranks_seat_that_went_out():
    rewards = compute_rewards(Rules(scoring="lowest"), target=500, scores=(400, 100, 490, 300))
    assert rewards[1] > 0 > rewards[0]
