"""Arrays that compiled code reads by symbol, because LLVM is slow to compile a large constant."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import binding
from llvmlite import ir as llvm
from numba.extending import intrinsic, types
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

from wildfour.jit.intrinsics import CACHE_LINE_BYTES


def copy_aligned(array: NDArray[np.floating]) -> NDArray[np.float32]:
    """Return a flat copy of `array` that starts at a cache line, so that no vector spans two."""
    buffer = np.empty(array.size + CACHE_LINE_BYTES, np.float32)
    start = -buffer.ctypes.data % CACHE_LINE_BYTES // buffer.itemsize
    aligned_array = buffer[start : start + array.size]
    aligned_array[:] = array.ravel()
    return aligned_array


def create_array_getter(
    symbol: str, array: NDArray[np.float32]
) -> Callable[[], NDArray[np.float32]]:
    """Export the flat `array` as `symbol`, and return an intrinsic that returns it."""
    binding.add_symbol(symbol, array.ctypes.data)
    array_type = types.float32[::1]

    def emit_code(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        data = builder.module.globals.get(symbol) or llvm.GlobalVariable(
            builder.module, llvm.ArrayType(llvm.FloatType(), array.size), symbol
        )
        data = builder.bitcast(data, llvm.FloatType().as_pointer())
        length, item_size = (
            context.get_constant(types.intp, value) for value in (array.size, array.itemsize)
        )
        result = context.make_array(array_type)(context, builder)
        populate_array(result, data, [length], [item_size], item_size, meminfo=None)
        return result._getvalue()

    return cast(Callable[[], NDArray[np.float32]], intrinsic(lambda _: (array_type(), emit_code)))
