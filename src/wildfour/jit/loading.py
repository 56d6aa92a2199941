"""Loading the machine code of a function: from the cache, or else by compiling it."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal, cast

from numba import _dynfunc
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from wildfour.jit.cache import get_cache_path, read_cache_file, write_cache_file
from wildfour.jit.compiler_process import wait_for_compiler_process
from wildfour.jit.linking import get_codegen, load_object_code

type Convention = Literal["python", "nogil", "c"]


def load_python_function(function: Callable[..., Any], *, nogil: bool) -> Callable[..., Any]:
    """Return a built-in function that runs `function`, without the GIL if `nogil`."""
    address = _load_address(function, "nogil" if nogil else "python")
    module = sys.modules[function.__module__]
    environment = _dynfunc.Environment(vars(module))
    builtin = _dynfunc.make_function(module, function.__name__, "", address, environment, ())
    return cast(Callable[..., Any], builtin)


def load_c_function(function: Callable[..., int]) -> int:
    """Return the address of `function`, compiled with the C calling convention."""
    return _load_address(function, "c")


def get_object_path(function: Callable[..., Any], convention: Convention) -> Path:
    """Return the cache file for the machine code of `function` on this CPU. It may not exist."""
    with global_compiler_lock:
        return get_cache_path(function, f"{convention} {get_codegen().magic_tuple()}")


@contextmanager
def wrap_compilations(create_context: Callable[[], AbstractContextManager[Any]]) -> Iterator[None]:
    """Run each compilation of the block inside `create_context()`. A cache hit does not count."""
    with event.install_listener("numba:compile", _CompileListener(create_context)):
        yield


class _CompileListener(event.Listener):  # type: ignore[misc]
    def __init__(self, create_context: Callable[[], AbstractContextManager[Any]]) -> None:
        self._create_context, self._exit_stack = create_context, ExitStack()
        self._depth = 0  # A user's Numba function compiles its callees in nested events.

    def on_start(self, _event: Any) -> None:
        self._depth += 1
        if self._depth == 1:
            self._exit_stack.enter_context(self._create_context())

    def on_end(self, _event: Any) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._exit_stack.close()


def _load_address(function: Callable[..., Any], convention: Convention) -> int:
    path = get_object_path(function, convention)
    wait_for_compiler_process(path)
    with global_compiler_lock:
        object_code = read_cache_file(path)
        if object_code is None:
            object_code = _compile_object_code(function, convention)
            write_cache_file(path, object_code)
        return load_object_code(object_code)


def _compile_object_code(function: Callable[..., Any], convention: Convention) -> bytes:
    with event.trigger_event("numba:compile"), _defer_garbage_collection():
        from wildfour.jit import wrappers  # Imported lazily: a cache hit needs no compiler.

        if convention == "c":
            return wrappers.compile_c_function(function)
        return wrappers.compile_python_function(function, nogil=convention == "nogil")


@contextmanager
def _defer_garbage_collection() -> Iterator[None]:
    """Collections during a compilation would take a tenth of its time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
