"""The timing state of a match. `MatchController` mutates it, and `Broadcaster` reads it."""

from wildfour.protocol.messages import Countdown
from wildfour.table.dependencies import Dependencies
from wildfour.table.state.presence import Presence
from wildfour.table.state.table_log import TableLog
from wildfour.table.timing.last_round_timer import LastRoundTimer
from wildfour.table.timing.move_scheduler import MoveScheduler


class MatchTimers:
    def __init__(self, log: TableLog, presence: Presence, dependencies: Dependencies) -> None:
        self._log, self._presence = log, presence
        self._timing, self._clock = dependencies.timing, dependencies.clock
        self._rng = dependencies.create_rng("pace")
        self.scheduler: MoveScheduler | None = None  # Set while a round is in play.
        self.stand_ins: set[int] = set()  # The seats of away people, for whom a bot plays.
        self.last_round = LastRoundTimer(log, dependencies)
        self.is_running = False
        self.scores_shown_at = 0.0
        if log.stage == "playing":
            self.create_scheduler()

    @property
    def hold_ms(self) -> int:
        scheduler = self.scheduler
        return self.get_ms_until(scheduler.hold_ends_at) if scheduler and self.is_running else 0

    @property
    def countdown(self) -> Countdown | None:
        if not self.is_running:
            return None
        if self.scheduler and (timeout := self.scheduler.get_turn_timeout()):
            remaining_ms = self.get_ms_until(timeout.deadline)
            return Countdown(timeout.reason, remaining_ms, int(timeout.duration * 1e3))
        if deal_timeout := self.get_deal_timeout():
            deadline, duration = deal_timeout
            if deadline > self._clock():
                return Countdown("deal", self.get_ms_until(deadline), int(duration * 1e3))
        return None

    @property
    def timed_out_seats(self) -> set[int]:
        """The seats whose turn timer expired this round, and whose person has not acted since."""
        seat = self.scheduler.timed_out_seat if self.scheduler else None
        current_seats = set() if seat is None else {seat}
        match_state = self._log.match_state
        return match_state.timed_out_seats | current_seats if match_state else current_seats

    def get_ms_until(self, deadline: float | None) -> int:
        return 0 if deadline is None else round(max(0.0, deadline - self._clock()) * 1e3)

    def is_automatic(self, seat: int) -> bool:
        return self.scheduler is not None and self.scheduler.is_automatic(seat)

    def create_scheduler(self) -> MoveScheduler:
        """Replace `scheduler` with one for the current round."""
        assert self._log.match_state
        game, roster = self._log.match_state.game, self._log.roster
        self.scheduler = MoveScheduler(
            game, self._timing, roster, self._presence, self.stand_ins, self._rng
        )
        return self.scheduler

    def get_deal_timeout(self) -> tuple[float, float] | None:
        """Return the deadline and duration after which the next round is dealt automatically."""
        if self._log.stage != "round_over":
            return None
        roster, timing, presence = self._log.roster, self._timing, self._presence
        people = roster.seated_people
        active_people = [person for person in people if person.device in presence.active_devices]
        timeouts = []
        if roster.settings.timer or not active_people:
            timeouts.append((self.scores_shown_at + timing.scores_timeout, timing.scores_timeout))
        if active_people and all(person.ready for person in active_people):
            # Everyone who is not ready is away, and may only be reloading the page.
            away_times = [
                presence.get_change_time(str(person.device))
                for person in people
                if not person.ready
            ]
            deadline = max(away_times) + timing.away_timeout if away_times else self.scores_shown_at
            timeouts.append((deadline, timing.away_timeout))
        return min(timeouts, default=None)
