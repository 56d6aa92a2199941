"""A vector multiply-add for the networks, because Numba compiles short loops to scalar code."""

from typing import Any

from llvmlite import ir as llvm
from numba.extending import intrinsic, types

_INT32 = llvm.IntType(32)


def _add_scaled(
    _typing_context: Any, total: Any, weights: Any, start: Any, scale: Any, width: Any
) -> Any:
    """`total[:width] += scale * weights[start : start + width]`, for a constant `width`."""
    if not isinstance(width, types.IntegerLiteral):
        return None
    vector_type = llvm.VectorType(llvm.FloatType(), width.literal_value)

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        total_data = context.make_array(total)(context, builder, arguments[0]).data
        weight_data = context.make_array(weights)(context, builder, arguments[1]).data
        destination = builder.bitcast(total_data, vector_type.as_pointer())
        source = builder.bitcast(builder.gep(weight_data, arguments[2:3]), vector_type.as_pointer())
        first_lane = builder.insert_element(vector_type(None), arguments[3], _INT32(0))
        zero_indexes = llvm.VectorType(_INT32, vector_type.count)(None)
        scales = builder.shuffle_vector(first_lane, first_lane, zero_indexes)
        products = builder.fmul(scales, builder.load(source, align=4))
        sums = builder.fadd(builder.load(destination, align=4), products)
        builder.store(sums, destination, align=4)
        return context.get_dummy_value()

    return types.none(total, weights, types.int64, types.float32, width), emit_code


add_scaled = intrinsic(prefer_literal=True)(_add_scaled)
