"""Running a `BotPlayer` on a connection, and printing what happens at its table."""

import asyncio
from collections.abc import Iterator

from wildfour.bots.threads import DaemonThreadPool
from wildfour.language.local import _
from wildfour.protocol.messages import Error, Update
from wildfour.terminal.bot.player import RETRYABLE_ERROR_CODES, BotPlayer
from wildfour.terminal.sentences import sanitize_text
from wildfour.terminal.transport.base import ConnectionLost
from wildfour.terminal.transport.remote import RemoteTransport

RETRY_DELAY_SECONDS = 1.0


async def run_bot_session(transport: RemoteTransport, player: BotPlayer, *, stays: bool) -> None:
    """Play until a match with the bot in it ends, or with `stays` until an exception."""
    printed_alerts: set[str] = set()
    # The bot runs in a thread, so that a slow one neither drops the connection nor blocks Ctrl-C.
    with DaemonThreadPool(1) as executor:
        async with transport.connect():
            while True:
                message = await transport.receive()
                if isinstance(message, ConnectionLost):
                    print(_("Connection lost. Reconnecting…"), flush=True)
                    continue
                previous_stage = player.update and player.update.room.stage
                player.handle_message(message)
                if isinstance(message, Update):
                    is_match_end = message.room.stage == "match_over" != previous_stage
                    for line in _generate_lines(message, printed_alerts, is_match_end):
                        print(sanitize_text(line), flush=True)
                    if is_match_end and previous_stage and player.is_seated and not stays:
                        return
                elif isinstance(message, Error) and message.code in RETRYABLE_ERROR_CODES:
                    print(sanitize_text(message.message), flush=True)
                    await asyncio.sleep(RETRY_DELAY_SECONDS)
                if request := await asyncio.wrap_future(executor.submit(player.choose_request)):
                    transport.send(request)


def _generate_lines(update: Update, printed_alerts: set[str], is_match_end: bool) -> Iterator[str]:
    yield from update.notices
    yield from (alert.text for alert in update.alerts if alert.text not in printed_alerts)
    printed_alerts.update(alert.text for alert in update.alerts)
    if update.views and not update.catch_up:
        yield from (narrated.text for narrated in update.views[0].events if narrated.text)
    result = update.game and update.game.result
    if is_match_end and result and result.match_text:
        yield result.match_text
