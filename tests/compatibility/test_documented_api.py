"""The release's documented names exist, and its examples run unchanged.

`test_digests.py` runs the two example bots, and `test_server.py` runs the example client.
"""

import doctest
import runpy
import sys
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from compatibility.harness import GOLDEN_DIRECTORY

from wildfour import Action, Card, Match, Round, envs, simulate

DOCTEST_PATHS = sorted(GOLDEN_DIRECTORY.glob("doctests/*.txt"))
MODULE_NAMES = {
    "wildfour": "Action Card Color IllegalAction Match RecordError Round Rules View simulate",
    "wildfour.bots": "make play_round",
    "wildfour.bots.casual": "choose_casual",
    "wildfour.bots.manners": "any_card honest_plays",
    "wildfour.envs": "SelfPlay aec_env random_actions",
    "wildfour.game.events": """
        RoundStarted Dealt PutBack TurnedUp ColorNamed Played Drew Passed Reshuffled Skipped
        Reversed Accepted Challenged CalledUno Caught Swapped Rotated Received LeftWith RoundWon
    """,
    "wildfour.game.sentences": "tell",
    "wildfour.kernel.cards": "NUMBERS WILDS",
    "wildfour.kernel.dice": "fraction roll",
    "wildfour.kernel.memory": "might_hold",
    "wildfour.kernel.moves": "ACCEPT CHALLENGE DECLINE DRAW NAME_COLOR PASS with_choice",
    "wildfour.kernel.sight": "own_hand",
    "wildfour.kernel.state": "Public seat_after",
    "wildfour.language": "_ all_of any_of joined language_for ngettext pgettext",
    "wildfour.language.local": "_ ngettext pgettext",
    "wildfour.review": "hint review_round",
    "wildfour.simulation": "BotError Interrupted compare",
    "wildfour.simulation.statistics": "share_interval",
}


def find_missing_attributes(value, names):
    return [name for name in names.split() if not hasattr(value, name)]


@pytest.mark.parametrize("module_name", MODULE_NAMES)
def test_module_keeps_documented_names(module_name):
    assert find_missing_attributes(import_module(module_name), MODULE_NAMES[module_name]) == []


def test_objects_keep_documented_attributes():
    game = Round(seed=1)
    result = simulate(["casual", "random"], rounds=10, seed=1, jobs=1, progress=False)
    for value, names in [
        (Card("R1"), "color face label points"),
        (Action("R1"), "kind card color target call"),
        (game, "rules legal act view latest hand history copy arrange"),
        (game.view(0), "rules seat hand legal would_bluff history earlier_rounds sample"),
        (Match(players=2, seed=1), "round rounds deal scores winner save load record from_record"),
        (envs.SelfPlay(tables=1), "reset step position"),
        (envs.aec_env(players=2), "round layout observe render"),
        (envs.aec_env(players=2).layout, "fields actions number_of"),
        (result, "to_dict to_csv plot record seed rules target rounds matches seconds interrupted"),
        (result, "bots seats turns biggest_hand mean_turns longest unfinished first_unfinished"),
        (result.bots[0], "name wins win_rate low high round_wins"),
        (result.bots[0], "points points_per_round points_margin"),
        (result.seats[0], "wins win_rate low high"),
        (result.turns, "mean least median p90 p99 most counts"),
    ]:
        assert find_missing_attributes(value, names) == [], type(value)


@pytest.mark.parametrize("path", DOCTEST_PATHS, ids=lambda path: path.stem)
def test_doctests_pass(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = path.read_text(encoding="utf-8")
    test = doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > 0
    assert results.failed == 0


def test_training_example_builds_environment_and_evaluates_policy(monkeypatch, capsys):
    """PyTorch is not a dependency, so this runs only the functions that call Wildfour."""
    for name in "torch", "sb3_contrib", "stable_baselines3.common.env_util":
        monkeypatch.setitem(sys.modules, name, MagicMock())
    example = runpy.run_path(str(GOLDEN_DIRECTORY / "examples/train_ppo.py"))

    env = example["make_table"]()
    assert env.reset(seed=1)[0] in env.observation_space

    policy = SimpleNamespace(predict=lambda _, action_masks, **__: (action_masks.argmax(1), None))
    example["report"](policy, "random")
    assert "of 20,000 against random" in capsys.readouterr().out
