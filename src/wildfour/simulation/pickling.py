"""Pickling users' bots by value, for worker processes that cannot import them."""

import io
from annotationlib import Format, get_annotations
from types import FunctionType
from typing import Any

import cloudpickle


class _AnnotationSafePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle evaluates a function's annotations, which may name TYPE_CHECKING imports."""

    def reducer_override(self, value: Any) -> Any:
        try:
            return super().reducer_override(value)
        except NameError:
            return super().reducer_override(_copy_with_string_annotations(value))


def pickle_by_value(value: object) -> bytes:
    """Pickle `value` as cloudpickle does, even if its annotations cannot be evaluated."""
    buffer = io.BytesIO()
    _AnnotationSafePickler(buffer).dump(value)
    return buffer.getvalue()


def _copy_with_string_annotations(function: FunctionType) -> FunctionType:
    copy = FunctionType(
        function.__code__,
        function.__globals__,
        argdefs=function.__defaults__,
        closure=function.__closure__,
        kwdefaults=function.__kwdefaults__,
    )
    for name in ("__module__", "__name__", "__qualname__", "__doc__", "__dict__"):
        setattr(copy, name, getattr(function, name))
    copy.__annotations__ = get_annotations(function, format=Format.STRING)
    return copy
