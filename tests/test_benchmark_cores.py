import runpy
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.slow

cores = runpy.run_path(Path(__file__).parents[1] / "benchmarks/cores.py")
BUSY_COMMAND = [sys.executable, "-c", "import time\nwhile time.process_time() < 0.3: pass"]


def test_cpu_time_of_child_process_counts_against_core_count(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", iter([0, 0.1]).__next__)
    with pytest.raises(AssertionError, match="core_count=1"), cores["assert_core_count"](1):
        subprocess.run(BUSY_COMMAND, check=True)


def test_child_process_inherits_pinning_and_affinity_is_restored():
    expected = psutil.Process().cpu_affinity()
    command = [sys.executable, "-c", "import os; print(os.process_cpu_count())"]
    with cores["use_cores"](1):
        assert subprocess.check_output(command, text=True) == "1\n"
    assert psutil.Process().cpu_affinity() == expected
