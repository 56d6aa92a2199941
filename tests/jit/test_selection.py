import os
import subprocess
import sys

import pytest

FIND_NTH_BIT_SCRIPT = """
import numba
from wildfour.kernel.bitset import find_nth_bit

indexes = [0, 3, 4, 17, 31, 32, 52, 57, 62]
mask = sum(1 << index for index in indexes)
find_compiled = numba.njit(lambda mask, rank: find_nth_bit(mask, rank))
assert [find_compiled(mask, rank) for rank in range(len(indexes))] == indexes
assert [find_nth_bit(mask, rank) for rank in range(len(indexes))] == indexes
"""


@pytest.mark.slow
@pytest.mark.parametrize("variables", [{}, {"NUMBA_CPU_NAME": "generic"}], ids=["host", "generic"])
def test_find_nth_bit_with_and_without_bmi2(variables):
    command = [sys.executable, "-c", FIND_NTH_BIT_SCRIPT]
    assert subprocess.run(command, env=os.environ | variables, check=False).returncode == 0
