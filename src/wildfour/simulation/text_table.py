"""Formatting rows of cells as aligned text or as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.cells import cell_len

_FORMULA_PREFIXES = ("=", "+", "-", "@", "\t", "\r")


def align_columns(rows: Sequence[Sequence[str]]) -> str:
    """Left-align the first column, and right-align the others."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        paddings = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        right_cells = (padding + cell for padding, cell in zip(paddings[1:], row[1:], strict=True))
        lines.append("  ".join([row[0] + paddings[0], *right_cells]).rstrip())
    return "\n".join(lines)


def format_csv(rows: Iterable[Iterable[object]]) -> str:
    """Return CSV in which a spreadsheet evaluates no string as a formula."""
    buffer = io.StringIO()
    write_csv(buffer, rows)
    return buffer.getvalue()


def write_csv(file: TextIO, rows: Iterable[Iterable[object]]) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_escape_formula, row) for row in rows)


def _escape_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_PREFIXES) else cell
