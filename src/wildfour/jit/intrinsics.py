"""Byte-vector and prefetch instructions that Numba does not expose. For compiled code only."""

from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils
from numba.extending import intrinsic, types

LANE_COUNT = 64
CACHE_LINE_BYTES = 64

_INT8, _INT32 = llvm.IntType(8), llvm.IntType(32)


def get_vector_pointer(
    context: Any, builder: Any, array_type: Any, array: Any, start: Any, byte_count: int
) -> Any:
    """Return a pointer to `byte_count` bytes of `array`, from the byte offset `start`."""
    array_data = context.make_array(array_type)(context, builder, array).data
    pointer = builder.gep(builder.bitcast(array_data, _INT8.as_pointer()), [start])
    return builder.bitcast(pointer, llvm.VectorType(_INT8, byte_count).as_pointer())


def expand_bits_to_bytes(builder: Any, mask: Any) -> Any:
    """Return one byte for each bit of `mask`. LLVM would extend a bit vector lane by lane."""
    vector_type = llvm.VectorType(_INT8, LANE_COUNT)
    mask_bytes = builder.bitcast(mask, llvm.VectorType(_INT8, 8))
    byte_indexes = llvm.VectorType(_INT32, LANE_COUNT)([lane // 8 for lane in range(LANE_COUNT)])
    lane_bits = vector_type([1 << lane % 8 for lane in range(LANE_COUNT)])
    selected = builder.and_(builder.shuffle_vector(mask_bytes, mask_bytes, byte_indexes), lane_bits)
    return builder.zext(builder.icmp_unsigned("==", selected, lane_bits), vector_type)


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def store_bit_sums(
    _typing_context: Any, row: Any, start: Any, count: Any, first_mask: Any, second_mask: Any
) -> Any:
    """Set `row[start + n]` to the sum of bit `n` of both masks, for `n` < the constant `count`."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        width = count.literal_value
        sums = builder.add(*(expand_bits_to_bytes(builder, mask) for mask in arguments[3:]))
        sums = builder.shuffle_vector(sums, sums, llvm.VectorType(_INT32, width)([*range(width)]))
        destination = get_vector_pointer(context, builder, row, arguments[0], arguments[1], width)
        builder.store(sums, destination, align=1)
        return context.get_dummy_value()

    return types.none(row, types.int64, count, types.int64, types.int64), emit_code


@intrinsic  # type: ignore[untyped-decorator]
def copy_bytes(_typing_context: Any, row: Any, start: Any, count: Any, source: Any) -> Any:
    """`row[start : start + count] = source[:count]`. The two ranges must not overlap."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        destination = get_vector_pointer(context, builder, row, arguments[0], arguments[1], 1)
        source_data = context.make_array(source)(context, builder, arguments[3]).data
        cgutils.raw_memcpy(builder, destination, source_data, arguments[2], 1)
        return context.get_dummy_value()

    return types.none(row, types.int64, types.int64, source), emit_code


@intrinsic  # type: ignore[untyped-decorator]
def load_nonzero_mask(_typing_context: Any, row: Any, start: Any) -> Any:
    """Return the mask of the nonzero bytes in `row[start : start + LANE_COUNT]`."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        source = get_vector_pointer(context, builder, row, arguments[0], arguments[1], LANE_COUNT)
        values = builder.load(source, align=1)
        nonzero_lanes = builder.icmp_unsigned("!=", values, values.type(None))
        return builder.bitcast(nonzero_lanes, llvm.IntType(LANE_COUNT))

    return types.int64(row, types.int64), emit_code


@intrinsic  # type: ignore[untyped-decorator]
def prefetch_for_write(_typing_context: Any, struct: Any, offset: Any) -> Any:
    """Prefetch the cache line at the byte `offset` of `struct`."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = builder.gep(builder.bitcast(arguments[0], _INT8.as_pointer()), [arguments[1]])
        function_type = llvm.FunctionType(llvm.VoidType(), [pointer.type, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        # The flags mean: for a write, maximum locality, data cache.
        builder.call(function, [pointer, _INT32(1), _INT32(3), _INT32(1)])
        return context.get_dummy_value()

    return types.none(struct, types.int64), emit_code
