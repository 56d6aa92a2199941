from collections import Counter

import pytest

from wildfour import Match, Round, bots
from wildfour.review import fit_level, hint, review_round
from wildfour.review.levels import PRIOR, list_lineups


def play_match(*bot_names, target):
    match = Match(len(bot_names), target=target, seed=1)
    lineup = [bots.make(name, seat) for seat, name in enumerate(bot_names)]
    while match.winner is None:
        bots.play_round(match.round if match.round.winner is None else match.deal(), lineup)
    return match


def test_lineups_follow_each_level():
    lineups = list_lineups(["easy", {"casual": 0.25, "expert": 0.75}], 8)
    assert Counter(lineups) == {("easy", "casual"): 2, ("easy", "expert"): 6}


def test_level_without_moves_is_the_prior():
    assert fit_level([], 0) == pytest.approx(PRIOR)


@pytest.mark.slow
@pytest.mark.parametrize("bot_name", ["casual", "expert", "master"])
def test_fitted_level_identifies_bot(bot_name):
    assert fit_level([play_match(bot_name, "casual", target=500).record()], 0)[bot_name] > 0.8


@pytest.mark.slow
def test_hint_chance_falls_against_stronger_bots():
    view = Round(seed=1, dealer=1).view(0)
    easy, medium = (hint(view, bots=["casual", level]) for level in ("easy", "medium"))
    assert easy.action == medium.action
    assert easy.win_probability > medium.win_probability + 0.04


@pytest.mark.slow
def test_chart_uses_given_bots():
    match = play_match("casual", "casual", target=None)
    weak, strong = (review_round(match, bots=[name, "casual"]) for name in ("random", "expert"))
    assert strong.chances[0][0] > weak.chances[0][0] + 0.05
