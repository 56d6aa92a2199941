"""Converts text in any supported language to search terms: concepts, and other words."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

CONCEPT_PREFIX = "#"  # No word contains it.
VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))

_MIN_PREFIX_LENGTH = 3
_MIN_TYPO_LENGTH = 5
_MIN_TYPO_SIMILARITY = 0.82
_WORD_PATTERN = re.compile(r"\+|\d+|[^\W\d_]+")
_PLURAL_SUFFIX_PATTERN = re.compile(r"(?<=..[^s])s$")  # Not of `dos` or `pass`.
_TRAILING_PLUS_PATTERN = re.compile(r"(?<![+\d])(\d)\+(?!\d)")  # As in `4+`.
_UMLAUT_SPELLING_PATTERN = re.compile(r"(?<=[aou])e(?!s\b)")  # As in `spaet`, but not `does`.
_SYMBOL_SPELLINGS = {
    "+": "plus mas",
    "0": "zero zeros null cero",
    "2": "two twos deux zwei dos",
    "4": "four fours quatre vier cuatro",
    "7": "seven sevens sept sieben siete",
}


def _normalize_text(text: str) -> str:
    characters = unicodedata.normalize("NFKD", text).casefold()
    unaccented_text = "".join(item for item in characters if not unicodedata.combining(item))
    return _TRAILING_PLUS_PATTERN.sub(r" +\1", _UMLAUT_SPELLING_PATTERN.sub("", unaccented_text))


_SYMBOLS_BY_WORD = {
    word: symbol
    for symbol, spellings in _SYMBOL_SPELLINGS.items()
    for word in _normalize_text(spellings).split()
}


def _split_words(text: str) -> tuple[str, ...]:
    """Return the words of `text`, without case, accents or a plural s, and numbers as digits."""
    return tuple(
        _SYMBOLS_BY_WORD.get(word) or _PLURAL_SUFFIX_PATTERN.sub("", word)
        for word in _WORD_PATTERN.findall(_normalize_text(text))
    )


_STOP_WORDS = frozenset(_split_words(VOCABULARY["stop_words"]))
_CONCEPTS_BY_PHRASE = {
    _split_words(phrase): CONCEPT_PREFIX + concept
    for concept, phrases in VOCABULARY["concepts"].items()
    for phrase in phrases.split(",")
}
_CONCEPTS_BY_WORD = {
    phrase[0]: concept for phrase, concept in _CONCEPTS_BY_PHRASE.items() if len(phrase) == 1
}
_MAX_PHRASE_LENGTH = max(map(len, _CONCEPTS_BY_PHRASE))


@lru_cache(maxsize=4096)
def extract_terms(text: str) -> tuple[str, ...]:
    """Return the concepts of `text` and its remaining words, in order and without stop words."""
    return tuple(_generate_terms(_split_words(text)))


def correct_word(word: str, *, may_be_prefix: bool) -> str | None:
    """Return the concept of the vocabulary word that `word` begins or misspells, if any."""
    matches = []
    if may_be_prefix and len(word) >= _MIN_PREFIX_LENGTH:
        matches = [known_word for known_word in _CONCEPTS_BY_WORD if known_word.startswith(word)]
    if not matches and len(word) >= _MIN_TYPO_LENGTH:
        matches = get_close_matches(word, _CONCEPTS_BY_WORD, 1, _MIN_TYPO_SIMILARITY)
    return _CONCEPTS_BY_WORD[matches[0]] if matches else None


def _generate_terms(words: tuple[str, ...]) -> Iterator[str]:
    while words:
        for length in range(_MAX_PHRASE_LENGTH, 0, -1):
            if concept := _CONCEPTS_BY_PHRASE.get(words[:length]):
                yield concept
                break
        else:
            if words[0] not in _STOP_WORDS:
                yield words[0]
        words = words[length:]
