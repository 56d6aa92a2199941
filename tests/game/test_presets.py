import pytest

from wildfour import Match, Rules
from wildfour.game.presets import PRESETS, find_preset, get_preset
from wildfour.game.rules import HOUSE_RULES


def test_presets_have_expected_rules():
    assert {name: preset.rules.names for name, preset in PRESETS.items()} == {
        "official": (),
        "family": ("stacking", "draw_to_match"),
        "kids": ("hand_size=5", "force_play", "wild_four=free", "uno_penalty=0"),
        "party": (*HOUSE_RULES, "deflect"),
    }


def test_only_kids_plays_single_round():
    targets = [Match(10, preset.rules, preset.target).target for preset in PRESETS.values()]
    assert targets == [500, 500, None, 500]


def test_preset_is_found_by_name_or_rules():
    assert get_preset(" Kids ") is find_preset(PRESETS["kids"].rules) is PRESETS["kids"]
    assert find_preset(Rules(stacking=True)) is None
    with pytest.raises(ValueError, match="one of official, family, kids, party, not 'pro'"):
        get_preset("pro")
