"""Copying a tuple to an array. A loop would select each item by a `switch` over all of them."""

from typing import Any

from numba.core import cgutils
from numba.extending import lower_builtin, type_callable, types
from numpy.typing import NDArray


def store_tuple(array: NDArray[Any], start: int, values: tuple[float, ...]) -> None:
    """Copy `values` to the contiguous vector `array`, from index `start`."""
    array[start : start + len(values)] = values


type_callable(store_tuple)(lambda _: lambda array, start, values: types.none)


@lower_builtin(store_tuple, types.Array, types.Integer, types.BaseTuple)  # type: ignore[untyped-decorator]
def _emit_stores(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (array_type, _, tuple_type), (array, start, values) = signature.args, arguments
    destination = builder.gep(context.make_array(array_type)(context, builder, array).data, [start])
    for index, value_type in enumerate(tuple_type):
        value = builder.extract_value(values, index)
        item = context.cast(builder, value, value_type, array_type.dtype)
        builder.store(item, cgutils.gep(builder, destination, index))
    return context.get_dummy_value()
