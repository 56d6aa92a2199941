"""The child process that compiles the bots' policies on a first run."""

import os
import subprocess
import sys

import psutil
import pytest

pytestmark = pytest.mark.slow

# The arguments are the core count, and the module from which the child imports the function.
PARENT_SCRIPT = """
import contextlib, os, sys, types
from wildfour.bots.random import choose_random
from wildfour.jit import loading
from wildfour.jit.compiler_process import start_compiler_process
os.process_cpu_count = lambda: int(sys.argv[1])
function = types.SimpleNamespace(__module__=sys.argv[2], __name__="choose_random")
start_compiler_process({loading.get_object_path(choose_random, "c"): function})
print("started", flush=True)
with loading.wrap_compilations(lambda: contextlib.nullcontext(print("compiling"))):
    assert loading.load_c_function(choose_random)
"""


def start_parent(directory, core_count, module_name):
    variables = {"PYTHONPATH": str(directory), "WILDFOUR_CACHE_DIR": str(directory)}
    command = [sys.executable, "-c", PARENT_SCRIPT, str(core_count), module_name]
    return psutil.Popen(command, env=os.environ | variables, stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("core_count", "module_name", "expected_lines"),
    [
        (2, "wildfour.bots.random", ["started"]),
        (1, "wildfour.bots.random", ["started", "compiling"]),
        (2, "missing_module", ["started", "compiling"]),
    ],
    ids=["two_cores", "one_core", "failing_child"],
)
def test_parent_compiles_only_without_a_child(tmp_path, core_count, module_name, expected_lines):
    with start_parent(tmp_path, core_count, module_name) as parent:
        assert parent.stdout.read().split() == expected_lines
    assert parent.returncode == 0


def test_no_child_starts_if_the_cache_is_unwritable(tmp_path):
    (tmp_path / "compiled").touch()
    (tmp_path / "slow_module.py").write_text("import time; time.sleep(120)")
    with start_parent(tmp_path, 2, "slow_module") as parent:
        parent.stdout.readline()
        children = parent.children()
        parent.kill()
    assert not children


def test_child_exits_when_the_parent_is_killed(tmp_path):
    (tmp_path / "slow_module.py").write_text("import time; time.sleep(120)")
    with start_parent(tmp_path, 2, "slow_module") as parent:
        parent.stdout.readline()
        (child,) = parent.children()
        parent.kill()
    for _ in range(600):
        if psutil.wait_procs([child], timeout=0.1)[0] or child.status() == psutil.STATUS_ZOMBIE:
            return
    child.kill()
    pytest.fail("The child outlived its parent.")
