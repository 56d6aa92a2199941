import dataclasses
import inspect
import pickle
import subprocess
import sys

import numpy as np
import pytest

from wildfour import Match, Round, Rules
from wildfour.game.errors import RulesError
from wildfour.game.options import SwitchOption, get_option_name
from wildfour.game.rulebook import build_rulebook, summarize_rules
from wildfour.game.rules import BASE_SWITCHES, HOUSE_RULES, OPTION_GROUPS, OPTIONS
from wildfour.kernel import rule_options

CUSTOM_RULES = Rules(stacking=True, hand_size=5, wild_four="free", deflect=True)


def test_kernel_state_has_one_field_per_option():
    expected_types = {
        name: bool if isinstance(option, SwitchOption) else rule_options.Int8
        for name, option in OPTIONS.items()
    }
    assert inspect.get_annotations(rule_options.RuleOptions) == expected_types


@pytest.mark.parametrize(("name", "prefix"), [("wild_four", "FOUR"), ("scoring", "SCORING")])
def test_choice_indexes_equal_kernel_constants(name, prefix):
    option = OPTIONS[name]
    for value in option.values:
        assert option.encode(value) == getattr(rule_options, f"{prefix}_{value.upper()}")


def test_option_values_reach_kernel_state():
    for rules in Rules.every():
        state = Round(2, rules, seed=1).state
        assert tuple(name for name in BASE_SWITCHES if getattr(state, name)) == rules.names


def test_house_rules_are_first_five_base_switches():
    assert BASE_SWITCHES[:5] == HOUSE_RULES


def test_every_ignores_additional_options():
    assert {name for rules in Rules.every() for name in rules.names} == set(BASE_SWITCHES)


def test_names_and_repr_list_only_non_default_options():
    assert (Rules().names, repr(Rules())) == ((), "Rules()")
    assert repr(Rules(jump_in=True, stacking=True)) == "Rules(stacking=True, jump_in=True)"
    assert CUSTOM_RULES.names == ("stacking", "hand_size=5", "wild_four=free", "deflect")
    assert eval(repr(CUSTOM_RULES)) == CUSTOM_RULES
    assert Rules.from_names(["hand_size=7", "wild_four=challenge"]).names == ()


@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_every_value_round_trips_through_names(option):
    requirements = {option.requires: True} if option.requires else {}
    for value in option.values:
        rules = Rules(**requirements, **{option.name: value})
        assert getattr(Rules.from_names(rules.names), option.name) == value


def test_from_names_normalizes_case_spaces_and_dashes():
    names = [" --Stacking", "--hand-size = 5 ", "WILD_FOUR=Free", "deflect", "hand_size=5"]
    assert Rules.from_names(names) == CUSTOM_RULES
    assert get_option_name("--Hand-Size=5") == "hand_size"
    assert OPTIONS["hand_size"].flag == "--hand-size"


def test_rules_are_frozen_hashable_and_picklable():
    assert {CUSTOM_RULES, pickle.loads(pickle.dumps(CUSTOM_RULES))} == {CUSTOM_RULES}
    assert dataclasses.replace(CUSTOM_RULES, hand_size=6) != CUSTOM_RULES
    with pytest.raises(dataclasses.FrozenInstanceError):
        CUSTOM_RULES.hand_size = 6


def test_numpy_integer_is_converted():
    assert repr(Rules(hand_size=np.int64(5))) == "Rules(hand_size=5)"


def test_state_fields_encode_choice_as_index():
    fields = CUSTOM_RULES.state_fields
    assert (fields["hand_size"], fields["wild_four"], fields["deflect"]) == (5, 2, True)


@pytest.mark.parametrize(
    ("arguments", "error_type", "pattern"),
    [
        ({"hand_size": 16}, ValueError, "hand_size must be from 3 to 15, not 16"),
        ({"hand_size": True}, TypeError, "hand_size must be a whole number"),
        ({"wild_four": "any"}, ValueError, "one of challenge, honest, free, not 'any'"),
        ({"wild_four": 1}, TypeError, "wild_four must be one of"),
        ({"deflect": 1}, TypeError, "deflect must be True or False, not 1"),
        ({"deflect": True}, ValueError, r"^deflect needs stacking: .* Turn on stacking, or turn"),
        ({"four_on_two": True}, ValueError, r"needs stacking: it lets a \+4 be stacked on a \+2\."),
    ],
)
def test_invalid_value_error_names_option(arguments, error_type, pattern):
    with pytest.raises(error_type, match=pattern):
        Rules(**arguments)


