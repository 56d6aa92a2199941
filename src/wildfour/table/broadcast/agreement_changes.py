"""Describes what changed in the lobby since a guest's agreement, which the change cleared."""

from collections.abc import Iterator

from wildfour.game.options import Option, OptionValue
from wildfour.game.rulebook import describe_target
from wildfour.game.rules import OPTIONS
from wildfour.language import _
from wildfour.protocol.messages import OptionNote
from wildfour.protocol.settings import BotLevel, TableSettings
from wildfour.table.state.roster import Member, Roster
from wildfour.table.state.table_log import TableLog
from wildfour.table.state.table_rules import get_rules

_LEVEL_LABELS: dict[BotLevel | None, str] = {
    "easy": _("easy"),
    "medium": _("medium"),
    "hard": _("hard"),
}


def describe_changes_since_agreement(log: TableLog, device: str) -> tuple[OptionNote, ...]:
    """Return no note unless a seated person on `device` has agreed before, and has not now."""
    roster = log.roster
    for member in roster.get_device_members(device):
        if member.seated and not member.ready and (agreed := log.agreed_rosters.get(member.id)):
            notes = (
                *_describe_setting_changes(agreed.settings, roster.settings),
                *_describe_bot_changes(agreed, roster),
            )
            # A rematch also increments `revision`, with nothing changed.
            if not notes and agreed.revision != roster.revision and log.last_match is None:
                return (OptionNote(_("Something was changed, and then changed back.")),)
            return notes
    return ()


def _describe_setting_changes(old: TableSettings, new: TableSettings) -> Iterator[OptionNote]:
    old_rules, new_rules = get_rules(old), get_rules(new)
    for name, option in OPTIONS.items():
        if (value := getattr(new_rules, name)) != getattr(old_rules, name):
            yield OptionNote(_describe_option_value(option, value), name)
    if (target_text := describe_target(new_rules, new.target)) != describe_target(
        old_rules, old.target
    ):
        yield OptionNote(target_text, "target")
    if new.timer != old.timer:
        yield OptionNote(
            _("Each move must be made within {seconds} seconds.", seconds=new.timer)
            if new.timer
            else _("Moves no longer have a time limit."),
            "timer",
        )


def _describe_option_value(option: Option, value: OptionValue) -> str:
    if value is True:
        return _("“{option}” is now on.", option=option.title)
    if value is False:
        return _("“{option}” is now off.", option=option.title)
    return option.format_title(value)


def _describe_bot_changes(old: Roster, new: Roster) -> Iterator[OptionNote]:
    old_bots, new_bots = _get_bots_by_id(old), _get_bots_by_id(new)
    for bot_id, bot in old_bots.items():
        if bot_id not in new_bots:
            yield OptionNote(_("The bot {name} was removed.", name=bot.name), "bots")
    for bot_id, bot in new_bots.items():
        name, level = bot.name, _LEVEL_LABELS[bot.bot]
        if bot_id not in old_bots:
            yield OptionNote(_("New bot: {name} ({level}).", name=name, level=level), "bots")
        elif bot.bot != old_bots[bot_id].bot:
            text = _("{name}'s level is now {level}.", name=name, level=level)
            yield OptionNote(text, "bots")


def _get_bots_by_id(roster: Roster) -> dict[int, Member]:
    """The stand-in of a person who left is not a bot that the host added."""
    return {member.id: member for member in roster.members if member.bot and not member.left}
