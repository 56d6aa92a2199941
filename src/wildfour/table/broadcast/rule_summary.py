"""Summarizes a table's rules: their preset, their non-default options, and the targets to offer."""

from wildfour.game.limits import MAX_ROUND_TARGET, MAX_TARGET
from wildfour.game.presets import find_preset
from wildfour.game.rules import Rules
from wildfour.language import _, ngettext
from wildfour.protocol.messages import RuleDifference, TargetChoice

_POINT_TARGETS = (100, 250, 500)
_ROUND_TARGETS = (2, 3, 5)


def find_preset_name(rules: Rules, target: int | None) -> str | None:
    """A single-round preset requires `target` to be None. The others allow any target."""
    preset = find_preset(rules)
    return preset.name if preset and (preset.target or target is None) else None


def list_differences(rules: Rules) -> tuple[RuleDifference, ...]:
    return tuple(
        RuleDifference(option.name, option.format_title(value), option.describe(value))
        for option, value in rules.changed_options
    )


def list_target_choices(rules: Rules, current_target: int | None) -> tuple[TargetChoice, ...]:
    """Return a single round, then the usual targets and `current_target` in ascending order."""
    usual_targets = _ROUND_TARGETS if rules.scoring == "rounds" else _POINT_TARGETS
    targets = sorted({*usual_targets, current_target or rules.default_target})
    return tuple(TargetChoice(target, _format_target(rules, target)) for target in (None, *targets))


def get_max_target(rules: Rules) -> int:
    return MAX_ROUND_TARGET if rules.scoring == "rounds" else MAX_TARGET


def _format_target(rules: Rules, target: int | None) -> str:
    if target is None:
        return _("One round")
    if rules.scoring == "rounds":
        return ngettext("{count} win", "{count} wins", target)
    return ngettext("{count} point", "{count} points", target)
