"""Normalizes the text of a typed hand to English words, single spaces and commas.

Every language is accepted in every request, so an entry means the same whoever sends it.
"""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from wildfour.game.cards import Card
from wildfour.language import CODES, language_for
from wildfour.language.vocabulary import (
    compile_word_pattern,
    list_spellings,
    map_english_words,
    split_spellings,
)


def _compile_substitutions(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


_PUNCTUATION_SUBSTITUTIONS = _compile_substitutions(
    ("×", "x"),
    ("’", "'"),
    ("[\u2010-\u2015\u2212]", "-"),
    (r"[;:/|&\n、。•·]|\.(?!\d)", ","),
    # Quotes, brackets, invisible characters, and the `=` of `= 35`.
    (r'^ *=|["“”„«»()\[\]!?\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]', " "),
    (r"\s+", " "),
    (r"(?<=\d)(?=(pts?|pkt|points?|punkte?|puntos?)\b)", " "),
    (r"(?<=\d)ern?\b", "s"),  # The German plural: "zwei 7er".
)
_PHRASE_SUBSTITUTIONS = _compile_substitutions(
    (" +", " "),
    (r"(?<=\w) ?- ?(?=[\w+])", " "),
    (r"\b(wild )?(draw|plus) ?(4|four)(?=s?\b)", "+4"),
    (r"\b(draw|plus) ?(2|two)(?=s?\b)", "+2"),
    (r"\bplus\b", ","),
    (r"\bwild wx\b|\bwx wild\b", "wx"),
    (r"(?<![\w+])(\d\d?)(?:[x*] ?| [x*] )(?=[\w+])", r"\1x "),
    (r"(?:(?<![\dw])|(?<=\+\d))[x*] ?(\d\d?)\b", r" x\1"),
)
_AMBIGUOUS_PATTERN = re.compile(
    r"""
    \bw(ild)?\ (\+?4|four)\b | (\+|(draw|plus)\ ?)(4|four)\ w(ild)?\b  # One card, or two.
    | (?<![+\w])\d+(\+\d+)*\+[24]\b | \w\ \+\ [24]\b | \d\ plus\ [24]\b  # A sum, or a draw card.
    | (?<![\w+])0\d | \d,\d{3}  # A total, or cards without spaces: "07", "1,000".
    | (?<![\w+])\d\ r\b  # A red number, or a number and a Reverse.
    """,
    re.VERBOSE,
)


def normalize_hand_text(text: str) -> tuple[str, bool]:
    """Return the normalized `text`, and whether it has a second reading."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, replacement in _PUNCTUATION_SUBSTITUTIONS:
        text = pattern.sub(replacement, text)
    # In French, German and Spanish, "joker +4" is the name of one card.
    text, label_count = _get_wild_four_pattern().subn("+4", text)
    word_pattern, replacements = _build_vocabulary()
    text = word_pattern.sub(lambda word_match: replacements[word_match[0]], text)
    is_ambiguous = bool(label_count or _AMBIGUOUS_PATTERN.search(" ".join(text.split())))
    for pattern, replacement in _PHRASE_SUBSTITUTIONS:
        text = pattern.sub(replacement, text)
    return text, is_ambiguous


@cache
def _build_vocabulary() -> tuple[re.Pattern[str], dict[str, str]]:
    """One pattern for all languages, so that the longest phrase of any language wins."""
    replacements: dict[str, str] = {}
    for language in map(language_for, CODES):
        english_words = map_english_words(language)
        replacements |= {text: word for text, word in english_words.items() if len(text) > 1}
    vocabulary = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
    for replacement, phrases in vocabulary.items():
        replacements |= dict.fromkeys(split_spellings(phrases), replacement)
    plurals = {
        f"{text}s": f"{word}s" for text, word in replacements.items() if word not in ("", ",")
    }
    replacements = plurals | replacements
    return compile_word_pattern(replacements), replacements


@cache
def _get_wild_four_pattern() -> re.Pattern[str]:
    labels = (text for code in CODES for text in list_spellings(Card.W4.label, language_for(code)))
    return compile_word_pattern(label for label in labels if "+" in label)
