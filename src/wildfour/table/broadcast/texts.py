"""Static texts and rulebooks, which let a client render a game without knowing its rules."""

from functools import cache, lru_cache, partial

from wildfour.game.cards import Card, Color
from wildfour.game.options import ChoiceOption, IntegerOption, Option
from wildfour.game.presets import PRESETS, Preset
from wildfour.game.rulebook import build_rulebook, describe_target
from wildfour.game.rules import OPTION_GROUPS, OPTIONS
from wildfour.language import _
from wildfour.protocol.messages import (
    CardText,
    ChoiceText,
    GroupText,
    OptionText,
    PresetText,
    Rulebook,
    RulebookSection,
    SwitchText,
    Texts,
)
from wildfour.protocol.requests import EmoteName
from wildfour.protocol.settings import TableSettings
from wildfour.table.broadcast.rule_effects import describe_effects
from wildfour.table.broadcast.rule_lengths import describe_option_lengths, describe_preset_length
from wildfour.table.broadcast.rule_summary import (
    find_preset_name,
    get_max_target,
    list_differences,
    list_target_choices,
)
from wildfour.table.state.table_rules import get_rules

_EMOTE_TEXTS: dict[EmoteName, str] = {
    "hello": _("Hello!"),
    "nice": _("Well played!"),
    "wow": _("Wow!"),
    "oops": _("Oops!"),
    "laugh": _("Ha ha!"),
    "thanks": _("Thanks!"),
}


@cache
def get_texts() -> Texts:
    effects = describe_effects()
    option_texts = tuple(
        _build_option_text(option, effects.get(name)) for name, option in OPTIONS.items()
    )
    return Texts(
        switches=tuple(_build_switch_text(text) for text in option_texts if text.type == "switch"),
        cards={card: CardText(card.label, card.color, card.face, card.points) for card in Card},
        colors={color: color.label for color in Color},
        emotes=_EMOTE_TEXTS,
        options=option_texts,
        groups=tuple(
            GroupText(group.value, group.title, tuple(option.name for option in options))
            for group, options in OPTION_GROUPS.items()
        ),
        presets=tuple(map(_build_preset_text, PRESETS.values())),
        lengths=describe_option_lengths(),
    )


@lru_cache(maxsize=256)
def get_rulebook(settings: TableSettings) -> Rulebook:
    rules, target = get_rules(settings), settings.target
    return Rulebook(
        sections=tuple(
            RulebookSection(heading, tuple(paragraphs))
            for heading, paragraphs in build_rulebook(rules, target).items()
        ),
        target_text=describe_target(rules, target),
        targets=list_target_choices(rules, target),
        max_target=get_max_target(rules),
        preset=find_preset_name(rules, target),
        differences=list_differences(rules),
    )


def _build_preset_text(preset: Preset) -> PresetText:
    return PresetText(
        name=preset.name,
        title=preset.title,
        description=preset.description,
        rules=preset.rules.names,
        target=preset.rules.resolve_target(preset.target),
        length=describe_preset_length(preset),
    )


def _build_option_text(option: Option, effect: str | None) -> OptionText:
    create_text = partial(
        OptionText,
        name=option.name,
        title=option.title,
        description=option.description,
        default_description=option.default_description,
        default=option.default,
        house=option.is_house_rule,
        needs=option.requires,
        effect=effect,
        default_summary=option.default_summary,
    )
    match option:
        case IntegerOption():
            return create_text(type="integer", minimum=option.minimum, maximum=option.maximum)
        case ChoiceOption():
            choices = tuple(
                ChoiceText(value, choice.title, choice.description)
                for value, choice in option.choices.items()
            )
            return create_text(type="choice", choices=choices)
    return create_text(type="switch")


def _build_switch_text(text: OptionText) -> SwitchText:
    return SwitchText(
        name=text.name,
        title=text.title,
        on=text.description,
        off=text.default_description,
        house=text.house,
        needs=text.needs,
        effect=text.effect,
    )
