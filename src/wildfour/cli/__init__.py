"""The `wildfour` command. Commands defer slow imports until they run, so `--help` is fast."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import cast

import typer

# The command NAME is the function `wildfour.cli.NAME.NAME`.
COMMAND_NAMES = (
    *("serve", "play", "join", "rules", "replay", "review"),
    *("simulate", "compare", "tournament"),
    *("backup", "restore"),
)

app = typer.Typer(
    help="Uno by the real rules: play it, host it, simulate it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They print locals, which include hidden cards.
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
for _command_name in COMMAND_NAMES:
    app.command()(getattr(import_module(f"wildfour.cli.{_command_name}"), _command_name))


def main() -> None:
    # Python sets a stream to None if its descriptor is closed, as by `<&-`.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # A name or a chart may have characters that the terminal's encoding lacks.
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    app(prog_name="wildfour")
