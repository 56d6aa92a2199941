"""Marking functions that translate immediately, into the language of the process's locale."""

import os

from wildfour.language import text
from wildfour.language.languages import Language, language_for

_LOCALE_VARIABLES = (
    "LANGUAGE",
    "LC_ALL",
    "LC_MESSAGES",
    "LANG",
)  # In gettext's order of precedence.


def get_local_language() -> Language:
    return language_for(next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None))


def translate(marked_text: str) -> str:
    """Translate a text that was marked elsewhere."""
    return get_local_language().say(marked_text)


def _(message: str, /, **values: object) -> str:
    return translate(text._(message, **values))


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    return translate(text.ngettext(singular, plural, count, **values))


def pgettext(context: str, message: str, /, **values: object) -> str:
    return translate(text.pgettext(context, message, **values))
