"""Flags derive from the option and preset registries, for every option type."""

import pytest
import typer
from typer.testing import CliRunner

from wildfour import Rules
from wildfour.cli.rule_flags import add_rule_flags, choose_target
from wildfour.game.presets import Preset


def invoke_command(arguments):
    app = typer.Typer(rich_markup_mode=None)

    @app.command()
    @add_rule_flags
    def print_rules(rules: Rules, preset: Preset | None, target: int | None = None):
        print(*rules.names, choose_target(rules, preset, target))

    return CliRunner().invoke(app, arguments.split())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", "500"),
        ("--hand-size 7 --wild-four challenge", "500"),
        ("--deflect --stacking", "stacking deflect 500"),
        ("--wild-four HONEST --hand-size=15", "hand_size=15 wild_four=honest 500"),
        ("--scoring rounds", "scoring=rounds 3"),
        ("--scoring rounds --target 5", "scoring=rounds 5"),
        ("--preset Family", "stacking draw_to_match 500"),
        ("--preset family --deflect --no-draw-to-match", "stacking deflect 500"),
        ("--preset kids", "hand_size=5 force_play wild_four=free uno_penalty=0 None"),
        ("--hand-size 7 --preset kids --uno-penalty 2 --target 9", "force_play wild_four=free 9"),
        (
            "--preset party --action-finish --no-jump-in",
            "stacking seven_zero draw_to_match deflect 500",
        ),
    ],
)
def test_flags_set_option_values_and_target(arguments, expected):
    result = invoke_command(arguments)
    assert (result.exit_code, result.stdout) == (0, f"{expected}\n")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--hand-size 16", "'--hand-size': Input should be less than or equal to 15"),
        ("--hand-size many", "--hand-size"),
        ("--wild-four never", "wild_four must be one of challenge, honest, free, not 'never'."),
        ("--deflect", "deflect needs stacking"),
        ("--preset party --no-stacking", "Turn on stacking, or turn off deflect."),
        ("--preset pub", "preset must be one of official, family, kids, party, not 'pub'."),
    ],
)
def test_invalid_value_error_names_option(arguments, expected):
    result = invoke_command(arguments)
    assert result.exit_code != 0 and expected in result.stderr


def test_help_shows_description_values_and_default():
    output = " ".join(invoke_command("--help").stdout.split())
    assert "--preset official|family|kids|party" in output
    assert "--deflect / --no-deflect With stacking, a Skip" in output
    assert "--hand-size N How many cards everyone is dealt. [default: 7] [3<=x<=15]" in output
    assert "challenge|honest|free When a +4 may be played" in output
