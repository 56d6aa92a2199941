"""The Gymnasium environment: one learner, in seat 0, against bots."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from wildfour.envs import spaces
from wildfour.envs.config import EnvConfig, validate_render_mode
from wildfour.envs.episode_runner import EpisodeRunner
from wildfour.game.round import Round
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.kernel.state import NOBODY
from wildfour.runtime.encoding.writers import Int8Array
from wildfour.simulation.bot_specs import BotLike, parse_bot_specs
from wildfour.simulation.rule_sets import RulesLike

LEARNER_SEAT = 0


class WildfourEnv(gymnasium.Env[Int8Array, Any]):
    """One round per episode, with a random dealer."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: str | Sequence[BotLike] = ("random",),
        rules: RulesLike = OFFICIAL_RULES,
        *,
        reward: str = "win",
        calls: str = "auto",
        illegal: str = "raise",
        skip_forced: bool = False,
        render_mode: str | None = None,
    ) -> None:
        bot_specs = parse_bot_specs(opponents, learner_count=1)
        config = EnvConfig.from_options(
            len(bot_specs) + 1, rules, reward, calls, illegal, skip_forced
        )
        self.layout, self.render_mode = config.layout, validate_render_mode(render_mode)
        self.observation_space = spaces.create_observation_space(self.layout)
        self.action_space = spaces.create_action_space(self.layout)
        self._runner = EpisodeRunner(config, bot_specs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Int8Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._runner.reset(self.np_random)
        return self._observe_learner()

    def step(self, action: Any) -> tuple[Int8Array, float, bool, bool, dict[str, Any]]:
        runner = self._runner
        runner.step(action)
        observation, info = self._observe_learner()
        if runner.acting_seat != NOBODY:
            return observation, 0.0, False, False, info
        reward, terminated = runner.compute_rewards()[LEARNER_SEAT], runner.is_terminated
        return observation, reward, terminated, not terminated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask of legal actions. sb3-contrib requires this method name."""
        return self._runner.observe_seat(LEARNER_SEAT)[1].view(np.bool_)

    def round(self) -> Round:
        """Return a copy of the round, including hidden cards. Its views can be passed to a bot."""
        return self._runner.copy_round()

    def render(self) -> Any:
        return self._runner.render(self.render_mode)

    def _observe_learner(self) -> tuple[Int8Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = self._runner.observe_seat(LEARNER_SEAT)
        return observation, {"action_mask": mask, "forfeit": self._runner.forfeiting_seat != NOBODY}
