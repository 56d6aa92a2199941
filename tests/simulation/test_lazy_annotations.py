"""Annotations that name TYPE_CHECKING imports are never evaluated."""

import inspect
import subprocess
import sys

import pytest

from wildfour import View, bots, envs
from wildfour.simulation import BotError

SCRIPT = """
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path
    from wildfour import Action, View

def choose_at(view: View, index: int = 0) -> Action:
    return view.legal[index % len(view.legal)]

class PlainBot:
    def __init__(self, index: int = 0, model: Path | None = None) -> None:
        self.index = index

    def choose(self, view: View) -> Action:
        return choose_at(view, self.index)

@dataclass
class DataclassBot:
    index: int = 0
    model: Path | None = None

    def choose(self, view: View) -> Action:
        return choose_at(view)

if __name__ == "__main__":
    from wildfour.simulation import scheduler, simulate

    scheduler.PROCESS_START_SECONDS, scheduler.TRIAL_SECONDS = 0, 1e-9
    lineup = [PlainBot, DataclassBot]
    results = [simulate(lineup, rounds=20, seed=1, jobs=jobs) for jobs in (1, 2)]
    print(results[0] == results[1])
"""


@pytest.fixture
def script_path(tmp_path):
    path = tmp_path / "typed_bots.py"
    path.write_text(SCRIPT)
    return path


@pytest.mark.parametrize("name", ["PlainBot", "DataclassBot"])
def test_bot_file_loads_with_options(name, script_path):
    assert bots.make(f"{script_path}:{name}:index=3").index == 3


@pytest.mark.slow
def test_bot_classes_are_sent_to_worker_processes(script_path):
    assert subprocess.check_output([sys.executable, script_path], text=True) == "True\n"


@pytest.mark.parametrize(
    ("function", "parameter"),
    [(envs.aec_env, "render_mode"), (View.sample, "seed"), (BotError, "position")],
)
def test_public_signature_can_be_inspected(function, parameter):
    assert parameter in inspect.signature(function).parameters
