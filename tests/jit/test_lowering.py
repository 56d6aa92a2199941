"""The operations that have their own IR give the same results compiled as interpreted."""

from ctypes import c_int16
from typing import Annotated

import numpy as np
import pytest
from numba import njit
from numpy.typing import NDArray

from wildfour.jit import loading
from wildfour.jit.decorators import kernel
from wildfour.jit.structs import IntMatrix, Struct, define_struct
from wildfour.jit.tuples import store_tuple

pytestmark = pytest.mark.slow

LARGE_ARRAY = np.arange(200_000)  # Numba embeds no array above 1 MB.


@define_struct
class Grid(Struct):
    padding: int
    cells: Annotated[IntMatrix, c_int16 * 3 * 2]


@pytest.fixture
def compile_function(monkeypatch, tmp_path):
    monkeypatch.setattr(loading, "get_cache_path", lambda function, _: tmp_path / function.__name__)
    return lambda function: loading.load_python_function(function, nogil=False)


@kernel
def hash_range(start: int, stop: int, step: int) -> int:
    total = 0
    for value in range(start, stop, step):
        total = total * 3 + value
    for value in range(start, stop):
        total += value
    for value in range(stop):
        total ^= (7, 11, 13)[value % 3]
    return total


def test_ranges_and_tuple_indexes(compile_function):
    compiled = compile_function(hash_range)
    for start in range(-4, 5):
        for stop in range(-4, 5):
            for step in (-3, -1, 1, 2):
                assert compiled(start, stop, step) == hash_range(start, stop, step)


def copy_cells(grid: Grid, matrix: Annotated[NDArray[np.int64], 2]) -> int:
    for row in range(2):
        for column in range(3):
            matrix[row + 1, column] = grid.cells[row][column] + matrix[0][column]
            grid.cells[row][column] = matrix[:, column][row]
    store_tuple(matrix[0], 1, (grid.cells[0][1], 2.0, True))
    return len(grid.cells[1]) + len(matrix[2][1:]) + LARGE_ARRAY[199_999 - matrix[1, 2]]


def test_array_indexes(compile_function):
    results = []
    for function in (copy_cells, compile_function(copy_cells)):
        grid, matrix = Grid(cells=((1, -2, 3), (4, 5, -6))), np.arange(12).reshape(3, 4)
        results.append((function(grid, matrix), bytes(grid), matrix.tolist()))
    assert results[0] == results[1]


@kernel
def require_positive(value: int) -> int:
    if value <= 0:
        raise ValueError("value must be positive")
    return value


def double_positive(value: int) -> int:
    return 2 * require_positive(value=value)


def test_exception_of_a_callee_propagates(compile_function):
    compiled = compile_function(double_positive)
    assert compiled(4) == 8
    with pytest.raises(ValueError, match="must be positive"):
        compiled(0)


def test_kernel_is_shared_with_a_numba_function(compile_function):
    def call_first(stop: int) -> int:
        return hash_range(0, stop, 1)

    def call_second(stop: int) -> int:
        return hash_range(0, stop, 1) + 1

    expected = call_first(5)
    assert compile_function(call_first)(5) == expected
    assert njit(call_first)(5) == expected
    assert compile_function(call_second)(5) == expected + 1
