"""A table's output: log entries to store, messages to send, and jobs to run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from wildfour.protocol.messages import Error, Message
from wildfour.storage.batch import LogBatch
from wildfour.table.broadcast.broadcaster import Broadcaster
from wildfour.table.state.presence import Connection, Presence


@dataclass(frozen=True)
class BackgroundJob:
    """`work` runs on another thread. Then the table's writer calls one of the two callbacks."""

    work: Callable[[], Any]
    on_success: Callable[[Any], None]
    on_failure: Callable[[], None]
    is_hint: bool = False  # Hints use their own executor, so that they never delay the bots.


@dataclass
class OutputBatch(LogBatch):
    """The driver stores the `LogBatch` fields atomically, and only then sends `messages`."""

    messages: list[tuple[Connection, Message]] = field(default_factory=list)
    jobs: list[BackgroundJob] = field(default_factory=list)


class OutputSink:
    """Buffers the controllers' messages and jobs until `take_batch`."""

    def __init__(self, presence: Presence, broadcaster: Broadcaster) -> None:
        self._presence, self._broadcaster = presence, broadcaster
        self._batch = OutputBatch()

    def send(self, connection: Connection, message: Message) -> None:
        self._batch.messages.append((connection, message))

    def broadcast(self, message: Message) -> None:
        for connections in self._presence.connections.values():
            self._batch.messages += [(connection, message) for connection in connections]

    def broadcast_update(self, *notices: str, excluded: Connection | None = None) -> None:
        """Send each connection except `excluded` its view of the current state."""
        messages, connections = self._batch.messages, self._presence.connections
        for device, update in self._broadcaster.build_updates(notices).items():
            for connection in connections[device]:
                if connection is not excluded:
                    messages.append((connection, update))

    def close_connection(self, connection: Connection, code: str, message: str) -> None:
        """Remove `connection` from the presence, and send it a fatal error."""
        self._presence.remove_connection(connection, track_absence=False)
        self.send(connection, Error("", code, message, fatal=True))

    def submit_job(self, job: BackgroundJob) -> None:
        self._batch.jobs.append(job)

    def take_batch(self) -> OutputBatch:
        batch, self._batch = self._batch, OutputBatch()
        return batch
