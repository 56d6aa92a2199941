"""A vector comparison, with which a network skips its inactive inputs. For compiled code only."""

from typing import Any

from llvmlite import ir as llvm
from numba.extending import intrinsic, types

from wildfour.jit.intrinsics import LANE_COUNT


@intrinsic  # type: ignore[untyped-decorator]
def load_positive_mask(_typing_context: Any, values: Any, start: Any) -> Any:
    """Return the mask of the positive floats in `values[start : start + LANE_COUNT]`."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(values)(context, builder, arguments[0]).data
        vector_type = llvm.VectorType(llvm.FloatType(), LANE_COUNT)
        source = builder.bitcast(builder.gep(data, arguments[1:]), vector_type.as_pointer())
        lanes = builder.fcmp_ordered(">", builder.load(source, align=4), vector_type(None))
        return builder.bitcast(lanes, llvm.IntType(LANE_COUNT))

    return types.int64(values, types.int64), emit_code
