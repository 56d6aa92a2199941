"""Saved matches and seat tokens."""

import subprocess
import sys

import pytest

from wildfour.formats import UnsupportedVersionError
from wildfour.storage.saves import MatchSetup, SavedMatch
from wildfour.storage.seat_tokens import SeatTokenStore

TABLE_URL = "ws://127.0.0.1/t/abc/ws"
NEWER_CONTENT = b'{"version":2,"unknown":[]}'


@pytest.fixture(autouse=True)
def data_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("WILDFOUR_DATA", str(tmp_path))
    return tmp_path


def test_setup_round_trips_in_format_1():
    saved_match = SavedMatch.create(setup := MatchSetup(seed=7, bot_specs=("casual",)))
    content = (saved_match.directory / "setup.json").read_bytes()
    assert content == b'{"version":1,"seed":7,"bots":["casual"]}'
    assert saved_match.read_setup() == setup


def test_newer_setup_is_rejected_and_unchanged():
    saved_match = SavedMatch.create(MatchSetup(seed=None, bot_specs=()))
    (path := saved_match.directory / "setup.json").write_bytes(NEWER_CONTENT)
    with pytest.raises(UnsupportedVersionError, match=r"format version 2.*newer Wildfour"):
        saved_match.read_setup()
    assert path.read_bytes() == NEWER_CONTENT


def test_newer_token_file_is_rejected_and_never_overwritten(data_directory):
    SeatTokenStore(TABLE_URL, "Ann").save_token("first")
    [path] = data_directory.glob("seats/*/*")
    assert path.read_bytes() == b'{"version":1,"name":"Ann","token":"first"}'
    path.write_bytes(NEWER_CONTENT)

    with pytest.raises(UnsupportedVersionError, match=rf"{path.name}: .*format version 2"):
        SeatTokenStore(TABLE_URL, "Ann")
    unnamed_store = SeatTokenStore(TABLE_URL, None)
    unnamed_store.save_token("second")
    unnamed_store.set_default_name("Ann")

    assert path.read_bytes() == NEWER_CONTENT


@pytest.mark.slow
def test_import_loads_no_database_driver_or_compiler():
    script = "import sys, wildfour.storage.saves, wildfour.storage.seat_tokens; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "wildfour.storage.saves" in modules
    assert not {"asyncio", "numba", "psycopg", "sqlite3"} & set(modules)
