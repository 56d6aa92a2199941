import hashlib
import pickle

import pytest
from support.positions import FULL_DECK

from wildfour import IllegalAction, Match, bots
from wildfour.game import events


def play_round(match):
    return bots.play_round(
        match.round, [bots.make("casual", seat) for seat in range(match.players)]
    )


def test_match_ends_at_target_and_dealer_rotates_clockwise():
    match, totals = Match(3, seed=2), [0, 0, 0]
    while True:
        dealer = match.round.dealer
        totals[play_round(match)] += match.round.points
        assert match.scores == tuple(totals)
        if max(totals) >= 500:
            break
        assert match.winner is None
        assert match.deal().dealer == (dealer + 1) % 3
    assert match.winner == totals.index(max(totals))
    with pytest.raises(IllegalAction, match="match is over"):
        match.deal()


def test_score_equal_to_target_wins():
    match = Match(2, seed=3)
    play_round(match)
    for target, winner in (
        (match.round.points, match.round.winner),
        (match.round.points + 1, None),
    ):
        other_match = Match(2, target=target, seed=3)
        play_round(other_match)
        assert other_match.winner == winner


def test_match_without_target_ends_after_one_round():
    match = Match(2, target=None, seed=3)
    assert match.winner is None
    assert play_round(match) == match.winner


def test_deal_is_rejected_during_round():
    with pytest.raises(IllegalAction, match="Finish this round"):
        Match(2, seed=1).deal()


def test_first_dealer_is_random():
    assert {Match(3, seed=seed).round.dealer for seed in range(30)} == {0, 1, 2}


def test_view_has_scores_and_public_events_of_earlier_rounds():
    match = Match(2, seed=4)
    play_round(match)
    public_events, scores = match.round.view(None).history, match.scores
    view = match.deal().view(0)
    assert (view.scores, view.target, view.earlier_rounds) == (scores, 500, (public_events,))
    assert all(
        event.cards is None
        for event in public_events
        if isinstance(event, events.Dealt | events.Drew)
    )


def test_each_round_has_distinct_secret():
    match = Match(2, target=10_000)
    play_round(match)
    assert match.round.secret != match.deal().secret


def test_secret_deal_matches_documented_algorithm():
    secret = bytes(range(32))
    pile = list(FULL_DECK.elements())
    block = hashlib.shake_256(secret + bytes(8)).digest(512)
    expected_cards = []
    for index in range(70):
        pile_index = int.from_bytes(block[4 * index : 4 * index + 4], "little") * len(pile) >> 32
        expected_cards.append(pile[pile_index])
        pile[pile_index] = pile[-1]
        pile.pop()
    history = Match(10, secret=secret).round.history
    assert [
        card for event in history if isinstance(event, events.Dealt) for card in event.cards
    ] == expected_cards


def test_match_is_picklable():
    match = Match(2, seed=4)
    assert pickle.loads(pickle.dumps(match)).record() == match.record()


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ({"target": 0}, "target must be from 1"),
        ({"names": ["Ada"]}, "one entry for each"),
        ({"names": ["Ada", "\x1b[2J"]}, "control characters"),
        ({"names": ["Ada", "\u202eevil"]}, "control characters"),
        ({"names": ["Ada", " \u200b"]}, "visible character"),
        ({"names": ["Ada", "x" * 25]}, "at most 24"),
        ({"secret": b"short"}, "32 bytes"),
    ],
)
def test_invalid_argument_error_names_cause(arguments, pattern):
    with pytest.raises(ValueError, match=pattern):
        Match(2, **arguments)
