"""Converts between the table's clock and `Roster.last_round_at`, which is a Unix time."""

from wildfour.table.dependencies import Dependencies
from wildfour.table.state.table_log import TableLog


class LastRoundTimer:
    def __init__(self, log: TableLog, dependencies: Dependencies) -> None:
        self._log, self._clock = log, dependencies.clock
        self._unix_offset = dependencies.wall_clock() - dependencies.clock()

    @property
    def deadline(self) -> float | None:
        """The time on the table's clock at which `Roster.last_round` must be set."""
        unix_time = self._log.roster.last_round_at
        if unix_time is None or self._log.stage == "match_over":
            return None
        return unix_time - self._unix_offset

    def get_unix_time(self, delay_seconds: float) -> float:
        return self._clock() + self._unix_offset + delay_seconds
