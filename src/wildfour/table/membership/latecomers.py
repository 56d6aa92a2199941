"""Decides whether a watcher can be dealt into the match in progress."""

from wildfour.game.errors import RulesError
from wildfour.kernel.state import MAX_PLAYERS
from wildfour.language import _
from wildfour.table.errors import RequestError
from wildfour.table.state.roster import Member, Roster
from wildfour.table.state.table_rules import get_rules


def validate_latecomer(roster: Roster, member: Member) -> None:
    """Raise RequestError unless the next deal can seat `member`, after `roster.latecomers`."""
    seats, rules = roster.seats, get_rules(roster.settings)
    seat_count = len(seats) + len(roster.latecomers) + 1
    group_members = {seated.group_member for seated in seats} - {None}
    if member.seated or member.group_member in group_members:
        message = _("{name} already has a seat in this match.", name=member.display_name)
        raise RequestError("cannot_deal_in", message)
    if seat_count > MAX_PLAYERS:
        raise RequestError("table_full", _("All {most} seats are taken.", most=MAX_PLAYERS))
    if rules.partners:
        message = _("With partners, the teams are fixed until the match is over.")
        raise RequestError("cannot_deal_in", message)
    try:
        rules.validate_table(seat_count)
    except RulesError:
        message = _(
            "The deck is too small to deal {size} cards each to {players} players.",
            size=rules.hand_size,
            players=seat_count,
        )
        raise RequestError("cannot_deal_in", message) from None
