"""Validation and comparison of the names that people choose at a table."""

import unicodedata
from functools import lru_cache

import regex  # type: ignore[import-untyped]

from wildfour.game.validation import normalize_name
from wildfour.language import CODES, _, language_for
from wildfour.protocol.requests import DEFAULT_NAME

# Symbols by their Unicode category, but rendered as empty space.
_BLANK_SYMBOLS = regex.compile(
    "[\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}\N{OBJECT REPLACEMENT CHARACTER}]"
)
_VISIBLE_CHARACTERS = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
# Tag characters after a black flag are kept, because they select a region's flag.
_IGNORABLE_CHARACTERS = regex.compile(
    r"(\N{WAVING BLACK FLAG}[\U000E0020-\U000E007F]+)|\p{Default_Ignorable_Code_Point}"
)
_HOMOGLYPH_SCRIPTS = regex.compile(r"(\p{Latin})|(\p{Greek})|(\p{Cyrillic})")


def get_display_name(name: str) -> str:
    """Return `name`, marked for translation if it is `DEFAULT_NAME`."""
    return _("Player") if name == DEFAULT_NAME else name


def validate_name(name: str) -> str:
    """Return `name` with normalized whitespace. Raise ValueError if it is invalid or invisible.

    This is stricter than `normalize_name`, which must also accept the names in stored records.
    """
    name = normalize_name(name)
    if not has_visible_character(name):
        raise ValueError(_("A name needs at least one visible character."))
    return name


def has_visible_character(text: str) -> bool:
    return bool(_VISIBLE_CHARACTERS.search(_get_comparison_key(text)))


def is_confusable(first: str, second: str) -> bool:
    """Return whether a reader in any supported language could see the two names as the same."""
    keys = {(_get_display_key(first, code), _get_display_key(second, code)) for code in CODES}
    return any(left == right or _has_only_script_differences(left, right) for left, right in keys)


@lru_cache(maxsize=4096)
def _get_display_key(name: str, language_code: str) -> str:
    return _get_comparison_key(language_for(language_code).say(get_display_name(name)))


def _get_comparison_key(name: str) -> str:
    """Remove case, compatibility forms, default-ignorable code points and repeated spaces."""
    visible = _BLANK_SYMBOLS.sub(" ", _IGNORABLE_CHARACTERS.sub(r"\1", name))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def _has_only_script_differences(first: str, second: str) -> bool:
    """Detect a copy of a name with some letters replaced by Latin, Greek or Cyrillic ones."""
    if len(first) != len(second):
        return False
    pairs = list(zip(first, second, strict=True))
    return any(left == right and left.isalpha() for left, right in pairs) and all(
        left == right or len({_get_script(left), _get_script(right)} - {None}) == 2
        for left, right in pairs
    )


def _get_script(character: str) -> int | None:
    match = _HOMOGLYPH_SCRIPTS.match(character)
    return match.lastindex if match else None
