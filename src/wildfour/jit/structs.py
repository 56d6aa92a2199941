"""Fixed-size structs, declared once by annotation for Python, Numba and mypy.

A subclass's fields follow those of its base class, so the base struct is a prefix of it.
"""

import ctypes
import inspect
from collections.abc import MutableSequence, Sequence
from functools import cache
from typing import Any, Self, cast

import numpy as np
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable, types

type IntArray = MutableSequence[int]
type IntMatrix = MutableSequence[IntArray]

_SCALAR_CTYPES: dict[type, Any] = {int: ctypes.c_int64, bool: ctypes.c_bool, float: ctypes.c_double}


class Struct(ctypes.Structure):
    """The base class of every struct. Decorate a subclass with `@define_struct`."""

    data = property(memoryview)  # Numba reads a struct argument's buffer from this attribute.

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)


def define_struct[S: type[Struct]](struct_type: S) -> S:
    """Create fields from annotations: `int`, `bool`, `float` or `Annotated[..., a ctypes type]`."""
    struct_type._fields_ = [
        (name, _SCALAR_CTYPES.get(annotation) or annotation.__metadata__[0])
        for name, annotation in inspect.get_annotations(struct_type).items()
    ]
    return struct_type


@cache
def get_dtype(struct_type: type[Struct]) -> np.dtype[np.void]:
    """Return the NumPy dtype with the layout of `struct_type`."""
    layout: dict[str, Any] = {}
    for base in reversed(struct_type.__mro__):
        for name, ctype in vars(base).get("_fields_", ()):
            column = np.empty(0, np.dtype(ctype))  # Flattens nested array types into one shape.
            layout[name] = ((column.dtype, column.shape[1:]), getattr(struct_type, name).offset)
    formats, offsets = zip(*layout.values(), strict=True)
    byte_count = ctypes.sizeof(struct_type)
    return np.dtype(
        {"names": list(layout), "formats": formats, "offsets": offsets, "itemsize": byte_count},
        align=True,
    )


def create_struct_array[S: Struct](structs: Sequence[S]) -> Sequence[S]:
    """Copy `structs` into one array for compiled code. From Python, read `array[i]["field"]`."""
    buffer = bytearray().join(map(bytes, structs))
    return cast(Sequence[S], np.frombuffer(buffer, get_dtype(type(structs[0]))))


def copy_struct(destination: Struct, source: Struct) -> None:
    """Copy `source` over `destination`, which has the same type or a subclass of it."""
    memoryview(destination).cast("B")[: ctypes.sizeof(source)] = bytes(source)


type_callable(copy_struct)(lambda _: lambda destination, source: types.none)


@lower_builtin(copy_struct, types.Record, types.Record)  # type: ignore[untyped-decorator]
def _emit_struct_copy(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    byte_count = min(struct_type.size for struct_type in signature.args)
    cgutils.raw_memcpy(builder, *arguments, context.get_constant(types.intp, byte_count), 1)
    return context.get_dummy_value()
