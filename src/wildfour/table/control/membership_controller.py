"""Handles the requests and timeouts that change the roster. docs/membership.md is the model."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from wildfour.language import _
from wildfour.protocol import requests
from wildfour.protocol.messages import SeatLink
from wildfour.table.broadcast.notices import (
    describe_changes,
    describe_time_limit,
    explain_lost_access,
)
from wildfour.table.broadcast.output import OutputSink
from wildfour.table.broadcast.texts import get_rulebook
from wildfour.table.control.match_controller import MatchController
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.membership.claims import ClaimQueue
from wildfour.table.membership.host_role import HostRole
from wildfour.table.membership.requester import Requester, RosterRequest
from wildfour.table.membership.seat_links import build_link, find_link_owner, hash_key
from wildfour.table.state.entries import Receipt, Revocation
from wildfour.table.state.presence import Connection, Presence, generate_token
from wildfour.table.state.roster import Roster
from wildfour.table.state.table_log import TableLog
from wildfour.table.timing.match_timers import MatchTimers
from wildfour.table.timing.tasks import ScheduledTask, get_earliest_task

type MembershipRequest = (
    RosterRequest
    | requests.Start
    | requests.Rematch
    | requests.EndMatch
    | requests.Nudge
    | requests.CreateLink
    | requests.MoveSeat
    | requests.ClaimSeat
    | requests.AnswerClaim
    | requests.ShuffleSeats
    | requests.SetLastRound
)

MAX_ROSTER_CHANGES = 20_000  # Each change of seats, settings or readiness is a stored entry.


class MembershipController:
    def __init__(
        self,
        log: TableLog,
        presence: Presence,
        host_role: HostRole,
        claims: ClaimQueue,
        match_controller: MatchController,
        output: OutputSink,
        timers: MatchTimers,
        dependencies: Dependencies,
    ) -> None:
        self._log, self._presence, self._host_role, self._claims = log, presence, host_role, claims
        self._match_controller, self._output, self._timers = match_controller, output, timers
        self._clock, self._rng = dependencies.clock, dependencies.create_rng("seats")
        self._announced_host_id = host_role.player_id

    def update_presence(self) -> list[str]:
        """Recompute the state that depends on roster and presence. Return the notices to send."""
        roster = self._log.roster
        self._host_role.update()
        self._claims.update(roster, self._presence.devices)
        self._match_controller.update_presence()
        host_id = self._host_role.player_id
        previous_host_id, self._announced_host_id = self._announced_host_id, host_id
        if host_id in (previous_host_id, None):
            return []
        return [_("{name} is now the host.", name=roster.get_member(host_id).display_name)]

    def record_activity(self, device: str) -> None:
        if self._host_role.record_activity(device):
            self._broadcast_update()

    def get_next_task(self) -> ScheduledTask | None:
        """Return the next host timeout or automatic deal. A deal can seat latecomers."""
        timers, task = self._timers, self._host_role.get_next_task()
        host_task = (task[0], partial(self._run_task, task)) if task else None
        if (
            timers.scheduler is None
            and timers.is_running
            and (timeout := timers.get_deal_timeout())
        ):
            return get_earliest_task((timeout[0], self._deal_next_round), host_task)
        return host_task

    def get_last_round_task(self) -> ScheduledTask | None:
        deadline = self._timers.last_round.deadline
        return None if deadline is None else (deadline, self._expire_time_limit)

    def create_requester(self, device: str) -> Requester:
        return Requester(device, self._log.roster, self._log.stage, self._host_role.player_id)

    def handle_request(self, connection: Connection, request: MembershipRequest) -> None:
        requester = self.create_requester(connection.device)
        receipt = (connection.device, request.id) if request.id else None
        match request:
            case requests.Start():
                self._start_round(requester, receipt)
            case requests.Rematch():
                self._start_rematch(requester, receipt)
            case requests.EndMatch():
                self._end_match(requester, receipt)
            case requests.Nudge():
                requester.require_seat()
                if not requester.is_host:
                    self._host_role.start_nudge(self._clock())
                    self._broadcast_update()
            case requests.CreateLink():
                self._create_link(requester, connection, request)
            case requests.MoveSeat(key):
                self._move_seat(requester, key, receipt)
            case requests.ClaimSeat(player_id):
                self._claim_seat(requester, player_id)
            case requests.AnswerClaim():
                self._answer_claim(requester, request, receipt)
            case requests.ShuffleSeats():
                player_ids = [member.id for member in requester.roster.seats]
                self._rng.shuffle(player_ids)
                self._change_roster(requester, requests.OrderSeats(tuple(player_ids)), receipt)
            case requests.SetLastRound(seconds):
                self._set_last_round(requester, seconds, receipt)
            case _:
                self._change_roster(requester, request, receipt)

    def _change_roster(
        self, requester: Requester, request: RosterRequest, receipt: Receipt
    ) -> None:
        roster, revocations = requester.apply_request(request), []
        if isinstance(request, requests.Remove):
            member = requester.roster.get_member(request.player)
            if member.device not in (None, requester.device):
                revocations = [Revocation.from_member(member, "removed")]
        is_resumed = isinstance(request, requests.Pause) and not request.paused
        if roster != requester.roster or is_resumed:
            self.check_change_limit()
            self._match_controller.ignores_absence |= is_resumed
            self.commit_roster(roster, receipt, revocations)

    def _start_round(self, requester: Requester, receipt: Receipt) -> None:
        requester.require_host()
        requester.require_stage("lobby", "round_over", message=_("There is nothing to deal now."))
        roster, active_devices = requester.roster, self._presence.active_devices
        if requester.stage == "lobby":
            if reason := roster.explain_blocked_deal(active_devices, requester.device):
                raise RequestError("cannot_start", reason)
            self._log.change_roster(roster.prepare_deal(active_devices, requester.device))
        self._match_controller.deal_round(receipt)
        self._publish_changes(roster)

    def _deal_next_round(self) -> None:
        previous_roster = self._log.roster
        self._match_controller.deal_round()
        self._publish_changes(previous_roster)

    def _set_last_round(self, requester: Requester, seconds: int | None, receipt: Receipt) -> None:
        requester.require_host()
        requester.require_stage("lobby", "playing", "round_over", message=_("The match is over."))
        unix_time = self._timers.last_round.get_unix_time(seconds) if seconds else None
        roster = replace(requester.roster, last_round=seconds == 0, last_round_at=unix_time)
        if roster != requester.roster:
            self.check_change_limit()
            notices = [describe_time_limit(seconds)] if seconds else []
            self.commit_roster(roster, receipt, (), *notices)

    def _expire_time_limit(self) -> None:
        self.commit_roster(replace(self._log.roster, last_round=True, last_round_at=None), None)

    def _start_rematch(self, requester: Requester, receipt: Receipt) -> None:
        roster = requester.roster
        if self._log.last_match:
            self.commit_roster(roster.replace_members(requester.is_own, on_scores=False), receipt)
            return
        if requester.stage == "lobby" or roster.seated_people:
            requester.require_stage("match_over", message=_("The match is not over."))
        is_abandoned = not roster.seated_people and roster.get_device_members(requester.device)
        if not (requester.is_host or is_abandoned):
            requester.require_seat()
        self.reopen_lobby(requester, receipt)

    def _end_match(self, requester: Requester, receipt: Receipt) -> None:
        requester.require_host()
        requester.require_stage("playing", "round_over", message=_("There is no match to end."))
        self.check_change_limit()
        self.reopen_lobby(requester, receipt, _("The host has ended the match."))

    def reopen_lobby(self, requester: Requester, receipt: Receipt, *notices: str) -> None:
        active_devices = self._presence.active_devices
        roster = requester.roster.prepare_rematch(active_devices, requester.device)
        self._log.reopen_lobby(roster.with_host(active_devices), receipt)
        self._publish_changes(requester.roster, (), *notices)

    def _create_link(
        self, requester: Requester, connection: Connection, request: requests.CreateLink
    ) -> None:
        member, key = requester.get_own_member(request.player), generate_token()
        self.check_change_limit()
        roster = requester.roster.replace_members(member.__eq__, key_digest=hash_key(key))
        # No receipt: `key` is not stored, so a retried request must create another.
        self.commit_roster(roster, None)
        link = build_link(connection.link, key)
        self._output.send(connection, SeatLink(request.id, member.id, key, link))

    def _move_seat(self, requester: Requester, key: str, receipt: Receipt) -> None:
        member = find_link_owner(requester.roster, key)
        if not requester.is_own(member):
            self.check_change_limit()
            roster = requester.roster.replace_members(member.__eq__, device=requester.device)
            self.commit_roster(roster, receipt, [Revocation.from_member(member, "moved")])

    def _claim_seat(self, requester: Requester, player_id: int | None) -> None:
        if player_id is None:
            self._claims.withdraw(requester.device)
        else:
            self._claims.add(requester.device, player_id, requester.roster, self._presence.devices)
        self._broadcast_update()

    def _answer_claim(
        self, requester: Requester, request: requests.AnswerClaim, receipt: Receipt
    ) -> None:
        requester.require_host()
        device = self._claims.get_device(request.claim)
        if request.granted:
            self.check_change_limit()
            member = requester.roster.get_member(self._claims.pending[device].player)
            roster = requester.roster.with_reassigned_seat(member, device)
            self.commit_roster(roster, receipt, [Revocation.from_member(member, "reassigned")])
            self._close_competing_claims(member.id)
        else:
            self._claims.close(device, "claim_refused")
            self._broadcast_update()

    def _close_competing_claims(self, player_id: int) -> None:
        """They are still pending if the device that was granted the seat is disconnected."""
        pending_claims = self._claims.pending.items()
        if devices := [device for device, claim in pending_claims if claim.player == player_id]:
            for device in devices:
                self._claims.close(device, "claim_lapsed")
            self._broadcast_update()

    def check_change_limit(self) -> None:
        if self._log.roster_change_count >= MAX_ROSTER_CHANGES:
            raise RequestError("too_many", _("This table has changed too often: open a new one."))

    def commit_roster(
        self,
        roster: Roster,
        receipt: Receipt,
        revocations: Sequence[Revocation] = (),
        *notices: str,
    ) -> None:
        previous_roster, active_devices = self._log.roster, self._presence.active_devices
        self._log.change_roster(roster.with_host(active_devices), receipt, revocations)
        self._publish_changes(previous_roster, revocations, *notices)

    def _publish_changes(
        self, previous_roster: Roster, revocations: Sequence[Revocation] = (), *notices: str
    ) -> None:
        """Disconnect each revoked device that has no member left, and update the others."""
        roster, presence = self._log.roster, self._presence
        for revocation in revocations:
            if not roster.get_device_members(revocation.device):
                alert = explain_lost_access(revocation)
                for connection in list(presence.connections.get(revocation.device, ())):
                    self._output.close_connection(connection, alert.code, alert.text)
                presence.clear_idle(revocation.device)
        if roster.settings != previous_roster.settings:
            self._output.broadcast(get_rulebook(roster.settings))
        changes = describe_changes(previous_roster, roster, revocations, self._log.stage)
        self._broadcast_update(*notices, *changes)

    def _run_task(self, task: ScheduledTask) -> None:
        task[1]()
        self._broadcast_update()

    def _broadcast_update(self, *notices: str) -> None:
        self._output.broadcast_update(*notices, *self.update_presence())
