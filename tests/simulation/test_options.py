"""`simulate` under partners, each `scoring`, and randomly drawn options."""

import csv
import random
from collections import Counter
from functools import partial

import pytest
from support.option_sets import draw_table

from wildfour import Match, simulate
from wildfour.game import events
from wildfour.game.errors import RulesError
from wildfour.simulation import play_game
from wildfour.simulation.statistics import compute_mean_margin

MATCH_COUNT = 3


def list_finished_rounds(recorded_match):
    """Replay the record, and return a copy of each round at its end."""
    positions = Match.replay(recorded_match.record())
    return [match.round.copy() for match in positions if match.round.winners]


def count_turns(game):
    return sum(
        isinstance(event, events.Played | events.Passed) and not getattr(event, "continues", False)
        for event in game.history
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_statistics_match_recorded_matches(seed):
    rng = random.Random(seed)
    player_count, rules = draw_table(rng)
    lineup = rng.choices(["casual", "random"], k=player_count)
    target = 2 if rules.scoring == "rounds" else 100
    result = simulate(lineup, matches=MATCH_COUNT, rules=rules, target=target, seed=seed)
    matches = [result.record(number) for number in range(1, MATCH_COUNT + 1)]
    rounds_by_match = [list_finished_rounds(match) for match in matches]
    games = [game for rounds in rounds_by_match for game in rounds]
    assert (result.rounds, result.unfinished) == (len(games), 0)
    assert result.turns.counts == Counter(map(count_turns, games))
    for seat, bot in enumerate(result.bots):
        points = [game.score_changes[seat] for game in games]
        assert bot.wins == sum(seat in match.winners for match in matches)
        assert bot.round_wins == sum(seat in game.winners for game in games)
        assert bot.points == sum(match.scores[seat] for match in matches)
        squares = sum(value**2 for value in points)
        assert bot.points_margin == compute_mean_margin(sum(points), squares, len(games))
    position_counts = Counter(
        (winner - rounds[0].dealer - 1) % player_count
        for match, rounds in zip(matches, rounds_by_match, strict=True)
        for winner in match.winners
    )
    assert [seat.wins for seat in result.seats] == [position_counts[n] for n in range(player_count)]


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["winner", "lowest", "rounds"])
def test_result_is_independent_of_job_count(scoring):
    rules = f"party+multiples+partners+scoring={scoring}"
    run = partial(simulate, ["casual", "random"] * 2, matches=4001, rules=rules, seed=5)
    assert run(jobs=1) == run(jobs=3)


def test_lowest_scoring_credits_lowest_total_rather_than_last_round_winner():
    result = simulate(["random"] * 4, matches=12, rules="scoring=lowest", target=60, seed=1)
    matches = [result.record(number) for number in range(1, 13)]
    assert any(match.winner != match.round.winner for match in matches)
    lowest_counts = Counter(match.scores.index(min(match.scores)) for match in matches)
    assert [bot.wins for bot in result.bots] == [lowest_counts[seat] for seat in range(4)]
    assert "Fewer points are better" in str(result)


@pytest.mark.parametrize(("scoring", "expected"), [("winner", 500), ("lowest", 500), ("rounds", 3)])
def test_default_target_follows_scoring(scoring, expected):
    rules = f"scoring={scoring}"
    result = simulate("casual,random", matches=1, rules=rules, seed=1)
    match = play_game("casual,random", 1, seed=1, rules=rules, target="auto")
    assert result.target == match.target == expected
    assert [bot.points for bot in result.bots] == [*match.scores]


def test_explicit_target_is_kept_under_round_scoring():
    result = simulate("casual,random", matches=1, rules="scoring=rounds", target=500, seed=1)
    assert max(bot.round_wins for bot in result.bots) == 500


def test_pairs_name_opposite_seats_and_share_every_win():
    lineup = ["casual", "random", "random", "casual", "casual", "random"]
    result = simulate(lineup, rounds=300, rules="partners", seed=1)
    assert [(pair.name, pair.seats) for pair in result.pairs] == [
        ("casual & casual", (0, 3)),
        ("random & casual", (1, 4)),
        ("random & random", (2, 5)),
    ]
    pair_wins = [pair.wins for pair in result.pairs]
    assert sum(pair_wins) == 300 and [bot.wins for bot in result.bots] == pair_wins * 2
    assert "random & casual (bots 2 & 5)" in str(result) and "3rd & dealer" in str(result)
    assert [pair["wins"] for pair in result.to_dict()["pairs"]] == pair_wins
    rows = csv.DictReader(result.to_csv().splitlines())
    assert [int(row["count"]) for row in rows if row["measure"] == "pair_wins"] == pair_wins


def test_report_has_no_pairs_without_partners():
    result = simulate(["casual"] * 4, rounds=5, seed=1)
    assert not result.pairs and "pairs" not in result.to_dict()


@pytest.mark.parametrize(
    ("player_count", "options", "option_name"),
    [
        (5, {"rules": "partners"}, "partners"),
        (10, {"rules": "hand_size=15"}, "hand_size"),
        (2, {"rules": "deflect"}, "deflect"),
        (2, {"rules": "scoring=rounds", "target": 5000}, "scoring"),
    ],
)
def test_impossible_setting_raises_rules_error(player_count, options, option_name):
    with pytest.raises(RulesError) as caught:
        simulate(["casual"] * player_count, matches=1, **options)
    assert caught.value.option == option_name
