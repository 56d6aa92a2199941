"""Decorators that give a Python function an equivalent single instruction in compiled code."""

from collections.abc import Callable
from typing import Any

from numba.core import cgutils
from numba.extending import lower_builtin, type_callable, types

from wildfour.jit.signatures import get_numba_type
from wildfour.jit.structs import Struct


def lower_to_popcount[F: Callable[[int], int]](function: F) -> F:
    """Compile `function(mask)` to a count of the set bits."""
    _lower_integer_function(function, lambda builder, mask: builder.ctpop(mask))
    return function


def lower_to_trailing_zero_count[F: Callable[[int], int]](function: F) -> F:
    """Compile `function(mask)` to a count of the trailing zero bits."""
    _lower_integer_function(function, lambda builder, mask: builder.cttz(mask, cgutils.false_bit))
    return function


def lower_to_upcast[F: Callable[..., Struct]](base_type: type[Struct]) -> Callable[[F], F]:
    """Compile the decorated function of one struct to a pointer cast to its `base_type` prefix."""

    def emit_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(signature.return_type))

    def register_function(function: F) -> F:
        type_callable(function)(lambda _: lambda struct: get_numba_type(base_type))
        lower_builtin(function, types.Record)(emit_code)
        return function

    return register_function


def _lower_integer_function(
    function: Callable[[int], int], emit_instruction: Callable[[Any, Any], Any]
) -> None:
    def emit_code(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return emit_instruction(builder, *arguments)

    type_callable(function)(lambda _: lambda mask: types.int64)
    lower_builtin(function, types.int64)(emit_code)
