"""Selection without a branch, for conditions and indexes that the processor cannot predict."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable, types


def select(condition: bool, true_value: int, false_value: int) -> int:
    """Return `true_value` if `condition`, else `false_value`. It compiles to a conditional move."""
    return true_value if condition else false_value


type_callable(select)(lambda _: lambda condition, true_value, false_value: types.int64)


@lower_builtin(select, types.boolean, types.Integer, types.Integer)  # type: ignore[untyped-decorator]
def _emit_select(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    condition, *values = arguments
    true_value, false_value = (
        context.cast(builder, value, value_type, types.int64)
        for value, value_type in zip(values, signature.args[1:], strict=True)
    )
    selection = builder.select(condition, true_value, false_value)
    selection.set_metadata("unpredictable", builder.module.add_metadata([]))
    return selection


def lower_to_bit_deposit[F: Callable[[int, int], int]](function: F) -> F:
    """Compile `function(mask, rank)`, the index of a set bit by its rank, to PDEP and TZCNT.

    For a processor without BMI2, the body of `function` is compiled instead.
    """

    def emit_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _triple, _processor, features = context.codegen().magic_tuple()
        if "+bmi2" not in features.split(","):
            return context.compile_internal(builder, function, signature, arguments)
        mask, rank = arguments
        function_type = llvm.FunctionType(mask.type, [mask.type] * 2)
        deposit = cgutils.get_or_insert_function(
            builder.module, function_type, "llvm.x86.bmi.pdep.64"
        )
        selected_bit = builder.call(deposit, [builder.shl(mask.type(1), rank), mask])
        return builder.cttz(selected_bit, cgutils.false_bit)

    type_callable(function)(lambda _: lambda mask, rank: types.int64)
    lower_builtin(function, types.int64, types.int64)(emit_code)
    return function
