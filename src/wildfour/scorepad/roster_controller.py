"""Handles the requests that change a pad's players, settings or stage."""

import random

from msgspec.structs import replace

from wildfour.kernel.state import MAX_PLAYERS
from wildfour.language import _, all_of, ngettext
from wildfour.protocol import pads
from wildfour.scorepad.pad_log import PadLog
from wildfour.scorepad.roster import Roster
from wildfour.table.errors import RequestError
from wildfour.table.state.entries import Receipt
from wildfour.table.state.presence import Presence
from wildfour.table.state.table_rules import convert_target, get_rules, normalize_settings

type RosterRequest = (
    pads.ConfigurePad
    | pads.AddPlayers
    | pads.ClaimPlayer
    | pads.RenamePlayer
    | pads.SeatPlayer
    | pads.OrderPlayers
    | pads.SetDealer
    | pads.AgreeToRules
    | pads.TakeHost
    | pads.StartScoring
    | pads.FinishMatch
    | pads.LinkNextPad
)


class RosterController:
    def __init__(self, log: PadLog, presence: Presence, rng: random.Random) -> None:
        self._log, self._presence, self._rng = log, presence, rng

    def handle_request(self, device: str, request: RosterRequest, receipt: Receipt) -> None:
        log = self._log
        if isinstance(request, pads.SetDealer):
            if request.player not in log.roster.seats:
                raise RequestError("no_such_player", _("That player is no longer at this table."))
            log.append_entry(receipt=receipt, dealer=request.player)
            return
        roster, dealer = self._build_roster(device, request), None
        if log.has_rounds or len(roster.seats) > MAX_PLAYERS:
            roster.require_valid_seating(roster.seats)
        if roster.is_started and not log.roster.is_started and not log.scoresheet.has_dealer:
            dealer = self._rng.choice(roster.seats)
        changed_roster = None if roster == log.roster else roster
        log.append_entry(receipt=receipt, roster=changed_roster, dealer=dealer)

    @property
    def _has_fixed_teams(self) -> bool:
        return self._log.has_rounds and get_rules(self._log.roster.settings).partners

    def _build_roster(self, device: str, request: RosterRequest) -> Roster:
        roster = self._log.roster
        if isinstance(request, pads.ConfigurePad | pads.StartScoring) and device != roster.host:
            raise RequestError("not_host", _("Only the host can do that."))
        match request:
            case pads.ConfigurePad():
                return self._configure_pad(request)
            case pads.StartScoring():
                return self._start_scoring(request.force)
            case pads.AddPlayers():
                return self._add_players(device, request)
            case pads.SeatPlayer():
                return self._seat_player(request.player, request.seated)
            case pads.OrderPlayers():
                return self._order_players(request.order)
            case pads.RenamePlayer():
                return roster.with_name(request.player, request.name)
            case pads.ClaimPlayer():
                return self._claim_player(device, request)
            case pads.AgreeToRules():
                return self._agree_to_rules(device, request)
            case pads.TakeHost():
                if roster.host != device and roster.host in self._presence.devices:
                    raise RequestError("not_host", _("Only the host can do that."))
                return replace(roster, host=device)
            case pads.FinishMatch():
                return self._finish_match(request.finished)
        assert isinstance(request, pads.LinkNextPad)
        return replace(roster, next_pad=roster.next_pad or request.pad)

    def _configure_pad(self, request: pads.ConfigurePad) -> Roster:
        roster = self._log.roster
        settings = request.settings or roster.settings
        settings = normalize_settings(convert_target(roster.settings, settings))
        old_rules, new_rules = get_rules(roster.settings), get_rules(settings)
        keeps_scoring = all(
            getattr(old_rules, name) == getattr(new_rules, name) for name in ("scoring", "partners")
        )
        if self._log.has_rounds and not keeps_scoring:
            message = _("Scoring and partners are fixed once a round has been entered.")
            raise RequestError("bad_settings", message)
        changed = replace(
            roster, settings=replace(settings, timer=None), deck=request.deck or roster.deck
        )
        if not new_rules.partners:
            changed = changed.with_changed_players(roster.names, former_partner=None)
        for seats in {stored_round.input.seats for stored_round in self._log.scoresheet.rounds}:
            changed.require_valid_seating(seats)
        return replace(changed, revision=roster.revision + (changed != roster))

    def _start_scoring(self, is_forced: bool) -> Roster:
        roster = self._log.roster
        if reason := roster.explain_invalid_seating(roster.seats):
            raise RequestError("cannot_start", reason)
        names = [player.name for player in roster.list_undecided_players()]
        if names and not is_forced and not roster.is_started:
            message = ngettext(
                "Waiting for {names} to agree.",
                "Waiting for {names} to agree.",
                len(names),
                names=all_of(names),
            )
            raise RequestError("not_agreed", message)
        return replace(roster, is_started=True)

    def _finish_match(self, is_finished: bool) -> Roster:
        roster, rounds = self._log.roster, self._log.scoresheet.rounds
        if not is_finished:
            return replace(roster, final_round_id=None, final_seats=())
        if not rounds:
            raise RequestError("wrong_stage", _("There is no match to end."))
        if roster.final_round_id == rounds[-1].id:
            return roster
        return replace(roster, final_round_id=rounds[-1].id, final_seats=roster.seats)

    def _add_players(self, device: str, request: pads.AddPlayers) -> Roster:
        if self._has_fixed_teams and len(request.names) != 2:
            raise _create_pair_error()
        roster = self._log.roster.with_new_players(
            request.names,
            seated_seq=self._log.seq + 1,
            device=device if request.claim else None,
            opening_score=request.score,
        )
        return roster.with_opposite_seats(*roster.seats[-2:]) if self._has_fixed_teams else roster

    def _seat_player(self, player_id: int, is_seated: bool) -> Roster:
        """Partners leave and return together. Before the start, a player who leaves is deleted."""
        roster = self._log.roster
        player = roster.get_player(player_id)
        if player.is_seated == is_seated:
            return roster
        if not roster.is_started:
            return roster.without_player(player_id)
        changes = {"is_seated": is_seated, "seated_seq": self._log.seq + 1}
        if not self._has_fixed_teams:
            pair_ids = [player_id, player.former_partner or player_id]
            roster = roster.with_changed_players(pair_ids, former_partner=None)
            return roster.with_changed_players([player_id], **changes)
        if is_seated:
            if player.former_partner is None:
                raise _create_pair_error()
            pair = player_id, player.former_partner
            roster = roster.with_changed_players(pair, former_partner=None, **changes)
            return roster.with_opposite_seats(*pair)
        team = next(team for team in roster.list_teams(roster.seats) if player_id in team)
        if len(roster.list_teams(roster.seats)) <= 2:
            raise _create_pair_error()
        for leaver_id, partner_id in (team, team[::-1]):
            roster = roster.with_changed_players([leaver_id], former_partner=partner_id, **changes)
        return roster

    def _order_players(self, order: tuple[int, ...]) -> Roster:
        roster = self._log.roster
        ordered = roster.with_order(order)
        if self._has_fixed_teams:
            old_teams, new_teams = roster.list_teams(roster.seats), roster.list_teams(order)
            if {*map(frozenset, old_teams)} != {*map(frozenset, new_teams)}:
                message = _("Scoring and partners are fixed once a round has been entered.")
                raise RequestError("bad_seating", message)
        return ordered

    def _claim_player(self, device: str, request: pads.ClaimPlayer) -> Roster:
        """Any device may claim any player, because a claim grants nothing but their agreement."""
        roster = self._log.roster
        is_on_device = roster.get_player(request.player).device == device
        if is_on_device == request.claimed:
            return roster
        new_device = device if request.claimed else None
        return roster.with_changed_players(
            [request.player], device=new_device, agreed_revision=None
        )

    def _agree_to_rules(self, device: str, request: pads.AgreeToRules) -> Roster:
        roster = self._log.roster
        if not (player_ids := [player.id for player in roster.players if player.device == device]):
            raise RequestError("not_yours", _("Only someone with a seat can do that."))
        if request.agreed and request.revision != roster.revision:
            raise RequestError("stale", _("The rules have just changed: look again, then agree."))
        revision = roster.revision if request.agreed else None
        return roster.with_changed_players(player_ids, agreed_revision=revision)


def _create_pair_error() -> RequestError:
    message = _(
        "Partners join and leave as a pair, and two pairs must stay. "
        "To hand a seat to someone else, rename its player."
    )
    return RequestError("bad_seating", message)
