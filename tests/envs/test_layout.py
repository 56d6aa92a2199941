"""The layout of `Wildfour-v0` is frozen, whatever options the rules gain."""

import pytest

from wildfour import envs

ENCODED_SWITCHES = [
    "stacking",
    "seven_zero",
    "jump_in",
    "draw_to_match",
    "no_action_finish",
    "four_on_two",
    "draw_by_choice",
]
RULES_SLICE = slice(178, 185)


@pytest.mark.parametrize("switch", ENCODED_SWITCHES)
def test_switch_has_fixed_observation_index(switch):
    enabled_switches = {switch, "stacking"} if switch == "four_on_two" else {switch}
    observation = envs.SelfPlay(1, rules=enabled_switches).reset(seed=1).observations[0]
    expected = [name in enabled_switches for name in ENCODED_SWITCHES]
    assert observation[RULES_SLICE].tolist() == expected


@pytest.mark.parametrize(
    "rules", ["kids+partners+scoring=lowest", "stacking+two-on-four+wild-four=honest"]
)
def test_layout_is_unchanged_by_options_that_need_no_field(rules):
    layout = envs.SelfPlay(1, 4, rules).layout
    assert layout.fields == envs.EnvLayout(player_count=4).fields
    assert (layout.observation_size, len(layout.actions)) == (273, 105)


@pytest.mark.parametrize("calls", ["auto", "manual"])
@pytest.mark.parametrize(
    ("rules", "added_fields", "added_action_count"),
    [
        ("stacking+deflect", {"pending_four": slice(229, 230)}, 0),
        ("multiples", {"multiple": slice(229, 230)}, 40),
        ("party+multiples", {"pending_four": slice(229, 230), "multiple": slice(230, 231)}, 40),
    ],
)
def test_options_only_append_to_layout(rules, added_fields, added_action_count, calls):
    official_layout = envs.SelfPlay(1, calls=calls).layout
    layout = envs.SelfPlay(1, rules=rules, calls=calls).layout
    assert layout.fields == official_layout.fields | added_fields
    assert layout.actions[: len(official_layout.actions)] == official_layout.actions
    assert len(layout.actions) == len(official_layout.actions) + added_action_count


def test_player_count_is_validated_against_rules():
    with pytest.raises(ValueError, match="partners needs 4, 6, 8 or 10 players, not 3"):
        envs.aec_env(3, "partners")
