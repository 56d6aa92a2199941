"""Linking, optimization and loading of LLVM IR, once for each function that Python calls."""

from functools import cached_property
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target

_EXPORTED_NAME = "entry_point"

# One for each object file, so that symbols cannot collide. Machine code is freed with its engine.
_engines: list[Any] = []


class IrLibrary:
    """The unoptimized IR of one function. It implements what lowering uses of a `CodeLibrary`."""

    def __init__(self) -> None:
        self._ir_module: Any = None
        self.callees: dict[IrLibrary, None] = {}  # An ordered set.

    def create_ir_module(self, name: str) -> Any:
        return get_codegen()._create_empty_module(name)

    def add_ir_module(self, ir_module: ir.Module) -> None:
        self._ir_module = ir_module

    def add_linking_library(self, library: IrLibrary) -> None:
        self.callees[library] = None

    @cached_property
    def module(self) -> Any:
        module = llvm.parse_assembly(cgutils.normalize_ir_text(str(self._ir_module)))
        self._ir_module = None
        return module


def get_codegen() -> Any:
    """Return Numba's code generator for the host CPU. It also registers Numba's C helpers."""
    return cpu_target.target_context.codegen()


def build_object_code(library: IrLibrary, function_name: str) -> bytes:
    """Link `library` with all that it calls, optimize it, and export only `function_name`."""
    module = _link_modules(_list_reachable(library))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != function_name:
            value.linkage = "internal"
    module.get_function(function_name).name = _EXPORTED_NAME
    module.verify()
    pass_builder = get_codegen()._pass_builder()
    pass_builder.getModulePassManager().run(module, pass_builder)
    return bytes(get_codegen()._tm.emit_object(module))


def load_object_code(object_code: bytes) -> int:
    """Return the address of the function that `object_code` exports."""
    get_codegen()  # The object code may call Numba's C helpers.
    target = llvm.Target.from_triple(llvm.get_process_triple())
    target_machine = target.create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address(_EXPORTED_NAME))


def _list_reachable(library: IrLibrary) -> list[IrLibrary]:
    """Return `library` and its transitive callees."""
    libraries = [library]
    for caller in libraries:
        libraries.extend([callee for callee in caller.callees if callee not in libraries])
    return libraries


def _link_modules(libraries: list[IrLibrary]) -> Any:
    """Link by halves: each link scans its whole destination, so a sequence takes quadratic time."""
    if len(libraries) == 1:
        return libraries[0].module.clone()
    middle = len(libraries) // 2
    module = _link_modules(libraries[:middle])
    module.link_in(_link_modules(libraries[middle:]))
    return module
