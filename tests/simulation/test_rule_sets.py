import random

import pytest
from support.option_sets import draw_rules

from wildfour import Rules
from wildfour.game.presets import PRESETS
from wildfour.game.rules import HOUSE_RULES, OFFICIAL_RULES, OPTIONS
from wildfour.simulation.rule_sets import (
    DEFAULT_RULE_SETS,
    format_rule_set,
    label_rule_sets,
    parse_rules,
)


def test_every_rule_set_name_round_trips():
    rng = random.Random(1)
    for rules in [*Rules.every(), *(draw_rules(rng) for _ in range(100))]:
        assert parse_rules(format_rule_set(rules.names)) == rules


@pytest.mark.parametrize(
    "value",
    ["stacking+jump-in", " Stacking, JUMP_IN ", "--stacking --jump-in", ["jump_in,stacking"]],
)
def test_parse_rules_ignores_case_and_separator_style(value):
    assert parse_rules(value) == Rules(stacking=True, jump_in=True)


@pytest.mark.parametrize(
    "text", ["house+hand-size=5+wild-four=honest", "Wild_Four = Honest, House, hand-size =5"]
)
def test_name_with_integer_and_choice_round_trips(text):
    rules = parse_rules(text)
    house_switches = dict.fromkeys(HOUSE_RULES, True)
    assert rules == Rules(**house_switches, hand_size=5, wild_four="honest")
    assert format_rule_set(rules.names) == "house+hand-size=5+wild-four=honest"


def test_default_rule_sets_of_base_switches():
    assert list(DEFAULT_RULE_SETS) == [
        "stacking",
        "seven-zero",
        "jump-in",
        "draw-to-match",
        "no-action-finish",
        "stacking+four-on-two",
        "draw-by-choice",
        "house",
    ]


@pytest.mark.parametrize("name", PRESETS)
def test_preset_name_parses_to_its_rules(name):
    assert parse_rules(f" {name.title()} ") == PRESETS[name].rules


@pytest.mark.parametrize("text", ["kids+hand-size=7+jump-in", "jump_in, Hand-Size = 7, KIDS"])
def test_explicit_value_overrides_preset(text):
    assert parse_rules(text) == Rules(
        uno_penalty=0, wild_four="free", force_play=True, jump_in=True
    )


def test_all_expands_to_every_option():
    labels = label_rule_sets([" All "], players=4)
    assert {option.name for rules in labels for option, _ in rules.changed_options} == {*OPTIONS}
    assert [label for label in labels.values() if label not in DEFAULT_RULE_SETS] == [
        "official",
        "hand-size=3",
        "hand-size=15",
        "force-play",
        "wild-four=honest",
        "wild-four=free",
        "uno-penalty=0",
        "uno-penalty=6",
        "stacking+two-on-four",
        "stacking+deflect",
        "multiples",
        "partners",
        "scoring=lowest",
        "scoring=rounds",
    ]


@pytest.mark.parametrize(
    ("player_count", "max_hand_size", "has_partners"),
    [(2, 15, False), (7, 12, False), (10, 9, True)],
)
def test_all_omits_what_player_count_forbids(player_count, max_hand_size, has_partners):
    rule_sets = label_rule_sets(["all"], player_count)
    assert max(rules.hand_size for rules in rule_sets) == max_hand_size
    assert any(rules.partners for rules in rule_sets) == has_partners


def test_label_is_preset_name_only_if_given_by_name():
    family_rules = PRESETS["family"].rules
    assert label_rule_sets(["Family"], 4) == {OFFICIAL_RULES: "official", family_rules: "family"}
    assert label_rule_sets([family_rules], 4)[family_rules] == "stacking+draw-to-match"
