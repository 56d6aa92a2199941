"""Compilation of a user's Numba function, with checks that protect its compiled caller."""

import inspect
from collections.abc import Callable
from ctypes import sizeof
from dataclasses import dataclass
from typing import Any

import numba
from numba.core import cgutils
from numba.extending import intrinsic, is_jitted, types

from wildfour.jit.signatures import get_numba_type
from wildfour.jit.structs import Struct


class ParameterCountError(ValueError):
    """The function takes another number of parameters than it is given."""


class CompileError(ValueError):
    """Numba cannot compile the function. The message is Numba's."""


class UnknownFieldError(ValueError):
    """The function reads a field that its struct lacks. The message is the quoted field name."""


class ReturnTypeError(ValueError):
    """The function does not return an integer on every path."""


class NumbaRandomError(ValueError):
    """The function uses Numba's random number generator, which the caller cannot seed."""


@dataclass(frozen=True)
class CheckedFunction:
    """A bounds-checked function of two structs."""

    call: Callable[[Any, Any], int]  # For Python callers. Releases the GIL, and may raise.
    _c_function: Any

    @property
    def address(self) -> int:
        """The address for `call_address`, valid while this object is alive."""
        return int(self._c_function.address)


def is_numba_function(value: object) -> bool:
    """Return whether `value` is a function decorated with `numba.njit` or `numba.jit`."""
    return bool(is_jitted(value))


def compile_checked(
    function: Any,
    first_type: type[Struct],
    second_type: type[Struct],
    *,
    constant_arguments: tuple[Any, ...] = (),
    protected_byte_count: int,
    error_result: int,
) -> CheckedFunction:
    """Recompile the Numba function `function(first, second, *constant_arguments)` with checks.

    A call by address passes a copy of `first`, which may be the prefix of a larger struct,
    restores the first `protected_byte_count` bytes of `second` afterwards, and returns
    `error_result` if `function` raises.
    """
    signature = types.int64(get_numba_type(first_type), get_numba_type(second_type))
    dispatcher = numba.njit(boundscheck=True, nogil=True)(function.py_func)
    constant_types = map(numba.typeof, constant_arguments)
    call = _compile_and_validate(dispatcher, (*signature.args, *constant_types))
    first_byte_count = sizeof(first_type)

    def call_isolated(first: Any, second: Any) -> int:
        first_copy = _copy_to_stack(first, first_byte_count)
        protected_bytes = _copy_to_stack(second, protected_byte_count)
        arguments = (first_copy, second) + constant_arguments  # noqa: RUF005 (Numba cannot unpack)
        try:
            result: int = numba.int64(dispatcher(*arguments))
        except Exception:
            result = error_result
        _restore_bytes(second, protected_bytes, protected_byte_count)
        return result

    return CheckedFunction(
        lambda first, second: call(first, second, *constant_arguments),
        numba.cfunc(signature)(call_isolated),
    )


def _compile_and_validate(dispatcher: Any, parameter_types: tuple[Any, ...]) -> Any:
    name = dispatcher.__name__
    parameter_count = len(inspect.signature(dispatcher.py_func).parameters)
    if parameter_count != len(parameter_types):
        raise ParameterCountError(
            f"{name} must take {len(parameter_types)} parameters, got {parameter_count}"
        )
    try:
        call = dispatcher.compile(parameter_types)
    except numba.NumbaError as error:
        raise CompileError(str(error)) from error
    except KeyError as error:
        raise UnknownFieldError(str(error)) from error
    return_type = dispatcher.nopython_signatures[0].return_type
    if not isinstance(return_type, types.Integer):
        raise ReturnTypeError(f"{name} must return an integer, got {return_type}")
    if "_random_state" in dispatcher.inspect_llvm(parameter_types):
        raise NumbaRandomError(f"{name} must not use Numba's random number generator")
    return call


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def _copy_to_stack(_typing_context: Any, source: Any, byte_count: Any) -> Any:
    """Copy the first `byte_count` bytes, a constant multiple of 8, of `source` to the stack."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        word_type = context.get_value_type(types.int64)
        buffer = cgutils.alloca_once(builder, word_type, byte_count.literal_value // 8)
        cgutils.raw_memcpy(builder, buffer, *arguments, 1)
        return builder.bitcast(buffer, arguments[0].type)

    return source(source, byte_count), emit_code


@intrinsic  # type: ignore[untyped-decorator]
def _restore_bytes(_typing_context: Any, destination: Any, source: Any, byte_count: Any) -> Any:
    """Copy the first `byte_count` bytes of the struct `source` over `destination`."""

    def emit_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, 1)
        return context.get_dummy_value()

    return types.none(destination, source, types.int64), emit_code
