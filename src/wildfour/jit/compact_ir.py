"""Shorter IR than Numba's for the commonest operations, because compile time grows with IR size.

Numba copies each array descriptor and iterator through the stack: `state.held[seat]` takes forty
instructions, and here five. Indexes are not checked, and must not be negative.
"""

import operator
from collections.abc import Sequence
from math import prod
from typing import Any

from llvmlite import ir
from numba.core import cgutils, imputils, types
from numba.np import arrayobj

# An entry replaces the one of Numba's that has the same function and signature.
registry = imputils.Registry("compact_ir")

_INT64 = ir.IntType(64)


def _get_member(context: Any, builder: Any, value_type: Any, value: Any, name: str) -> Any:
    return context.data_model_manager[value_type].get(builder, value, name)


def _build_struct(context: Any, builder: Any, value_type: Any, **members: Any) -> Any:
    """Return a value of `value_type`, with zero in each member that is not in `members`."""
    model = context.data_model_manager[value_type]
    constants = [member_type(None) for member_type in model.get_value_type().elements]
    variables: dict[int, Any] = {}
    for name, member in members.items():
        destination: Any = constants if isinstance(member, ir.Constant) else variables
        destination[model.get_field_position(name)] = member
    struct = model.get_value_type()(constants)
    for position, member in variables.items():
        struct = builder.insert_value(struct, member, position)
    return struct


@registry.lower_getattr_generic(types.Record)  # type: ignore[untyped-decorator]
def emit_field_load(context: Any, builder: Any, record_type: Any, record: Any, name: str) -> Any:
    field_type = record_type.typeof(name)
    if not isinstance(field_type, types.NestedArray):
        return arrayobj.record_getattr(context, builder, record_type, record, name)
    item_type = context.get_data_type(field_type.dtype)
    vector_type = ir.ArrayType(_INT64, field_type.ndim)
    return _build_struct(
        context,
        builder,
        field_type,
        data=cgutils.get_record_member(builder, record, record_type.offset(name), item_type),
        nitems=_INT64(prod(field_type.shape)),
        itemsize=_INT64(field_type.size),
        shape=vector_type(field_type.shape),
        strides=vector_type(field_type.strides),
    )


def _is_contiguous_access(array_type: Any, index_type: Any) -> bool:
    """Return whether `index_type` selects one item of a C-contiguous array."""
    index_types = index_type if isinstance(index_type, types.BaseTuple) else [index_type]
    return (
        array_type.layout == "C"
        and len(index_types) == array_type.ndim
        and all(isinstance(item_type, types.Integer) for item_type in index_types)
    )


def _get_item_pointer(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    (array_type, index_type, *_), (array, index, *_) = signature.args, arguments
    if isinstance(index_type, types.BaseTuple):
        shape = _get_member(context, builder, array_type, array, "shape")
        offset = _INT64(0)
        for axis, axis_type in enumerate(index_type):
            axis_index = builder.extract_value(index, axis)
            offset = builder.add(
                builder.mul(offset, builder.extract_value(shape, axis)),
                context.cast(builder, axis_index, axis_type, types.int64),
            )
    else:
        offset = context.cast(builder, index, index_type, types.int64)
    return builder.gep(_get_member(context, builder, array_type, array, "data"), [offset])


def _emit_row(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    """Return `matrix[index]`, for a C-contiguous matrix."""
    (matrix_type, index_type), (matrix, index) = signature.args, arguments
    data = _get_member(context, builder, matrix_type, matrix, "data")
    width = builder.extract_value(_get_member(context, builder, matrix_type, matrix, "shape"), 1)
    offset = builder.mul(context.cast(builder, index, index_type, types.int64), width)
    item_size = _INT64(context.get_abi_sizeof(data.type.pointee))
    return _build_struct(
        context,
        builder,
        signature.return_type,
        data=builder.gep(data, [offset]),
        nitems=width,
        itemsize=item_size,
        shape=cgutils.pack_array(builder, [width]),
        strides=ir.ArrayType(_INT64, 1)([item_size]),
    )


@registry.lower(operator.getitem, types.Buffer, types.Integer)  # type: ignore[untyped-decorator]
@registry.lower(operator.getitem, types.Buffer, types.BaseTuple)  # type: ignore[untyped-decorator]
def _emit_item_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array_type, index_type = signature.args
    if _is_contiguous_access(array_type, index_type):
        pointer = _get_item_pointer(context, builder, signature, arguments)
        return arrayobj.load_item(context, builder, array_type, pointer)
    if isinstance(index_type, types.BaseTuple):
        return arrayobj.getitem_array_tuple(context, builder, signature, arguments)
    if (array_type.layout, array_type.ndim) == ("C", 2):
        return _emit_row(context, builder, signature, arguments)
    return arrayobj.getitem_arraynd_intp(context, builder, signature, arguments)


@registry.lower(operator.setitem, types.Buffer, types.Any, types.Any)  # type: ignore[untyped-decorator]
def _emit_item_store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array_type, index_type, value_type = signature.args
    if not _is_contiguous_access(array_type, index_type):
        return arrayobj.setitem_array(context, builder, signature, arguments)
    value = context.cast(builder, arguments[2], value_type, array_type.dtype)
    pointer = _get_item_pointer(context, builder, signature, arguments)
    arrayobj.store_item(context, builder, array_type, value, pointer)
    return context.get_dummy_value()


@registry.lower(range, types.int64)  # type: ignore[untyped-decorator]
@registry.lower(range, types.int64, types.int64)  # type: ignore[untyped-decorator]
def _emit_range(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    start, stop = (_INT64(0), *arguments)[-2:]
    range_type = signature.return_type
    return _build_struct(context, builder, range_type, start=start, stop=stop, step=_INT64(1))


@registry.lower("getiter", types.range_state64_type)  # type: ignore[untyped-decorator]
def _emit_range_iterator(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    start, stop, step = (
        _get_member(context, builder, signature.args[0], arguments[0], name)
        for name in ("start", "stop", "step")
    )
    counter = cgutils.alloca_once(builder, _INT64)
    builder.store(start, counter)
    return _build_struct(
        context, builder, signature.return_type, iter=counter, stop=stop, step=step
    )


@registry.lower("iternext", types.range_iter64_type)  # type: ignore[untyped-decorator]
def _emit_range_step(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    counter, stop, step = (
        _get_member(context, builder, signature.args[0], arguments[0], name)
        for name in ("iter", "stop", "step")
    )
    value = builder.load(counter)
    builder.store(builder.add(value, step, flags=["nsw"]), counter)
    is_valid = builder.select(
        builder.icmp_signed(">", step, _INT64(0)),
        builder.icmp_signed("<", value, stop),
        builder.icmp_signed(">", value, stop),
    )
    return _build_struct(context, builder, signature.return_type, first=value, second=is_valid)


def emit_infallible_call(context: Any, builder: Any, descriptor: Any, arguments: Any) -> Any:
    """Call the function of `descriptor`, which never raises, and ignore its status code."""
    callee = context.declare_function(builder.module, descriptor)
    result_pointer_type, exception_pointer_type = callee.function_type.args[:2]
    with builder.goto_entry_block():
        result_pointer = builder.alloca(result_pointer_type.pointee)
    packed_arguments = context.get_arg_packer(descriptor.argtypes).as_arguments(builder, arguments)
    builder.call(callee, [result_pointer, exception_pointer_type(None), *packed_arguments])
    return context.get_returned_value(builder, descriptor.restype, builder.load(result_pointer))
