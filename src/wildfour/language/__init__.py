"""Marking and translation of player-facing text. See docs/languages.md."""

from wildfour.language.languages import CODES, ENGLISH, Language, language_for
from wildfour.language.text import Text, _, all_of, any_of, joined, ngettext, pgettext

__all__ = [
    "CODES",
    "ENGLISH",
    "Language",
    "Text",
    "_",
    "all_of",
    "any_of",
    "joined",
    "language_for",
    "ngettext",
    "pgettext",
]
