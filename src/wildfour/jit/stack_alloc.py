"""Stack allocation of arrays and structs, because compiled code has no heap allocator.

An allocation is valid until the function that made it returns.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, types
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

from wildfour.jit.signatures import get_numba_type
from wildfour.jit.structs import Struct


def create_stack_allocator[S: Struct](struct_type: type[S]) -> Callable[[], S]:
    """Return an intrinsic that allocates a zeroed `struct_type`."""
    numba_type = get_numba_type(struct_type)

    def emit_code(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        word_type = context.get_data_type(types.int64)
        buffer = cgutils.alloca_once(builder, word_type, numba_type.size // 8 + 1)
        cgutils.memset(builder, buffer, context.get_constant(types.intp, numba_type.size), 0)
        return builder.bitcast(buffer, context.get_value_type(numba_type))

    return cast(Callable[[], S], intrinsic(lambda _: (numba_type(), emit_code)))


def _create_array_allocator[T: np.generic](scalar_type: type[T]) -> Callable[[int], NDArray[T]]:
    array_type = types.Array(numba.from_dtype(np.dtype(scalar_type)), 1, "C")

    def allocate_array(_typing_context: Any, length: Any) -> Any:
        def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            array = context.make_array(array_type)(context, builder)
            item_size = context.get_constant(types.intp, np.dtype(scalar_type).itemsize)
            item_type = context.get_data_type(array_type.dtype)
            buffer = cgutils.alloca_once(builder, item_type, length.literal_value)
            populate_array(array, buffer, arguments, [item_size], item_size, meminfo=None)
            return array._getvalue()

        return (array_type(length), emit_code) if isinstance(length, types.IntegerLiteral) else None

    return cast(Callable[[int], NDArray[T]], intrinsic(prefer_literal=True)(allocate_array))


# The length must be a compile-time constant. The array is uninitialized.
allocate_floats = _create_array_allocator(np.float32)
allocate_int32s = _create_array_allocator(np.int32)
allocate_ints = _create_array_allocator(np.int64)
