"""Translating typed words from a player's language to English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from wildfour.language.languages import Language
from wildfour.language.local import get_local_language
from wildfour.language.text import pgettext

_TYPED_WORDS = (
    # Translators: give each "typed" word every likely spelling, as in "piocher, pioche".
    pgettext("typed", "red"),
    pgettext("typed", "yellow"),
    pgettext("typed", "green"),
    pgettext("typed", "blue"),
    pgettext("typed", "skip"),
    pgettext("typed", "reverse"),
    pgettext("typed", "wild"),
    pgettext("typed", "play"),
    pgettext("typed", "with"),
    pgettext("typed", "draw"),
    pgettext("typed", "pass"),
    pgettext("typed", "accept"),
    pgettext("typed", "challenge"),
    pgettext("typed", "catch"),
    pgettext("typed", "jump"),
    pgettext("typed", "hand"),
    pgettext("typed", "table"),
    pgettext("typed", "scores"),
    pgettext("typed", "hint"),
    pgettext("typed", "review"),
    pgettext("typed", "rules"),
    pgettext("typed", "log"),
    pgettext("typed", "menu"),
    pgettext("typed", "options"),
    pgettext("typed", "help"),
    pgettext("typed", "quit"),
    pgettext("typed", "yes"),
    pgettext("typed", "no"),
    pgettext("typed", "none"),
    pgettext("typed", "all"),
    pgettext("typed", "deal"),
    pgettext("typed", "agree"),
    pgettext("typed", "next"),
    pgettext("typed", "again"),
    pgettext("typed", "say"),
    pgettext("typed", "chat"),
    pgettext("typed", "mute"),
    pgettext("typed", "unmute"),
)


def translate_to_english(line: str) -> str:
    """Return `line` in lower case, with each known word translated to English."""
    word_pattern, english_words = _build_vocabulary(get_local_language())
    line = line.casefold().replace("’", "'").strip(" .")
    # A single letter is translated only as a whole line: inside a move, it is notation.
    return english_words.get(line) or word_pattern.sub(
        lambda word_match: english_words[word_match[0]], line
    )


def translate_word(word: str) -> str:
    """Return the main spelling, in the player's language, of the English command `word`."""
    text = next((text for text in _TYPED_WORDS if text == word), word)
    return get_local_language().say(text).partition(", ")[0]


def map_english_words(language: Language) -> dict[str, str]:
    """Return the English word for each spelling in `language`."""
    return {
        spelling: str(word) for word in _TYPED_WORDS for spelling in list_spellings(word, language)
    }


def list_spellings(word: str, language: Language) -> list[str]:
    """Return the translations of the marked `word` in lower case, with and without accents."""
    return split_spellings(language.say(word))


def split_spellings(phrases: str) -> list[str]:
    """Return the comma-separated `phrases` in lower case, with and without accents."""
    spellings = phrases.casefold().replace("’", "'").split(", ")
    return [text for spelling in spellings for text in (spelling, _remove_accents(spelling))]


def compile_word_pattern(words: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for any of `words` that is not inside another word, longest first."""
    alternatives = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W\d])(?:{alternatives})(?![^\W\d])")


@cache
def _build_vocabulary(language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
    english_words = map_english_words(language)
    return compile_word_pattern(word for word in english_words if len(word) > 1), english_words


def _remove_accents(word: str) -> str:
    return "".join(
        character
        for character in unicodedata.normalize("NFD", word)
        if not unicodedata.combining(character)
    )
