"""`wildfour play`, run as a process."""

import re
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from wildfour import Match
from wildfour.cli import app
from wildfour.storage.saves import SavedMatch

pytestmark = pytest.mark.slow

PLAY_ARGUMENTS = ("play", "--plain", "--official", "--seed", "5")


def remove_path_lines(output):
    """Return `output` without the lines that contain file paths."""
    return [line for line in output if not re.search("wildfour |record is", line)]


def test_seeded_match_is_reproduced_from_unnormalized_input(
    start_command, run_command, data_directory
):
    command = start_command(*PLAY_ARGUMENTS, "--target", "150", "--players", "3")
    command.play_until("the match, with")
    record_path = command.wait_for("record is").split("record is ")[1]
    assert command.process.wait() == 0
    assert len(Match.load(record_path).rounds) > 1
    assert "wins the match" in run_command("replay", record_path).stdout
    assert "chance of winning" in run_command("review", record_path, "--round", "1").stdout
    assert not list((data_directory / "unfinished").iterdir())

    input_lines = [line[2:] for line in command.output_lines if line.startswith("> ")]
    unnormalized_input = ("\ufeff\r\n" + " \r\n\r\n".join(input_lines)).encode()
    second_run = run_command(
        *PLAY_ARGUMENTS, "--target", "150", "--players", "3", input_lines=unnormalized_input
    )
    assert remove_path_lines(second_run.stdout.splitlines()) == remove_path_lines(
        command.output_lines
    )
    assert "\x1b" not in second_run.stdout


def test_house_rules_are_prompted_only_without_rule_flags(run_command):
    prompted_output = run_command("play", "--seed", "5", input_lines=["what?", "1 jump in"]).stdout
    assert "Which rules do you want?" in prompted_output and "Deflect" not in prompted_output
    assert "House rules: Stacking, Jump-in." in prompted_output
    unprompted_output = run_command("play", "--seven-zero", "--bots", "easy,hard").stdout
    assert "Which rules" not in unprompted_output
    assert "Pip (easy bot) and Fig (hard bot). The match: first to 500." in unprompted_output
    assert "House rules: Seven-zero." in unprompted_output


@pytest.mark.parametrize("exit_method", ["quit", signal.SIGINT, signal.SIGKILL])
def test_match_resumes_after_quit_or_signal(start_command, run_command, exit_method):
    command = start_command(*PLAY_ARGUMENTS)
    for _ in range(3):
        command.answer_prompt(command.wait_for("You can "))
    position = [
        command.wait_for("Your turn."),
        command.wait_for("You hold"),
        command.wait_for("You can "),
    ]
    command.send_line(exit_method) if exit_method == "quit" else command.process.send_signal(
        exit_method
    )
    if exit_method != signal.SIGKILL:
        command.wait_for("wildfour play --resume")
    command.process.wait()
    assert "\n".join(position) in run_command("play", "--resume").stdout


def test_match_with_options_resumes_replays_and_reviews(start_command, run_command):
    flags = "--preset kids --partners --multiples --stacking --deflect --scoring lowest --seed 5"
    assert "Partners: Player and Fig; Pip and Bolt." in run_command("play", *flags.split()).stdout
    command = start_command("play", "--resume")
    command.play_until("Places, with the points left in each hand: 1.")
    record_path = command.wait_for("record is").split("record is ")[1]
    assert "win the match" in run_command("replay", record_path).stdout
    assert "chance of winning" in run_command("review", record_path).stdout


def test_new_match_preserves_unfinished_match(run_command):
    run_command(*PLAY_ARGUMENTS, "--name", "First")
    (first_match,) = SavedMatch.list_unfinished()
    assert str(first_match.directory) in run_command(*PLAY_ARGUMENTS, "--name", "Second").stdout
    assert "At the table: Second" in run_command("play", "--resume").stdout
    assert "At the table: First" in run_command("play", "--resume", first_match.directory).stdout


def test_record_after_quit_has_only_finished_rounds(start_command):
    command = start_command(*PLAY_ARGUMENTS, "--players", "2")
    command.wait_for("You can ")
    command.send_line("quit")
    assert "replay" not in command.process.stdout.read()
    (saved_match,) = SavedMatch.list_unfinished()
    assert "hands" not in saved_match.record_path.read_text()

    command = start_command("play", "--resume")
    command.play_until("Round 2.")
    command.wait_for("You can ")
    command.send_line("quit")
    recorded_match = Match.load(command.wait_for("wildfour replay").split(": ")[1])
    assert len(recorded_match.rounds) == 1 and recorded_match.round.winner is not None


@pytest.mark.parametrize("redirection", ["<&-", "0>/dev/null", "<&- >&- 2>&-"])
def test_closed_or_unreadable_stream_ends_cleanly(redirection):
    command = [
        "sh",
        "-c",
        f'"$@" {redirection}',
        "sh",
        sys.executable,
        "-m",
        "wildfour",
        *PLAY_ARGUMENTS,
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0 and "Traceback" not in result.stderr
    assert len(SavedMatch.list_unfinished()) == 1


def test_faulty_bots_are_reported_and_match_continues(run_command, start_command, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Raiser:\n    def choose(self, view):\n        return 1 / 0\n"
        "class Cheat:\n    def choose(self, view):\n        return 'challenge'\n"
    )
    run_command(
        *PLAY_ARGUMENTS,
        "--one-round",
        "--bots",
        "mine.py:Raiser, mine.py:Cheat,casual",
        cwd=tmp_path,
    )
    command = start_command("play", "--resume")
    command.play_until("the match, with")
    output = "\n".join(command.output_lines)
    assert re.search("Raiser .*ZeroDivisionError", output)
    assert re.search("Cheat .*challenge", output)


def test_corrupt_save_is_reported_and_unmodified(run_command):
    run_command(*PLAY_ARGUMENTS)
    (saved_match,) = SavedMatch.list_unfinished()
    saved_match.log_path.write_text("nonsense\n")
    result = run_command("play", "--resume")
    assert result.returncode == 1 and f"{saved_match.directory} cannot be resumed" in result.stderr
    assert saved_match.log_path.read_text() == "nonsense\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--resume", "There is no unfinished match."),
        ("--resume nowhere", "no unfinished match in nowhere"),
        ("--resume --stacking", "keeps its own players and rules"),
        ("--official --jump-in", "--official means no house rules"),
        ("--official --preset kids", "--official means no house rules"),
        ("--resume --preset official", "keeps its own players and rules"),
        ("--partners --players 5", "partners needs 4, 6, 8 or 10 players, not 5."),
        ("--hand-size 15 --players 10", "Lower hand_size to 9"),
        ("--scoring rounds --target 5000", "Lower target, or change scoring."),
        ("--one-round --target 9", "not both"),
        ("--players 11", "--players"),
        ("--players 5 --bots easy,hard", "make 3 players, not 5"),
        ("--bots nobody", "There is no bot 'nobody'"),
        ("--bots missing.py:Bot", "There is no file missing.py"),
        ("--four-on-two", "needs stacking"),
        ("--name \x1b[2J", "control characters"),
    ],
)
def test_invalid_flags_report_reason(arguments, reason, data_directory):
    result = CliRunner().invoke(app, ["play", *arguments.split()])
    assert result.exit_code and reason in result.output
    assert not list(data_directory.glob("unfinished/*"))
