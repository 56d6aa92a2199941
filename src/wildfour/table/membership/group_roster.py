"""Links a roster's people to the members of a group."""

from collections.abc import Mapping

from msgspec.structs import replace

from wildfour.kernel.state import MAX_PLAYERS
from wildfour.protocol.groups import Avatar
from wildfour.table.state.roster import Member, Roster

type GroupLinks = Mapping[int, tuple[int, Avatar]]  # By player id: group member id, and avatar.


def link_roster(roster: Roster, group_id: str | None, links: GroupLinks) -> Roster:
    """Set the group, and replace every member's link with the one in `links`, if any."""
    members = []
    for member in roster.members:
        group_member, avatar = links.get(member.id, (None, None))
        members.append(replace(member, group_member=group_member, avatar=avatar))
    return replace(roster, group=group_id, members=tuple(members))


def find_linked_player(roster: Roster, group_member: int) -> Member | None:
    people = (member for member in roster.members if not member.left)
    return next((person for person in people if person.group_member == group_member), None)


def ensure_player(
    roster: Roster, device: str, group_member: int, name: str, avatar: Avatar
) -> tuple[Roster, int]:
    """Return a roster in which `group_member` is a player on `device`, and that player's id."""
    player = find_linked_player(roster, group_member)
    if player is None:
        device_members = roster.get_device_members(device)
        # A name match covers a shared device, and a link to a removed group member.
        player = next((member for member in device_members if member.name == name), None)
    if player is None:
        match device_members:
            case [guest] if guest.group_member is None:
                player = guest
            case _:
                name = roster.find_free_name([name], name)
                roster = roster.with_person(name, device, can_sit=False, is_approved=True)
                player = roster.members[-1]
    roster = roster.replace_members(
        player.__eq__,
        device=device,
        group_member=group_member,
        avatar=avatar,
        watch_reason="late" if player.watch_reason == "approval" else player.watch_reason,
    )
    return roster, player.id


def seat_in_lobby(roster: Roster, player_id: int, *, has_agreed: bool) -> Roster:
    player = roster.get_member(player_id)
    if not player.seated and len(roster.seats) >= MAX_PLAYERS:
        return roster.replace_members(player.__eq__, watch_reason="full", on_scores=False)
    is_ready = player.ready or has_agreed
    return roster.replace_members(player.__eq__, seated=True, ready=is_ready, on_scores=False)
