"""Marked text: an English string that keeps its message key and values for later translation."""

from collections.abc import Iterable, Sequence
from gettext import NullTranslations
from typing import Any


class Text(str):
    """String operations return an untranslatable `str`, so compose texts with placeholders."""

    __slots__ = ("parts",)
    parts: tuple[Any, ...]

    def translate_with(self, catalogue: NullTranslations) -> str:
        method_name, key, values = self.parts
        template: str = getattr(catalogue, method_name)(*key)
        return template.format_map(
            {name: _translate_value(value, catalogue) for name, value in values.items()}
        )


class _JoinedText(Text):
    __slots__ = ()

    def translate_with(self, catalogue: NullTranslations) -> str:
        separator: str = self.parts[0]
        return separator.join([_translate_value(item, catalogue) for item in self.parts[1:]])


def _(message: str, /, **values: object) -> Text:
    """Mark a whole sentence or label, and fill its `{named}` placeholders."""
    text = Text(message.format_map(values))
    text.parts = "gettext", (message,), values
    return text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Text:
    """Mark a text that depends on a number, which fills `{count}`."""
    values["count"] = count
    text = Text((singular if count == 1 else plural).format_map(values))
    text.parts = "ngettext", (singular, plural, count), values
    return text


def pgettext(context: str, message: str, /, **values: object) -> Text:
    """Mark an ambiguous `message`, which `context` disambiguates."""
    text = Text(message.format_map(values))
    text.parts = "pgettext", (context, message), values
    return text


def joined(separator: str, items: Iterable[str]) -> Text:
    """Like `str.join`, for whole sentences or the items of a list."""
    items = tuple(items)
    text = _JoinedText(separator.join(items))
    text.parts = separator, *items
    return text


def all_of(items: Sequence[str]) -> str:
    """Return `a, b and c`."""
    if len(items) < 2:
        return joined("", items)
    return _("{most} and {last}", most=joined(", ", items[:-1]), last=items[-1])


def any_of(items: Sequence[str]) -> str:
    """Return `a, b or c`."""
    if len(items) < 2:
        return joined("", items)
    return _("{most} or {last}", most=joined(", ", items[:-1]), last=items[-1])


def _translate_value(value: Any, catalogue: NullTranslations) -> Any:
    return value.translate_with(catalogue) if isinstance(value, Text) else value
