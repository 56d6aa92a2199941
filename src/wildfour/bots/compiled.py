"""The base class of bots whose policy is one compiled function of a `Public` and a `Sight`."""

from collections.abc import Callable
from functools import cache
from typing import ClassVar

from wildfour.game.actions import Action
from wildfour.game.round import View
from wildfour.game.seeds import derive_rng_state
from wildfour.jit.decorators import nogil_entry_point
from wildfour.jit.function_pointers import call_address, compile_c_function
from wildfour.kernel.moves import DECLINE
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public

type Policy = Callable[[Public, Sight], int]


@cache
def compile_policy(policy: Policy) -> int:
    """Compile `policy` once and return its address, so that one loop can run any lineup."""
    return compile_c_function(policy)


@nogil_entry_point
def _call_policy(address: int, public_state: Public, sight: Sight) -> int:
    return call_address(address, public_state, sight)


class CompiledBot:
    """A bot whose `policy` runs inside the compiled loop, and also answers views from Python."""

    policy: ClassVar[Policy]
    remembers: ClassVar[bool] = False  # Whether `policy` reads the `Memory` fields of its sight.

    def __init__(self, seed: int | None = None) -> None:
        self.sight = Sight(rng_state=derive_rng_state(seed, "bot"), assumes_no_voluntary_draw=True)

    @property
    def address(self) -> int:
        return compile_policy(type(self).policy)

    def choose(self, view: View) -> Action | None:
        """Return one of `view.legal`, or None to decline to act out of turn."""
        if not view.legal:
            return None
        public_state = view.populate_sight(self.sight, include_history=self.remembers)
        action_code = _call_policy(self.address, public_state, self.sight)
        return None if action_code == DECLINE else Action.from_code(action_code)
