from pathlib import Path

import platformdirs
import pytest
from platformdirs import windows

from wildfour.storage.paths import get_data_directory


@pytest.fixture
def local_app_data(tmp_path, monkeypatch):
    """Resolve directories by the Windows convention, under `tmp_path`."""
    monkeypatch.delenv("WILDFOUR_DATA", raising=False)
    monkeypatch.setattr(platformdirs, "PlatformDirs", windows.Windows)
    monkeypatch.setattr(windows, "get_win_folder", lambda _name: str(tmp_path))
    return tmp_path


def test_server_and_terminal_share_one_directory_on_windows(local_app_data):
    (local_app_data / "wildfour" / "wildfour" / "Cache").mkdir(parents=True)
    expected = local_app_data / "wildfour"
    assert get_data_directory() == get_data_directory(file_name="games.db") == expected


def test_existing_database_in_nested_windows_directory_is_found(local_app_data):
    nested = local_app_data / "wildfour" / "wildfour"
    nested.mkdir(parents=True)
    (nested / "games.db").touch()
    assert get_data_directory(file_name="games.db") == nested
    assert get_data_directory() == nested.parent


def test_override_precedes_environment_and_both_expand_home(monkeypatch):
    monkeypatch.setenv("WILDFOUR_DATA", "~/from-environment")
    assert get_data_directory() == Path.home() / "from-environment"
    assert get_data_directory(Path("~/from-flag")) == Path.home() / "from-flag"
