"""The supported languages, and language negotiation."""

import gettext
import re
from functools import cache
from pathlib import Path

from wildfour.language.text import Text

CODES = ("en", "de", "es", "fr")
CATALOGUE_DIRECTORY = Path(__file__).parent / "catalogues"

# A language tag or locale name, and its optional weight (RFC 9110, section 12.4.2).
_PREFERENCE_PATTERN = re.compile(r"(?:^|[,:])\s*([a-z]+|\*)[^,:;]*(?:;\s*q\s*=\s*(\d*\.?\d+))?")


class Language:
    """A translator into the language `code`."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._catalogue = None
        if code != "en":
            with (CATALOGUE_DIRECTORY / f"{code}.mo").open("rb") as file:
                self._catalogue = gettext.GNUTranslations(file)

    def say(self, text: str) -> str:
        """Translate a marked `text`. Return any other string unchanged.

        As a msgspec `enc_hook`, this translates every marked text in a message.
        """
        if self._catalogue and isinstance(text, Text):
            return text.translate_with(self._catalogue)
        return str.__str__(text)  # A plain string. Anything but a string raises TypeError.

    def __repr__(self) -> str:
        return f"<Language {self.code}>"


def language_for(preferences: str | None) -> Language:
    """Return the best match for `fr`, `pt-BR,es;q=0.8` or `de_AT.UTF-8:en`, or else English.

    The highest weight wins, then the earliest. A weight of 0 excludes a language, and `*` matches
    any that is not listed.
    """
    weighted_tags = _PREFERENCE_PATTERN.findall((preferences or "").lower())
    listed_codes = {code for code, _weight in weighted_tags}
    wildcard_code = next((code for code in CODES if code not in listed_codes), None)
    best_code, best_weight = "en", 0.0
    for tag, weight_text in weighted_tags:
        code, weight = wildcard_code if tag == "*" else tag, float(weight_text or 1)
        if code in CODES and weight > best_weight:
            best_code, best_weight = code, weight
    return _load_language(best_code)


_load_language = cache(Language)
ENGLISH = _load_language("en")
