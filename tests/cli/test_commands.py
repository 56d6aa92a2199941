"""The `rules` and `replay` commands, and the behavior that all commands share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from wildfour import Match
from wildfour.cli import app

RECORD_PATH = Path(__file__).parents[1] / "game" / "cases" / "match-v1.jsonl"


def invoke_command(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)])


def list_imported_modules(code):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


@pytest.mark.slow
def test_imports_exclude_slow_packages():
    slow_packages = {
        "textual",
        "starlette",
        "uvicorn",
        "gymnasium",
        "pettingzoo",
        "matplotlib",
        "torch",
    }
    assert not list_imported_modules("import wildfour.cli") & {*slow_packages, "numba", "numpy"}
    assert (
        not list_imported_modules("from wildfour import *; from wildfour import bots")
        & slow_packages
    )


def test_rules_output_reflects_flags():
    assert "Penalties do not stack" in invoke_command("rules").stdout
    output = invoke_command("rules", "--stacking", "--SEVEN-ZERO", "--target", 300).stdout
    assert output.startswith("House rules: Stacking, Seven-zero.")
    assert "Penalties do not stack" not in output
    assert "300 points" in output


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--preset kids", "One round decides."),
        ("--preset kids --target 90", "The first to 90 points"),
        ("--scoring rounds", "The first to win 3 rounds"),
    ],
)
def test_rules_target_follows_preset_and_scoring(arguments, expected):
    assert expected in " ".join(invoke_command("rules", *arguments.split()).stdout.split())


def test_replay_narrates_and_validates_record():
    output = invoke_command("replay", RECORD_PATH).stdout
    assert "李雷 is dealt" in output
    assert "wins the match." in output
    assert "In 2 rounds, every card follows from the shuffle's secret." in output


@pytest.mark.parametrize("line_ending", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize(
    ("round_number", "removed_line_count", "expected"),
    [
        (None, 0, "every card follows from the shuffle's secret."),
        (1, 0, "Round 1 is complete. The match's other rounds are not in this file."),
        (2, 0, "Round 2 is complete. The match's other rounds are not in this file."),
        (1, 1, "The result line of round 1 is missing: the file may be cut short."),
        (None, 1, "The result line of round 2 is missing: the file may be cut short."),
        (1, 2, "Round 1 is incomplete: the file was saved during play, or cut short."),
    ],
)
def test_replay_distinguishes_complete_rounds_from_truncation(
    tmp_path, round_number, removed_line_count, expected, line_ending
):
    lines = Match.load(RECORD_PATH).record(round_number).splitlines()
    path = tmp_path / "record.jsonl"
    retained_lines = lines[: len(lines) - removed_line_count]
    path.write_bytes("".join(line + line_ending for line in retained_lines).encode())
    assert invoke_command("replay", path, "--quiet").stdout.endswith(f"{expected}\n")


def test_replay_rejects_file_truncated_inside_a_line(tmp_path):
    path = tmp_path / "record.jsonl"
    path.write_bytes(RECORD_PATH.read_bytes()[:-9])
    result = invoke_command("replay", path, "--quiet")
    assert result.exit_code == 1 and "the file is truncated" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["rules", "--four-on-two"], "needs stacking"),
        (["replay", "no-such.jsonl"], "no-such.jsonl: No such file"),
        (["replay", __file__], "Line 1: The line is damaged"),
    ],
)
def test_input_error_is_one_line(arguments, expected):
    result = invoke_command(*arguments)
    assert result.exit_code == 1
    assert expected in result.stderr.splitlines()[-1]


@pytest.mark.slow
def test_replay_replaces_unencodable_characters():
    command = [sys.executable, "-m", "wildfour", "replay", str(RECORD_PATH)]
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "Zo? is dealt" in subprocess.check_output(command, env=env, text=True)


@pytest.mark.slow
def test_compilation_notice_appears_only_on_cache_miss(tmp_path):
    def count_notices(bot):
        command = [sys.executable, "-mwildfour", "simulate", "--rounds=9", f"--bots={bot},{bot}"]
        env = os.environ | {"WILDFOUR_CACHE_DIR": str(tmp_path)}
        result = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return result.stderr.count("Compiling")

    assert [count_notices(bot) for bot in ("random", "random", "casual")] == [1, 0, 1]
