"""The batched environment in which one policy plays every seat."""

import numpy as np
from numpy.typing import ArrayLike

from wildfour.envs.batch import MAX_SLOT_COUNT, EnvBatch, Step
from wildfour.envs.config import EnvConfig
from wildfour.game.round import Round
from wildfour.game.rules import OFFICIAL_RULES
from wildfour.game.validation import validate_int
from wildfour.simulation.rule_sets import RulesLike


class SelfPlay:
    """`tables` rounds at once. A step takes one action for each, from the seat in `Step.seats`.

    A step that ends a round returns its rewards with the first observation of a new round.
    """

    def __init__(
        self,
        tables: int = 1024,
        players: int = 2,
        rules: RulesLike = OFFICIAL_RULES,
        *,
        reward: str = "win",
        calls: str = "auto",
        illegal: str = "raise",
        skip_forced: bool = False,
    ) -> None:
        config = EnvConfig.from_options(players, rules, reward, calls, illegal, skip_forced)
        self.num_envs = validate_int("tables", tables, 1, MAX_SLOT_COUNT)
        self.layout = config.layout
        self._batch = EnvBatch(self.num_envs, config)
        self._rng = np.random.default_rng()

    def reset(self, seed: int | None = None) -> Step:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        return self._batch.reset(self._rng)

    def step(self, actions: ArrayLike) -> Step:
        return self._batch.step(actions)

    def position(self, index: int) -> Round:
        """Return a copy of the round at `index`, including hidden cards but no earlier events."""
        return self._batch.copy_round(validate_int("index", index, 0, self.num_envs - 1))
