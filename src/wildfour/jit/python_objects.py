"""Construction of Python objects in compiled code, which saves Python a loop over integers.

Only an `entry_point`, which holds the GIL, may call these intrinsics. It must return each result
exactly once, because the result is a new reference.
"""

from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils
from numba.extending import NativeValue, box, intrinsic, models, register_model, types, unbox


class _ObjectType(types.Opaque):  # type: ignore[misc]
    """A pointer to a Python object, whose references compiled code does not count."""


OBJECT_TYPE = _ObjectType("object")

register_model(_ObjectType)(models.OpaqueModel)
unbox(_ObjectType)(lambda _type, pointer, _context: NativeValue(pointer))
box(_ObjectType)(lambda _type, pointer, _context: pointer)


def _call_c_api(builder: Any, name: str, return_type: Any, *arguments: Any) -> Any:
    function_type = llvm.FunctionType(return_type, [argument.type for argument in arguments])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, function_type, name), arguments
    )


@intrinsic  # type: ignore[untyped-decorator]
def create_bytes(_typing_context: Any, array: Any, count: Any) -> Any:
    """Return `array[:count].tobytes()`."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        python = context.get_python_api(builder)
        array_data = context.make_array(array)(context, builder, arguments[0]).data
        byte_count = builder.mul(arguments[1], arguments[1].type(array.dtype.bitwidth // 8))
        pointer = builder.bitcast(array_data, python.cstring)
        return python.bytes_from_string_and_size(pointer, byte_count)

    return OBJECT_TYPE(array, types.int64), emit_code


@intrinsic  # type: ignore[untyped-decorator]
def gather_items(_typing_context: Any, items: Any, indexes: Any, count: Any) -> Any:
    """Return `tuple(items[index] for index in indexes[:count])`, for the tuple `items`."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        python = context.get_python_api(builder)
        index_data = context.make_array(indexes)(context, builder, arguments[1]).data
        result = _call_c_api(builder, "PyTuple_New", python.pyobj, arguments[2])
        with cgutils.for_range(builder, arguments[2]) as loop:
            index = builder.load(builder.gep(index_data, [loop.index]))
            item = _call_c_api(builder, "PyTuple_GetItem", python.pyobj, arguments[0], index)
            python.incref(item)
            _call_c_api(builder, "PyTuple_SetItem", cgutils.int32_t, result, loop.index, item)
        return result

    return OBJECT_TYPE(OBJECT_TYPE, indexes, types.int64), emit_code
