"""The options and the report output that `simulate`, `compare` and `tournament` share."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Protocol

import typer

from wildfour.cli.reporting import announce_compilation, exit_with_error, report_input_errors
from wildfour.game.limits import DEFAULT_ROUND_TARGET, DEFAULT_TARGET

INTERRUPTED_EXIT_CODE = 130  # The shell's exit status for SIGINT.
DEFAULT_ROUNDS = 100_000

_COUNT_PATTERN = re.compile(
    r"(\d{1,3}(?:[,_ ]\d{3}){1,6}|\d{1,20}(?:\.\d{1,9})?(?:e\d\d?)?) ?([km]?)"
)
_SUFFIX_MULTIPLIERS = {"": 1, "k": 10**3, "m": 10**6}

# The shell splits `--bots casual, random` at the space.
MoreBotsArgument = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="BOTS")]
TargetOption = Annotated[
    int | None,
    typer.Option(
        help="The score that ends a match.  "
        f"[default: {DEFAULT_TARGET}, or {DEFAULT_ROUND_TARGET} with --scoring rounds]"
    ),
]
SeedOption = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
JobsOption = Annotated[int | None, typer.Option(help="Use this many cores.  [default: all]")]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's cluster.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
PlotOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw a chart: PNG, SVG or PDF.")
]


def create_count_option(help_text: str) -> Any:
    return typer.Option(parser=_parse_count, metavar="N", help=help_text)


def _parse_count(text: str | int) -> int:
    """Parse 1000000, 1,000,000, 1e6, 1000k or 1M. Reject 1.000, whose point is ambiguous."""
    count_match = _COUNT_PATTERN.fullmatch(str(text).strip().lower())
    if count_match and ("." not in count_match[1] or "e" in count_match[1] or count_match[2]):
        count = Decimal(re.sub("[,_ ]", "", count_match[1])) * _SUFFIX_MULTIPLIERS[count_match[2]]
        if count == int(count):
            return int(count)
    raise typer.BadParameter(f"Write a whole number, as 2000000, 2e6 or 2M, not {text!r}.")


class Report(Protocol):
    def to_dict(self) -> dict[str, Any]: ...
    def to_csv(self) -> str: ...
    def plot(self, path: Path) -> None: ...


@contextmanager
def prepare_run(
    as_json: bool, as_csv: bool, plot_path: Path | None, scheduler: str | None
) -> Iterator[None]:
    """Validate the output options before the block, and send bots' stdout to stderr in it."""
    if as_json and as_csv:
        exit_with_error("Choose --json or --csv, not both.")
    from wildfour.simulation.charts import validate_chart_path
    from wildfour.simulation.errors import MissingExtraError
    from wildfour.simulation.workers import require_cluster_extra

    try:
        with report_input_errors(), redirect_stdout(sys.stderr), announce_compilation():
            if plot_path:
                validate_chart_path(plot_path)
                check_writable(plot_path)
            if scheduler is not None:
                require_cluster_extra()
            yield
    except MissingExtraError as error:
        exit_with_error(str(error))


def check_run_length(rounds: int | None, matches: int | None, target: int | None) -> None:
    if rounds is not None and matches is not None:
        exit_with_error("Choose --rounds or --matches, not both.")
    if target is not None and matches is None:
        exit_with_error("--target goes with --matches.")


def check_writable(path: Path) -> None:
    if not path.parent.is_dir():
        exit_with_error(f"There is no folder {path.parent} for {path.name}.")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        exit_with_error(f"{path} cannot be written as a file.")


def write_report(report: Report, as_json: bool, as_csv: bool, plot_path: Path | None) -> None:
    import msgspec

    if as_json:
        print(msgspec.json.encode(report.to_dict()).decode())
    else:
        print(report.to_csv() if as_csv else f"{report}\n", end="")
    if plot_path:
        with report_input_errors():
            report.plot(plot_path)
