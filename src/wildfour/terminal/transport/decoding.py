"""Decoding a server's messages, ignoring the parts that only a newer server knows."""

from contextlib import suppress
from typing import cast

import msgspec
from msgspec import inspect

from wildfour.protocol.messages import Message
from wildfour.terminal.transport.deltas import DeltaDecoder

_MESSAGE_TYPE = inspect.type_info(Message)


class _UnknownValueError(Exception):
    """A tag or a literal value is not among those of the expected type."""


def decode_message(frame: str | bytes, delta_decoder: DeltaDecoder | None = None) -> Message | None:
    """Return the known parts of `frame`, or None if it is malformed or of an unknown type."""
    try:
        fields = msgspec.json.decode(frame)
        if delta_decoder:
            fields = delta_decoder.expand_message(fields)
        known_parts = _remove_unknown(fields, _MESSAGE_TYPE)
        return cast(Message, msgspec.convert(known_parts, Message))
    except msgspec.DecodeError, _UnknownValueError:
        return None


def _remove_unknown(value: object, expected: inspect.Type) -> object:
    """Return `value` without unknown fields.

    An unknown tag or literal removes the nearest enclosing part that can be omitted: a nullable
    value, a field with a default, or an item of a collection.
    """
    match expected, value:
        case inspect.UnionType(types), _:
            for member in types:
                with suppress(_UnknownValueError):
                    return _remove_unknown(value, member)
            if not expected.includes_none:
                raise _UnknownValueError
            return None
        case inspect.StructType(), dict():
            return _remove_unknown_fields(value, expected)
        case inspect.VarTupleType(item_type), list():
            items = []
            for item in value:
                with suppress(_UnknownValueError):
                    items.append(_remove_unknown(item, item_type))
            return items
        case inspect.DictType(key_type, value_type), dict():
            entries = {}
            for key, item in value.items():
                with suppress(_UnknownValueError):
                    entries[_remove_unknown(key, key_type)] = _remove_unknown(item, value_type)
            return entries
        case inspect.LiteralType(values), _ if value not in values:
            raise _UnknownValueError
        case inspect.NoneType(), _ if value is not None:
            raise _UnknownValueError
    return value


def _remove_unknown_fields(value: dict[str, object], expected: inspect.StructType) -> object:
    fields = {}
    if expected.tag_field:
        if value.get(expected.tag_field) != expected.tag:
            raise _UnknownValueError
        fields[expected.tag_field] = value[expected.tag_field]
    for field in expected.fields:
        if (name := field.encode_name) in value:
            try:
                fields[name] = _remove_unknown(value[name], field.type)
            except _UnknownValueError:
                if field.required:
                    raise
    return fields
