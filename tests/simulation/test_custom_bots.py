"""Simulations with custom Python and Numba bots."""

import json
import os
import pickle
import random
import threading
from functools import partial

import numpy as np
import pytest
from numba import njit

from wildfour import Match, Rules, bots, simulate
from wildfour.bots.casual import choose_casual
from wildfour.game.rules import BASE_SWITCHES
from wildfour.kernel.cards import WILD_FOUR
from wildfour.kernel.dice import roll
from wildfour.kernel.memory import might_hold
from wildfour.simulation import BotError, play_game, scheduler

ALL_SWITCHES = Rules.from_names(BASE_SWITCHES)


@pytest.fixture
def force_process_pool(monkeypatch):
    """Start worker processes even for a short run."""
    monkeypatch.setattr(scheduler, "PROCESS_START_SECONDS", 0)
    monkeypatch.setattr(scheduler, "TRIAL_SECONDS", 1e-9)


class ErraticBot:
    """Bluffs, challenges, declines and omits calls, using each common source of randomness."""

    calls_uno = True

    def __init__(self):
        self.python_rng, self.numpy_rng = random.Random(7), np.random.default_rng()
        self.call_count = 0

    def choose(self, view):
        self.call_count += 1
        noise = sum(rng.random() for rng in (random, np.random, self.python_rng, self.numpy_rng))
        if view.seat != view.turn and noise % 1 < 0.5:
            return None
        candidates = [action for action in view.legal if action != "draw"] or view.legal
        action = candidates[(int(noise * 1000) + self.call_count) % len(candidates)]
        return action.with_call() if noise * 10 % 1 < 0.5 else action


@pytest.mark.slow
@pytest.mark.usefixtures("force_process_pool")
def test_python_bot_result_is_independent_of_process_count():
    lineup = [ErraticBot, "casual", ErraticBot()]
    simulate(lineup, rounds=1)  # Compilation consumes random numbers.
    rng_state = random.getstate()
    run = partial(simulate, lineup, matches=30, target=200, rules=ALL_SWITCHES, seed=1)
    single_process_result = run(jobs=1)
    assert random.getstate() == rng_state
    assert single_process_result == run(jobs=2)
    assert sum(bot.wins for bot in single_process_result.bots) == 30


@pytest.mark.parametrize("lineup", [[ErraticBot] * 3, [ErraticBot, "casual", ErraticBot, "random"]])
def test_views_and_query_order_match_python_runner(lineup):
    """Given the same answers, `bots.choose_next_action` must present the same views in order."""
    decisions = []

    class RecordingBot(ErraticBot):
        def choose(self, view):
            decisions.append((view, super().choose(view)))
            return decisions[-1][1]

    class ReplayingBot:
        calls_uno = True

        def choose(self, view):
            expected_view, answer = decisions.pop(0)
            assert view == expected_view
            return answer

    class ScriptedBot:
        """Replaces a compiled bot, and returns its actions from the record."""

        def choose(self, view):
            return expected_line["action"] if expected_line["seat"] == view.seat else None

    for game_number in range(1, 4):
        recording_lineup = [RecordingBot if bot is ErraticBot else bot for bot in lineup]
        record = play_game(
            recording_lineup, game_number, seed=2, rules=ALL_SWITCHES, target=150
        ).record()
        action_lines = [line for line in map(json.loads, record.splitlines()) if "action" in line]
        replay_lineup = [ReplayingBot() if bot is ErraticBot else ScriptedBot() for bot in lineup]
        for match in Match.replay(record):
            if match.round.winner is None:
                expected_line = action_lines.pop(0)
                expected = expected_line["seat"], expected_line["action"]
                assert bots.choose_next_action(match.round, replay_lineup) == expected
        assert not decisions


class DividingBot:
    def choose(self, view):
        return view.legal[0] if len(view.hand) != 12 else 1 / 0


