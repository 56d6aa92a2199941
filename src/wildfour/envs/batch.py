"""A batch of environment slots in arrays, shared by self-play and the vector environment."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wildfour.bots import Bot
from wildfour.envs.batch_loop import (
    FINISHED,
    FORFEITED,
    TRUNCATED,
    BatchParameters,
    EnvSlot,
    create_step_loop,
)
from wildfour.envs.config import EnvConfig
from wildfour.game.errors import IllegalAction
from wildfour.game.round import Round
from wildfour.runtime.encoding.actions import (
    NO_ROW,
    create_decisions,
    decode_action_ids,
    validate_action_ids,
)
from wildfour.simulation.slots import SlotArray

MAX_SLOT_COUNT = 100_000


class Step(NamedTuple):
    """One row per slot. Each step allocates new arrays."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    seats: NDArray[np.int64]  # The seat that observes, and acts next.
    rewards: NDArray[np.float32]  # By slot and seat, for a round that this step ended.
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    forfeited: NDArray[np.bool_]


class EnvBatch:
    """Learners have the first seats, and `opponents` (name, compiled or policy bot) the rest."""

    def __init__(
        self, slot_count: int, config: EnvConfig, opponents: Sequence[tuple[str, Bot]] = ()
    ) -> None:
        self._slot_count, self._config, layout = slot_count, config, config.layout
        learner_count = layout.player_count - len(opponents)
        names, bots = zip(*[("learner", None)] * learner_count, *opponents, strict=True)
        self._array = SlotArray(EnvSlot, slot_count, bots, names, config.rules)
        learner_mask = (1 << learner_count) - 1
        self._array.lineup.manual_caller_mask |= learner_mask * layout.has_manual_calls
        self._array.parameters.skipping_mask |= learner_mask * config.skips_forced_actions
        self._parameters = BatchParameters(
            uses_point_rewards=config.uses_point_rewards, is_self_play=not opponents
        )
        self._decisions = create_decisions(slot_count)
        self._current_masks = np.zeros((slot_count, len(layout.actions)), np.int8)
        self._is_dealt = False

    def reset(self, rngs: np.random.Generator | list[np.random.Generator]) -> Step:
        """Deal in every slot, from one generator for the batch or a list of one per slot."""
        self._parameters.has_slot_seeds = isinstance(rngs, list)
        if isinstance(rngs, list):
            self._array.slots["seed"] = [rng.integers(2**63) for rng in rngs]
        else:
            self._parameters.seed = int(rngs.integers(2**63))
        self._array.slots["episode_count"] = 0
        self._decisions = create_decisions(self._slot_count)
        return self._apply_decisions()

    def step(self, actions: ArrayLike) -> Step:
        """Unless illegal actions forfeit, one illegal action raises and no slot changes."""
        self._require_dealt()
        layout, action_ids = self._config.layout, validate_action_ids(actions, self._slot_count)
        row = decode_action_ids(
            self._decisions, action_ids, self._current_masks, layout.action_codes
        )
        if row != NO_ROW and not self._config.forfeits_on_illegal:
            raise IllegalAction(
                "masked",
                f"actions[{row}] = {layout.describe_action(int(action_ids[row]))} is not legal. "
                'Choose from the mask, or pass illegal="forfeit".',
            )
        return self._apply_decisions()

    def copy_round(self, index: int) -> Round:
        self._require_dealt()
        return self._array.copy_round(index)

    def _apply_decisions(self) -> Step:
        layout, slot_count = self._config.layout, self._slot_count
        observations = np.empty((slot_count, layout.observation_size), np.int8)
        masks = np.empty((slot_count, len(layout.actions)), np.int8)
        outcomes = np.zeros(slot_count, np.int8)
        rewards = np.zeros((slot_count, layout.player_count), np.float32)
        self._is_dealt = False  # An opponent that raises leaves the step incomplete.
        outputs = self._decisions, observations, masks, rewards, outcomes
        step_slots = create_step_loop(self._array.variant)
        self._array.run_loop(partial(step_slots, self._parameters, *outputs), self._decisions)
        self._is_dealt = True
        self._current_masks[:] = masks  # Copied, because the caller may modify `masks`.
        seats, forfeited = self._decisions["seat"].copy(), outcomes == FORFEITED
        terminated, truncated = forfeited | (outcomes == FINISHED), outcomes == TRUNCATED
        return Step(
            observations, masks.view(np.bool_), seats, rewards, terminated, truncated, forfeited
        )

    def _require_dealt(self) -> None:
        if not self._is_dealt:
            raise RuntimeError("No cards have been dealt: call reset() first.")
