"""The interface between a `Client` and a local or remote table."""

from dataclasses import dataclass
from typing import Protocol

from wildfour.protocol.messages import Message
from wildfour.protocol.requests import Request


@dataclass(frozen=True)
class ConnectionLost:
    """The connection was lost, and the transport is reconnecting."""


type TransportMessage = Message | ConnectionLost


class Transport(Protocol):
    @property
    def is_compiling(self) -> bool:
        """Whether compilation is noticeably delaying a bot's move or a hint."""

    @property
    def compile_progress(self) -> tuple[int, int]:
        """The counts of the finished compilation steps and of all steps."""

    def send(self, request: Request) -> None:
        """Queue `request` without blocking."""

    async def receive(self) -> TransportMessage: ...

    async def fetch_record(self, replay_id: str) -> str:
        """Return a record that includes the finished round `replay_id`, or raise OSError."""


class LockstepTransport(Transport, Protocol):
    """A transport to a table that waits whenever this player has a legal action."""

    async def receive_unless_idle(self) -> TransportMessage | None:
        """Return the next message, or None once the table is waiting for input."""

    def decline(self) -> None:
        """Decline the current opportunity to catch or to jump in."""
