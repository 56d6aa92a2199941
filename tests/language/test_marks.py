"""Checks for marked texts that would silently not be translated."""

import ast
import re

import pytest

from wildfour.language import build

pytestmark = pytest.mark.slow

MARKING_CALL_PATTERN = re.compile(r"(?<![\w.])(?<!def )(?:_|ngettext|pgettext)\(")


def test_every_marking_call_is_extracted():
    """Babel misses a call with a non-literal text, in an f-string, or nested in JavaScript."""
    for path in build.find_source_files():
        if path.parent.name != "language":
            call_count = len(MARKING_CALL_PATTERN.findall(path.read_text("utf-8")))
            assert len(list(build.extract_messages(path))) == call_count, path


def test_underscore_is_not_both_marker_and_variable():
    for path in build.find_source_files():
        if path.suffix == ".py":
            nodes = ast.walk(ast.parse(path.read_text("utf-8")))
            context_types = {
                type(node.ctx) for node in nodes if isinstance(node, ast.Name) and node.id == "_"
            }
            assert context_types != {ast.Load, ast.Store}, path
