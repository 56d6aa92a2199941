"""Formatting a table's players, presets and rule options as sentences."""

from wildfour.language import all_of, any_of
from wildfour.language.local import _, translate
from wildfour.protocol.messages import OptionText, PresetText
from wildfour.terminal import rule_options
from wildfour.terminal.bot_levels import format_bot_label
from wildfour.terminal.client import Client
from wildfour.terminal.sentences import describe_settings
from wildfour.terminal.status import list_differences


def format_table_summary(client: Client) -> str:
    seats, sentences = client.room.seats, []
    players = [
        f"{player.name} ({format_bot_label(player.bot)})"
        if client.get_bot_level(player)
        else player.name
        for player in seats
    ]
    if players:
        sentences.append(_("At the table: {names}.", names=all_of(players)))
    if client.teams:
        pairs = (translate(all_of([seats[seat].name for seat in team])) for team in client.teams)
        sentences.append(_("Partners: {pairs}.", pairs="; ".join(pairs)))
    return " ".join((*sentences, describe_settings(client.room.settings, client.options)))


def format_differences(client: Client) -> list[str]:
    return [_format_rule(title, description) for title, description in list_differences(client)]


def format_preset(preset: PresetText) -> str:
    return append_effect(preset.title, preset.length.label if preset.length else "")


def describe_preset(preset: PresetText) -> str:
    return _format_rule(format_preset(preset), preset.description)


def format_options(client: Client) -> list[str]:
    """Return each group's heading and options. An option's number is its index in the registry."""
    lines = []
    for group in rule_options.list_groups(client.texts):
        lines.append(f"{group.title}.")
        for option in group.options:
            effect = rule_options.format_effect(client.texts, option, option.default)
            rule = _format_rule(append_effect(option.title, effect), option.description)
            number = client.options.index(option) + 1
            lines.append(f"{number}. {rule} {rule_options.describe_default(option)}")
    return lines


def format_value_question(option: OptionText) -> str:
    """Return the question that asks for the value of an integer or a choice."""
    if option.type == "integer":
        return _(
            "{rule}: type a number from {minimum} to {maximum}.",
            rule=option.title,
            minimum=option.minimum,
            maximum=option.maximum,
        )
    titles = any_of([choice.title for choice in option.choices])
    return _("{rule}: type {values}.", rule=option.title, values=titles)


def append_effect(label: str, effect: str) -> str:
    return f"{label} ({effect})" if effect else label


def _format_rule(title: str, description: str) -> str:
    return _("{title}: {rule}", title=title, rule=description)
