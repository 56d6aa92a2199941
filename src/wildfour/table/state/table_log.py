"""A table's stored state. Every mutation is made here, and appends an entry."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from wildfour.formats import TABLE_LOG
from wildfour.game.actions import Action
from wildfour.game.records import create_result_line
from wildfour.game.seeds import SECRET_BYTES
from wildfour.kernel.state import MAX_PLAYERS
from wildfour.protocol.messages import Stage
from wildfour.storage.batch import LogBatch
from wildfour.storage.outcomes import MatchOutcome
from wildfour.table.dependencies import Dependencies
from wildfour.table.errors import RequestError
from wildfour.table.state.entries import (
    ActionApplied,
    LatecomersDealtIn,
    LobbyReopened,
    LogEntry,
    Receipt,
    Revocation,
    RosterChanged,
    RoundDealt,
    StandInReason,
    TableCreated,
    decode_entries,
    encode_entry,
)
from wildfour.table.state.group_outcomes import ActionTally, build_outcome
from wildfour.table.state.match_state import MatchState
from wildfour.table.state.roster import Roster

# Far more than a client can have in flight.
_MAX_RECEIPTS_PER_DEVICE = 32


@dataclass(frozen=True)
class ClosedMatch:
    match_state: MatchState
    roster: Roster
    tally: ActionTally


class TableLog:
    """`seq` is the sequence number of the latest entry. `drain_into` outputs the new entries."""

    def __init__(self, dependencies: Dependencies) -> None:
        self.roster = Roster()
        self.match_state: MatchState | None = None
        self.last_match: ClosedMatch | None = None  # Set only in the lobby that follows it.
        self.revocations: dict[str, list[Revocation]] = {}  # By device, until its next entry.
        self.agreed_rosters: dict[int, Roster] = {}  # The last that each member agreed to, by id.
        self.next_secret = b""
        self.seq = 0
        self.roster_change_count = 0
        self._pending_entries: list[bytes] = []
        self._pending_records: dict[str, str] = {}  # Finished rounds, by replay id.
        self._pending_outcomes: list[MatchOutcome] = []
        self._has_pending_match_end = False
        self._tally = ActionTally(0)  # Of the current match.
        self._dependencies = dependencies
        self._request_ids: dict[str, deque[str]] = defaultdict(
            lambda: deque(maxlen=_MAX_RECEIPTS_PER_DEVICE)
        )

    @classmethod
    def create(cls, roster: Roster, dependencies: Dependencies) -> Self:
        log, first_secret = cls(dependencies), dependencies.generate_next_secret(b"")
        log._append_entry(TableCreated(TABLE_LOG.version, roster, first_secret))
        return log

    @classmethod
    def restore(
        cls,
        encoded_entries: list[bytes],
        dependencies: Dependencies,
        *,
        replay_all_rounds: bool = False,
    ) -> Self:
        """Rebuild a log. Raise ValueError if `encoded_entries` is corrupt or of a newer format.

        Only the latest round is replayed, unless `replay_all_rounds` is true, which the record of
        the complete match requires.
        """
        log = cls(dependencies)
        entries = decode_entries(encoded_entries)
        last_deal_index = _find_last_index(entries, RoundDealt)
        lobby_index = _find_last_index(entries[:last_deal_index], LobbyReopened)
        replay_index = lobby_index if replay_all_rounds else last_deal_index
        deal_line = None
        try:
            for index, entry in enumerate(entries):
                if isinstance(entry, ActionApplied) and index > lobby_index:
                    if index > replay_index:
                        log._ensure_match().replay_action(log.seq + 1, entry.line, entry.stand_in)
                    elif deal_line and entry.result:
                        log._ensure_match().skip_round(deal_line, entry.result)
                elif isinstance(entry, RoundDealt) and index > lobby_index:
                    deal_line = entry.line
                    if isinstance(entry, LatecomersDealtIn):
                        log._ensure_match().add_seats(entry.roster)
                    if index >= replay_index:
                        log._ensure_match().replay_deal(log.seq + 1, deal_line)
                log._apply_entry(entry)
            log._validate_state()
        # The original message is dropped, because it could name a hidden card.
        except ValueError, TypeError, IndexError, RequestError:
            raise ValueError(f"This table is damaged at entry {index + 1}.") from None
        return log

    @property
    def stage(self) -> Stage:
        if self.match_state is None:
            return "lobby"
        if self.match_state.game.winner is None:
            return "playing"
        return "round_over" if self.match_state.match.winner is None else "match_over"

    def has_receipt(self, device: str, request_id: str) -> bool:
        return request_id in self._request_ids.get(device, ())

    def change_roster(
        self, roster: Roster, receipt: Receipt = None, revocations: Sequence[Revocation] = ()
    ) -> None:
        if roster != self.roster:
            self._append_entry(RosterChanged(roster, tuple(revocations), receipt=receipt))

    def reopen_lobby(self, roster: Roster, receipt: Receipt) -> None:
        if self.stage != "match_over":
            self.report_outcome(is_closed=True)
        self._append_entry(LobbyReopened(roster, receipt=receipt))

    def report_outcome(self, *, is_closed: bool = False) -> None:
        """Output the outcome of the current match, if there is one and the table has a group."""
        if self.match_state and self.roster.group:
            outcome = build_outcome(self.match_state, self._tally, self.roster, is_closed=is_closed)
            self._pending_outcomes.append(outcome)

    def report_closed_outcome(self, closed_match: ClosedMatch, linked_roster: Roster) -> None:
        """Output the outcome of `closed_match`, whose roster predates the table's group."""
        match_state, tally = closed_match.match_state, closed_match.tally
        outcome = build_outcome(match_state, tally, linked_roster, is_closed=True)
        self._pending_outcomes.append(outcome)

    def deal_round(self, receipt: Receipt = None) -> None:
        match_state = self._ensure_match()
        first_dealer = self._dependencies.create_rng("dealer").randrange(len(match_state.names))
        extended_roster = None
        if self.roster.latecomers:
            opening_score = match_state.match.opening_score
            extended_roster = self.roster.with_latecomers_seated(opening_score).with_host(())
        line = match_state.deal_round(self.seq + 1, self.next_secret, first_dealer, extended_roster)
        next_secret = self._dependencies.generate_next_secret(self.next_secret)
        self._append_entry(
            LatecomersDealtIn(line, next_secret, extended_roster, receipt=receipt)
            if extended_roster
            else RoundDealt(line, next_secret, receipt=receipt)
        )

    def apply_action(
        self, seat: int, action: Action, receipt: Receipt, stand_in_reason: StandInReason | None
    ) -> None:
        match_state = self._ensure_match()
        line = match_state.apply_action(self.seq + 1, seat, action, stand_in_reason)
        result_line = create_result_line(match_state.game)
        self._append_entry(ActionApplied(line, result_line, stand_in_reason, receipt=receipt))
        if result_line is None:
            return
        self.report_outcome()
        if replay_id := match_state.rounds[-1].replay:
            match = match_state.match
            self._pending_records[replay_id] = match.record(match.round_number)
            self._has_pending_match_end = match.winner is not None

    def drain_into(self, batch: LogBatch) -> None:
        """Move the entries and records added since the previous call to `batch`."""
        batch.entries, self._pending_entries = self._pending_entries, []
        batch.records, self._pending_records = self._pending_records, {}
        batch.outcomes, self._pending_outcomes = self._pending_outcomes, []
        batch.is_match_finished, self._has_pending_match_end = self._has_pending_match_end, False
        batch.first_seq = self.seq - len(batch.entries) + 1

    def _validate_state(self) -> None:
        """Raise ValueError or RequestError if well-formed entries gave an inconsistent state."""
        roster, match_state = self.roster, self.match_state
        roster.with_settings(roster.settings)
        if roster.host is not None:
            roster.get_member(roster.host)
        seat_count = len(roster.seats)
        if seat_count != match_state.game.players if match_state else seat_count > MAX_PLAYERS:
            raise ValueError(f"invalid seat count {seat_count}")
        if len(self.next_secret) != SECRET_BYTES:
            raise ValueError(f"next_secret has {len(self.next_secret)} bytes")

    def _ensure_match(self) -> MatchState:
        self.match_state = self.match_state or MatchState(self.roster, self._dependencies.arrange)
        return self.match_state

    def _append_entry(self, entry: LogEntry) -> None:
        self._apply_entry(entry)
        self._pending_entries.append(encode_entry(entry))

    def _apply_entry(self, entry: LogEntry) -> None:
        """Apply `entry` to everything except the rounds of `match_state`."""
        self.seq += 1
        if entry.receipt:
            device, request_id = entry.receipt
            self._request_ids[device].append(request_id)
            self.revocations.pop(device, None)
        match entry:
            case ActionApplied():
                self._tally.count_action(entry)
                if entry.result and self.match_state:
                    self.match_state.match.is_final_round = self.roster.last_round
                    left_ids = (member.id for member in self.roster.members if member.left)
                    self._tally.left_ids = frozenset(left_ids)
            case TableCreated():
                self.roster, self.next_secret = entry.roster, entry.next_secret
            case RosterChanged():
                self.roster = entry.roster
                self.roster_change_count += 1
                self._record_agreements(is_deal=False)
                for revocation in entry.revoked:
                    self.revocations.setdefault(revocation.device, []).append(revocation)
            case LobbyReopened():
                match_state = self.match_state
                self.last_match = (
                    ClosedMatch(match_state, self.roster, self._tally) if match_state else None
                )
                self._tally = ActionTally(0)
                self.roster, self.match_state = entry.roster, None
                self.roster_change_count += 1
            case RoundDealt():
                roster = entry.roster if isinstance(entry, LatecomersDealtIn) else self.roster
                self.roster, self.next_secret = roster.without_readiness(), entry.next_secret
                self.last_match = None
                self._tally.first_seq = self._tally.first_seq or self.seq
                self._tally.start_round(len(roster.seats))
                self._record_agreements(is_deal=True)

    def _record_agreements(self, *, is_deal: bool) -> None:
        """Update `agreed_rosters`, and drop former members. A deal is every seat's agreement."""
        previous_rosters, self.agreed_rosters = self.agreed_rosters, {}
        for member in self.roster.members:
            if member.ready or (is_deal and member.seated):
                self.agreed_rosters[member.id] = self.roster
            elif member.id in previous_rosters:
                self.agreed_rosters[member.id] = previous_rosters[member.id]


def _find_last_index(entries: Sequence[LogEntry], entry_type: type) -> int:
    """Return the index of the last entry of `entry_type`, or 0 if there is none."""
    indexes = reversed(range(len(entries)))
    return next((index for index in indexes if isinstance(entries[index], entry_type)), 0)
