"""Translation of one Python function to unoptimized LLVM IR, by Numba's essential passes only.

Numba's own pipeline also inlines closures, unrolls literals, tracks variable lifetimes for
reference counting, and then optimizes and generates machine code, all for each function.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from numba.core import (
    bytecode,
    callconv,
    compiler,
    funcdesc,
    interpreter,
    lowering,
    rewrites,
    ssa,
    typing,
)
from numba.core.ir_utils import build_definitions
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import PreLowerStripPhis, type_inference_stage

from wildfour.jit.linking import IrLibrary

# Without Numba's runtime, compiled code cannot allocate arrays, and never counts references.
_FLAGS = compiler.Flags()
_FLAGS.nrt, _FLAGS.error_model = False, "numpy"


@dataclass(frozen=True, eq=False)
class LoweredFunction:
    """A function for one signature. The field names are those of Numba's `CompileResult`."""

    signature: Any
    fndesc: Any
    library: IrLibrary
    can_raise: bool


def lower_function(
    context: Any,
    function: Callable[..., Any],
    parameter_types: tuple[Any, ...],
    return_type: Any = None,
    *,
    is_inlined: bool = True,
) -> LoweredFunction:
    """Translate `function` in the target `context`. A `return_type` of None is inferred."""
    with ConfigStack().enter(_FLAGS):
        function_ir = _build_ssa_form(function)
        variable_types, return_type, call_types, _ = type_inference_stage(
            context.typing_context, context, function_ir, parameter_types, return_type
        )
        function_ir = PreLowerStripPhis()._strip_phi_nodes(function_ir)
        function_ir._definitions = build_definitions(function_ir.blocks)
        descriptor = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            function_ir,
            variable_types,
            return_type,
            call_types,
            context.mangler,
            is_inlined,
            False,
            (),
        )
        library = IrLibrary()
        with context.push_code_library(library):
            lowerer = lowering.Lower(context, library, descriptor, function_ir, metadata={})
            lowerer.lower()
    can_raise = any(
        block.terminator.opname == "ret" and block.terminator.return_value != callconv.RETCODE_OK
        for block in lowerer.function.blocks
    )
    signature = typing.signature(return_type, *parameter_types)
    return LoweredFunction(signature, descriptor, library, can_raise)


def _build_ssa_form(function: Callable[..., Any]) -> Any:
    identity = bytecode.FunctionIdentity.from_function(function)
    function_ir = interpreter.Interpreter(identity).interpret(bytecode.ByteCode(identity))
    state = SimpleNamespace(func_ir=function_ir, typemap=None, calltypes=None)
    # These resolve constant indexes and exponents, and the arguments of `raise`.
    for rewrite_class in rewrites.rewrite_registry.rewrites["before-inference"]:
        rewrite = rewrite_class(state)
        for label, block in function_ir.blocks.items():
            if rewrite.match(function_ir, block, None, None):
                function_ir.blocks[label] = rewrite.apply()
    function_ir = ssa.reconstruct_ssa(function_ir)
    function_ir._definitions = build_definitions(function_ir.blocks)
    return function_ir
