"""Parses a typed hand, such as `7 7 skip +4`, `7 rouge, joker`, `2x skip` or `35`."""

import re
from dataclasses import dataclass, field

from wildfour.game.notation import normalize_notation
from wildfour.language import _
from wildfour.scorepad.deck import CARD_KINDS
from wildfour.scorepad.hand_text import normalize_hand_text

_SUM_PATTERN = re.compile(r"\d+(\+\d+)+|\w+( \+ \w+)+")
_WORD_PATTERN = re.compile(r"(?:[a-z]*\+[24](?!\d)|(?<![\w+])[24]\+(?![\w+]))[a-z']*|[^\s+]+")
_MAX_NUMBER_DIGITS = 4
_COUNT_WORDS = ("one", "two", "three", "four")


@dataclass
class TypedHand:
    cards: list[str] = field(default_factory=list)
    points: int | None = None  # The sum of the numbers that are not cards.
    is_ambiguous: bool = False


def parse_hand(text: str) -> TypedHand:
    """Raise ValueError, with a message for players, if a word is neither a card nor a number."""
    text, is_ambiguous = normalize_hand_text(text)
    hand = TypedHand(is_ambiguous=is_ambiguous)
    for phrase in text.split(","):
        _add_words(hand, _merge_colors(_split_words(phrase.strip())))
    return hand


def _split_words(phrase: str) -> list[str]:
    """Split at spaces, at a plus that is no card's, and between cards that have no separator."""
    if _SUM_PATTERN.fullmatch(phrase):
        return phrase.replace("+", " ").split()
    words = []
    for word in _WORD_PATTERN.findall(re.sub(r"(?<!\d)\+ (?=[24]\b)", "+", phrase)):
        parts = re.split(r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\+)", word)
        is_card = _parse_card(word) or _parse_plural(word)
        words += parts if not is_card and all(map(_parse_card, parts)) else [word]
    return words


def _merge_colors(words: list[str]) -> list[tuple[str, str]]:
    """Return each word that is not a colour, with the colour that belongs to it or else "".

    A colour can precede or follow its card. If both readings are valid, it is dropped: no value
    depends on it.
    """
    indexes = [index for index, word in enumerate(words) if _parse_color(word)]
    open_indexes = {
        index
        for index, word in enumerate(words)
        if f"R{_parse_card(word) or _parse_plural(word)}" in CARD_KINDS
    }
    colors: dict[int, str] = {}
    for index in indexes:
        neighbors = words[max(index - 1, 0) : index + 2]
        if not any(_parse_card(word) or _parse_plural(word) for word in neighbors):
            raise _create_word_error(words[index])
    pending_indexes = set(indexes)
    for index in (*indexes, *reversed(indexes)):
        candidates = open_indexes & {index - 1, index + 1}
        if index in pending_indexes and len(candidates) == 1:
            colors |= dict.fromkeys(candidates, _parse_color(words[index]))
            open_indexes -= candidates
            pending_indexes.remove(index)
    return [
        (word, colors.get(index, "")) for index, word in enumerate(words) if index not in indexes
    ]


def _add_words(hand: TypedHand, words: list[tuple[str, str]]) -> None:
    copy_count, previous_card = 1, None
    for (word, color), (next_word, _color) in zip(words, [*words[1:], ("", "")], strict=False):
        card = _parse_card(word) or _parse_plural(word)
        if re.fullmatch(r"[1-9]\d?x", word) and next_word and copy_count == 1:
            copy_count = int(word[:-1])
        elif re.fullmatch(r"x[1-9]\d?", word) and previous_card:
            hand.cards += [previous_card] * (int(word[1:]) - 1)
        elif _parse_plural(next_word) and (count := _parse_card(word) or "").isdigit():
            copy_count = int(count)
        elif card and _is_count_word(word, next_word):
            # In "three two skip", the words may also be three cards.
            copy_count, hand.is_ambiguous = int(card), True
        elif word.isdecimal() and (len(word) > 1 or next_word == "points"):
            if len(word) > _MAX_NUMBER_DIGITS:
                raise _create_word_error(word)
            hand.points = (hand.points or 0) + copy_count * int(word)
            copy_count, previous_card = 1, None
        elif card:
            hand.cards += [previous_card := color + card] * copy_count
            copy_count = 1
        elif word != "points":
            raise _create_word_error(word)


def _is_count_word(word: str, next_word: str) -> bool:
    """Return whether `word` counts the next card, as in `two skip` and `two 7`."""
    next_card = _parse_card(next_word)
    if word not in _COUNT_WORDS or next_card is None:
        return False
    return not (next_word.isalpha() and next_card.isdigit())  # "Two seven" lists two cards.


def _parse_color(word: str) -> str:
    """Return the colour's letter, or "". The word `r` is a Reverse."""
    keyword, _separator, color = normalize_notation(word).partition(":")
    return color if keyword == "color" and word != "r" else ""


def _parse_card(word: str) -> str | None:
    if word.upper() in CARD_KINDS:
        return word.upper()
    # The notation would ignore a minus sign, and read "red red" as a red Reverse.
    if not word or "-" in word or _parse_color(word):
        return None
    if (notation := normalize_notation(word)) in CARD_KINDS:
        return notation
    kind = CARD_KINDS.get(normalize_notation(f"red {word}"))
    return kind.face if kind else None


def _parse_plural(word: str) -> str | None:
    """Return the card of a word such as `skips` or `7s`."""
    singular = word.removesuffix("s").removesuffix("'")
    return None if singular == word or _parse_card(word) else _parse_card(singular)


def _create_word_error(word: str) -> ValueError:
    return ValueError(
        _("“{word}” is not a card. Type cards, as in 7 7 skip +4, or a total.", word=word[:20])
    )
