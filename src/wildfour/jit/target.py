"""A Numba target on which every callee, even one of Numba's own, is only lowered to LLVM IR."""

import inspect
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from numba.core import callconv, cpu, dispatcher, imputils, target_extension, typing

from wildfour.jit import compact_ir
from wildfour.jit.frontend import LoweredFunction, lower_function
from wildfour.jit.linking import get_codegen

TARGET_NAME = "wildfour"

# The parts of Numba that compiled code may use. Importing all the others takes a second.
_BUILTIN_MODULES = (
    "numba.cpython.builtins",
    "numba.cpython.iterators",
    "numba.cpython.numbers",
    "numba.cpython.rangeobj",
    "numba.cpython.slicing",
    "numba.cpython.tupleobj",
    "numba.np.arrayobj",
)
_TYPING_MODULES = ("numba.core.typing.mathdecl", "numba.core.typing.npydecl")
_LOWERING_MODULES = ("numba.cpython.mathimpl", "numba.np.npyimpl")


class KernelTarget(target_extension.CPU):  # type: ignore[misc]
    """The host CPU. Overloads and intrinsics that are declared for `CPU` apply to it too."""


target_extension.target_registry[TARGET_NAME] = KernelTarget


class _TypingContext(typing.Context):  # type: ignore[misc]
    def init(self) -> None:
        self.resolved_signatures: dict[Any, Any] = {}

    def load_additional_registries(self) -> None:
        for module_name in _TYPING_MODULES:
            self.install_registry(import_module(module_name).registry)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        """Memoize the resolution, which type inference repeats until it reaches a fixed point."""
        key = function, tuple(arguments), tuple(dict(keywords).items())
        if key not in self.resolved_signatures:
            signature = super().resolve_function_type(function, arguments, keywords)
            self.resolved_signatures[key] = signature
        return self.resolved_signatures[key]


class _TargetContext(cpu.CPUContext):  # type: ignore[misc]
    allow_dynamic_globals = False  # An address is invalid in another process: embed each array.

    def init(self) -> None:
        self.is32bit = False
        self._internal_codegen = get_codegen()
        self.error_model = callconv.create_error_model("numpy", self)
        for module_name in _BUILTIN_MODULES:
            import_module(module_name)
        # Intrinsics add themselves to the first registry, which `refresh` must reinstall.
        self.install_registry(imputils.builtin_registry)
        for module_name in _LOWERING_MODULES:
            self.install_registry(import_module(module_name).registry)
        self.install_registry(compact_ir.registry)

    def load_additional_registries(self) -> None:
        """`init` has installed them."""

    def register_callee(self, lowered: LoweredFunction) -> None:
        """Define how a call is lowered, for an overload whose implementation is `lowered`."""

        def emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            context.add_linking_libs([lowered.library])
            if lowered.can_raise:
                return context.call_internal(builder, lowered.fndesc, signature, arguments)
            return compact_ir.emit_infallible_call(context, builder, lowered.fndesc, arguments)

        self._defns[lowered].append(emit_call, lowered.signature.args)

    def pair_first(self, builder: Any, pair: Any, _pair_type: Any) -> Any:
        return builder.extract_value(pair, 0)

    def pair_second(self, builder: Any, pair: Any, _pair_type: Any) -> Any:
        return builder.extract_value(pair, 1)

    def post_lowering(self, module: Any, library: Any) -> None:
        """Do not link Numba's runtime."""

    def _compile_subroutine_no_cache(
        self, _builder: Any, function: Any, signature: Any, **_options: Any
    ) -> LoweredFunction:
        return lower_function(get_context(), function, signature.args, signature.return_type)


class KernelDispatcher:
    """The lowerings of `function`. It implements what an overload uses of a Numba dispatcher."""

    def __init__(self, function: Callable[..., Any], *, is_inlined: bool) -> None:
        self._function, self._is_inlined = function, is_inlined
        self._python_signature = inspect.signature(function)
        self._overloads: dict[tuple[Any, ...], LoweredFunction] = {}

    def get_overload(self, parameter_types: tuple[Any, ...]) -> LoweredFunction:
        if parameter_types not in self._overloads:
            context = get_context()
            lowered = lower_function(
                context, self._function, parameter_types, is_inlined=self._is_inlined
            )
            context.register_callee(lowered)
            self._overloads[parameter_types] = lowered
        return self._overloads[parameter_types]

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        folder = SimpleNamespace(pysig=self._python_signature)
        _, arguments = dispatcher._FunctionCompiler.fold_argument_types(folder, arguments, keywords)
        signature = self.get_overload(tuple(arguments)).signature
        name = self._function.__name__
        template = typing.make_concrete_template(name, key=name, signatures=[signature])
        return template, self._python_signature, arguments, {}


@cache
def get_context() -> Any:
    return _TargetContext(_TypingContext(), TARGET_NAME)


def lower_entry_point(
    function: Callable[..., Any], parameter_types: tuple[Any, ...]
) -> LoweredFunction:
    """Lower `function` and its callees. The caller must hold Numba's compiler lock."""
    with target_extension.target_override(TARGET_NAME):
        context = get_context()
        context.refresh()
        # A resolution also selects an implementation, in state that other targets overwrite.
        context.typing_context.resolved_signatures.clear()
        return _get_dispatcher(function, True).get_overload(parameter_types)


@cache
def _get_dispatcher(function: Callable[..., Any], is_inlined: bool) -> KernelDispatcher:
    return KernelDispatcher(function, is_inlined=is_inlined)


def _create_decorator(*, forceinline: bool = True, **_options: Any) -> Callable[..., Any]:
    return lambda function: _get_dispatcher(function, forceinline)


class _RegisteredDispatcher(dispatcher.Dispatcher):  # type: ignore[misc]
    """Numba finds the context of a target's intrinsics through its dispatcher class."""

    targetdescr = SimpleNamespace(target_context=get_context())


target_extension.jit_registry[KernelTarget] = _create_decorator
target_extension.dispatcher_registry[KernelTarget] = _RegisteredDispatcher
