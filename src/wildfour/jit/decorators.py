"""Decorators that mark functions for compilation. Nothing compiles before its first call."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from numba.extending import overload

from wildfour.jit.loading import load_python_function

# The options of a kernel that a user's Numba function calls.
COMPILE_OPTIONS = {"error_model": "numpy", "forceinline": True, "_nrt": False}


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Make `function` callable from compiled code. Called from Python, it is interpreted."""
    _register_overload(function, function)
    return function


def noinline_kernel[F: Callable[..., Any]](function: F) -> F:
    """Make a large `function` a `kernel` whose machine code does not depend on its callers."""
    _register_overload(function, function, forceinline=False)
    return function


def entry_point[F: Callable[..., Any]](function: F) -> F:
    """Run `function` compiled when Python calls it. Compiled code may call it too.

    The annotations are its signature, and arguments are not checked against them, which halves
    the cost of a call. An array is one-dimensional, or else `Annotated[NDArray[...], ndim]`;
    an array of the struct `S` is `Annotated[Sequence[S], S]`.
    """
    return _create_entry_point(function, nogil=False)


def nogil_entry_point[F: Callable[..., Any]](function: F) -> F:
    """Make `function` an `entry_point` that releases the GIL while it runs."""
    return _create_entry_point(function, nogil=True)


def _register_overload(
    function: Callable[..., Any], implementation: Callable[..., Any], *, forceinline: bool = True
) -> None:
    options = COMPILE_OPTIONS | {"forceinline": forceinline}
    overload(function, jit_options=options, strict=False)(lambda *_, **__: implementation)


def _create_entry_point[F: Callable[..., Any]](function: F, *, nogil: bool) -> F:
    target: Callable[..., Any]

    def compile_and_call(*arguments: Any) -> Any:
        nonlocal target
        target = load_python_function(function, nogil=nogil)
        return target(*arguments)

    target = compile_and_call

    @wraps(function)
    def call_target(*arguments: Any) -> Any:
        return target(*arguments)

    _register_overload(call_target, function)
    return cast(F, call_target)
