"""The levels of a table's own bots, and their translated labels."""

from typing import get_args

from wildfour.language.local import _
from wildfour.protocol.settings import BotLevel

BOT_LEVELS: tuple[BotLevel, ...] = get_args(BotLevel.__value__)


def format_level(level: BotLevel) -> str:
    return {"easy": _("easy"), "medium": _("medium"), "hard": _("hard")}[level]


def format_bot_label(level: BotLevel | None) -> str:
    labels = {"easy": _("easy bot"), "medium": _("medium bot"), "hard": _("hard bot")}
    return labels[level] if level else _("bot")
