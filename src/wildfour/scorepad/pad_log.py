"""A pad's stored state. Every mutation appends one entry, and entries alone rebuild the state."""

from typing import Any, Self

import msgspec

from wildfour.formats import PAD_LOG
from wildfour.language import _
from wildfour.protocol.pads import EntryOutcome
from wildfour.scorepad.roster import Roster
from wildfour.scorepad.rounds import Conflict, StoredRound
from wildfour.scorepad.scoresheet import Scoresheet
from wildfour.storage.batch import LogBatch
from wildfour.table.errors import RequestError
from wildfour.table.state.entries import Receipt, check_log_version

MAX_ENTRIES = 10_000


class PadEntry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each field that is set is one change. Field names are part of the stored format."""

    version: int | None = None  # Only in the first entry.
    receipt: Receipt = None
    response: tuple[EntryOutcome, int] | None = None  # With a round id, to repeat on a retry.
    roster: Roster | None = None
    round: StoredRound | None = None  # It replaces any round with its id.
    dealer: int | None = None  # Of the round after the last one.
    opened_conflict: Conflict | None = None
    closed_conflict_id: int | None = None


_decoder = msgspec.json.Decoder(PadEntry)


class PadLog:
    """`seq` is the sequence number of the latest entry. `drain_into` outputs the new entries."""

    def __init__(self, roster: Roster) -> None:
        self.seq = 0
        self.roster = roster
        self.scoresheet = Scoresheet(roster)
        self.rounds: dict[int, StoredRound] = {}  # By id, including those that are undone.
        self.undone_ids: list[int] = []  # In the order in which they were undone.
        self.conflicts: dict[int, Conflict] = {}
        self.responses: dict[Receipt, tuple[EntryOutcome, int] | None] = {}
        self._pending_entries: list[bytes] = []

    @classmethod
    def create(cls, roster: Roster) -> Self:
        log = cls(roster)
        log.append_entry(version=PAD_LOG.version, roster=roster)
        return log

    @classmethod
    def restore(cls, encoded_entries: list[bytes]) -> Self:
        """Raise ValueError if `encoded_entries` is corrupt, or has an unsupported version."""
        check_log_version(PAD_LOG, encoded_entries)
        try:
            entries = [*map(_decoder.decode, encoded_entries)]
            if entries[0].roster is None:
                raise ValueError("the first entry has no roster")
            log = cls(entries[0].roster)
            for entry in entries:
                log._apply_entry(entry)
        except (ValueError, LookupError, RecursionError) as error:
            raise ValueError(f"This score pad is damaged: {error}.") from None
        return log

    @property
    def has_rounds(self) -> bool:
        """Whether any round, or any entry that may become one, depends on the scoring and teams."""
        return bool(self.scoresheet.rounds or self.conflicts)

    def append_entry(self, **fields: Any) -> None:
        """Append a `PadEntry` with `fields`. Raise RequestError if the log is full."""
        if self.seq >= MAX_ENTRIES:
            raise RequestError("too_many", _("This pad has changed too often: start a new one."))
        entry = PadEntry(**fields)
        self._apply_entry(entry)
        self._pending_entries.append(msgspec.json.encode(entry))

    def drain_into(self, batch: LogBatch) -> None:
        batch.entries, self._pending_entries = self._pending_entries, []
        batch.first_seq = self.seq - len(batch.entries) + 1

    def _apply_entry(self, entry: PadEntry) -> None:
        self.seq += 1
        if entry.receipt:
            self.responses[entry.receipt] = entry.response
        if entry.roster:
            self.roster = entry.roster
            self.scoresheet.set_roster(entry.roster)
        if stored_round := entry.round:
            previous = self.rounds.get(stored_round.id)
            was_undone = previous is not None and previous.is_undone
            if stored_round.is_undone and not was_undone:
                self.undone_ids.append(stored_round.id)
            elif was_undone and not stored_round.is_undone:
                self.undone_ids.remove(stored_round.id)
            self.rounds[stored_round.id] = stored_round
            self.scoresheet.set_round(stored_round)
        if entry.dealer:
            self.scoresheet.set_next_dealer(entry.dealer)
        if entry.opened_conflict:
            self.conflicts[entry.opened_conflict.id] = entry.opened_conflict
        if entry.closed_conflict_id:
            del self.conflicts[entry.closed_conflict_id]
