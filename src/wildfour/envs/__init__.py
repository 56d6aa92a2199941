"""Training environments for PettingZoo, Gymnasium and self-play, and their encoding of a view."""

import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wildfour.envs.batch import Step
from wildfour.envs.config import EnvConfig
from wildfour.envs.random_policy import random_actions
from wildfour.envs.self_play import SelfPlay
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.runtime.encoding.layout import EnvLayout
from wildfour.runtime.encoding.views import decode_action, observe
from wildfour.simulation.errors import MissingExtraError, require_extra
from wildfour.simulation.rule_sets import RulesLike

if TYPE_CHECKING:
    from wildfour.envs.aec import WildfourAEC

__all__ = ["EnvLayout", "SelfPlay", "Step", "aec_env", "decode_action", "observe", "random_actions"]


def aec_env(
    players: int = 2,
    rules: RulesLike = OFFICIAL_RULES,
    *,
    reward: str = "win",
    calls: str = "auto",
    illegal: str = "raise",
    skip_forced: bool = False,
    render_mode: str | None = None,
) -> "WildfourAEC":  # noqa: UP037 (for inspect.signature)
    """Create the PettingZoo environment, in which every seat is an agent. Needs Python 3.14."""
    if sys.version_info >= (3, 15) and not find_spec("pettingzoo"):
        raise MissingExtraError(
            "aec_env needs Python 3.14, because PettingZoo has no build for later versions. "
            "Wildfour-v0 and SelfPlay work on this one."
        )
    require_extra("rl", "aec_env", "gymnasium", "pettingzoo")
    from wildfour.envs.aec import WildfourAEC  # It imports PettingZoo, which may be missing.

    config = EnvConfig.from_options(players, rules, reward, calls, illegal, skip_forced)
    return WildfourAEC(config, render_mode)


if find_spec("gymnasium"):  # `observe` and `SelfPlay` work without the rl extra.
    import gymnasium

    gymnasium.register(
        "Wildfour-v0",
        entry_point="wildfour.envs.single:WildfourEnv",
        vector_entry_point="wildfour.envs.vector:make_vector_env",
        # The environment performs these checks itself, and a wrapper would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
    )
