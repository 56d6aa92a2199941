import tomllib
from collections import Counter
from pathlib import Path

import pytest
from support.positions import FULL_DECK, count_all_cards, take_snapshot

from wildfour import IllegalAction, Round, Rules

CASES = {
    name: case
    for file in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for name, case in tomllib.loads(file.read_text())["case"].items()
}


def apply_move(game, move):
    seat, *rejection_marker, action = move.split()
    if not rejection_marker:
        game.act(int(seat), action)
        return
    initial_snapshot = take_snapshot(game)
    with pytest.raises(IllegalAction):
        game.act(int(seat), action)
    assert take_snapshot(game) == initial_snapshot


@pytest.mark.parametrize("name", CASES)
def test_rule_case_reaches_expected_state(name):
    position = dict(CASES[name])
    moves, expected = position.pop("steps", []), dict(position.pop("expect"))
    game = Round.arrange(rules=Rules.from_names(position.pop("rules", [])), seed=1, **position)
    for move in moves:
        apply_move(game, move)

    for seat, hand in enumerate(expected.pop("hands", [])):
        assert hand == "?" or Counter(game.hand(seat)) == Counter(hand.split())
    for seat, actions in expected.pop("legal", {}).items():
        assert sorted(game.legal(int(seat))) == sorted(actions.split())
    for attribute, value in expected.items():
        assert getattr(game, attribute) == (tuple(value) if isinstance(value, list) else value)
    assert count_all_cards(game) == FULL_DECK
