"""The unit of an atomic append to a table's log."""

from dataclasses import dataclass, field

from wildfour.storage.database import Operation
from wildfour.storage.outcomes import MatchOutcome


@dataclass
class LogBatch:
    """Encoded log entries, numbered from `first_seq`, and the records of the rounds they end."""

    first_seq: int = 0
    entries: list[bytes] = field(default_factory=list)
    records: dict[str, str] = field(default_factory=dict)  # By replay id.
    is_match_finished: bool = False  # Retention then no longer treats the table as abandoned.
    outcomes: list[MatchOutcome] = field(default_factory=list)  # Only at a group's table.
    # Further writes, which run after the inserts and in the same transaction.
    operations: list[Operation[None]] = field(default_factory=list)
