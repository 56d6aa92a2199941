"""`wildfour review`: chart win probabilities through a record's rounds, and list mistakes."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from wildfour.cli.reporting import announce_compilation, report_input_errors
from wildfour.language.local import _, translate


def review(
    file: Annotated[Path, typer.Argument(help="A record, as JSON Lines.")],
    selected_round: Annotated[
        int | None, typer.Option("--round", help="Only this round, and not each in turn.")
    ] = None,
    player: Annotated[
        str | None,
        typer.Option(help="List this player's mistakes first: a name, or a seat from 0."),
    ] = None,
) -> None:
    """Chart each player's chances through a round, and point out the moves that cost most."""
    from wildfour.game.match import Match
    from wildfour.game.sentences import get_default_names
    from wildfour.review.report import format_review

    with report_input_errors(), announce_compilation():
        match = Match.load(file)
        seat = (
            None
            if player is None
            else _find_seat(player, match.names or get_default_names(match.players))
        )
        last_number, width = match.round_number, shutil.get_terminal_size().columns
        recorded_numbers = range(last_number - len(match.rounds) + 1, last_number + 1)
        for round_number in recorded_numbers if selected_round is None else [selected_round]:
            print(
                *map(translate, format_review(match, round_number, width, seat)),
                "",
                sep="\n",
                flush=True,
            )


def _find_seat(player: str, names: Sequence[str]) -> int:
    from wildfour.game.validation import normalize_name

    seats = {str(seat): seat for seat in range(len(names))}
    seats |= {name.casefold(): seat for seat, name in enumerate(names)}
    if (key := normalize_name(player).casefold()) not in seats:
        raise ValueError(
            _(
                "Nobody is called {name}: the players are {names}.",
                name=player,
                names=", ".join(names),
            )
        )
    return seats[key]
