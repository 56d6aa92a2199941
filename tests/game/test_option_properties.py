"""Invariants of whole rounds and matches, under randomly drawn sets of all the options."""

import pickle
import random

import pytest
from support.option_sets import draw_table
from support.positions import FULL_DECK, count_all_cards, play_random_actions

from wildfour import Match, Round, Rules
from wildfour.game.events import PutBack
from wildfour.game.sentences import get_default_names, tell
from wildfour.kernel.state import EVENT_BUFFER_SIZE

pytestmark = pytest.mark.slow

MAX_ACTIONS = 20_000


def finish_round(game, rng):
    """Play random actions to the end of `game`, and check the invariants before each."""
    for action_index, _ in enumerate(play_random_actions(game, rng, MAX_ACTIONS)):
        assert set(game.legal(game.turn)) - {"uno", "catch"}
        assert game.state.event_count <= EVENT_BUFFER_SIZE
        if action_index % 10 == 0:
            assert count_all_cards(game) == FULL_DECK
    assert game.winner is not None
    assert count_all_cards(game) == FULL_DECK


def compute_score_changes(game):
    """Score a finished round from its hands, independently of the kernel."""
    seats = range(game.players)
    hand_points = [sum(card.points for card in game.hand(seat)) for seat in seats]
    team_count = game.players // 2 if game.rules.partners else game.players
    team_points = [sum(hand_points[seat % team_count :: team_count]) for seat in seats]
    winner_gain = {"winner": sum(hand_points) - team_points[game.winner], "lowest": 0, "rounds": 1}
    return tuple(
        winner_gain[game.rules.scoring]
        if seat % team_count == game.winner % team_count
        else team_points[seat] * (game.rules.scoring == "lowest")
        for seat in seats
    )


@pytest.mark.parametrize("seed", range(120))
def test_match_ends_and_its_record_replays(seed):
    rng = random.Random(seed)
    players, rules = draw_table(rng)
    match = Match(players, rules, target=1 if rules.scoring == "rounds" else 20, seed=seed)
    expected_scores = match.scores
    while match.winner is None:
        game = match.round if match.round.winner is None else match.deal()
        finish_round(game, rng)
        assert game.score_changes == compute_score_changes(game)
        expected_scores = tuple(map(sum, zip(expected_scores, game.score_changes, strict=True)))
        assert match.scores == expected_scores
    best_score = (min if rules.scoring == "lowest" else max)(match.scores)
    assert match.winners == tuple(s for s in range(players) if match.scores[s] == best_score)
    assert match.winners == tuple(s for s in range(players) if match.ranks[s] == 1)
    assert len(match.winners) == 1 + rules.partners

    # Without the seed, the replay depends only on the recorded cards.
    loaded_match = Match.from_record(match.record().replace(f',"seed":{seed}', ""))
    assert (loaded_match.seed, loaded_match.winners) == (None, match.winners)
    for seat in range(players):
        assert loaded_match.round.view(seat) == match.round.view(seat)
    last_round_match = Match.from_record(match.record(match.round_number))
    assert last_round_match.scores == match.scores


@pytest.mark.parametrize("seed", range(40))
def test_every_event_has_a_sentence_and_pickled_round_continues(seed):
    rng = random.Random(seed)
    game = Round(*draw_table(rng), seed=seed)
    for seat, action in play_random_actions(game, rng, max_actions=100):
        if game.phase in ("multiple", "penalty"):
            clone = pickle.loads(pickle.dumps(game))
            assert clone.act(seat, action) == game.copy().act(seat, action)
    for viewer in (None, *range(game.players)):
        assert len(tell(game.history, get_default_names(game.players), viewer)) == len(game.history)


def test_deal_of_90_cards_with_returned_wild_fours_replays():
    rules, put_back_count = Rules(hand_size=9), 0
    for index in range(300):
        match = Match(10, rules, secret=index.to_bytes(32), dealer=0)
        events = match.round.history
        assert count_all_cards(match.round) == FULL_DECK
        if any(isinstance(event, PutBack) for event in events):
            put_back_count += 1
            assert Match.from_record(match.record()).round.history == events
    assert put_back_count > 0
