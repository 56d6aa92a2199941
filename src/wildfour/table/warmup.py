"""Calls compiled code once, so that it is compiled or loaded before a request needs it.

Numba's compiler lock is global, so call these in the order of need.
"""

from wildfour import bots
from wildfour.bots.registry import get_built_in_class
from wildfour.game.round import Round
from wildfour.jit.compiler_process import start_compiler_process
from wildfour.jit.loading import get_object_path
from wildfour.runtime.turn_order import get_next_player
from wildfour.table.control.hints import compute_hint

# The default level and the stand-in, then what a hint needs.
_POLICY_ORDER = ("expert", "casual", "master", "random")


def start_policy_compiler(*first_names: str) -> bool:
    """Compile the built-in bots in parallel, from `first_names`. Return whether any is missing."""
    names = (*first_names, *_POLICY_ORDER)
    policies = [get_built_in_class(name).policy for name in names]
    missing_policies = {
        path: policy for policy in policies if not (path := get_object_path(policy, "c")).exists()
    }
    start_compiler_process(missing_policies)
    return bool(missing_policies)


def warm_up_deal() -> None:
    """Compile what a table needs before its first action."""
    game = Round(seed=0)
    game.legal(game.turn)
    game.latest(game.turn)
    get_next_player(game.state, 0)


def warm_up_rules() -> None:
    warm_up_deal()
    game = Round(seed=0)
    game.act(game.turn, game.view(game.turn).legal[0])


def warm_up_bots(*bot_specs: str) -> None:
    game = Round(seed=0)
    for bot_spec in bot_specs or bots.LEVELS:
        bots.make(bot_spec, 0).choose(game.view(game.turn))


def warm_up_rollouts() -> None:
    """Compile the part of a hint that does not need `master`."""
    game = Round(seed=0)
    bots.rollouts(game.view(game.turn), game.legal(game.turn)[:1], 1, bots="expert", seed=0)


def warm_up_hint() -> None:
    """Compile what a hint needs. A review runs the same compiled code."""
    compute_hint("", 0, Round(seed=0), ("", ""), (None, None), ())
