import csv
import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from typer.testing import CliRunner

from wildfour.cli import app
from wildfour.simulation import Interrupted, play_game, run_tournament, scheduler
from wildfour.simulation.tournament.ratings import estimate_ratings

PAIRINGS = list(combinations(range(3), 2))
TRUE_RATINGS = np.array([1600, 1500, 1400])


class FirstAction:
    def choose(self, view):
        return view.legal[0]


def sample_wins(rng, deal_count, *, is_correlated):
    """Return the wins out of two games a deal. If `is_correlated`, all games share their luck."""
    differences = np.array([TRUE_RATINGS[a] - TRUE_RATINGS[b] for a, b in PAIRINGS])
    luck = rng.random((deal_count, 1, 1) if is_correlated else (deal_count, 3, 2))
    is_won = luck < (1 / (1 + 10 ** (-differences / 400)))[:, None]
    return np.broadcast_to(is_won, (deal_count, 3, 2)).sum(axis=2, dtype=np.int8)


def test_winning_ten_games_in_eleven_is_400_points():
    wins = np.array([[1]] * 100_000 + [[0]] * 10_000, np.int8)
    ratings, _ = estimate_ratings([(0, 1)], wins, 1 - wins)
    assert ratings == pytest.approx([1700, 1300], abs=0.01)


@pytest.mark.parametrize("is_correlated", [False, True])
def test_intervals_cover_true_rating_95_times_in_100(is_correlated):
    rng, coverage = np.random.default_rng(1), []
    for _ in range(500):
        wins = sample_wins(rng, 400, is_correlated=is_correlated)
        ratings, margins = estimate_ratings(PAIRINGS, wins, 2 - wins)
        coverage.append(abs(ratings - TRUE_RATINGS)[0] < margins[0])
    assert 0.92 < np.mean(coverage) < 0.98


def test_unbeaten_bot_has_finite_rating_and_wide_interval():
    wins = np.full((50_000, 3), 2, np.int8)
    ratings, margins = estimate_ratings(PAIRINGS, wins, 2 - wins)
    assert 5000 > ratings[0] > ratings[1] > ratings[2]
    assert margins.min() > 100


@pytest.mark.slow
def test_bots_are_ranked_and_cross_table_counts_every_game():
    result = run_tournament("random, casual", rounds=4999, seed=1)
    casual, random = result.bots
    assert (casual.name, random.name, result.deals) == ("casual", "random", 2500)
    assert casual.low - random.high < 400 * np.log10(0.6009 / 0.3991) < casual.high - random.low
    win_counts = Counter(game.winner for game in result.generate_games())
    assert result.wins == [[0, win_counts["casual"]], [win_counts["random"], 0]]
    assert win_counts.total() == 5000


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rules"), [(2, "official"), (4, "partners"), (6, "house")])
def test_each_outcome_equals_its_game_played_alone(players, rules):
    result = run_tournament(
        "casual,random", matches=2200, target=80, players=players, rules=rules, seed=3
    )
    for game in [*result.generate_games()][::199]:
        lineup = [game.first, game.second] * (players // 2)
        match = play_game(lineup, game.deal, seed=3, rules=rules, target=80)
        assert (game.winner, game.score) == (lineup[match.winner], match.scores[match.winner])


@pytest.mark.slow
def test_duplicate_deals_give_identical_bots_equal_ratings():
    result = run_tournament("casual,casual", rounds=100, seed=1)
    assert [(bot.name, bot.rating) for bot in result.bots] == [
        ("casual", 1500),
        ("casual (2)", 1500),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "round_count"), [("random", 20_000), (FirstAction, 200)])
def test_result_is_independent_of_job_count(monkeypatch, bot, round_count):
    monkeypatch.setattr(scheduler, "PROCESS_START_SECONDS", 0)
    monkeypatch.setattr(scheduler, "TRIAL_SECONDS", 1e-9)
    serial, parallel = (
        run_tournament([bot, "casual", "random"], rounds=round_count, seed=2, jobs=jobs)
        for jobs in (1, 2)
    )
    assert serial == parallel
    assert serial.to_csv() == parallel.to_csv()


@pytest.mark.slow
def test_interrupted_result_equals_shorter_tournament():
    def interrupt(completed_count, _total_count):
        if completed_count > 300:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as interruption:
        run_tournament("casual,random,random", rounds=10**6, seed=1, progress=interrupt)
    result = interruption.value.result
    assert str(result).startswith("Stopped after")
    assert result == run_tournament("casual,random,random", rounds=2 * result.deals, seed=1)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--bots casual", "from 2 to 40 bots, not 1"),
        ("--players 3", "number of seats must be even, not 3"),
        ("--players 6 --partners", "number of pairs must be even, not 3"),
        ("--rounds 1e9", "at most 100,000,000 rounds in all"),
        ("--games games.txt", "must end in .csv or .json"),
        ("--rounds 2 --matches 2", "not both"),
        ("--bots kasual,casual", "There is no bot 'kasual'"),
    ],
)
def test_command_error_names_cause(arguments, expected):
    result = CliRunner().invoke(app, ["tournament", *arguments.split()])
    assert result.exit_code == 1
    assert expected in result.stderr


@pytest.mark.slow
def test_command_writes_ratings_games_and_figure(tmp_path):
    arguments = ["tournament", "--bots", "Casual,", "random", "--rounds", "200", "--seed", "1"]
    files = ["--games", str(tmp_path / "games.json"), "--plot", str(tmp_path / "figure.svg")]
    report = json.loads(CliRunner().invoke(app, [*arguments, "--json", *files]).stdout)
    assert [list(bot) for bot in report["bots"]] == [["name", "rating", "low", "high"]] * 2
    assert f"{report['bots'][0]['rating']:.0f}" in (tmp_path / "figure.svg").read_text()
    games = json.loads((tmp_path / "games.json").read_text())
    files = ["--games", str(tmp_path / "games.CSV")]
    csv_text = CliRunner().invoke(app, [*arguments, "--csv", *files]).stdout
    assert csv_text == (tmp_path / "games.CSV").read_text()
    expected_rows = [{key: str(value) for key, value in game.items()} for game in games]
    assert [*csv.DictReader(csv_text.splitlines())] == expected_rows
    assert len(games) == 200
