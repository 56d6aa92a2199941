"""`wildfour play`: a match against bots, at an in-process table."""

import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from wildfour.cli.reporting import (
    announce_compilation,
    exit_with_error,
    report_crashes,
    report_input_errors,
)
from wildfour.cli.rule_flags import TARGET_HELP, add_rule_flags, choose_target
from wildfour.cli.terminal_options import PlainOption, can_use_full_screen
from wildfour.game.limits import MAX_TARGET
from wildfour.game.presets import Preset
from wildfour.game.rules import Rules
from wildfour.language.local import _, ngettext

if TYPE_CHECKING:
    from wildfour.storage.saves import SavedMatch
    from wildfour.terminal.transport.local import LocalTransport

DEFAULT_PLAYER_COUNT, MAX_PLAYER_COUNT = 4, 10


@add_rule_flags
def play(
    rules: Rules,
    preset: Preset | None,
    saved: Annotated[
        Path | None, typer.Argument(help="With --resume: the match, if not the last one played.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with an unfinished match.")
    ] = False,
    plain: PlainOption = False,
    fast: Annotated[
        bool, typer.Option("--fast", help="Fast bots, and shorter pauses between moves.")
    ] = False,
    speed: Annotated[
        Literal["slow", "normal", "fast"] | None,
        typer.Option(case_sensitive=False, help="How quickly the bots move. The menu changes it."),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(min=2, max=MAX_PLAYER_COUNT, help="Seats, yours included. 4 unless you say."),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            help="easy, medium (the default), hard, a bot's name or my_bot.py:MyBot. "
            "Name one for all seats, or one a seat with commas."
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name in the match's record.")] = None,
    target: Annotated[int | None, typer.Option(min=1, max=MAX_TARGET, help=TARGET_HELP)] = None,
    one_round: Annotated[bool, typer.Option("--one-round", help="Play a single round.")] = False,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
    official: Annotated[
        bool, typer.Option("--official", help="Play with no house rules, and do not ask.")
    ] = False,
) -> None:
    """Play a match against bots, in the terminal."""
    setup_arguments = (preset, players, bots, name, target, seed)
    if resume and (
        rules.names
        or official
        or one_round
        or any(argument is not None for argument in setup_arguments)
    ):
        exit_with_error(
            "A resumed match keeps its own players and rules: add only --plain, --fast or --speed."
        )
    if saved and not resume:
        exit_with_error(f"To go on with the match in {saved}, add --resume.")
    if official and (rules.names or (preset and preset.rules.names)):
        exit_with_error("--official means no house rules: leave out one or the other.")
    has_explicit_target = one_round or target is not None
    target = choose_target(rules, preset, target, one_round)
    bot_specs = _parse_bot_specs(bots, players)
    with report_input_errors():
        rules.validate_table(len(bot_specs) + 1, target)
    plain = plain or not can_use_full_screen()

    from wildfour.protocol.settings import TableSettings
    from wildfour.terminal.client import Client
    from wildfour.terminal.session import run_session
    from wildfour.terminal.transport.local import (
        DEFAULT_TIMING,
        FAST_TIMING,
        LOCKSTEP_TIMING,
        LocalTransport,
    )

    timing = LOCKSTEP_TIMING if plain else FAST_TIMING if fast else DEFAULT_TIMING
    with report_input_errors(), announce_compilation():
        if resume:
            transport = LocalTransport.resume(_find_saved_match(saved), timing=timing)
        else:
            settings = TableSettings(rules.names, target)
            should_ask_rules = not (official or preset or rules.names)
            name = _("Player") if name is None else name
            transport = LocalTransport.create(
                name,
                bot_specs,
                settings,
                should_ask_rules=should_ask_rules,
                seed=seed,
                timing=timing,
            )
    exit_code = 0
    try:
        with report_crashes():
            client = Client(
                transport,
                has_custom_bots=bool(transport.setup.bot_specs),
                has_explicit_target=has_explicit_target,
                initial_bot_speed=None if plain else speed or ("fast" if fast else None),
            )
            run_session(transport, client, is_plain=plain)
            _print_saved_paths(transport)
        if client.exit_reason:
            exit_with_error(client.exit_reason)
    except typer.Exit as exit_request:
        exit_code = exit_request.exit_code
    if not transport.warmup.wait_for_running_task():
        # The match is saved, and a normal exit would wait for the compiling thread.
        sys.stdout.flush()
        os._exit(exit_code)
    raise typer.Exit(exit_code)


def _parse_bot_specs(bots: str | None, players: int | None) -> list[str]:
    """Return a bot spec for each seat but the player's. A single spec fills every seat."""
    bot_specs = [spec.strip() for spec in (bots or "").split(",") if spec.strip()]
    if len(bot_specs) <= 1:
        return (bot_specs or ["medium"]) * ((players or DEFAULT_PLAYER_COUNT) - 1)
    if len(bot_specs) >= MAX_PLAYER_COUNT:
        exit_with_error(
            f"A table has room for you and {MAX_PLAYER_COUNT - 1} bots, not {len(bot_specs)}."
        )
    if players not in (None, len(bot_specs) + 1):
        exit_with_error(
            f"You and {len(bot_specs)} bots make {len(bot_specs) + 1} players, not {players}."
        )
    return bot_specs


def _find_saved_match(path: Path | None) -> SavedMatch:
    from wildfour.storage.saves import SavedMatch

    if path:
        saved_match = SavedMatch(path.parent if path.is_file() else path)
        if not saved_match.log_path.is_file():
            exit_with_error(_("There is no unfinished match in {folder}.", folder=path))
        return saved_match
    if not (saved_matches := SavedMatch.list_unfinished()):
        exit_with_error(_("There is no unfinished match. Start one with: wildfour play"))
    return saved_matches[0]


def _print_saved_paths(transport: LocalTransport) -> None:
    from wildfour.storage.saves import SavedMatch

    for path in transport.record_paths:
        quoted_path = shlex.quote(str(path))
        typer.echo(_("The match's record is {file}", file=path))
        typer.echo(_("Read it through: wildfour replay {file}", file=quoted_path))
        review_arguments = f"{quoted_path} --player 0"
        typer.echo(_("Learn from it: wildfour review {file}", file=review_arguments))
    if (path := transport.saved_match.record_path).exists():
        typer.echo(_("Your match is saved. Go on with it: wildfour play --resume"))
        if transport.has_finished_round:
            typer.echo(_("Its finished rounds, for wildfour replay or review: {file}", file=path))
    if other_matches := [
        saved_match
        for saved_match in SavedMatch.list_unfinished()
        if saved_match.directory != transport.saved_match.directory
    ]:
        typer.echo(
            ngettext(
                "{count} earlier match is unfinished: wildfour play --resume {folder}",
                "{count} earlier matches are unfinished. The last: wildfour play --resume {folder}",
                len(other_matches),
                folder=shlex.quote(str(other_matches[0].directory)),
            )
        )
