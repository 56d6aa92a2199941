"""The lobby's length effects cover every option value and preset, and match a new simulation."""

import pytest

from wildfour import Rules, simulate
from wildfour.game.rules import OPTIONS
from wildfour.table.broadcast.rule_lengths import format_rules_key, load_measurements
from wildfour.table.broadcast.texts import get_texts


def test_every_non_default_value_and_preset_has_length_effect():
    texts = get_texts()
    assert len(texts.lengths) == sum(len(option.values) - 1 for option in OPTIONS.values())
    assert {"stacking", "hand_size=5", "scoring=lowest"} <= texts.lengths.keys()
    assert [preset.name for preset in texts.presets if not preset.length] == ["official"]


def test_label_states_direction_of_change():
    lengths = get_texts().lengths
    shorter, longer = lengths["scoring=rounds"], lengths["no_action_finish"]
    assert shorter.label == f"Match {-shorter.percent}% shorter"
    assert longer.label == f"Match {longer.percent}% longer"
    assert (lengths["uno_penalty=6"].percent, lengths["uno_penalty=6"].label) == (
        0,
        "Same match length",
    )


def test_single_round_preset_is_compared_with_whole_official_match():
    [kids] = [preset for preset in get_texts().presets if preset.name == "kids"]
    assert kids.length.percent < -90


@pytest.mark.slow
@pytest.mark.parametrize("names", ["", "hand_size=3", "multiples", "partners", "scoring=lowest"])
def test_stored_lengths_match_new_simulation(names):
    stored, rules, match_count = load_measurements(), Rules.from_names(names.split()), 1000
    result = simulate([stored.bot] * stored.players, matches=match_count, rules=rules, seed=2)
    turns = stored.turns[format_rules_key(rules)]
    assert result.mean_turns == pytest.approx(turns.per_round, rel=0.03)
    per_match = result.mean_turns * result.rounds / match_count
    assert per_match == pytest.approx(turns.per_match, rel=0.05)
