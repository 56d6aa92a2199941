"""`wildfour join`: connect a terminal client to a table on a server."""

import shlex
import sys
from contextlib import suppress
from typing import Annotated

import typer

from wildfour.cli.reporting import (
    announce_compilation,
    exit_with_error,
    report_crashes,
    report_input_errors,
)
from wildfour.cli.terminal_options import PlainOption, can_use_full_screen
from wildfour.language.local import _


def join(
    link: Annotated[str, typer.Argument(help="The table's link, or your personal link to it.")],
    name: Annotated[str | None, typer.Option(help="Your name at the table.")] = None,
    plain: PlainOption = False,
    bot: Annotated[
        str | None, typer.Option(help="Let a bot play one match for you, as in my_bot.py:MyBot.")
    ] = None,
    stay: Annotated[bool, typer.Option("--stay", help="With --bot, play rematches too.")] = False,
) -> None:
    """Sit at a table that someone is hosting, or go back to your seat there."""
    if bot is not None:
        _join_with_bot(link, bot, name, stay)
        return
    if stay:
        exit_with_error("--stay goes with --bot.")
    from wildfour.storage.seat_tokens import SeatTokenStore
    from wildfour.terminal.client import Client
    from wildfour.terminal.sentences import describe_personal_link, sanitize_text
    from wildfour.terminal.session import run_session
    from wildfour.terminal.transport.remote import RemoteTransport, get_socket_url, split_seat_key

    with report_input_errors():
        link, seat_key = split_seat_key(link)
        socket_url = get_socket_url(link)
        token_store = SeatTokenStore(
            socket_url, None if seat_key else _choose_name(socket_url, name)
        )
    transport = RemoteTransport(socket_url, token_store)
    client = Client(transport, token_store.name, seat_key=seat_key)
    with report_crashes():
        run_session(transport, client, is_plain=plain or not can_use_full_screen())
    if client.exit_reason:
        exit_with_error(client.exit_reason)
    if client.update and client.own_player and token_store.name:
        rejoin_command = shlex.join(["wildfour", "join", link.strip(), "--name", token_store.name])
        typer.echo(
            sanitize_text(_("Your place is kept. Go back to it: {command}", command=rejoin_command))
        )
    if client.personal_link:
        typer.echo(sanitize_text(describe_personal_link(client.personal_link)))
    result = client.update and client.update.game and client.update.game.result
    if result and result.replay:
        record_url = transport.get_record_url(result.replay)
        typer.echo(
            sanitize_text(
                _("The last round's record, for wildfour replay or review: {link}", link=record_url)
            )
        )


def _join_with_bot(link: str, bot_spec: str, name: str | None, stays: bool) -> None:
    import asyncio

    from wildfour import bots
    from wildfour.game.validation import normalize_name
    from wildfour.storage.seat_tokens import SeatTokenStore
    from wildfour.terminal.bot.player import BotPlayer, get_default_name
    from wildfour.terminal.bot.session import run_bot_session
    from wildfour.terminal.transport.remote import RemoteTransport, get_socket_url, split_seat_key

    with report_input_errors(), announce_compilation(), suppress(KeyboardInterrupt):
        link, seat_key = split_seat_key(link)
        socket_url, bot = get_socket_url(link), bots.make(bot_spec)
        name = normalize_name(get_default_name(bot) if name is None else name)
        transport = RemoteTransport(
            socket_url, SeatTokenStore(socket_url, None if seat_key else name)
        )
        asyncio.run(run_bot_session(transport, BotPlayer(bot, name, seat_key), stays=stays))


def _choose_name(socket_url: str, name: str | None) -> str:
    """Return `name`, else the last name used at `socket_url`, else one that the user types."""
    from wildfour.game.validation import normalize_name
    from wildfour.storage.seat_tokens import SeatTokenStore

    if name is None:
        name = SeatTokenStore.get_last_used_name(socket_url)
    if name is None:
        name = typer.prompt(_("Your name at the table")) if sys.stdin.isatty() else _("Guest")
    return normalize_name(name)
