"""A user's Numba function as a compiled bot, with checks that protect the calling loop."""

import operator
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any

from wildfour.bots.compiled import CompiledBot
from wildfour.bots.threads import call_interruptibly
from wildfour.game.actions import Action
from wildfour.game.round import View
from wildfour.jit.checked import (
    CheckedFunction,
    CompileError,
    NumbaRandomError,
    ParameterCountError,
    ReturnTypeError,
    UnknownFieldError,
    compile_checked,
)
from wildfour.kernel.memory import Memory
from wildfour.kernel.moves import DECLINE
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public

# An illegal action code: the loop stops, and Python repeats the call to get the exception.
RAISED = -2

# The viewer's seat and the counts that index its slots, which are restored after each call.
_PROTECTED_BYTE_COUNT: int = Memory.slots.offset  # type: ignore[attr-defined]


@cache
def _compile_user_policy(function: Any, option_values: tuple[object, ...]) -> CheckedFunction:
    """Compile `function` with bounds checks, or raise a ValueError that says how to fix it."""
    name = function.__name__
    try:
        return compile_checked(
            function,
            Public,
            Sight,
            constant_arguments=option_values,
            protected_byte_count=_PROTECTED_BYTE_COUNT,
            error_result=RAISED,
        )
    except ParameterCountError:
        raise ValueError(
            f"A Numba bot takes two arguments: write {name}(table, me). "
            "Each further one is an option, and needs a default."
        ) from None
    except CompileError as error:
        raise ValueError(f"Numba cannot compile {name}. {error}") from error
    except UnknownFieldError as error:
        raise ValueError(f"{name} reads {error}, which is no field of its table or me.") from error
    except ReturnTypeError:
        raise ValueError(f"{name} must return a whole number, its action, on every path.") from None
    except NumbaRandomError:
        raise ValueError(
            f"{name} uses Numba's own random numbers, which a seed cannot repeat. "
            "Use roll(me, n) or fraction(me) from wildfour.kernel.dice."
        ) from None


class CheckedBot(CompiledBot):
    """Runs `function(table, me, *option_values)`. Callers of `address` validate each action."""

    def __init__(
        self, function: Any, seed: int | None = None, option_values: tuple[object, ...] = ()
    ) -> None:
        super().__init__(seed)
        self.function, self.option_values, self.__name__ = (
            function,
            option_values,
            function.__name__,
        )
        self.remembers = getattr(function, "remembers", True)  # type: ignore[misc]
        for value in option_values:
            if not isinstance(value, Hashable):
                raise ValueError(
                    f"An option of {self.__name__} has a default of type {type(value).__name__}. "
                    "Use a number, a string or a tuple, or read it as a global."
                )
        _compile_user_policy(function, option_values)  # Report errors before play starts.

    @property
    def address(self) -> int:
        return _compile_user_policy(self.function, self.option_values).address

    def choose(self, view: View) -> Action | None:
        if not view.legal:
            return None
        public_state = view.populate_sight(self.sight, include_history=self.remembers)
        policy = _compile_user_policy(self.function, self.option_values)
        action_code = call_interruptibly(policy.call, public_state, self.sight)
        try:
            return None if action_code == DECLINE else Action.from_code(action_code)
        except KeyError:
            raise ValueError(f"{action_code} is not the number of any action") from None


def has_checked_bot(bots: Iterable[object]) -> bool:
    return any(isinstance(bot, CheckedBot) for bot in bots)


def get_caller(bots: Iterable[object]) -> Callable[..., Any]:
    """Return the function through which to call a loop over `bots`, so that Ctrl-C stops it."""
    return call_interruptibly if has_checked_bot(bots) else operator.call
