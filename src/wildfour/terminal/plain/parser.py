"""Parsing typed moves and rule options."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from wildfour.game.actions import Action
from wildfour.game.cards import COLORS
from wildfour.game.errors import IllegalAction
from wildfour.game.notation import MAX_INPUT_LENGTH
from wildfour.game.options import OptionValue
from wildfour.language.local import pgettext
from wildfour.language.vocabulary import translate_to_english
from wildfour.protocol.messages import OptionText, PresetText
from wildfour.terminal import rule_options

MAX_LEADING_WORDS = 3
MAX_CARD_WORDS = 4  # As in "play the red 7".

_NO_RULES = re.compile(r"n|no|none|official( rules)?|0|")


def parse_move(line: str, names: Sequence[str]) -> Action:
    """Parse a move, in which a swap may name one of `names`. Raise `IllegalAction` if invalid."""
    with suppress(IllegalAction):
        return Action(line)  # Notation takes precedence over player names.
    for seat, name in sorted(enumerate(names), key=lambda entry: -len(entry[1])):
        swap_match = re.fullmatch(
            rf"(.*?(?:7|seven).*?)[\s,@]+(?:and |swap(?:ping)? |hands |with )*"
            rf"{re.escape(name.casefold())}(,? uno!*| ?!+)?",
            line.casefold(),
        )
        if swap_match:
            with suppress(IllegalAction):
                return Action(f"{swap_match[1]}@{seat}{'!' if swap_match[2] else ''}")
    return Action(line)


def parse_multiple(line: str, names: Sequence[str]) -> list[Action]:
    """Parse several cards, as in `r7 g7 b7 uno`. Return [] if `line` is not such a list.

    A call anywhere in `line` is moved to the last card, which alone can name a swap target.
    """
    if len(line) > MAX_INPUT_LENGTH:
        return []
    separators = ("", "and", pgettext("typed", "and"))
    words = re.split(r"[\s,]+|(?<=\d)(?=[rygb]\d)", line.casefold())
    words = [word for word in words if word not in separators]
    plays = _split_plays(words, names)
    if len(plays) < 2:
        return []
    last_play = plays[-1].with_call() if any(play.call for play in plays) else plays[-1]
    return [*(play.without_call() for play in plays[:-1]), last_play]


def _split_plays(words: Sequence[str], names: Sequence[str]) -> list[Action]:
    with suppress(IllegalAction):
        play = parse_move(" ".join(words), names)
        return [play] if play.card else []
    for word_count in range(1, min(len(words), MAX_CARD_WORDS + 1)):
        with suppress(IllegalAction):
            play = Action(" ".join(words[:word_count]))
            is_plain_card = play.card and play.card.color and play.target is None
            if is_plain_card and (other_plays := _split_plays(words[word_count:], names)):
                return [play, *other_plays]
    return []


def parse_colorless_play(line: str, names: Sequence[str]) -> list[Action]:
    """Return the plays, one for each color, that `line` names if it omits only the color."""
    words, plays = line.split(), {}
    # The color may belong after a leading word, as in "play skip" or "uno 7".
    for color, index in product(COLORS, range(min(len(words), MAX_LEADING_WORDS + 1))):
        with suppress(IllegalAction):
            move = parse_move(" ".join([*words[:index], color, *words[index:]]), names)
            if move.card and move.card.color == color:
                plays[move.card] = move
    return list(plays.values())


def parse_option_value(text: str, option: OptionText) -> OptionValue | None:
    """Parse an integer, or a choice's value or title. Return None if `option` has no such value."""
    for value in rule_options.list_values(option):
        if re.fullmatch(_build_value_pattern(option, value), text.casefold().strip(" .")):
            return value
    return None


def split_preset(line: str, presets: Sequence[PresetText]) -> tuple[PresetText | None, str]:
    """Return the preset whose name or title begins `line`, or None, and the rest of `line`."""
    for preset in presets:
        pattern = _build_phrase_pattern(preset.name, preset.title)
        if preset_match := re.match(rf"\s*{pattern}( rules)?\b[\s,]*", line.casefold()):
            return preset, line.casefold()[preset_match.end() :]
    return None, line


def parse_option_selection(
    line: str, options: Sequence[OptionText]
) -> dict[str, OptionValue | None] | None:
    """Parse options by number or name: `1 3`, `stacking, jump in`, `hand size 5`.

    Return the value of each by name, or None if `line` is invalid. A value is None for an integer
    or a choice that was given without one.
    """
    if _NO_RULES.fullmatch(translate_to_english(line)):
        return {}
    if translate_to_english(line) == "all":
        return {option.name: _get_implied_value(option) for option in options if option.house}
    remainder = line.casefold().strip(" .")
    selection: dict[str, OptionValue | None] = {}
    for option in options:
        pattern = _build_option_pattern(option)
        if not (option_match := re.search(pattern, remainder)):
            continue
        remainder = re.sub(pattern, " ", remainder)
        if not (value_text := option_match.groupdict().get("value")):
            selection[option.name] = _get_implied_value(option)
        elif (value := parse_option_value(value_text, option)) is not None:
            selection[option.name] = value
        else:
            return None
    options_by_number = {str(number): option for number, option in enumerate(options, 1)}
    filler_words = ("", "and", pgettext("typed", "and"))
    for word in re.split(r"[\s,-]+", remainder):
        if numbered_option := options_by_number.get(word):
            selection.setdefault(numbered_option.name, _get_implied_value(numbered_option))
        elif word not in filler_words:
            return None
    return {option.name: selection[option.name] for option in options if option.name in selection}


def _get_implied_value(option: OptionText) -> OptionValue | None:
    return True if option.type == "switch" else None


def _build_option_pattern(option: OptionText) -> str:
    """Return a pattern for the name or title, and the group `value` unless it is a switch."""
    name_pattern = _build_phrase_pattern(option.name, option.title)
    if option.type == "switch":
        return name_pattern
    choice_patterns = [_build_value_pattern(option, choice.value) for choice in option.choices]
    # A number after the name is always its value, and never the number of another option.
    value_pattern = "|".join([*choice_patterns, r"-?\d+"])
    return rf"{name_pattern}(?:[\s=:]+(?P<value>{value_pattern})(?![^\s,]))?"


def _build_value_pattern(option: OptionText, value: OptionValue) -> str:
    if option.type == "integer":
        return str(value)
    title = rule_options.format_value(option, value)
    # The answer to a pending question has been through `translate_to_english`.
    return _build_phrase_pattern(str(value), title, translate_to_english(title))


def _build_phrase_pattern(*phrases: str) -> str:
    """Return a pattern for any of `phrases`, longest first, with any separators between words."""
    word_lists = (
        re.findall(r"[^\s_-]+", phrase.casefold())
        for phrase in sorted(phrases, key=len, reverse=True)
    )
    alternatives = (r"[\s_-]*".join(map(re.escape, words)) for words in word_lists)
    return f"(?:{'|'.join(alternatives)})"
