"""A hint that keeps the code of a rule option off the hot path."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable, types


def is_unlikely(condition: bool) -> bool:
    """Return `condition`. Compiled code branches on it, and does not evaluate both outcomes."""
    return condition


type_callable(is_unlikely)(lambda _: lambda condition: types.boolean)


@lower_builtin(is_unlikely, types.boolean)  # type: ignore[untyped-decorator]
def _emit_expect_false(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    function_type = ir.FunctionType(cgutils.bool_t, [cgutils.bool_t] * 2)
    expect = cgutils.get_or_insert_function(builder.module, function_type, "llvm.expect.i1")
    return builder.call(expect, [arguments[0], cgutils.false_bit])
