"""The finished rounds of a match, as every view of a later round shares them."""

from wildfour.game.event_decoding import redact_events
from wildfour.inference.memory_update import observe_history
from wildfour.jit.structs import copy_struct
from wildfour.kernel.memory import Memory, OpponentStats
from wildfour.kernel.state import NOBODY, Public


class MatchHistory(tuple[bytes, ...]):
    """One event log per finished round, redacted for a spectator.

    It memoizes the opponent statistics, so that each round is read only once in a match.
    """

    # A count of leading rounds, and their statistics. One attribute, so threads see a valid pair.
    _memoized_stats: tuple[int, OpponentStats] = 0, OpponentStats()

    def with_round(self, event_log: bytes | bytearray) -> MatchHistory:
        """Return this history followed by the round whose unredacted log is `event_log`."""
        history = MatchHistory((*self, redact_events(event_log, NOBODY)))
        history._memoized_stats = self._memoized_stats
        return history

    def get_opponent_stats(self, public_state: Public) -> OpponentStats:
        """Return the statistics after the last round. Only the options and seat count are read."""
        round_count, stats = self._memoized_stats
        if round_count < len(self):
            memory = Memory(seat=NOBODY, assumes_no_voluntary_draw=True)
            copy_struct(memory, stats)
            match_state = public_state.copy()
            match_state.scores[0] = 1  # With no score, each round would start a new match.
            observe_history(memory, match_state, b"".join(self[round_count:]))
            stats = OpponentStats.from_buffer_copy(memory)
            self._memoized_stats = len(self), stats
        return stats


EMPTY_HISTORY = MatchHistory()
