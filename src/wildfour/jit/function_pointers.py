"""Calls by address, so that one compiled loop can run functions that are chosen at run time."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir as llvm
from numba.extending import lower_builtin, type_callable, types

from wildfour.jit.loading import load_c_function
from wildfour.jit.structs import Struct


def compile_c_function(function: Callable[..., int]) -> int:
    """Compile `function` with the C calling convention, and return its address."""
    return load_c_function(function)


def call_address(address: int, first: Struct, second: Struct) -> int:
    """Call the C function at `address` with pointers to the structs `first` and `second`."""
    raise NotImplementedError(f"only compiled code can call an address, got address={address:#x}")


type_callable(call_address)(lambda _: lambda address, first, second: types.int64)


@lower_builtin(call_address, types.int64, types.Record, types.Record)  # type: ignore[untyped-decorator]
def _emit_indirect_call(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    address, *pointers = arguments
    function_type = llvm.FunctionType(address.type, [pointer.type for pointer in pointers])
    return builder.call(builder.inttoptr(address, function_type.as_pointer()), pointers)
