"""Handles the requests that add or change rounds, and reconciles concurrent entries."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wildfour.language import _, all_of
from wildfour.protocol import pads
from wildfour.scorepad.pad_log import PadLog
from wildfour.scorepad.rounds import Conflict, RoundInput, StoredRound, build_hand
from wildfour.scorepad.scoring import list_scoring_seats
from wildfour.table.errors import RequestError
from wildfour.table.state.entries import Receipt

MAX_ROUNDS = 1000  # Counting those that are undone.
MAX_CONFLICTS = 50
MAX_DEVICES_PER_ROUND = 100  # Each log entry for a round repeats its `entry_numbers`.

type EntryResponse = tuple[pads.EntryOutcome, int]


class RoundController:
    def __init__(self, log: PadLog) -> None:
        self._log = log

    def add_round(self, device: str, request: pads.AddRound, receipt: Receipt) -> EntryResponse:
        """Append the round, unless it describes one that its author had not seen.

        Each such round absorbs at most one entry of a device, so that a device which entered
        several rounds offline keeps those that nobody else entered.
        """
        log, scoresheet = self._log, self._log.scoresheet
        if not log.roster.is_started:
            raise RequestError("wrong_stage", _("The host has not started the match yet."))
        dealt_ids = [
            player.id
            for player in log.roster.players
            if player.is_seated and player.seated_seq <= request.seen_seq
        ]
        round_input = self._build_complete_input(request, dealt_ids)
        unseen_rounds = [
            stored_round
            for stored_round in scoresheet.rounds[scoresheet.find_index(request.seen_seq + 1) :]
            if stored_round.entry_numbers.get(device, request.number) == request.number
        ]
        if not unseen_rounds:
            if scoresheet.get_standings().winners:
                raise RequestError("match_over", _("The match is over."))
            new_round = self._create_round(round_input, {device: request.number})
            return self._append_response("stored", new_round.id, receipt, round=new_round)
        equal_rounds = [old for old in unseen_rounds if self._is_equivalent(old.input, round_input)]
        old_round = (equal_rounds or unseen_rounds)[0]
        entry_numbers = old_round.entry_numbers | {device: request.number}
        if len(entry_numbers) > MAX_DEVICES_PER_ROUND:
            raise RequestError("too_many", _("This pad has changed too often: start a new one."))
        old_round = replace(old_round, entry_numbers=entry_numbers)
        if equal_rounds:
            return self._append_response("duplicate", old_round.id, receipt, round=old_round)
        return self._open_conflict(old_round, round_input, receipt)

    def correct_round(
        self, device: str, request: pads.CorrectRound, receipt: Receipt
    ) -> EntryResponse:
        old_round = self._get_round(request.round)
        round_input = self._build_complete_input(request, old_round.input.seats, is_correction=True)
        if old_round.is_undone:
            return self._open_conflict(old_round, round_input, receipt)
        if old_round.input_seq > request.seen_seq and old_round.input_device != device:
            if self._is_equivalent(old_round.input, round_input):
                return self._append_response("duplicate", old_round.id, receipt)
            return self._open_conflict(old_round, round_input, receipt)
        new_round = self._replace_input(old_round, round_input, device)
        conflict_id = self._find_conflict_id(
            old_round.id, round_input
        )  # The correction settles it.
        return self._append_response(
            "stored", new_round.id, receipt, round=new_round, closed_conflict_id=conflict_id
        )

    def confirm_round(self, request: pads.ConfirmRound, receipt: Receipt) -> None:
        old_round = self._get_round(request.round)
        new_round = replace(old_round, input=replace(old_round.input, is_confirmed=True))
        self._log.append_entry(receipt=receipt, round=new_round)

    def undo_round(self, request: pads.UndoRound, receipt: Receipt) -> None:
        old_round = self._get_round(request.round)
        if not request.undone:
            self._require_scorable(old_round.input)
        self._log.append_entry(receipt=receipt, round=replace(old_round, is_undone=request.undone))

    def resolve_conflict(self, request: pads.ResolveConflict, receipt: Receipt) -> None:
        log, new_round = self._log, None
        if (conflict := log.conflicts.get(request.conflict)) is None:
            raise RequestError("stale", _("Someone has already decided about that entry."))
        if request.resolution != "discard":
            self._require_scorable(conflict.input)
        if request.resolution == "replace":
            new_round = self._replace_input(log.rounds[conflict.round_id], conflict.input, None)
        elif request.resolution == "append":
            new_round = self._create_round(conflict.input, {})
        log.append_entry(receipt=receipt, round=new_round, closed_conflict_id=conflict.id)

    def build_preview_input(self, request: pads.PreviewRound) -> RoundInput:
        if request.round is None:
            return self._build_input(request.winner, request.hands, self._log.roster.seats)
        seats = self._get_round(request.round).input.seats
        return self._build_input(request.winner, request.hands, seats, is_correction=True)

    def _build_input(
        self,
        winner: int,
        hand_inputs: Sequence[pads.HandInput],
        dealt_ids: Sequence[int],
        *,
        is_correction: bool = False,
    ) -> RoundInput:
        """The round seats `dealt_ids`, and every other player whom the entry names."""
        roster = self._log.roster
        hands = [build_hand(hand, roster.get_player(hand.player).name) for hand in hand_inputs]
        if len({hand.player for hand in hands}) < len(hands):
            raise RequestError("bad_hand", "hands lists a player more than once.")
        if any(hand.player == winner and (hand.cards or hand.points) for hand in hands):
            message = _("{name} went out, and so has no cards.", name=roster.names[winner])
            raise RequestError("bad_hand", message)
        player_ids = {*dealt_ids, winner, *(hand.player for hand in hands)}
        player_ids.add(roster.get_player(winner).former_partner or winner)
        seats = tuple(player.id for player in roster.players if player.id in player_ids)
        if is_correction and {*seats} == {*dealt_ids}:
            seats = tuple(dealt_ids)  # The players may have changed seats since.
        roster.require_valid_seating(seats)
        return RoundInput(seats, winner, tuple(hand for hand in hands if hand.player != winner))

    def _build_complete_input(
        self,
        request: pads.AddRound | pads.CorrectRound,
        dealt_ids: Sequence[int],
        *,
        is_correction: bool = False,
    ) -> RoundInput:
        round_input = self._build_input(
            request.winner, request.hands, dealt_ids, is_correction=is_correction
        )
        self._require_scorable(round_input)
        return replace(round_input, is_confirmed=request.confirmed)

    def _require_scorable(self, round_input: RoundInput) -> None:
        """Raise RequestError unless `round_input` is complete under the current settings."""
        self._require_current_teams(round_input.seats)
        entered_ids, names = {hand.player for hand in round_input.hands}, self._log.roster.names
        scoring_ids = self._get_scoring_points(round_input)
        if missing := [
            names[player_id] for player_id in scoring_ids if player_id not in entered_ids
        ]:
            message = _("The cards of {names} are missing.", names=all_of(missing))
            raise RequestError("missing_hand", message)

    def _require_current_teams(self, seats: Sequence[int]) -> None:
        """Raise RequestError unless `seats` is valid, and pairs nobody with another partner."""
        roster = self._log.roster
        roster.require_valid_seating(seats)
        roster.require_valid_seating(roster.seats)
        known_teams = {*map(frozenset, roster.list_all_teams())}
        if not known_teams.issuperset(map(frozenset, roster.list_teams(seats))):
            raise RequestError("bad_seating", _("The seats have just changed: look again."))

    def _get_scoring_points(self, round_input: RoundInput) -> dict[int, int]:
        """Return the points of each hand that affects a total, by player id."""
        seats, hand_points = round_input.seats, round_input.list_hand_points()
        settings, winner_seat = self._log.roster.settings, seats.index(round_input.winner)
        scoring_seats = list_scoring_seats(settings, len(seats), winner_seat)
        return {seats[seat]: hand_points[seat] for seat in scoring_seats}

    def _is_equivalent(self, first: RoundInput, second: RoundInput) -> bool:
        get_points = self._get_scoring_points
        return first.winner == second.winner and get_points(first) == get_points(second)

    def _get_round(self, round_id: int) -> StoredRound:
        if round_id not in self._log.rounds:
            raise RequestError("no_such_round", f"No round has the id {round_id}.")
        return self._log.rounds[round_id]

    def _create_round(self, round_input: RoundInput, entry_numbers: dict[str, int]) -> StoredRound:
        if len(self._log.rounds) >= MAX_ROUNDS:
            message = _("A pad holds {most} rounds: start a new one.", most=MAX_ROUNDS)
            raise RequestError("too_many", message)
        seq = self._log.seq + 1
        return StoredRound(seq, round_input, seq, next(iter(entry_numbers), None), entry_numbers)

    def _replace_input(
        self, old_round: StoredRound, round_input: RoundInput, device: str | None
    ) -> StoredRound:
        seq = self._log.seq + 1
        return replace(
            old_round, input=round_input, input_seq=seq, input_device=device, is_undone=False
        )

    def _find_conflict_id(self, round_id: int, round_input: RoundInput) -> int | None:
        for conflict in self._log.conflicts.values():
            if conflict.round_id == round_id and self._is_equivalent(conflict.input, round_input):
                return conflict.id
        return None

    def _open_conflict(
        self, old_round: StoredRound, round_input: RoundInput, receipt: Receipt
    ) -> EntryResponse:
        """Equal entries share one conflict, so that its resolution cannot append both."""
        if self._find_conflict_id(old_round.id, round_input):
            return self._append_response("conflict", old_round.id, receipt, round=old_round)
        if len(self._log.conflicts) >= MAX_CONFLICTS:
            raise RequestError("too_many", _("Decide about the entries that differ first."))
        conflict = Conflict(self._log.seq + 1, old_round.id, round_input)
        return self._append_response(
            "conflict", old_round.id, receipt, round=old_round, opened_conflict=conflict
        )

    def _append_response(
        self, outcome: pads.EntryOutcome, round_id: int, receipt: Receipt, **changes: Any
    ) -> EntryResponse:
        self._log.append_entry(receipt=receipt, response=(outcome, round_id), **changes)
        return outcome, round_id
