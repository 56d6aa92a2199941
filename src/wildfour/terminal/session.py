"""Running either client, from connection to disconnection."""

import asyncio
from contextlib import nullcontext, suppress

from wildfour.terminal.client import Client
from wildfour.terminal.diagnostics import defer_log_output
from wildfour.terminal.plain.console import Console
from wildfour.terminal.plain.session import PlainSession
from wildfour.terminal.transport.local import LocalTransport
from wildfour.terminal.transport.remote import RemoteTransport


def run_session(
    transport: LocalTransport | RemoteTransport, client: Client, *, is_plain: bool
) -> None:
    """Return when the player quits, the input ends, or the table reports a fatal error."""
    with nullcontext() if is_plain else defer_log_output(), suppress(EOFError, KeyboardInterrupt):
        asyncio.run(_run_client(transport, client, is_plain))


async def _run_client(
    transport: LocalTransport | RemoteTransport, client: Client, is_plain: bool
) -> None:
    async with transport.connect():
        if not is_plain:
            from wildfour.terminal.full_screen.app import TableApp  # Textual is slow to import.

            await TableApp(client).run_until_exit()
        elif isinstance(transport, LocalTransport):
            await PlainSession(client, Console()).run_lockstep(transport)
        else:
            console = Console()
            with console.enable_line_editing():
                await PlainSession(client, console).run_real_time()
