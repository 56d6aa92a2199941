"""The output of the full-screen client after a failure."""

import errno
import logging
import os
from functools import partialmethod
from importlib import import_module

import pytest
from typer.testing import CliRunner

from wildfour.cli import app
from wildfour.storage.saves import SavedMatch
from wildfour.terminal.full_screen.app import TableApp
from wildfour.terminal.full_screen.pages.round import RoundPage
from wildfour.terminal.transport.warmup import Warmup

pytestmark = pytest.mark.slow


@pytest.fixture
def run_full_screen(monkeypatch):
    monkeypatch.setattr(import_module("wildfour.cli.play"), "can_use_full_screen", lambda: True)
    monkeypatch.setattr(Warmup, "wait_for_running_task", lambda _self: True)
    run_headless = partialmethod(TableApp.run_async, headless=True, size=(80, 24))
    monkeypatch.setattr(TableApp, "run_async", run_headless)
    return lambda: CliRunner().invoke(app, ["play", "--official", "--seed", "5"])


@pytest.mark.parametrize("method", ["handle_lines", "draw"])
def test_crash_prints_one_line_and_exits_with_1(run_full_screen, monkeypatch, method):
    def raise_error(*_arguments):
        raise ValueError("first line\nsecond line")

    monkeypatch.setattr(RoundPage, method, raise_error)
    result = run_full_screen()
    assert result.exit_code == 1
    expected = "wildfour: The game stopped on an internal error: ValueError: first line\n"
    assert result.output == expected
    assert len(SavedMatch.list_unfinished()) == 1


def test_full_disk_error_names_cause_and_keeps_saved_match(run_full_screen, monkeypatch):
    def raise_disk_full(_saved_match, _record):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def fail_then_exit(page, _lines):
        monkeypatch.setattr(SavedMatch, "write_record", raise_disk_full)
        page.client.exit_reason = "Done."

    monkeypatch.setattr(RoundPage, "handle_lines", fail_then_exit)
    result = run_full_screen()
    (line,) = result.output.splitlines()
    (saved_match,) = SavedMatch.list_unfinished()
    assert result.exit_code == 1
    assert "No space left on device" in line and f"--resume {saved_match.directory}" in line


def test_logged_warning_is_printed_after_exit(run_full_screen, monkeypatch):
    def warn_then_exit(page, _lines):
        logging.getLogger("wildfour").warning("The compile cache is damaged.")
        page.client.exit_reason = "Done."

    monkeypatch.setattr(RoundPage, "handle_lines", warn_then_exit)
    assert run_full_screen().stderr.startswith("wildfour: The compile cache is damaged.\n")
