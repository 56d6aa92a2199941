import random

from support.positions import play_random_actions

from wildfour import Round, Rules
from wildfour.game.rules import HOUSE_RULES
from wildfour.kernel.dealing import deal_round
from wildfour.kernel.scoring import get_match_winner
from wildfour.kernel.state import NOBODY, get_public_state


def test_deal_round_resets_reused_state():
    """Simulations deal every round on one state."""
    rules = Rules.from_names(HOUSE_RULES)
    game, initial_state = Round(3, rules, seed=1), Round(3, rules, seed=1).state
    for action_index, _ in enumerate(play_random_actions(game, random.Random(1), max_actions=80)):
        reused_state, new_state = game.state.copy(), initial_state.copy()
        for state in (reused_state, new_state):
            state.rng_state = action_index
            deal_round(state, 0)
        assert bytes(get_public_state(reused_state)) == bytes(get_public_state(new_state))


def test_unfinished_round_has_no_match_winner():
    assert get_match_winner(Round(seed=1).state) == NOBODY
