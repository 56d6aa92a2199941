"""Tracks who has the host's permissions. docs/membership.md specifies the states."""

from functools import partial

from wildfour.table.state.presence import Presence
from wildfour.table.state.table_log import TableLog
from wildfour.table.timing.tasks import ScheduledTask, get_earliest_task


class HostRole:
    """The owner is `roster.host`. The acting host and the nudge depend on presence: not stored."""

    def __init__(self, log: TableLog, presence: Presence, timeout: float) -> None:
        self._log, self._presence, self._timeout = log, presence, timeout
        self.acting_id: int | None = None
        self._nudged_device: str | None = None
        self._nudged_at = 0.0

    @property
    def player_id(self) -> int | None:
        return self._log.roster.host if self.acting_id is None else self.acting_id

    @property
    def device(self) -> str | None:
        return self._log.roster.get_device(self.player_id)

    @property
    def nudge_deadline(self) -> float | None:
        return self._nudged_at + self._timeout if self._nudged_device else None

    def update(self) -> None:
        """Return the role to an active owner, and revoke it from an acting host with no seat."""
        roster = self._log.roster
        is_seated = any(person.id == self.acting_id for person in roster.seated_people)
        if not is_seated or roster.get_device(roster.host) in self._presence.active_devices:
            self.acting_id = None
        if self._nudged_device != self.device:
            self._nudged_device = None

    def start_nudge(self, now: float) -> None:
        """Start the idle timeout, unless it is running or the host is already away."""
        if self._nudged_device is None and self.device in self._presence.active_devices:
            self._nudged_device, self._nudged_at = self.device, now

    def record_activity(self, device: str) -> bool:
        """Cancel the nudge and the idle state of `device`. Return whether it had either."""
        was_nudged = device == self._nudged_device
        if was_nudged:
            self._nudged_device = None
        return self._presence.clear_idle(device) or was_nudged

    def get_next_task(self) -> ScheduledTask | None:
        deadline = self.nudge_deadline
        idle_task = None if deadline is None else (deadline, self._mark_idle)
        return get_earliest_task(idle_task, self._get_handover_task())

    def _mark_idle(self) -> None:
        assert self._nudged_device
        self._presence.mark_idle(self._nudged_device, since=self._nudged_at)
        self._nudged_device = None

    def _get_handover_task(self) -> ScheduledTask | None:
        """Schedule the seated person who has waited longest for an away host to act as host."""
        presence, device = self._presence, self.device
        if device is None or device in presence.active_devices:
            return None
        candidates = [
            (presence.get_change_time(person.device), person.id)
            for person in self._log.roster.seated_people
            if person.device and person.device in presence.active_devices
        ]
        if not candidates:
            return None
        waiting_since, player_id = min(candidates)
        due_time = max(presence.get_change_time(device), waiting_since) + self._timeout
        return due_time, partial(setattr, self, "acting_id", player_id)
