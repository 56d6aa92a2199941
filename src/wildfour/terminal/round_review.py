"""The review of the round that has just ended, for both clients."""

import asyncio
from collections.abc import Sequence

from wildfour.bots.threads import DaemonThreadPool
from wildfour.game.match import Match
from wildfour.language.local import _, translate
from wildfour.protocol.settings import BotLevel
from wildfour.terminal.client import Client
from wildfour.terminal.diagnostics import format_error


def can_review(client: Client) -> bool:
    game = client.update.game if client.update else None
    return bool(game and game.result and game.result.replay)


async def review_finished_round(client: Client, width: int) -> list[str]:
    """Return the lines of the review, or one that says why it failed. Requires `can_review`."""
    game, seat = client.game, client.view.seat
    assert game.result and game.result.replay
    levels = [None if client.has_custom_bots else player.bot for player in client.room.seats]
    # The thread is a daemon, so that quitting does not wait for it.
    with DaemonThreadPool(1) as executor:
        try:
            record = await client.transport.fetch_record(game.result.replay)
            future = executor.submit(_format_lines, record, game.round, width, seat, levels)
            return await asyncio.wrap_future(future)
        except (OSError, ValueError) as error:
            return [_("The round cannot be reviewed: {error}", error=format_error(error))]


def _format_lines(
    record: str, round_number: int, width: int, seat: int | None, levels: Sequence[BotLevel | None]
) -> list[str]:
    from wildfour.review.report import format_review  # The import loads the networks.

    lines = format_review(Match.from_record(record), round_number, width, seat, levels)
    return [translate(line) for line in lines]
