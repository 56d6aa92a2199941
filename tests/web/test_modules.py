"""Constraints on the source of the browser's modules."""

import re

from wildfour.server.static_files import WEB_DIRECTORY

TOP_LEVEL_AWAIT_PATTERN = re.compile(r"^(?:(?:export |const |let )(?:(?!=>).)*)?\bawait\b", re.M)


def test_no_module_has_top_level_await():
    """WebKit resolves overlapping imports of its dependents before it has evaluated them."""
    paths = list(WEB_DIRECTORY.rglob("*.js"))
    assert paths
    assert not [path for path in paths if TOP_LEVEL_AWAIT_PATTERN.search(path.read_text("utf-8"))]
