"""The operations by which the server connects a table to a group. None is a client's request."""

from msgspec.structs import replace

from wildfour.language import _
from wildfour.protocol.groups import Avatar
from wildfour.protocol.settings import TableSettings
from wildfour.table.control.membership_controller import MembershipController
from wildfour.table.errors import RequestError
from wildfour.table.membership import group_roster
from wildfour.table.state.entries import Revocation
from wildfour.table.state.presence import Presence
from wildfour.table.state.table_log import TableLog


class GroupController:
    def __init__(self, log: TableLog, presence: Presence, membership: MembershipController) -> None:
        self._log, self._presence, self._membership = log, presence, membership

    def link_group(self, device: str, group_id: str, links: group_roster.GroupLinks) -> None:
        log = self._log
        self._membership.create_requester(device).require_host()
        if log.roster.group:
            raise RequestError("already_grouped", _("This table already belongs to a group."))
        self._membership.commit_roster(group_roster.link_roster(log.roster, group_id, links), None)
        if closed_match := log.last_match:
            linked_roster = group_roster.link_roster(closed_match.roster, group_id, links)
            log.report_closed_outcome(closed_match, linked_roster)
        else:
            log.report_outcome()

    def unlink_group(self) -> None:
        self._membership.commit_roster(group_roster.link_roster(self._log.roster, None, {}), None)

    def seat_member(
        self,
        device: str,
        group_member: int,
        name: str,
        avatar: Avatar,
        agreed_settings: TableSettings | None,
    ) -> None:
        """Reopen the lobby first if the match is over, or has no seated person.

        The member then replaces a disconnected host.
        """
        log, membership, connected_devices = self._log, self._membership, self._presence.devices
        membership.check_change_limit()
        is_abandoned = log.stage != "lobby" and not log.roster.seated_people
        is_reopened = log.stage == "match_over" or is_abandoned
        if is_reopened:
            membership.reopen_lobby(membership.create_requester(device), None)
        revocations = []
        player = group_roster.find_linked_player(log.roster, group_member)
        if player and player.device != device:
            if log.stage != "lobby" and player.device in connected_devices:
                message = _("{name} is playing on another device.", name=player.display_name)
                raise RequestError("seat_in_use", message)
            revocations.append(Revocation.from_member(player, "moved"))
        roster, player_id = group_roster.ensure_player(
            log.roster, device, group_member, name, avatar
        )
        if log.stage == "lobby":
            has_agreed = agreed_settings == roster.settings
            roster = group_roster.seat_in_lobby(roster, player_id, has_agreed=has_agreed)
        if is_reopened and roster.get_device(roster.host) not in connected_devices:
            roster = replace(roster, host=player_id)
        if roster != log.roster:
            membership.commit_roster(roster, None, revocations)