@pytest.mark.parametrize(
    ("names", "pattern"),
    [
        (["hand_size"], "hand_size must be a whole number from 3 to 15, as in hand_size=7"),
        (["hand_size=five"], "not 'five'"),
        (["hand_size=2"], "hand_size must be from 3 to 15, not 2"),
        (["hand_size=5", "hand_size=6"], "hand_size is given twice, as 5 and as 6"),
        (["wild_four"], "wild_four must be one of"),
        (["stacking=false"], "stacking is a switch and takes no value"),
        (["hands=5"], "There is no rule 'hands=5': try stacking, "),
    ],
)
def test_invalid_name_error_names_option(names, pattern):
    with pytest.raises(ValueError, match=pattern):
        Rules.from_names(names)


def test_summary_includes_option_values():
    expected = "House rules: Stacking, Hand size: 5, Playing a +4: Any time, Deflect."
    assert summarize_rules(CUSTOM_RULES) == expected


def test_rulebook_inserts_paragraphs_by_topic():
    custom_rulebook, default_rulebook = map(build_rulebook, (CUSTOM_RULES, Rules()))
    assert custom_rulebook["The deal"][0] == "Everyone gets 5 cards. (House rule: Hand size.)"
    assert default_rulebook["The deal"][0].startswith("Everyone gets 7 cards, and")
    assert custom_rulebook["Bluffs and challenges"] == [
        "You may play a +4 at any time, and it cannot be challenged. (House rule: Playing a +4.)"
    ]
    assert custom_rulebook["Action cards"][-2].endswith("(House rule: Deflect.)")


def test_rulebook_describes_exactly_enabled_switches():
    for rules in Rules.every():
        text = " ".join(line for lines in build_rulebook(rules).values() for line in lines)
        described = tuple(name for name, option in OPTIONS.items() if option.description in text)
        assert described == rules.names


@pytest.mark.slow
def test_registry_and_limits_do_not_import_numba():
    program = "import sys, wildfour.game.rulebook; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.parametrize(
    ("players", "names", "target", "option_name", "reason", "message"),
    [
        (5, ["partners"], 500, "partners", "or turn off partners", "4, 6, 8 or 10 players, not 5"),
        (2, ["partners"], 500, "partners", "not 2", "change the number of players"),
        (10, ["hand_size=15"], 500, "hand_size", "Lower hand_size to 9", "“Hand size” to 9 or"),
        (7, ["hand_size=13"], 500, "hand_size", "Lower hand_size to 12", "cannot have 13 cards"),
        (2, ["deflect"], 500, "deflect", "Turn on stacking", "“Deflect” needs “Stacking”"),
        (2, ["scoring=rounds"], 1001, "scoring", "at most 1,000", "the target counts rounds"),
    ],
)
def test_impossible_table_error_names_option_and_fix(
    players, names, target, option_name, reason, message
):
    with pytest.raises(RulesError, match=reason) as error_info:
        Match(players, Rules.from_names(names), target)
    error = pickle.loads(pickle.dumps(error_info.value))
    assert error.option == option_name
    assert message in error.message


@pytest.mark.parametrize(("players", "hand_size"), [(2, 3), (6, 15), (10, 9)])
def test_hand_size_sets_dealt_card_count(players, hand_size):
    dealt_events = Round(players, Rules(hand_size=hand_size), seed=1).history[1 : players + 1]
    assert [event.count for event in dealt_events] == [hand_size] * players


def test_groups_list_every_option_once():
    grouped_names = [option.name for options in OPTION_GROUPS.values() for option in options]
    assert sorted(grouped_names) == sorted(OPTIONS)
    assert all(OPTION_GROUPS.values())


def test_default_of_draw_by_choice_is_not_called_official():
    assert OPTIONS["jump_in"].default_summary == "Official: You play only on your own turn."
    assert OPTIONS["draw_by_choice"].default_summary == (
        "Default: You may draw only when nothing fits. "
        "Mattel's printed sheets allow a draw by choice."
    )
