"""Numba signatures, derived from type annotations."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeAliasType, get_args, get_origin

import numba
import numpy as np

from wildfour.jit.python_objects import OBJECT_TYPE
from wildfour.jit.structs import get_dtype

_BUILTIN_TYPES = {
    int: numba.int64,
    bool: numba.boolean,
    float: numba.float64,
    bytes: numba.typeof(b""),
    bytearray: numba.typeof(bytearray()),
    object: OBJECT_TYPE,
}


def get_numba_type(annotation: Any) -> Any:
    """Return the Numba type for `annotation`: a built-in type, a struct or an array."""
    if isinstance(annotation, TypeAliasType):
        return get_numba_type(annotation.__value__)
    if annotation in _BUILTIN_TYPES:
        return _BUILTIN_TYPES[annotation]
    if get_origin(annotation) is None:
        return numba.from_dtype(get_dtype(annotation))
    if get_origin(annotation) is Annotated:
        array_type, metadata = get_args(annotation)
        if isinstance(metadata, int):
            return get_numba_type(array_type).copy(ndim=metadata)
        return get_numba_type(metadata)[::1]
    (scalar_type,) = get_args(annotation)
    return numba.from_dtype(np.dtype(scalar_type))[::1]


def get_parameter_types(function: Callable[..., Any]) -> tuple[Any, ...]:
    """Return the Numba types of the parameters of `function`."""
    parameters = inspect.signature(function).parameters.values()
    return tuple(get_numba_type(parameter.annotation) for parameter in parameters)