@pytest.mark.slow
@pytest.mark.usefixtures("force_process_pool")
def test_bot_exception_reports_seed_and_position():
    messages = []
    for jobs in (1, 2):
        with pytest.raises(BotError) as caught:
            simulate(["casual", DividingBot], rounds=5000, seed=9, jobs=jobs)
        messages.append(str(caught.value))
    error = pickle.loads(pickle.dumps(caught.value))
    assert messages[0].splitlines()[1:] == str(error).splitlines()[1:]
    assert "DividingBot in seat 1 raised ZeroDivisionError" in str(error)
    assert "test_custom_bots.py, line" in messages[0]
    assert f"round {error.game_number} of the run with seed 9" in str(error)
    assert error.game_number > 1
    assert len(error.position.hand(1)) == 12
    with pytest.raises(BotError, match="ZeroDivisionError"):
        play_game(["casual", DividingBot], error.game_number, seed=9)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("challenge", "chose challenge, which is not legal"),
        (None, "cannot decline"),
        ("purple 3", "no action"),
        (3, "no action"),
        (["R7"], "no action"),
    ],
)
def test_illegal_answer_raises_bot_error(answer, message):
    class ConstantBot:
        def choose(self, view):
            return answer

    with pytest.raises(BotError, match=f"ConstantBot in seat 0 .*{message}"):
        simulate([ConstantBot, "random"], rounds=10, seed=1)


@pytest.mark.slow
@pytest.mark.usefixtures("force_process_pool")
def test_worker_crash_raises_child_process_error():
    parent_pid = os.getpid()

    class CrashingBot:
        def choose(self, view):
            return view.legal[0] if os.getpid() == parent_pid else os._exit(1)

    with pytest.raises(ChildProcessError, match="worker process died"):
        simulate([CrashingBot, "random"], rounds=100, jobs=2)


def test_uncopyable_bot_instance_raises():
    bot = ErraticBot()
    bot.lock = threading.Lock()
    with pytest.raises(ValueError, match="Pass its class instead"):
        simulate([bot, "random"], rounds=1)


@njit
def choose_and_corrupt(public_state, sight):
    """Choose as `casual` does, then overwrite fields of both arguments."""
    action = choose_casual(public_state, sight)
    public_state.turn, public_state.top = 5, 99
    public_state.sizes[0], public_state.draw_count = -4, 1000
    sight.seat, sight.row_indexes[0], sight.row_sizes[1] = 1, 10**9, 10**9
    return action


@pytest.mark.slow
def test_numba_bot_cannot_corrupt_state():
    actual = simulate([choose_and_corrupt, "random"], rounds=2000, rules=ALL_SWITCHES, seed=1)
    expected = simulate("casual,random", rounds=2000, rules=ALL_SWITCHES, seed=1)
    assert (actual.turns, actual.seats) == (expected.turns, expected.seats)


@njit
def choose_or_fail(public_state, sight):
    """Fail with probability 1/5000. The player count selects the kind of failure."""
    if roll(sight, 5000):
        return choose_casual(public_state, sight)
    if public_state.players == 2:
        return public_state.scores[10]  # Out of bounds: the offset of the first hand.
    if public_state.players == 3:
        return 1 // (public_state.players - 3)
    if public_state.players == 4:
        return WILD_FOUR
    if public_state.players == 5:
        has_memory = might_hold(sight, sight.seat) == sight.held
        return -4 if has_memory else choose_casual(public_state, sight)
    return 1 << 40


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player_count", "message"),
    [
        (2, "IndexError"),
        (3, "ZeroDivisionError"),
        (4, "chose W4, which is not legal"),
        (5, "-4 is not the number of any action"),
        (6, "is not the number of any action"),
    ],
)
def test_numba_bot_failure_raises_bot_error(player_count, message):
    with pytest.raises(BotError, match=f"choose_or_fail in seat 0 .*{message}") as caught:
        simulate([choose_or_fail] + ["random"] * (player_count - 1), rounds=100_000, seed=3)
    assert caught.value.seed == 3
