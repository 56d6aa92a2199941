"""Rule-set names such as `stacking+jump-in`, and the lists of rule sets that `compare` plays."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wildfour.game.errors import RulesError
from wildfour.game.options import IntegerOption, get_option_name
from wildfour.game.presets import PRESETS
from wildfour.game.rules import BASE_SWITCHES, HOUSE_RULES, OFFICIAL_RULES, OPTIONS, Rules

type RulesLike = Rules | str | Iterable[str]

ALL_OPTIONS = "all"  # In `compare`, it expands to the rule sets of every option.

_NAMED_RULE_SETS = {name: preset.rules.names for name, preset in PRESETS.items()}
_NAMED_RULE_SETS["house"] = HOUSE_RULES


def parse_rules(rules: RulesLike) -> Rules:
    """Convert option names, or text such as `stacking+jump-in` or `kids`, to a Rules."""
    if isinstance(rules, Rules):
        return rules
    parts = [rules] if isinstance(rules, str) or not isinstance(rules, Iterable) else [*rules]
    if isinstance(rules, dict) or not all(isinstance(part, str) for part in parts):
        raise TypeError(f"rules must be a Rules or option names, got {rules!r}.")
    return Rules.from_names(split_rule_set(" ".join(parts)))


def split_rule_set(text: str) -> list[str]:
    """Return the `name` and `name=value` items of `text`. An item overrides a preset's value."""
    tokens = re.findall(r"[^\s+,]+", "=".join(part.strip() for part in text.split("=")))
    items = [token for token in tokens if token.lower() not in _NAMED_RULE_SETS]
    explicit_names = {*map(get_option_name, items)}
    preset_items = [item for token in tokens for item in _NAMED_RULE_SETS.get(token.lower(), ())]
    return [item for item in preset_items if get_option_name(item) not in explicit_names] + items


def format_rule_set(names: Sequence[str]) -> str:
    """Return text that `parse_rules` converts back to `Rules.from_names(names)`."""
    if set(HOUSE_RULES) <= set(names):
        names = ["house", *(name for name in names if name not in HOUSE_RULES)]
    items = (name.partition("=") for name in names)
    text = "+".join(key.replace("_", "-") + separator + value for key, separator, value in items)
    return text or "official"


def generate_option_rule_sets(option_names: Iterable[str], players: int | None) -> Iterator[str]:
    """Yield each non-default value that `players` allows, with its prerequisite, then `house`.

    An integer option contributes only its lowest and highest allowed values.
    """
    for name in option_names:
        option = OPTIONS[name]
        prerequisites = [option.requires] if option.requires else []
        candidates = [
            [*prerequisites, option.format_name(value)]
            for value in option.values
            if value != option.default
        ]
        allowed = [names for names in candidates if _is_allowed(Rules.from_names(names), players)]
        if isinstance(option, IntegerOption):
            del allowed[1:-1]
        yield from map(format_rule_set, allowed)
    yield "house"


def label_rule_sets(rule_sets: Iterable[RulesLike], players: int) -> dict[Rules, str]:
    """Return the label of the official rules and of each distinct item of `rule_sets`.

    ALL_OPTIONS is expanded for `players`, and a preset given by name keeps that name.
    """
    labels: dict[Rules, str] = {}
    for rule_set in [OFFICIAL_RULES, *rule_sets]:
        name = rule_set.strip().lower() if isinstance(rule_set, str) else ""
        if name == ALL_OPTIONS:
            expanded = generate_option_rule_sets(OPTIONS, players)
            labels |= {parse_rules(label): label for label in expanded}
        else:
            rules = parse_rules(rule_set)
            labels.setdefault(rules, name if name in PRESETS else format_rule_set(rules.names))
    return labels


def _is_allowed(rules: Rules, players: int | None) -> bool:
    try:
        rules.validate_table(players)
    except RulesError:
        return False
    return True


DEFAULT_RULE_SETS = tuple(generate_option_rule_sets(BASE_SWITCHES, players=None))
