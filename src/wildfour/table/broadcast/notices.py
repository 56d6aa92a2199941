"""Membership sentences: notices for every device, and alerts for one device."""

import math
from collections.abc import Iterator, Sequence

from wildfour.kernel.state import MAX_PLAYERS
from wildfour.language import _, all_of, ngettext
from wildfour.protocol.messages import Alert, Stage
from wildfour.protocol.settings import BotSpeed
from wildfour.table.membership.claims import ClaimQueue
from wildfour.table.membership.host_role import HostRole
from wildfour.table.state.entries import Revocation
from wildfour.table.state.names import get_display_name
from wildfour.table.state.presence import Presence
from wildfour.table.state.roster import Member, Roster
from wildfour.table.state.table_log import TableLog

_BOT_SPEED_NOTICES: dict[BotSpeed, str] = {
    "slow": _("The bots now play slowly."),
    "normal": _("The bots now play at normal speed."),
    "fast": _("The bots now play fast."),
}


def describe_changes(
    before: Roster, after: Roster, revocations: Sequence[Revocation], stage: Stage
) -> list[str]:
    """Return a notice for each difference between the rosters, except for the host."""
    old_members, new_members = (
        {member.id: member for member in roster.members if not member.left}
        for roster in (before, after)
    )
    notices = [describe_revocation(revocation) for revocation in revocations]
    notices += [
        _describe_seating(member)
        for member in new_members.values()
        if member.id not in old_members or member.seated != old_members[member.id].seated
    ]
    remaining_ids = {member.id for member in after.members}
    old_joining_ids = {member.id for member in before.latecomers}
    revoked_ids = {revocation.player for revocation in revocations}
    for member in old_members.values():
        if member.id in remaining_ids and member.id not in new_members:
            name = member.display_name
            notices.append(_("{name} has left, and a bot plays their cards.", name=name))
        elif member.id not in remaining_ids | revoked_ids:
            notices.append(_("{name} has left.", name=member.display_name))
    for member in new_members.values():
        name, was_joining = member.display_name, member.id in old_joining_ids
        if member.joining and not was_joining:
            notices.append(_("{name} will be dealt in next round.", name=name))
        elif was_joining and not (member.joining or member.seated):
            notices.append(_("{name} will not be dealt in.", name=name))
    return [*notices, *_describe_table_changes(before, after, stage)]


def describe_time_limit(seconds: int) -> str:
    return ngettext(
        "In {count} minute, the round in play becomes the last.",
        "In {count} minutes, the round in play becomes the last.",
        math.ceil(seconds / 60),
    )


def _describe_seating(member: Member) -> str:
    name = member.display_name
    if member.opening_score is not None:
        return _(
            "{name} is dealt in, level with last place: a score of {score}.",
            name=name,
            score=member.opening_score,
        )
    if member.seated:
        return _("{name} sits down.", name=name)
    return _("{name} is watching.", name=name)


def _describe_table_changes(before: Roster, after: Roster, stage: Stage) -> Iterator[str]:
    if after.settings != before.settings:
        yield _("The rules have changed.")
    if after.paused != before.paused:
        yield _("The host has paused the game.") if after.paused else _("The game goes on.")
    old_order, new_order = ([member.id for member in roster.seats] for roster in (before, after))
    if old_order != new_order and set(old_order) == set(new_order):
        yield _("The seats have a new order.")
    if after.bot_speed != before.bot_speed:
        yield _BOT_SPEED_NOTICES[after.bot_speed]
    if after.chat_off != before.chat_off:
        yield _("The host has turned chat off.") if after.chat_off else _("Chat is on again.")
    if after.last_round and not before.last_round:
        is_playing = stage == "playing"
        yield _("This is the last round.") if is_playing else _("The next round is the last.")
    had_limit, has_limit = (
        bool(roster.last_round or roster.last_round_at) for roster in (before, after)
    )
    if had_limit and not has_limit and after.revision == before.revision:  # Not a rematch.
        yield _("The last round is called off: the match goes on to its target.")


def describe_revocation(revocation: Revocation) -> str:
    name = get_display_name(revocation.name)
    match revocation.code:
        case "removed":
            return _("The host has removed {name}.", name=name)
        case "moved":
            return _("{name} has moved to another device, by their personal link.", name=name)
        case "reassigned":
            return _("The host has given {name}'s seat to another device.", name=name)


def explain_lost_access(revocation: Revocation) -> Alert:
    """Return the alert for a device that `revocation` left with no member."""
    texts = {
        "removed": _("The host has removed you from this table."),
        "moved": _("Your personal link was opened on another device, so your place is now there."),
        "reassigned": _(
            "While you were away, the host gave your seat to someone who asked for it."
        ),
    }
    return Alert(revocation.code, texts[revocation.code])


def describe_excluded_people(members: Sequence[Member]) -> str | None:
    if not members:
        return None
    return ngettext(
        "{names} is away and has not agreed, so will only watch if the cards are dealt now.",
        "{names} are away and have not agreed, so will only watch if the cards are dealt now.",
        len(members),
        names=all_of([member.display_name for member in members]),
    )


def generate_alerts(
    device: str, log: TableLog, presence: Presence, host_role: HostRole, claims: ClaimQueue
) -> Iterator[Alert]:
    """Yield the alerts of `device`. They are derived from state, so a disconnection loses none."""
    roster, members = log.roster, log.roster.get_device_members(device)
    for revocation in log.revocations.get(device, ()):
        yield Alert(revocation.code, describe_revocation(revocation))
    for member in members:
        if member.joining and log.stage != "match_over":
            yield Alert("joining", _("You will be dealt in next round."), member.id)
        elif text := _explain_watching(member, log):
            yield Alert(f"watching_{member.watch_reason}", text, member.id)
        if member.id == host_role.acting_id:
            owner_name = roster.get_member(roster.host).display_name
            text = _("You are the host until {name} is back.", name=owner_name)
            yield Alert("acting_host", text, member.id)
    was_ended = log.last_match and log.last_match.match_state.match.winner is None
    if was_ended and any(member.on_scores for member in members):
        yield Alert("match_ended", _("The match was ended early."))
    if host_role.nudge_deadline is not None and device == host_role.device:
        yield Alert("nudged", _("Are you there? If not, the others will go on without you."))
    if presence.is_idle(device):
        yield Alert("idle", _("You did not answer, so the others are going on without you."))
    if claim := claims.pending.get(device):
        text = _(
            "You have asked the host for {name}'s seat. Tell them your code: {code}.",
            name=roster.get_member(claim.player).display_name,
            code=claim.code,
        )
        yield Alert("claim_pending", text, claim.player)
    match claims.outcomes.get(device):
        case "claim_refused":
            yield Alert("claim_refused", _("The host did not give you that seat."))
        case "claim_lapsed":
            yield Alert("claim_lapsed", _("That request for a seat is no longer open."))


def _explain_watching(member: Member, log: TableLog) -> str | None:
    if member.seated:
        return None
    match member.watch_reason:
        case "full":
            return _("All {most} seats were taken, so you are watching.", most=MAX_PLAYERS)
        case "late" if log.stage != "lobby":
            return _("The match had already begun, so you are watching until the next.")
        case "absent":
            return _("You were away at the deal, so you are watching until the next match.")
        case "approval" if log.roster.is_awaiting_approval(member):
            return _("You are watching until the host gives you a seat.")
    return None
