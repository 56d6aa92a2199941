"""A table's members, for the front page's list. A spectator receives all of this data too."""

from wildfour.protocol.responses import MemberSummary, TableSummary
from wildfour.table.state.roster import Member
from wildfour.table.table import Table


def summarize_table(table: Table) -> TableSummary:
    def summarize_member(member: Member) -> MemberSummary:
        is_away = member.device is not None and member.device not in table.presence.active_devices
        return MemberSummary(member.id, member.display_name, member.bot, is_away)

    members = table.log.roster.members
    return TableSummary(
        table.log.stage,
        seats=tuple(summarize_member(member) for member in members if member.seated),
        watchers=tuple(summarize_member(member) for member in members if not member.seated),
    )
