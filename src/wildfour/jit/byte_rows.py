"""Operations on a row of ROW_SIZE signed bytes, as one vector. For compiled code only."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir as llvm
from numba.extending import intrinsic, types

from wildfour.jit.intrinsics import expand_bits_to_bytes, get_vector_pointer

ROW_SIZE = 32

_ROW_TYPE = llvm.VectorType(llvm.IntType(8), ROW_SIZE)
_INDEXES_TYPE = llvm.VectorType(llvm.IntType(32), ROW_SIZE)


def _create_row_update(compute_row: Callable[..., Any]) -> Callable[..., Any]:
    """Return the code generator of `row[:] = compute_row(builder, row, broadcast value, ...)`."""

    def emit_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row, value, *other_arguments = arguments
        pointer = get_vector_pointer(
            context, builder, signature.args[0], row, value.type(0), ROW_SIZE
        )
        byte = builder.trunc(value, _ROW_TYPE.element)
        first_lane = builder.insert_element(_ROW_TYPE(None), byte, value.type(0))
        values = builder.shuffle_vector(first_lane, first_lane, _INDEXES_TYPE(None))
        old_row = builder.load(pointer, align=1)
        builder.store(compute_row(builder, old_row, values, *other_arguments), pointer, align=1)
        return context.get_dummy_value()

    return emit_code


@intrinsic  # type: ignore[untyped-decorator]
def decrement_above(_typing_context: Any, row: Any, threshold: Any) -> Any:
    """Subtract 1 from each byte of `row` that exceeds `threshold`."""

    def compute_row(builder: Any, old_row: Any, thresholds: Any) -> Any:
        is_above = builder.icmp_signed(">", old_row, thresholds)
        return builder.add(old_row, builder.sext(is_above, _ROW_TYPE))

    return types.none(row, types.int64), _create_row_update(compute_row)


@intrinsic  # type: ignore[untyped-decorator]
def clamp_below(_typing_context: Any, row: Any, minimum: Any, index_mask: Any) -> Any:
    """Set `row[n]` to at least `minimum`, for each bit `n` of `index_mask`. No byte is negative."""

    def compute_row(builder: Any, old_row: Any, minimums: Any, index_mask: Any) -> Any:
        flags = expand_bits_to_bytes(builder, index_mask)
        flags = builder.shuffle_vector(flags, flags, _INDEXES_TYPE([*range(ROW_SIZE)]))
        minimums = builder.and_(minimums, builder.neg(flags))
        return builder.select(builder.icmp_signed(">", old_row, minimums), old_row, minimums)

    return types.none(row, types.int64, types.int64), _create_row_update(compute_row)
