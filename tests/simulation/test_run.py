import tracemalloc
from collections import Counter
from functools import partial

import pytest

from wildfour import Match, Rules, bots, simulate
from wildfour.game import events
from wildfour.game.rules import BASE_SWITCHES
from wildfour.runtime.round_loop import ACTION_LIMIT
from wildfour.simulation import Interrupted, play_game
from wildfour.simulation.statistics import compute_mean_margin

ALL_SWITCHES = Rules.from_names(BASE_SWITCHES)


def is_within_tolerance(stats, expected_rate):
    """Allow about four standard errors, because `expected_rate` is itself an estimate."""
    return abs(stats.win_rate - expected_rate) < stats.high - stats.low


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opponent_count", "expected_rate"), [(1, 0.6009), (3, 0.3107), (9, 0.1199)]
)
def test_casual_round_win_rate_matches_published_value(opponent_count, expected_rate):
    result = simulate(["casual"] + ["random"] * opponent_count, rounds=200_000, seed=1)
    assert is_within_tolerance(result.bots[0], expected_rate)


@pytest.mark.slow
def test_casual_match_win_rate_matches_published_value():
    result = simulate("casual,random", matches=20_000, seed=1)
    assert is_within_tolerance(result.bots[0], 0.8179)
    assert result.rounds / result.matches == pytest.approx(15.77, abs=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("run_length", [{"rounds": 60_001}, {"matches": 9_001}])
def test_result_is_independent_of_job_count(run_length):
    run = partial(simulate, "casual,random,random", rules=ALL_SWITCHES, **run_length)
    single_job_result = run(seed=5, jobs=1)
    assert single_job_result == run(seed=5, jobs=2) == run(seed=5, jobs=7)
    assert single_job_result.bots != run(seed=6).bots


def test_generated_seed_reproduces_result():
    result = simulate("casual,random", rounds=100)
    assert simulate(" Casual , RANDOM,", rounds=100, seed=result.seed) == result


def count_turns(game):
    return sum(isinstance(event, events.Played | events.Passed) for event in game.history)


def get_max_hand_size(recorded_match):
    """Replay the record, and return the largest hand size after any action."""
    return max(max(match.round.counts) for match in Match.replay(recorded_match.record()))


@pytest.mark.parametrize(("player_count", "rules"), [(2, Rules()), (5, ALL_SWITCHES)])
def test_statistics_match_recorded_rounds(player_count, rules):
    result = simulate(["casual"] + ["random"] * (player_count - 1), rounds=40, rules=rules, seed=2)
    records = [result.record(number) for number in range(1, 41)]
    games = [record.round for record in records]
    turn_counts = [count_turns(game) for game in games]
    position_counts = Counter((game.winner - game.dealer - 1) % player_count for game in games)
    for seat, bot in enumerate(result.bots):
        won_points = [game.points for game in games if game.winner == seat]
        assert (bot.wins, bot.round_wins, bot.points) == (
            len(won_points),
            len(won_points),
            sum(won_points),
        )
        assert bot.points_margin == compute_mean_margin(
            sum(won_points), sum(points * points for points in won_points), 40
        )
        assert result.seats[seat].wins == position_counts[seat]
    assert Counter(game.dealer for game in games) == dict.fromkeys(
        range(player_count), 40 // player_count
    )
    assert result.turns.counts == Counter(turn_counts)
    assert result.mean_turns == sum(turn_counts) / 40
    assert result.longest == turn_counts.index(max(turn_counts)) + 1
    assert result.biggest_hand.counts == Counter(map(get_max_hand_size, records))


def test_recorded_matches_agree_with_result_and_play_game(tmp_path):
    result = simulate("casual,random,random", matches=6, target=200, seed=3)
    matches = [result.record(number) for number in range(1, 7)]
    assert sum(len(match.rounds) for match in matches) == result.rounds
    win_counts = Counter(match.winner for match in matches)
    assert [bot.wins for bot in result.bots] == [win_counts[seat] for seat in range(3)]
    play_game("casual,random,random", 4, seed=3, target=200).save(tmp_path / "4.jsonl")
    assert Match.load(tmp_path / "4.jsonl").record() == matches[3].record()


class StallingBot:
    def choose(self, view):
        if view.phase == "naming":
            return view.legal[0]
        # With empty piles it must play, and the opponent then draws the covered card.
        return next(
            (action for action in view.legal if action in ("draw", "pass", "accept")), view.legal[0]
        )


@pytest.mark.slow
def test_round_at_action_limit_is_unfinished_without_winner():
    result = simulate([StallingBot] * 2, rounds=2, rules=Rules(draw_by_choice=True), seed=1)
    assert (result.rounds, result.unfinished, result.first_unfinished) == (2, 2, 1)
    assert [stats.wins for stats in result.bots + result.seats] == [0] * 4
    assert "2 stopped unfinished" in str(result)
    assert result.record(1).record().count('"action"') == ACTION_LIMIT


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 3])
def test_interrupted_result_equals_shorter_run(jobs):
    def raise_interrupt(completed_count, total_count):
        if completed_count > 100_000:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        simulate("casual,random", rounds=10**9, seed=4, jobs=jobs, progress=raise_interrupt)
    partial_result = caught.value.result
    assert partial_result.interrupted
    assert partial_result == simulate("casual,random", rounds=partial_result.rounds, seed=4)
    assert "Stopped after" in str(caught.value)


@pytest.mark.slow
def test_memory_use_is_independent_of_round_count():
    simulate("random,random", rounds=10)
    tracemalloc.start()
    simulate("random,random", rounds=1_000_000, jobs=2)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 2_000_000  # Two bytes per round would exceed this.


def test_compiled_bot_instance_plays_like_named_bot():
    instance_result = simulate([bots.make("casual"), "random"], rounds=500, seed=1)
    assert instance_result.turns == simulate("casual,random", rounds=500, seed=1).turns


@pytest.mark.parametrize(
    ("lineup", "options", "message"),
    [
        ("casual", {"rounds": 1}, "from 2 to 10 bots"),
        (["casual"] * 11, {"rounds": 1}, "from 2 to 10 bots"),
        ("casual,clever", {"rounds": 1}, "no bot 'clever'"),
        (["casual", 7], {"rounds": 1}, "bot must be .* got 7"),
        ("casual,random", {}, "either rounds or matches"),
        ("casual,random", {"rounds": 1, "matches": 1}, "either rounds or matches"),
        ("casual,random", {"rounds": 0}, "rounds must be from 1"),
        ("casual,random", {"rounds": 1, "jobs": 0}, "jobs must be from 1"),
        ("casual,random", {"matches": 1, "target": None}, "target must be"),
        ("casual,random", {"rounds": 1, "seed": "x"}, "seed must be"),
        ("casual,random", {"rounds": 1, "rules": {"stacking": False}}, "rules must be"),
        ("casual,random", {"rounds": 1, "rules": "stack"}, "no rule 'stack'"),
    ],
)
def test_invalid_argument_error_names_parameter(lineup, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        simulate(lineup, **options)


@pytest.mark.slow
def test_bot_memory_does_not_persist_between_games():
    run = partial(simulate, "expert,casual,expert", rules=ALL_SWITCHES, target=150, seed=1)
    result = run(matches=300, jobs=1)
    assert result == run(matches=300, jobs=3)
    longest_match_rounds = result.record(result.longest).rounds
    turn_counts = [count_turns(game) for game in longest_match_rounds]
    assert max(turn_counts) == result.turns.most
