"""Compiled code is cached between runs, and a stale or damaged entry is never loaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wildfour

pytestmark = pytest.mark.slow

# `get_legal_masks` is in legality.py, and inlines `can_draw` from piles.py.
PROBE_SCRIPT = """
from wildfour.jit.cache import get_cache_directory
from wildfour.kernel.legality import get_legal_masks
from wildfour.kernel.moves import DRAW
from wildfour.kernel.state import State
state = State(players=2, draw_count=1, uncalled=-1)
is_cached = any(get_cache_directory("kernel").glob("*.nbc"))
print(is_cached, get_legal_masks(state, 0)[0] == 1 << DRAW)
"""


@pytest.fixture
def package_directory(tmp_path):
    source_directory = Path(wildfour.__file__).parent
    ignore_bytecode = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source_directory, tmp_path / "site" / "wildfour", ignore=ignore_bytecode)


def run_probe(package_directory, cache_directory, prelude=""):
    environment = os.environ | {
        "PYTHONPATH": str(package_directory.parent),
        "WILDFOUR_CACHE_DIR": str(cache_directory),
    }
    command = [sys.executable, "-B", "-c", prelude + PROBE_SCRIPT]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_editing_callee_in_another_file_invalidates_cache(package_directory, tmp_path):
    assert run_probe(package_directory, tmp_path / "cache").stdout == "False True\n"
    assert run_probe(package_directory, tmp_path / "cache").stdout == "True True\n"
    piles_path = package_directory / "kernel" / "piles.py"
    source = piles_path.read_text()
    piles_path.write_text(source.replace("discards_held) != 0", "discards_held) == 0"))
    assert run_probe(package_directory, tmp_path / "cache").stdout == "False False\n"


@pytest.mark.parametrize("cache_path", ["cache", "regular-file/cache"])
def test_package_directory_is_never_written(package_directory, tmp_path, cache_path):
    (tmp_path / "regular-file").touch()
    original_paths = sorted(package_directory.rglob("*"))
    assert run_probe(package_directory, tmp_path / cache_path).stdout == "False True\n"
    assert sorted(package_directory.rglob("*")) == original_paths


@pytest.mark.parametrize(
    "corrupt_content",
    [lambda content: b"", lambda content: content[:4096] + bytes(4096) + content[8192:]],
    ids=["empty", "zeroed_page"],
)
def test_damaged_file_is_recompiled_with_warning(package_directory, tmp_path, corrupt_content):
    run_probe(package_directory, tmp_path / "cache")
    (path,) = (tmp_path / "cache").rglob("*.nbc")
    path.write_bytes(corrupt_content(path.read_bytes()))
    process = run_probe(package_directory, tmp_path / "cache")
    assert process.stdout == "True True\n"
    assert "is damaged: compiling again" in process.stderr
    assert run_probe(package_directory, tmp_path / "cache").stderr == ""


def test_write_failure_logs_warning_and_leaves_no_partial_file(package_directory, tmp_path):
    limit_file_size = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))"
    process = run_probe(package_directory, tmp_path / "cache", limit_file_size)
    assert process.stdout == "False True\n"
    assert "cannot be written (File too large)" in process.stderr
    assert [path for path in (tmp_path / "cache").rglob("*") if path.is_file()] == []
