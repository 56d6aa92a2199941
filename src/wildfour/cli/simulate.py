"""`wildfour simulate`: play bots against each other, and report the statistics."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wildfour.cli import simulation_options
from wildfour.cli.reporting import exit_with_error, report_input_errors
from wildfour.cli.rule_flags import add_rule_flags
from wildfour.game.rules import Rules

if TYPE_CHECKING:
    from wildfour.game.match import Match

DEFAULT_BOTS = "casual,random"


@add_rule_flags
def simulate(
    rules: Rules,
    more_bots: simulation_options.MoreBotsArgument = None,
    bots: Annotated[
        str | None,
        typer.Option(
            help="One bot a seat, with commas. Your own is my_bot.py:MyBot.  "
            f"[default: {DEFAULT_BOTS}]"
        ),
    ] = None,
    pairs: Annotated[
        str | None,
        typer.Option(help="Play with partners: one bot a pair, in place of --bots."),
    ] = None,
    players: Annotated[
        int | None, typer.Option(min=2, max=10, help="Fill this many seats, with the last bot.")
    ] = None,
    rounds: Annotated[
        int | None,
        simulation_options.create_count_option(
            f"Rounds to play.  [default: {simulation_options.DEFAULT_ROUNDS}]"
        ),
    ] = None,
    matches: Annotated[
        int | None, simulation_options.create_count_option("Matches to play instead.")
    ] = None,
    target: simulation_options.TargetOption = None,
    seed: simulation_options.SeedOption = None,
    jobs: simulation_options.JobsOption = None,
    scheduler: simulation_options.SchedulerOption = None,
    as_json: simulation_options.JsonOption = False,
    as_csv: simulation_options.CsvOption = False,
    plot: simulation_options.PlotOption = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the longest round, or --only's, as a record."),
    ] = None,
    dataset: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save every decision, for training, as Parquet."),
    ] = None,
    only: Annotated[
        int | None,
        simulation_options.create_count_option("Play just round or match N of the seed's run."),
    ] = None,
) -> None:
    """Play bots against each other, and report who wins."""
    simulation_options.check_run_length(rounds, matches, target)
    if bots is not None and pairs is not None:
        exit_with_error("Choose --bots or --pairs, not both.")
    if only is not None and (as_json or as_csv or plot):
        exit_with_error("--only gives one game's record, so --json, --csv and --plot do not apply.")
    if only is not None and dataset:
        exit_with_error("Choose --only or --dataset, not both.")
    for output_path in filter(None, (save, dataset)):
        simulation_options.check_writable(output_path)
    target = rules.default_target if target is None else target
    from wildfour import simulation
    from wildfour.simulation.bot_specs import split_bots

    bot_arguments = [text for text in (bots, pairs, *(more_bots or ())) if text is not None]
    bot_specs = split_bots(",".join(bot_arguments) if bot_arguments else DEFAULT_BOTS)
    if pairs is not None:
        rules = replace(rules, partners=True)
        with report_input_errors():
            rules.validate_table(players or 2 * len(bot_specs))
    bot_specs = _fill_seats(bot_specs, players, team_size=1 if pairs is None else 2)
    if only is not None:
        if seed is None:
            exit_with_error("--only needs the run's --seed, which its report shows.")
        with simulation_options.prepare_run(False, False, None, None):
            match = simulation.play_game(
                bot_specs, only, seed=seed, rules=rules, target=None if matches is None else target
            )
        _write_record(match, only, save)
        return

    with (
        simulation_options.prepare_run(as_json, as_csv, plot, scheduler),
        _interrupt_on_sigterm() if dataset else nullcontext(),
    ):
        try:
            result = simulation.simulate(
                bot_specs,
                rounds=simulation_options.DEFAULT_ROUNDS
                if rounds is None and matches is None
                else rounds,
                matches=matches,
                rules=rules,
                target=target,
                seed=seed,
                jobs=jobs,
                scheduler=scheduler,
                dataset=dataset,
            )
        except simulation.Interrupted as interruption:
            result = interruption.result
            if dataset:
                typer.echo(f"The run did not finish, so {dataset} was not written.", err=True)
    simulation_options.write_report(result, as_json, as_csv, plot)
    if save and (game_number := result.longest or result.first_unfinished):
        with report_input_errors(), redirect_stdout(sys.stderr):
            _write_record(result.record(game_number), game_number, save)
    if result.interrupted:
        raise typer.Exit(simulation_options.INTERRUPTED_EXIT_CODE)


@contextmanager
def _interrupt_on_sigterm() -> Iterator[None]:
    """Raise KeyboardInterrupt on SIGTERM, so that a dataset's temporary file is deleted."""
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous_handler)


def _fill_seats(team_bots: list[str], players: int | None, team_size: int) -> list[str]:
    """Return one bot per seat from one per team. The last is repeated to fill `players` seats."""
    if players is not None:
        if (bot_count := len(team_bots) * team_size) > players:
            exit_with_error(f"{bot_count} bots do not fit in {players} seats.")
        team_bots = team_bots + team_bots[-1:] * (players // team_size - len(team_bots))
    return team_bots * team_size  # Partners sit opposite each other.


def _write_record(match: Match, game_number: int, path: Path | None) -> None:
    """Save the record of `match` to `path`, or print it if `path` is None."""
    if path is None:
        print(match.record(), end="")
        return
    with report_input_errors():
        match.save(path)
    unit = "match" if match.target else "round"
    typer.echo(f"Saved {unit} {game_number}. To read it: wildfour replay {path}", err=True)
