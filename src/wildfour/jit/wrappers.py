"""The object code of a function, behind a wrapper that Python or C can call."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import callwrapper, types
from numba.core.target_extension import target_override

from wildfour.jit.frontend import LoweredFunction
from wildfour.jit.linking import IrLibrary, build_object_code
from wildfour.jit.signatures import get_parameter_types
from wildfour.jit.target import TARGET_NAME, get_context, lower_entry_point


class _PythonWrapperBuilder(callwrapper.PyCallWrapper):  # type: ignore[misc]
    def get_env(self, api: Any, builder: Any) -> None:
        """Omit the environment, which only code that returns Python objects needs."""


def compile_python_function(function: Callable[..., Any], *, nogil: bool) -> bytes:
    """Return object code that exports `function` as a function of a Python extension module."""

    def emit_wrapper(context: Any, module: Any, lowered: LoweredFunction) -> Any:
        callee = context.declare_function(module, lowered.fndesc)
        builder = _PythonWrapperBuilder(context, module, callee, lowered.fndesc, None, None, nogil)
        return builder.build()[0]

    return _compile_with_wrapper(function, emit_wrapper)


def compile_c_function(function: Callable[..., int]) -> bytes:
    """Return object code that exports `function`, which must not raise, with the C convention."""

    def emit_wrapper(context: Any, module: Any, lowered: LoweredFunction) -> Any:
        parameter_types = map(context.get_value_type, lowered.signature.args)
        function_type = ir.FunctionType(context.get_value_type(types.int64), parameter_types)
        wrapper = ir.Function(module, function_type, "wrapper")
        builder = ir.IRBuilder(wrapper.append_basic_block())
        _, result = context.call_internal_no_propagate(
            builder, lowered.fndesc, lowered.signature, wrapper.args
        )
        builder.ret(context.cast(builder, result, lowered.signature.return_type, types.int64))
        return wrapper

    return _compile_with_wrapper(function, emit_wrapper)


def _compile_with_wrapper(
    function: Callable[..., Any], emit_wrapper: Callable[[Any, Any, LoweredFunction], Any]
) -> bytes:
    lowered = lower_entry_point(function, get_parameter_types(function))
    library, context = IrLibrary(), get_context()
    module = library.create_ir_module("wrapper")
    with target_override(TARGET_NAME), context.push_code_library(library):
        wrapper = emit_wrapper(context, module, lowered)
    library.add_ir_module(module)
    library.add_linking_library(lowered.library)
    return build_object_code(library, wrapper.name)
