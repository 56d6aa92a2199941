"""Argument validation, so that no out-of-range value reaches compiled code."""

import unicodedata
from numbers import Integral

from wildfour.game.limits import MAX_NAME_LENGTH
from wildfour.language import _

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}  # Controls, surrogates and line separators.
# These reorder the text that surrounds a name.
_BIDI_CONTROL_CLASSES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def validate_int(name: str, value: object, minimum: int, maximum: int) -> int:
    """Return `value` as an int within the inclusive bounds, or raise an error that has `name`."""
    if type(value) is int and minimum <= value <= maximum:
        return value
    bounds = f"from {minimum} to {maximum:,}"
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number {bounds}, not {value!r}.")
    if not minimum <= int(value) <= maximum:
        raise ValueError(f"{name} must be {bounds}, not {value}.")
    return int(value)


def normalize_name(name: str) -> str:
    """Return a player's name in NFC with whitespace collapsed, or raise ValueError."""
    name = " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split())
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(_("A name can have at most {most} characters.", most=MAX_NAME_LENGTH))
    if any(map(is_control_character, name)):
        raise ValueError(_("A name cannot hold control characters."))
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise ValueError(_("A name needs at least one visible character."))
    return name


def is_control_character(character: str) -> bool:
    return (
        unicodedata.category(character) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(character) in _BIDI_CONTROL_CLASSES
    )
