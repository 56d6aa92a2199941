"""`wildfour compare`: simulate sets of rules against the official ones."""

from typing import Annotated

import typer

from wildfour.cli import simulation_options
from wildfour.cli.rule_flags import add_rule_flags
from wildfour.game.presets import Preset
from wildfour.game.rules import Rules


@add_rule_flags
def compare(
    rules: Rules,
    preset: Preset | None,
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            help="Sets of rules, such as stacking+jump-in, a preset's name, or house for all five "
            "house rules. Any rule flags make one more. With none, each house rule is played "
            "alone; all does that for every option."
        ),
    ] = None,
    players: Annotated[int, typer.Option(help="Seats at the table.")] = 4,
    bots: Annotated[
        str, typer.Option(help="A stronger and a weaker bot, to measure skill by.")
    ] = "casual,random",
    rounds: Annotated[
        int, simulation_options.create_count_option("Rounds for each figure.")
    ] = simulation_options.DEFAULT_ROUNDS,
    seed: simulation_options.SeedOption = None,
    jobs: simulation_options.JobsOption = None,
    scheduler: simulation_options.SchedulerOption = None,
    as_json: simulation_options.JsonOption = False,
    as_csv: simulation_options.CsvOption = False,
    plot: simulation_options.PlotOption = None,
) -> None:
    """Measure what house rules do to the game."""
    from wildfour.simulation import Interrupted, comparison
    from wildfour.simulation.rule_sets import DEFAULT_RULE_SETS

    rule_sets: list[str | Rules] = [*(sets or ())]
    if rules.names:
        rule_sets.append(preset.name if preset and preset.rules == rules else rules)
    with simulation_options.prepare_run(as_json, as_csv, plot, scheduler):
        try:
            result = comparison.compare(
                rule_sets or DEFAULT_RULE_SETS,
                players=players,
                bots=bots,
                rounds=rounds,
                seed=seed,
                jobs=jobs,
                scheduler=scheduler,
            )
        except Interrupted as interruption:
            result = interruption.result
    simulation_options.write_report(result, as_json, as_csv, plot)
    if result.interrupted:
        raise typer.Exit(simulation_options.INTERRUPTED_EXIT_CODE)
