import random

import pytest
from support.option_sets import draw_table
from support.positions import play_random_actions, shuffle_hidden_cards

from wildfour import Round, Rules, bots, simulate

pytestmark = pytest.mark.slow


class SearchBot:
    def choose(self, view):
        return view.legal[bots.rollouts(view, view.legal, 100).argmax()]


def test_forced_win_is_always_won():
    view = Round.arrange(["RS R1", "Y1"], top="R7").view(0)
    forced_win, gamble = bots.rollouts(view, ["red skip", "R1"], 3000, seed=1)
    assert forced_win == 1 > gamble


@pytest.mark.parametrize("bot_name", ["casual", "expert"])
def test_win_rate_matches_playing_sampled_rounds_from_python(bot_name):
    view, win_count = Round.arrange(["R1 G2 W B4", "Y1 Y2 Y3"], top="R7").view(0), 0
    for seed in range(2000):
        game = view.sample(seed)
        game.act(0, "R1")
        win_count += (
            bots.play_round(game, [bots.make(bot_name, seed), bots.make("random", seed)]) == 0
        )
    (win_rate,) = bots.rollouts(view, ["R1"], 20_000, bots=[bot_name, "random"], seed=1)
    assert win_rate == pytest.approx(win_count / 2000, abs=0.035)


def test_result_depends_only_on_view_and_seed():
    rng = random.Random(1)
    for seed in range(10):
        game = Round(*draw_table(rng), seed)
        for _ in play_random_actions(game, rng, max_actions=8):
            views = game.view(game.turn), shuffle_hidden_cards(game, game.turn, rng).view(game.turn)
            first, second = (bots.rollouts(view, view.legal, 20, seed=seed) for view in views)
            assert first.tolist() == second.tolist()


def test_partner_win_counts():
    hands = ["R1 G2 G3 B4 B6 Y8 Y9", "Y1 Y2 Y3 B1 B2 B3 G6", "R9", "G1 G4 G5 B5 B7 B8 Y4"]
    alone, paired = (
        bots.rollouts(Round.arrange(hands, top="R7", rules=rules).view(0), ["R1"], 2000, seed=1)[0]
        for rules in (Rules(), Rules(partners=True))
    )
    assert alone < 0.25 and paired > 0.6


def test_none_declines_a_jump():
    game = Round.arrange(["R1 G2", "Y1 Y2", "R1"], top="R7", rules=Rules(jump_in=True))
    game.act(0, "R1!")
    jump, decline = bots.rollouts(game.view(2), ["R1", None], 500, seed=1)
    assert jump == 1 > decline


def test_search_bot_beats_casual_reproducibly():
    result = simulate([SearchBot, "casual"], rounds=600, seed=1, jobs=1)
    assert result.bots[0].low > 0.5
    assert result.record(7).record() == result.record(7).record()


@pytest.mark.parametrize(
    ("arguments", "keywords", "expected"),
    [
        ((["G2"], 1), {}, "among view.legal"),
        (([None], 1), {}, "among view.legal"),
        (("R1", 1), {}, "must be a list"),
        ((["R1"], 0), {}, "count must be from 1"),
        ((["R1"], 1), {"bots": ["casual"]}, "bots must have 2 items"),
        ((["R1"], 1), {"bots": "mine.py"}, "There is no bot 'mine.py'"),
    ],
)
def test_invalid_argument_error_names_cause(arguments, keywords, expected):
    view = Round.arrange(["R1 G2", "Y1"], top="R7").view(0)
    with pytest.raises((TypeError, ValueError), match=expected):
        bots.rollouts(view, *arguments, **keywords)
