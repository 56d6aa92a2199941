"""Command-line flags for the presets and the rule options, derived from their registries."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Annotated, Any

import typer

from wildfour.cli.reporting import exit_with_error, report_input_errors
from wildfour.game.limits import AUTO_TARGET, DEFAULT_ROUND_TARGET, DEFAULT_TARGET
from wildfour.game.options import ChoiceOption, IntegerOption, Option
from wildfour.game.presets import PRESETS, Preset, get_preset
from wildfour.game.rules import OFFICIAL_RULES, OPTIONS, Rules

TARGET_HELP = (
    "The score that ends the match.  "
    f"[default: {DEFAULT_TARGET}, or {DEFAULT_ROUND_TARGET} with --scoring rounds]"
)


def add_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Replace the `rules` parameter of `command` with `--preset` and a flag for each option.

    Explicit flags override the preset. A `preset` parameter, if any, receives it or None.
    """
    signature = inspect.signature(command)

    @wraps(command)
    def run_command(**arguments: Any) -> None:
        with report_input_errors():
            preset_name = arguments.pop("preset")
            preset = None if preset_name is None else get_preset(preset_name)
            overrides: dict[str, Any] = {
                name: _parse_argument(option, argument)
                for name, option in OPTIONS.items()
                if (argument := arguments.pop(name)) is not None
            }
            rules = replace(preset.rules if preset else OFFICIAL_RULES, **overrides)
        if "preset" in signature.parameters:
            arguments["preset"] = preset
        command(rules=rules, **arguments)

    preset_flag = typer.Option(
        metavar="|".join(PRESETS), help="Start from these rules. Other rule flags override them."
    )
    parameters = [
        *(item for name, item in signature.parameters.items() if name not in ("rules", "preset")),
        _create_parameter("preset", str, preset_flag),
        *(
            _create_parameter(name, type(option.default), _create_flag(option))
            for name, option in OPTIONS.items()
        ),
    ]
    run_command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run_command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run_command


def choose_target(
    rules: Rules, preset: Preset | None, target: int | None, one_round: bool = False
) -> int | None:
    """Return the explicit target, else that of `preset`, else the default of `rules`."""
    if one_round and target is not None:
        exit_with_error("Give --target or --one-round, not both.")
    if one_round or target is not None:
        return target
    return rules.resolve_target(preset.target if preset else AUTO_TARGET)


def _create_parameter(name: str, value_type: type, flag: object) -> inspect.Parameter:
    """Return a keyword parameter whose default, None, means that the flag was not given."""
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[value_type | None, flag],
    )


def _create_flag(option: Option) -> object:
    help_text = f"{option.description}  [default: {option.default}]"
    match option:
        case IntegerOption():
            return typer.Option(
                option.flag, help=help_text, min=option.minimum, max=option.maximum, metavar="N"
            )
        case ChoiceOption():
            return typer.Option(option.flag, help=help_text, metavar="|".join(option.values))
    negated_flag = f"--no-{option.flag.removeprefix('--')}".replace("--no-no-", "--")
    return typer.Option(f"{option.flag}/{negated_flag}", help=option.description)


def _parse_argument(option: Option, argument: object) -> object:
    """Typer converts switches and integers. A choice is normalized and validated here."""
    return option.parse_value(argument) if isinstance(argument, str) else argument
