from ctypes import c_int64
from typing import Annotated

import numpy as np
import pytest
from numba import njit

from wildfour.jit import checked
from wildfour.jit.function_pointers import call_address
from wildfour.jit.structs import IntArray, Struct, define_struct, get_dtype

pytestmark = pytest.mark.slow

ERROR_RESULT = -2


@define_struct
class Sample(Struct):
    protected: int
    index: int
    values: Annotated[IntArray, c_int64 * 2]


def compile_function(function):
    return checked.compile_checked(
        njit(function),
        Sample,
        Sample,
        constant_arguments=(),
        protected_byte_count=8,
        error_result=ERROR_RESULT,
    )


def test_call_by_address_isolates_arguments_and_reports_exceptions():
    def overwrite_and_read(first, second):
        first.protected = second.protected = second.values[0] = 9
        return first.values[first.index]

    function = compile_function(overwrite_and_read)
    call_compiled = njit(lambda address, first, second: call_address(address, first, second))
    first, second = Sample(index=1, values=(3, 4)), Sample()
    dtype = get_dtype(Sample)
    arguments = [np.frombuffer(struct, dtype)[0] for struct in (first, second)]

    assert call_compiled(function.address, *arguments) == 4
    assert (first.protected, second.protected, second.values[0]) == (0, 0, 9)

    first.index = 2
    assert call_compiled(function.address, *arguments) == ERROR_RESULT
    with pytest.raises(IndexError):
        function.call(first, second)


@pytest.mark.parametrize(
    ("function", "expected_error"),
    [
        (lambda first: 0, checked.ParameterCountError),
        (lambda first, second: object(), checked.CompileError),
        (lambda first, second: first.missing, checked.UnknownFieldError),
        (lambda first, second: 0.5, checked.ReturnTypeError),
        (lambda first, second: np.random.randint(2), checked.NumbaRandomError),
    ],
)
def test_invalid_function_raises_specific_error(function, expected_error):
    with pytest.raises(expected_error):
        compile_function(function)
