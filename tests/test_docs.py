"""The doctests in the README and the manual pass, and their links resolve."""

import doctest
import re
from pathlib import Path

import pytest

from wildfour import Match

REPOSITORY_ROOT = Path(__file__).parent.parent
PAGE_PATHS = [REPOSITORY_ROOT / "README.md", *sorted((REPOSITORY_ROOT / "docs").glob("*.md"))]


def read_page(page_path):
    return page_path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page_path",
    [path for path in PAGE_PATHS if ">>> " in read_page(path)],
    ids=lambda path: path.name,
)
def test_doctests_pass(page_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing code fence must end the expected output, as a blank line does.
    text = read_page(page_path).replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page_path.name, str(page_path), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_example_record_loads():
    (record,) = re.findall(
        r"```jsonl\n(.*?)```", read_page(REPOSITORY_ROOT / "docs/records.md"), re.DOTALL
    )
    assert Match.from_record(record).round.counts == (5, 9)


@pytest.mark.parametrize("page_path", PAGE_PATHS, ids=lambda page_path: page_path.name)
def test_relative_links_resolve(page_path):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read_page(page_path)):
        target_path = page_path.parent / path if path else page_path
        assert target_path.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read_page(target_path), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_source_paths_in_architecture_guide_exist():
    paths = re.findall(
        r"`(\w+/[\w/-]*(?:\.py|\.js)?)`", (REPOSITORY_ROOT / "docs/architecture.md").read_text()
    )
    roots = REPOSITORY_ROOT, REPOSITORY_ROOT / "src/wildfour", REPOSITORY_ROOT / "src/wildfour/bots"
    assert paths
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []
