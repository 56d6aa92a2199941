"""The `simulate` and `compare` commands."""

import csv
import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from wildfour import Match, simulate
from wildfour.cli import app

REPOSITORY_ROOT = Path(__file__).parents[2]


def run_command(command):
    return CliRunner().invoke(app, shlex.split(command))


def run_json_command(command):
    return json.loads(run_command(f"{command} --json").stdout)


def test_json_and_csv_match_simulation_result():
    result = simulate("casual,random,random", rounds=500, rules="stacking", seed=1)
    command = "simulate --bots casual,random --players 3 --rounds 500 --stacking --seed 1"
    report = run_json_command(command)
    assert (report["rounds"], report["unfinished"], report["rules"]) == (500, 0, ["stacking"])
    assert report["mean_turns"] == result.mean_turns and report["seconds"] > 0
    expected_wins = [(bot.name, bot.wins) for bot in result.bots]
    assert [(bot["name"], bot["wins"]) for bot in report["bots"]] == expected_wins
    rows = csv.DictReader(run_command(f"{command} --csv").stdout.splitlines())
    assert [
        (row["of"], int(row["count"])) for row in rows if row["measure"] == "bot_wins"
    ] == expected_wins


@pytest.mark.parametrize(
    "argument_text", ["2000", "2,000", "2_000", "' 2 000 '", "2e3", "2K", "0.002m"]
)
def test_count_option_accepts_common_formats(argument_text):
    assert run_json_command(f"simulate --rounds {argument_text}")["rounds"] == 2000


@pytest.mark.parametrize(
    "argument_text", ["--bots random, Casual", "--bots random casual", "random,casual"]
)
def test_bots_option_ignores_spacing_and_case(argument_text):
    report = run_json_command(f"simulate {argument_text} --rounds 1")
    assert [bot["name"] for bot in report["bots"]] == ["random", "casual"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate --rounds 2.000", "whole number"),
        ("simulate --rounds 1,5", "whole number"),
        ("simulate --rounds 1e99", "rounds must be from 1"),
        ("simulate --rounds 5 --matches 5", "not both"),
        ("simulate --bots casual", "from 2 to 10 bots"),
        ("simulate --bots casual,casual,casual --players 2", "do not fit"),
        ("simulate --bots casual,nowhere.py:Bot", "no file nowhere.py"),
        ("simulate --plot chart.gif", "must end in"),
        ("simulate --plot nowhere/chart.png", "no folder"),
        ("simulate --scheduler 127.0.0.1:port", "no address like"),
        ("simulate --scheduler http://127.0.0.1:1", "no address like"),
        ("simulate --only 5", "--seed"),
        ("simulate --partners --players 5", "partners needs 4, 6, 8 or 10 players, not 5"),
        ("simulate --pairs casual,random --players 5", "partners needs 4, 6, 8 or 10 players"),
        ("simulate --pairs casual", "partners needs 4, 6, 8 or 10 players, not 2"),
        ("simulate --pairs casual,random,random --players 4", "6 bots do not fit"),
        ("simulate --pairs casual,random --bots casual", "not both"),
        ("simulate --hand-size 15 --players 10", "Lower hand_size to 9"),
        ("compare partners --players 3", "partners needs"),
        ("compare stack", "no rule 'stack'"),
        ("compare four-on-two", "needs stacking"),
        ("compare --bots casual", "two bots"),
        ("compare --players 11", "from 2 to 10"),
    ],
)
def test_invalid_argument_error_names_cause(command, message):
    result = run_command(command)
    assert result.exit_code and message in result.stderr and not result.stdout


@pytest.mark.parametrize(
    ("flag", "module_name", "extra"),
    [("--plot chart.png", "matplotlib", "plot"), ("--scheduler here", "distributed", "cluster")],
)
@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_missing_extra_error_is_one_line(command, flag, module_name, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module_name, None)
    (error_line,) = run_command(f"{command} {flag}").stderr.splitlines()
    assert f"needs the {extra} extra" in error_line and error_line.endswith(
        f'pip install ".[{extra}]"'
    )


@pytest.mark.parametrize(
    ("argument_text", "expected_names"),
    [
        ("casual, random", ["casual", "random"]),
        ("casual,random --players 6", ["casual", "random", "random"]),
    ],
)
def test_pairs_option_seats_each_bot_opposite_itself(argument_text, expected_names):
    report = run_json_command(f"simulate --pairs {argument_text} --rounds 5")
    assert [pair["name"] for pair in report["pairs"]] == [f"{n} & {n}" for n in expected_names]


@pytest.mark.parametrize(("flags", "expected"), [("", 3), ("--target 5", 5)])
def test_target_option_defaults_by_scoring(flags, expected):
    assert run_json_command(f"simulate --matches 2 --scoring rounds {flags}")["target"] == expected


@pytest.mark.parametrize(
    ("flags", "expected"), [("", "family"), ("--jump-in", "stacking+jump-in+draw-to-match")]
)
def test_compare_labels_only_unchanged_preset_by_name(flags, expected):
    rows = run_json_command(f"compare --preset Family {flags} --rounds 10")["rows"]
    assert [row["rules"] for row in rows] == ["official", expected]


def test_compare_accepts_rule_sets_and_flags():
    rows = run_json_command("compare House stacking,jump_in official --seven-zero --rounds 10")[
        "rows"
    ]
    assert [row["rules"] for row in rows] == ["official", "house", "stacking+jump-in", "seven-zero"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "label"),
    [
        ("simulate", "dealer"),
        ("simulate --pairs casual,random", "Won by each pair"),
        ("compare all", "partners"),
    ],
)
def test_plot_option_writes_labeled_svg(command, label, tmp_path):
    assert run_command(f"{command} --rounds 50 --plot {tmp_path}/chart.SVG").exit_code == 0
    assert f">{label}</text>" in (tmp_path / "chart.SVG").read_text()


def test_saved_longest_round_equals_only_option_output(tmp_path):
    report = run_json_command(f"simulate --rounds 300 --seed 1 --save {tmp_path}/longest.jsonl")
    single_round_record = run_command(f"simulate --seed 1 --only {report['longest']}").stdout
    assert Match.load(tmp_path / "longest.jsonl").record() == single_round_record
    assert run_command(f"replay {tmp_path}/longest.jsonl").exit_code == 0


@pytest.mark.slow
def test_sigint_reports_partial_result(tmp_path):
    (tmp_path / "printing_bot.py").write_text(
        "from itertools import count\n"
        "call_counter = count()\n"
        "class PrintingBot:\n"
        "    def choose(self, view):\n"
        "        if next(call_counter) == 5000:\n"
        "            print('running', flush=True)\n"
        "        return view.legal[0]\n"
    )
    command = "-m wildfour simulate --bots printing_bot.py,random --rounds 1e9 --jobs 1 --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *command.split()], cwd=tmp_path, **pipes) as process:
        assert "running\n" in process.stderr
        process.send_signal(signal.SIGINT)
        report = json.loads(process.stdout.read())
    assert process.returncode == 130 and report["interrupted"]
    assert sum(bot["wins"] for bot in report["bots"]) == report["rounds"] > 0


@pytest.mark.slow
@pytest.mark.parametrize("page_name", ["simulations.md", "own-bots.md", "house-rules.md"])
def test_documented_commands_succeed(page_name, tmp_path, monkeypatch):
    """Run each with 20 games and without `--scheduler`, which test_cluster.py covers."""
    shutil.copytree(REPOSITORY_ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = (REPOSITORY_ROOT / "docs" / page_name).read_text(encoding="utf-8")
    commands = re.findall(r"^wildfour ((?:simulate|compare|replay) [^#\n]*)", text, re.MULTILINE)
    assert commands
    for command in commands:
        shortened_command = re.sub(
            r"(--rounds|--matches) \S+", r"\1 20", re.sub(r"--scheduler \S+", "", command)
        )
        assert run_command(shortened_command).exit_code == 0, command
