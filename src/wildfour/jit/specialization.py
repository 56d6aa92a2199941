"""Struct types that tell the optimizer more than their layout, so that one source compiles tighter.

A `@kernel` function is compiled for the types of its arguments. Given a specialized struct, it
drops the branches on constant fields, and keeps one field in a register while it writes another.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.extending import lower_builtin, models, register_model, type_callable, types
from numba.np.arrayobj import record_getattr

type _Facts = dict[str, int | range]


def lower_to_specialization[F: Callable[..., Any]](**facts: int | range) -> Callable[[F], F]:
    """Compile the decorated identity function of a struct to a cast that adds `facts` to its type.

    A fact is the range of a field's values, or a constant: the field then reads as that constant
    whatever is stored, and is never written. No array field of the result may get a negative index.
    """

    def register_function(function: F) -> F:
        type_callable(function)(lambda _: lambda struct: _SpecializedRecord(struct, facts))
        lower_builtin(function, types.Record)(lambda _c, _b, _s, arguments: arguments[0])
        return function

    return register_function


class _FieldArray(types.NestedArray):  # type: ignore[misc]
    def __init__(self, array_type: Any, field_name: str) -> None:
        self.field_name = field_name
        super().__init__(array_type.dtype, array_type.shape)
        self.name += f" in {field_name}"

    @property
    def key(self) -> str:
        return str(self.name)


class _SpecializedRecord(types.Record):  # type: ignore[misc]
    def __init__(self, record_type: Any, facts: _Facts) -> None:
        fields = []
        for name, field_type in record_type.members:
            is_vector = isinstance(field_type, types.NestedArray) and field_type.ndim == 1
            new_type = _FieldArray(field_type, name) if is_vector else field_type
            fields.append((name, {"type": new_type, "offset": record_type.offset(name)}))
        super().__init__(fields, record_type.size, record_type.aligned)
        self.facts = getattr(record_type, "facts", {}) | facts
        self.name += repr(self.facts)


register_model(_FieldArray)(models.NestedArrayModel)
register_model(_SpecializedRecord)(models.RecordModel)


def _tag_access(builder: Any, instruction: Any, field_name: str) -> Any:
    """Mark a load or store as aliasing no access to a field of another name, and return it."""
    add_metadata, offset = builder.module.add_metadata, llvm.IntType(64)(0)
    alias_type = add_metadata([field_name, add_metadata(["struct fields"]), offset])
    instruction.set_metadata("tbaa", add_metadata([alias_type, alias_type, offset]))
    return instruction


def _get_field_pointer(context: Any, builder: Any, record_type: Any, record: Any, name: str) -> Any:
    data_type = context.get_data_type(record_type.typeof(name))
    return cgutils.get_record_member(builder, record, record_type.offset(name), data_type)


def _get_item_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(array.data, [index], inbounds=True)


@lower_getattr_generic(_SpecializedRecord)  # type: ignore[untyped-decorator]
def _emit_field_load(context: Any, builder: Any, record_type: Any, record: Any, name: str) -> Any:
    field_type, fact = record_type.typeof(name), record_type.facts.get(name)
    if isinstance(fact, int):
        return context.get_constant(field_type, fact)
    if isinstance(field_type, types.NestedArray):
        return record_getattr(context, builder, record_type, record, name)
    pointer = _get_field_pointer(context, builder, record_type, record, name)
    value = _tag_access(builder, builder.load(pointer), name)
    if fact is not None:
        bounds = [value.type(fact.start), value.type(fact.stop)]
        value.set_metadata("range", builder.module.add_metadata(bounds))
    return context.data_model_manager[field_type].from_data(builder, value)


@lower_setattr_generic(_SpecializedRecord)  # type: ignore[untyped-decorator]
def _emit_field_store(
    context: Any, builder: Any, signature: Any, arguments: Any, name: str
) -> None:
    (record_type, value_type), (record, value) = signature.args, arguments
    if isinstance(record_type.facts.get(name), int):
        return
    field_type = record_type.typeof(name)
    value = context.cast(builder, value, value_type, field_type)
    value = context.get_value_as_data(builder, field_type, value)
    pointer = _get_field_pointer(context, builder, record_type, record, name)
    _tag_access(builder, builder.store(value, pointer), name)


@lower_builtin(operator.getitem, _FieldArray, types.Integer)  # type: ignore[untyped-decorator]
def _emit_item_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointer = _get_item_pointer(context, builder, signature, arguments)
    return _tag_access(builder, builder.load(pointer), signature.args[0].field_name)


@lower_builtin(operator.setitem, _FieldArray, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _emit_item_store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array_type, _, value_type = signature.args
    value = context.cast(builder, arguments[2], value_type, array_type.dtype)
    pointer = _get_item_pointer(context, builder, signature, arguments)
    _tag_access(builder, builder.store(value, pointer), array_type.field_name)
    return context.get_dummy_value()
