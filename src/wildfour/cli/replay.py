"""`wildfour replay`: narrate a record, and validate it against the rules."""

from pathlib import Path
from typing import Annotated

import typer

from wildfour.cli.reporting import announce_compilation, report_input_errors
from wildfour.language.local import translate


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as JSON Lines.")],
    quiet: Annotated[bool, typer.Option("--quiet", help="Only check it.")] = False,
) -> None:
    """Tell a recorded game in sentences, and check it against the rules."""
    from wildfour.game import narration
    from wildfour.game.match import Match
    from wildfour.game.records import has_final_result, read_record_file

    with report_input_errors(), announce_compilation():
        text = read_record_file(file)
        for match in Match.replay(text):
            if not quiet:
                print(*map(translate, narration.narrate_latest_segment(match)), sep="\n")
    print(translate(narration.summarize_check(match, has_result_line=has_final_result(text))))
