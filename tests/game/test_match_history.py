import pickle

import pytest

from wildfour import Match, bots
from wildfour.game import match_history
from wildfour.inference.memory_update import observe_history
from wildfour.kernel.memory import OpponentStats
from wildfour.kernel.sight import Sight


def generate_matches(round_count):
    """Yield one match after each of its deals."""
    match = Match(3, target=100_000, seed=4)
    lineup = [bots.make("expert:challenge=always", seed) for seed in range(3)]
    for _ in range(round_count):
        bots.play_round(match.round, lineup)
        match.deal()
        yield match


def read_stats(view):
    sight = Sight()
    view.populate_sight(sight, include_history=True)
    return OpponentStats.from_buffer_copy(sight)


@pytest.mark.slow
def test_memoized_stats_equal_those_of_reading_the_whole_match():
    for match in generate_matches(12):
        view, expected = match.round.view(1), Sight(seat=1)
        whole_log = b"".join((*view.earlier_event_logs, view.event_log))
        observe_history(expected, view.public_state, whole_log)
        for candidate in (view, pickle.loads(pickle.dumps(view))):
            assert bytes(read_stats(candidate)) == bytes(OpponentStats.from_buffer_copy(expected))
    assert sum(expected.fours_judged) > 0


@pytest.mark.slow
def test_each_finished_round_is_read_once(monkeypatch):
    byte_counts = []

    def count_bytes(memory, public_state, history):
        byte_counts.append(len(history))
        observe_history(memory, public_state, history)

    monkeypatch.setattr(match_history, "observe_history", count_bytes)
    for match in generate_matches(6):
        read_stats(match.round.view(0))
    assert byte_counts == [len(game.event_log) for game in match.rounds[:-1]]
