"""A change to a long pad repeats no per-round work for the rounds that it leaves unchanged."""

from unittest.mock import Mock

import pytest
from support.pads import LocalPad

from wildfour.scorepad import group_match, scoresheet, serializers
from wildfour.scorepad.roster import GroupLink

HANDS = {2: 10, 3: 20, 4: 30}
ROUND_COUNT = 30


@pytest.fixture
def pad():
    pad = LocalPad(target=100_000, group=GroupLink("group", "Group", "pad", {}))
    for _ in range(ROUND_COUNT):
        pad.host.add_round(1, HANDS)
    return pad


@pytest.fixture
def get_call_counts(pad, monkeypatch):
    """A function that counts the rounds scored, described, and converted for the group."""
    spies = []
    for module, name in (
        (scoresheet, "score_round"),
        (serializers, "describe_round_won"),
        (group_match, "build_round"),
    ):
        spies.append(Mock(wraps=getattr(module, name)))
        monkeypatch.setattr(module, name, spies[-1])
    return lambda: [spy.call_count for spy in spies]


def test_correction_of_first_round_processes_one_round(pad, get_call_counts):
    pad.host.correct_round(0, 1, HANDS | {2: 11})
    assert get_call_counts() == [1, 1, 1]
    assert pad.host.rounds[-1]["scores"][0]["total"] == 60 * ROUND_COUNT + 1


def test_rename_changes_texts_and_scores_no_round(pad, get_call_counts):
    pad.host.request("rename", player=1, name="Anna")
    assert get_call_counts() == [0, ROUND_COUNT, 0]
    texts = {pad_round["text"] for pad_round in pad.host.rounds}
    assert texts == {"Anna wins the round and 60 points."}


def test_new_connection_processes_no_round(pad, get_call_counts):
    assert pad.connect().rounds == pad.host.rounds
    assert get_call_counts() == [0, 0, 0]
