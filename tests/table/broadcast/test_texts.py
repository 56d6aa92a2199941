from wildfour.game.presets import PRESETS
from wildfour.game.rules import OPTIONS
from wildfour.table.broadcast.texts import get_texts


def test_every_registered_option_is_described_in_order():
    assert [option.name for option in get_texts().options] == list(OPTIONS)


def test_option_texts_have_constraints_of_each_type():
    options = {text.name: text for text in get_texts().options}
    integer, choice, switch = options["hand_size"], options["wild_four"], options["deflect"]
    assert (integer.type, integer.default) == ("integer", 7)
    assert (integer.minimum, integer.maximum) == (3, 15)
    assert (choice.type, choice.default) == ("choice", "challenge")
    assert [text.value for text in choice.choices] == ["challenge", "honest", "free"]
    assert (switch.type, switch.default, switch.needs) == ("switch", False, "stacking")


def test_protocol_1_switches_exclude_other_option_types():
    requirements = {switch.name: switch.needs for switch in get_texts().switches}
    assert requirements["four_on_two"] == requirements["deflect"] == "stacking"
    assert not {"hand_size", "wild_four"} & requirements.keys()


def test_groups_contain_each_option_once():
    grouped_names = [name for group in get_texts().groups for name in group.options]
    assert sorted(grouped_names) == sorted(OPTIONS)


def test_only_draw_by_choice_default_is_not_labelled_official():
    options = get_texts().options
    names = [text.name for text in options if not text.default_summary.startswith("Official")]
    assert names == ["draw_by_choice"]


def test_presets_have_rule_names_and_resolved_target():
    presets = {preset.name: preset for preset in get_texts().presets}
    assert list(presets) == list(PRESETS)
    assert presets["family"].rules == ("stacking", "draw_to_match")
    assert (presets["family"].target, presets["kids"].target) == (500, None)
