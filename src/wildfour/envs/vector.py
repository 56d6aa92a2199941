"""The Gymnasium vector environment, which steps all its slots in one compiled call."""

from collections.abc import Sequence
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from wildfour.bots import Bot
from wildfour.bots.compiled import CompiledBot
from wildfour.bots.policy import PolicyBot
from wildfour.envs import spaces
from wildfour.envs.batch import MAX_SLOT_COUNT, EnvBatch, Step
from wildfour.envs.config import EnvConfig
from wildfour.envs.single import LEARNER_SEAT, WildfourEnv
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.game.validation import validate_int
from wildfour.runtime.encoding.writers import Int8Array
from wildfour.simulation.bot_specs import BotLike, parse_bot_specs
from wildfour.simulation.rule_sets import RulesLike

type BoolArray = NDArray[np.bool_]


def make_vector_env(
    num_envs: int = 1,
    opponents: str | Sequence[BotLike] = ("random",),
    rules: RulesLike = OFFICIAL_RULES,
    *,
    reward: str = "win",
    calls: str = "auto",
    illegal: str = "raise",
    skip_forced: bool = False,
    render_mode: str | None = None,
) -> VectorEnv[Any, Any, Any]:
    """Return a WildfourVectorEnv, or a SyncVectorEnv for Python bots or a `render_mode`."""
    num_envs = validate_int("num_envs", num_envs, 1, MAX_SLOT_COUNT)
    named_bots = [
        (spec.name, spec.create_factory(copy_instance=False)(0))
        for spec in parse_bot_specs(opponents, learner_count=1)
    ]
    config = EnvConfig.from_options(len(named_bots) + 1, rules, reward, calls, illegal, skip_forced)
    if render_mode is None and all(
        isinstance(bot, CompiledBot | PolicyBot) for _, bot in named_bots
    ):
        return WildfourVectorEnv(num_envs, config, named_bots)
    options: dict[str, Any] = {
        "reward": reward,
        "calls": calls,
        "illegal": illegal,
        "skip_forced": skip_forced,
    }
    make_env = partial(WildfourEnv, opponents, rules, render_mode=render_mode, **options)
    env = SyncVectorEnv([make_env] * num_envs)
    vars(env)["layout"] = config.layout
    return env


class WildfourVectorEnv(VectorEnv[Int8Array, Any, Any]):
    """The step after a round's end ignores that slot's action, and deals."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self, num_envs: int, config: EnvConfig, opponents: Sequence[tuple[str, Bot]]
    ) -> None:
        self._batch = EnvBatch(num_envs, config, opponents)
        self.num_envs, self.layout = num_envs, config.layout
        self.single_observation_space = spaces.create_observation_space(self.layout)
        self.single_action_space = spaces.create_action_space(self.layout)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._slot_rngs: list[np.random.Generator] = []  # Set by a list of seeds.

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Int8Array, dict[str, Any]]:
        """Seed the whole batch with an integer, or each slot with its item of a list."""
        if options and "reset_mask" in options:
            raise ValueError("options['reset_mask'] is unsupported: finished rounds autoreset.")
        if isinstance(seed, int | Integral):
            super().reset(seed=int(seed))
            self._slot_rngs = []
        elif seed is not None:
            self._slot_rngs = self._create_slot_rngs(seed)
        step = self._batch.reset(self._slot_rngs or self.np_random)
        return step.observations, self._build_info(step)

    def step(
        self, actions: Any
    ) -> tuple[Int8Array, NDArray[np.float32], BoolArray, BoolArray, dict[str, Any]]:
        step = self._batch.step(actions)
        rewards = step.rewards[:, LEARNER_SEAT].copy()
        return step.observations, rewards, step.terminated, step.truncated, self._build_info(step)

    def _create_slot_rngs(self, seeds: Sequence[int | None]) -> list[np.random.Generator]:
        """Return one generator per slot. A seed of None keeps that slot's generator."""
        if len(seeds) != self.num_envs:
            raise ValueError(
                f"A list of seeds must have num_envs={self.num_envs} items, got {len(seeds)}."
            )
        current_rngs = self._slot_rngs or self.np_random.spawn(self.num_envs)
        return [
            rng if seed is None else np.random.default_rng(seed)
            for seed, rng in zip(seeds, current_rngs, strict=True)
        ]

    def _build_info(self, step: Step) -> dict[str, Any]:
        # By Gymnasium's convention, `_key` is the mask of the slots that have a value for `key`.
        return {
            "action_mask": step.masks.view(np.int8),
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "forfeit": step.forfeited,
            "_forfeit": np.ones(self.num_envs, np.bool_),
        }
