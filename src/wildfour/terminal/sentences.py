"""Text formatting that the full-screen client and the plain client share."""

import re
from collections.abc import Sequence
from itertools import starmap

from wildfour.language.local import _, ngettext
from wildfour.protocol.messages import OptionText
from wildfour.protocol.settings import TableSettings
from wildfour.terminal import rule_options

# Control codes, line separators and bidirectional formatting characters.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def sanitize_text(text: str) -> str:
    """Replace control characters, so that untrusted `text` cannot control the terminal."""
    return _UNPRINTABLE.sub(" ", text)


def format_card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count)


def format_match_length(settings: TableSettings) -> str:
    if not settings.target:
        return _("one round")
    if "scoring=rounds" in settings.rules:
        return ngettext("first to {count} round", "first to {count} rounds", settings.target)
    if "scoring=lowest" in settings.rules:
        return _("lowest at {target}", target=settings.target)
    return _("first to {target}", target=settings.target)


def format_time_limit(settings: TableSettings) -> str:
    return _("{seconds} s a move", seconds=settings.timer) if settings.timer else _("no timer")


def format_rule_titles(settings: TableSettings, options: Sequence[OptionText]) -> str:
    return _join_rule_titles(settings, options) or _("official rules")


def describe_settings(settings: TableSettings, options: Sequence[OptionText]) -> str:
    """Return sentences for the match's length, time limit and house rules."""
    time_limits = [format_time_limit(settings)] if settings.timer else []
    length = ", ".join([format_match_length(settings), *time_limits])
    return " ".join((_("The match: {length}.", length=length), describe_rules(settings, options)))


def describe_rules(settings: TableSettings, options: Sequence[OptionText]) -> str:
    if titles := _join_rule_titles(settings, options):
        return _("House rules: {titles}.", titles=titles)
    return _("The official rules, with no house rules.")


def _join_rule_titles(settings: TableSettings, options: Sequence[OptionText]) -> str:
    changed_options = rule_options.list_changed_options(options, settings.rules)
    return ", ".join(starmap(rule_options.format_title, changed_options))


def describe_personal_link(link: str) -> str:
    return _("Anyone with this link can take your seat: {link}", link=link)


def describe_compilation() -> str:
    return _("The bots are being compiled for this machine. It takes some seconds, once.")
