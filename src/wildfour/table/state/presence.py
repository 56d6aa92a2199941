"""Tracks which devices are connected, and since when. Presence is not stored."""

import hashlib
import secrets
from collections.abc import Callable, KeysView, Set
from dataclasses import dataclass


@dataclass(eq=False)
class Connection:
    link: str | None = None  # The table's URL, for this client to share.
    shared: bool = False  # Whether `link` works from other machines.
    device: str = ""  # Set when its `Hello` is accepted.
    is_display: bool = False


def generate_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """Return the id of the device that holds `token`."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class Presence:
    """A device is connected while it has any connection, and active while it is also not idle."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.connections: dict[str, list[Connection]] = {}
        self.devices: KeysView[str] = self.connections.keys()  # A live view.
        self._clock = clock
        self._created_at = clock()
        self._changed_at: dict[str, float] = {}
        self._idle_since: dict[str, float] = {}

    @property
    def active_devices(self) -> Set[str]:
        return self.devices - self._idle_since.keys() if self._idle_since else self.devices

    def __contains__(self, connection: Connection) -> bool:
        return connection in self.connections.get(connection.device, ())

    def get_change_time(self, device: str) -> float:
        """Return when `device` last connected, disconnected, or became idle or active."""
        return self._idle_since.get(device, self._changed_at.get(device, self._created_at))

    def is_idle(self, device: str | None) -> bool:
        return device in self._idle_since

    def mark_idle(self, device: str, since: float) -> None:
        self._idle_since[device] = since

    def clear_idle(self, device: str) -> bool:
        """Return whether `device` was idle."""
        was_idle = self._idle_since.pop(device, None) is not None
        if was_idle and device in self.connections:
            self._changed_at[device] = self._clock()
        return was_idle

    def add_connection(self, connection: Connection) -> None:
        if connection.device not in self.connections:
            self._changed_at[connection.device] = self._clock()
        self.connections.setdefault(connection.device, []).append(connection)

    def remove_connection(self, connection: Connection, *, track_absence: bool) -> None:
        """If `track_absence` is true, keep the time at which the device disconnected."""
        device_connections = self.connections[connection.device]
        device_connections.remove(connection)
        if not device_connections:
            del self.connections[connection.device], self._changed_at[connection.device]
            if track_absence:
                self._changed_at[connection.device] = self._clock()
