"""The choice between the plain and the full-screen client, which `play` and `join` share."""

import os
import sys
from typing import Annotated

import typer

PlainOption = Annotated[
    bool, typer.Option("--plain", help="Play line by line, for screen readers and pipes.")
]


def can_use_full_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
