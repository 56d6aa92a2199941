"""The release's commands, flags and environment variables are still accepted."""

import subprocess
import sys
import time

import pytest
from compatibility.harness import build_environment, get_flags, read_golden_json, run_command

FLAGS = read_golden_json("flags.json")


@pytest.mark.parametrize("command", FLAGS)
def test_command_keeps_its_flags(command):
    assert set(FLAGS[command]) <= set(get_flags(command))


# `run_server` covers WILDFOUR_PORT, WILDFOUR_DATA, WILDFOUR_METRICS and WILDFOUR_PUBLIC_URL.
@pytest.mark.parametrize(
    "name",
    ["SHARE", "BROWSER", "HOST", "TRUSTED_PROXY", "MAX_PLAYERS", "KEEP_ABANDONED", "KEEP_FINISHED"],
)
def test_serve_reads_variable(name, tmp_path):
    variables = {"WILDFOUR_BROWSER": "no", f"WILDFOUR_{name}": "invalid-value"}
    process = run_command(
        "serve", "--port=0", "--data", tmp_path, expect_success=False, **variables
    )
    assert "invalid-value" in process.stderr or f"WILDFOUR_{name}" in process.stderr


def test_serve_reads_database_variable(tmp_path):
    arguments = "serve", "--port=0", "--no-browser", "--data", tmp_path
    process = run_command(*arguments, expect_success=False, WILDFOUR_DATABASE="invalid-value")
    assert "--database" in process.stderr  # It conflicts with --data.


def test_compile_cache_follows_variable(tmp_path):
    command = [sys.executable, "-c", "import wildfour; wildfour.Round()"]
    with subprocess.Popen(command, env=build_environment(WILDFOUR_CACHE_DIR=tmp_path)) as process:
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.05)
        process.kill()
    assert any(tmp_path.iterdir())
