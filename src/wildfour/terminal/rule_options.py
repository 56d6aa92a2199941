"""Reading, changing and formatting the rule options that a table declares in its `Texts`.

No option is named here, and the local registry is not used: a server may have other options.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wildfour.game.options import OptionValue
from wildfour.language.local import _
from wildfour.protocol.messages import ChoiceText, OptionText, SwitchText, Texts

type OptionValues = Mapping[str, OptionValue]


class OptionGroup(NamedTuple):
    title: str
    options: Sequence[OptionText]


def list_options(texts: Texts) -> tuple[OptionText, ...]:
    return texts.options or tuple(map(_convert_switch, texts.switches))


def list_groups(texts: Texts) -> list[OptionGroup]:
    """Return the options in lobby order. Without `texts.groups`, they form one group."""
    options = {option.name: option for option in list_options(texts)}
    return [
        OptionGroup(group.title, [options[name] for name in group.options if name in options])
        for group in texts.groups
    ] or [OptionGroup(_("Rules"), list(options.values()))]


def _convert_switch(switch: SwitchText) -> OptionText:
    """Return `switch` as an option, for a server that sends only `Texts.switches`."""
    return OptionText(
        name=switch.name,
        type="switch",
        title=switch.title,
        description=switch.on,
        default_description=switch.off,
        default=False,
        house=switch.house,
        needs=switch.needs,
        effect=switch.effect,
    )


def list_values(option: OptionText) -> Sequence[OptionValue]:
    """Return every valid value of `option`, in order."""
    match option.type:
        case "switch":
            return False, True
        case "integer":
            assert option.minimum is not None and option.maximum is not None
            return range(option.minimum, option.maximum + 1)
        case "choice":
            return [choice.value for choice in option.choices]


def decode_rules(options: Sequence[OptionText], rules: Sequence[str]) -> OptionValues:
    """Return the value of each option by name, given `TableSettings.rules`."""
    return {
        option.name: next(
            (value for value in list_values(option) if _encode_value(option, value) in rules),
            option.default,
        )
        for option in options
    }


def encode_rules(options: Sequence[OptionText], values: OptionValues) -> tuple[str, ...]:
    """Return `values` as `TableSettings.rules`, which omits the defaults."""
    return tuple(
        _encode_value(option, values[option.name])
        for option in options
        if values[option.name] != option.default
    )


def list_changed_options(
    options: Sequence[OptionText], rules: Sequence[str]
) -> list[tuple[OptionText, OptionValue]]:
    """Return each option that `rules` sets to a non-default value, with that value."""
    values = decode_rules(options, rules)
    return [
        (option, value) for option in options if (value := values[option.name]) != option.default
    ]


def replace_value(
    options: Sequence[OptionText], values: OptionValues, option: OptionText, value: OptionValue
) -> OptionValues:
    """Return `values` with `option` set to `value`, and every `needs` still satisfied.

    A non-default `value` turns on the required switch. The default resets the dependent options.
    """
    values = {**values, option.name: value}
    for other in options:
        if value != option.default and other.name == option.needs:
            values = replace_value(options, values, other, True)
        elif value == option.default and other.needs == option.name:
            values = replace_value(options, values, other, other.default)
    return values


def format_value(option: OptionText, value: OptionValue) -> str:
    """Return the label of an integer's or a choice's `value`."""
    return choice.title if (choice := _find_choice(option, value)) else str(value)


def format_title(option: OptionText, value: OptionValue) -> str:
    """Return "Stacking" for a switch, and "Hand size: 5" for the other types."""
    if option.type == "switch":
        return option.title
    return _("{title}: {value}", title=option.title, value=format_value(option, value))


def describe_option(option: OptionText, value: OptionValue) -> str:
    """Return the description of the selected choice, or else that of `option`."""
    return (_find_choice(option, value) or option).description


def describe_default(option: OptionText) -> str:
    return option.default_summary or option.default_description


def format_effect(texts: Texts, option: OptionText, value: OptionValue) -> str:
    """Return the label of the measured effect of `value` on a game's length, or "".

    For the default value, return that of the switch turned on, or of the two extreme values.
    """
    effects = {
        other_value: effect.label
        for other_value in list_values(option)
        if value in (option.default, other_value)
        and (effect := texts.lengths.get(_encode_value(option, other_value)))
    }
    if not effects or value != option.default or option.type == "switch":
        return "".join(effects.values())
    values = list(effects)
    return ", ".join(
        _("{title}: {value}", title=format_value(option, extreme), value=effects[extreme])
        for extreme in dict.fromkeys((values[0], values[-1]))
    )


def describe_effect(texts: Texts, option: OptionText, value: OptionValue) -> str:
    """Return the sentence for the effect that `format_effect` labels, if there is one."""
    effect = texts.lengths.get(_encode_value(option, True if option.type == "switch" else value))
    return effect.text if effect else option.effect or format_effect(texts, option, value)


def _find_choice(option: OptionText, value: OptionValue) -> ChoiceText | None:
    return next((choice for choice in option.choices if choice.value == value), None)


def _encode_value(option: OptionText, value: OptionValue) -> str:
    return option.name if value is True else f"{option.name}={value}"
