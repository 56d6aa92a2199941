"""Builds every update. Each is for one device, and holds only what that device may see."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from wildfour.game.seeds import hash_secret
from wildfour.protocol.messages import (
    GameSnapshot,
    LastMatch,
    Player,
    Room,
    SeatView,
    Teams,
    Update,
)
from wildfour.protocol.requests import DEFAULT_NAME
from wildfour.table.broadcast.agreement_changes import describe_changes_since_agreement
from wildfour.table.broadcast.narration import Narration, narrate_segment
from wildfour.table.broadcast.notices import describe_excluded_people, generate_alerts
from wildfour.table.broadcast.seat_views import SeatViewBuilder
from wildfour.table.broadcast.serializers import refresh_game, serialize_game
from wildfour.table.membership.claims import ClaimQueue
from wildfour.table.membership.host_role import HostRole
from wildfour.table.state.match_state import MatchState
from wildfour.table.state.presence import Presence
from wildfour.table.state.roster import Member
from wildfour.table.state.table_log import TableLog
from wildfour.table.timing.match_timers import MatchTimers

# The update of a device without its per-move fields, and the seats of that device.
type _Template = tuple[Update, tuple[int, ...]]

# This bounds the cost of a connection. Very few rounds are longer.
MAX_SEGMENTS_PER_UPDATE = 500


class Broadcaster:
    """A part that has not changed is not rebuilt: consecutive updates share the same object."""

    def __init__(
        self,
        log: TableLog,
        presence: Presence,
        timers: MatchTimers,
        host_role: HostRole,
        claims: ClaimQueue,
    ) -> None:
        self._log, self._presence, self._timers = log, presence, timers
        self._host_role, self._claims = host_role, claims
        self._last_sent_seq = log.seq
        self._template_key: object = None
        self._templates: dict[str, _Template] = {}  # By connected device.
        self._view_builder: SeatViewBuilder | None = None
        self._snapshot: GameSnapshot | None = None  # Of the round of `_view_builder`.

    def build_updates(self, notices: Sequence[str]) -> dict[str, Update]:
        """Return an update by connected device, with the events since the previous call."""
        since_seq, self._last_sent_seq = self._last_sent_seq, self._log.seq
        return self._fill_templates(self._get_templates(), tuple(notices), since_seq)

    def build_catch_up(self, device: str, since_seq: int) -> Update:
        """Return the first update of a connected `device`, with the events after `since_seq`."""
        templates = {device: self._get_templates()[device]}
        # A challenged hand is shown only once.
        updates = self._fill_templates(templates, (), since_seq, hide_shown=since_seq <= 0)
        match_state = self._log.match_state
        rounds = match_state.rounds if match_state else ()
        return replace(updates[device], catch_up=True, rounds=rounds)

    def _fill_templates(
        self,
        templates: dict[str, _Template],
        notices: tuple[str, ...],
        since_seq: int,
        *,
        hide_shown: bool = False,
    ) -> dict[str, Update]:
        timers, match_state, seq = self._timers, self._log.match_state, self._log.seq
        nudge_ms = timers.get_ms_until(self._host_role.nudge_deadline)
        last_round_ms = timers.get_ms_until(timers.last_round.deadline)
        snapshot: GameSnapshot | None = None
        if match_state:
            snapshot, view_builder = self._refresh_round(match_state)
            narrations = _narrate_since(match_state, since_seq, hide_shown)
            automatic_seat = snapshot.turn if timers.is_automatic(snapshot.turn) else None
        updates = {}
        for device, (template, seats) in templates.items():
            views = []
            if match_state:
                if len(seats) != 1:
                    views.append(SeatView(None, narrations[-1]))
                for seat in seats:
                    is_automatic = seat == automatic_seat
                    views.append(view_builder.build_view(seat, narrations[seat], is_automatic))
            updates[device] = replace(
                template,
                seq=seq,
                game=snapshot,
                views=tuple(views),
                notices=notices,
                nudge_ms=nudge_ms,
                last_round_ms=last_round_ms,
            )
        return updates

    def _refresh_round(self, match_state: MatchState) -> tuple[GameSnapshot, SeatViewBuilder]:
        game, moment, timers = match_state.game, match_state.moment, self._timers
        snapshot, view_builder = self._snapshot, self._view_builder
        if view_builder is None or view_builder.game is not game:
            snapshot, view_builder = None, SeatViewBuilder(game, match_state.names)
        if snapshot is None or game.winner is not None:
            snapshot = serialize_game(
                match_state.match, moment, match_state.rounds, timers.hold_ms, timers.countdown
            )
        else:
            snapshot = refresh_game(snapshot, game, moment, timers.hold_ms, timers.countdown)
        self._snapshot, self._view_builder = snapshot, view_builder
        return snapshot, view_builder

    def _get_templates(self) -> dict[str, _Template]:
        """The key holds every input of the templates, which most moves do not change."""
        log, timers, host_role, claims = self._log, self._timers, self._host_role, self._claims
        presence = self._presence
        key = (
            (log.roster_change_count, log.roster, log.stage, log.next_secret, [*log.revocations]),
            (host_role.acting_id, host_role.nudge_deadline),
            (timers.is_running, [*timers.stand_ins], timers.timed_out_seats),
            ([*presence.devices], [*presence.active_devices]),
            (claims.pending.copy(), claims.outcomes.copy()),
        )
        if key != self._template_key:
            room, last_match = self._build_room(), self._build_last_match()
            shared_update = Update(0, (), room, None, (), (), False, last_match=last_match)
            self._template_key = key
            self._templates = {
                device: self._build_template(shared_update, device) for device in presence.devices
            }
        return self._templates

    def _build_template(self, shared_update: Update, device: str) -> _Template:
        log, host_role, claims = self._log, self._host_role, self._claims
        host_device = host_role.device
        visible_claims = [
            claim
            for claimant_device, claim in claims.pending.items()
            if device in (claimant_device, host_device)
        ]
        is_lobby_guest = log.match_state is None and device != host_device
        update = replace(
            shared_update,
            you=tuple([member.id for member in log.roster.get_device_members(device)]),
            alerts=tuple(generate_alerts(device, log, self._presence, host_role, claims)),
            claims=tuple(visible_claims),
            changes=describe_changes_since_agreement(log, device) if is_lobby_guest else (),
        )
        seats = [seat for seat, member in enumerate(log.roster.seats) if member.device == device]
        return update, tuple(seats)

    def _build_room(self) -> Room:
        roster, stage, host_role = self._log.roster, self._log.stage, self._host_role
        is_paused = stage in ("playing", "round_over") and not self._timers.is_running
        cannot_start = deal_warning = conflict = None
        teams: Teams = ()
        if stage == "lobby":
            active_devices = self._presence.active_devices
            cannot_start = roster.explain_blocked_deal(active_devices, host_role.device)
            conflict = roster.find_conflict(active_devices, host_role.device)
            teams = roster.preview_teams(active_devices, host_role.device)
            excluded_people = roster.get_excluded_people(active_devices, host_role.device)
            deal_warning = describe_excluded_people(excluded_people)
        seats = [self._build_player(member, seat) for seat, member in enumerate(roster.seats)]
        watchers = [self._build_player(member) for member in roster.members if not member.seated]
        return Room(
            stage=stage,
            seats=tuple(seats),
            watchers=tuple(watchers),
            host=host_role.player_id,
            settings=roster.settings,
            revision=roster.revision,
            paused=is_paused,
            cannot_start=cannot_start,
            next_hash=hash_secret(self._log.next_secret),
            hints=roster.is_solo,
            owner=None if host_role.acting_id is None else roster.host,
            pause_reason=("host" if roster.paused else "absence") if is_paused else None,
            deal_warning=deal_warning,
            conflict=conflict,
            teams=teams,
            group=roster.group,
            last_round=roster.last_round,
            bot_speed=roster.bot_speed,
            chat_off=roster.chat_off,
        )

    def _build_player(self, member: Member, seat: int | None = None) -> Player:
        presence, timers = self._presence, self._timers
        return Player(
            id=member.id,
            name=member.display_name,
            bot=member.bot,
            away=member.device is not None and member.device not in presence.active_devices,
            stand_in=seat in timers.stand_ins,
            ready=member.ready or member.bot is not None,
            watch_reason=None if member.seated else member.watch_reason,
            idle=presence.is_idle(member.device) and member.device in presence.devices,
            timed_out=seat in timers.timed_out_seats,
            on_scores=member.on_scores,
            unnamed=member.name == DEFAULT_NAME,
            avatar=member.avatar,
            joining=member.joining and self._log.stage != "match_over",
            opening_score=member.opening_score,
        )

    def _build_last_match(self) -> LastMatch | None:
        if (closed_match := self._log.last_match) is None:
            return None
        match_state, roster = closed_match.match_state, closed_match.roster
        seats = tuple([self._build_player(member) for member in roster.seats])
        game = serialize_game(match_state.match, match_state.moment, match_state.rounds)
        return LastMatch(seats, roster.settings, game, match_state.rounds, match_state.match.ranks)


def _narrate_since(match_state: MatchState, since_seq: int, hide_shown: bool) -> list[Narration]:
    """Return the events after `since_seq` for each seat, and last for a spectator."""
    names, stand_in_seats = match_state.names, match_state.stand_in_seats
    segment_narrations: list[list[Narration]] = []
    for seq, segment in reversed(match_state.segments):
        if seq <= since_seq or len(segment_narrations) == MAX_SEGMENTS_PER_UPDATE:
            break
        segment_narrations.append(
            narrate_segment(segment, names, stand_in_seats.get(seq), hide_shown=hide_shown)
        )
    if len(segment_narrations) == 1:
        return segment_narrations[0]
    return [
        tuple(chain.from_iterable(narrations[index] for narrations in reversed(segment_narrations)))
        for index in range(len(names) + 1)
    ]
