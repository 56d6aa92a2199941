"""The line editor of the plain client at a remote table."""

import io

import pytest

from wildfour.terminal.plain.line_editor import LineEditor


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("red 8\x7f7\n", "red 7\n"),
        ("draw\x15say a bad\x17word\n", "say a word\n"),
        ("r\x1b[A\x1bOP\x1b[15~\x1b7\x04\n", "r7\n"),
        ("x" * 30 + "\n", "x" * 20 + "\n"),
        ("\x04draw\n", ""),
    ],
)
def test_editing_keys(keys, expected):
    assert LineEditor(io.StringIO(keys), io.StringIO(), 20).read_line() == expected


def test_output_is_printed_above_the_draft():
    output = io.StringIO()
    editor = LineEditor(io.StringIO("red "), output, 20)
    editor.read_line()
    editor.print_line("Jo: hi")
    assert output.getvalue() == "red \r\x1b[JJo: hi\nred "
