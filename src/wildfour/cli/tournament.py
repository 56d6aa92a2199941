"""`wildfour tournament`: rate bots by a round robin."""

from pathlib import Path
from typing import Annotated

import typer

from wildfour.cli import simulation_options
from wildfour.cli.reporting import report_input_errors
from wildfour.cli.rule_flags import add_rule_flags
from wildfour.game.rules import Rules

DEFAULT_BOTS = "expert,casual,random"
DEFAULT_ROUNDS = 10_000


@add_rule_flags
def tournament(
    rules: Rules,
    more_bots: simulation_options.MoreBotsArgument = None,
    bots: Annotated[
        str | None,
        typer.Option(
            help="The bots to rate, with commas. Your own is my_bot.py:MyBot.  "
            f"[default: {DEFAULT_BOTS}]"
        ),
    ] = None,
    players: Annotated[
        int, typer.Option(min=2, max=10, help="Seats at a table. Two bots take them in turn.")
    ] = 2,
    rounds: Annotated[
        int | None,
        simulation_options.create_count_option(
            f"Rounds for each pairing.  [default: {DEFAULT_ROUNDS}]"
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
    as_csv: Annotated[bool, typer.Option("--csv", help="Print each game's outcome.")] = False,
    games: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save each game's outcome: CSV or JSON.")
    ] = None,
    plot: simulation_options.PlotOption = None,
) -> None:
    """Rate bots: every two play the same deals from both sides."""
    simulation_options.check_run_length(rounds, matches, target)
    from wildfour import simulation
    from wildfour.simulation.tournament.results import validate_games_path

    bot_arguments = [text for text in (bots, *(more_bots or ())) if text is not None]
    with simulation_options.prepare_run(as_json, as_csv, plot, scheduler):
        if games:
            validate_games_path(games)
            simulation_options.check_writable(games)
        try:
            result = simulation.run_tournament(
                ",".join(bot_arguments) if bot_arguments else DEFAULT_BOTS,
                rounds=DEFAULT_ROUNDS if rounds is None and matches is None else rounds,
                matches=matches,
                players=players,
                rules=rules,
                target=rules.default_target if target is None else target,
                seed=seed,
                jobs=jobs,
                scheduler=scheduler,
            )
        except simulation.Interrupted as interruption:
            result = interruption.result
    simulation_options.write_report(result, as_json, as_csv, plot)
    if games:
        with report_input_errors():
            result.save_games(games)
    if result.interrupted:
        raise typer.Exit(simulation_options.INTERRUPTED_EXIT_CODE)
