"""The compiled loop that steps every slot of a batch in one call."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from wildfour.jit.decorators import kernel, nogil_entry_point
from wildfour.jit.structs import Struct, define_struct
from wildfour.kernel.dice import derive_substream, roll
from wildfour.kernel.state import MAX_PLAYERS, NOBODY, OVER
from wildfour.runtime.compiled_driver import Lineup, RoundState, Sights, seed_game
from wildfour.runtime.encoding.actions import Decisions
from wildfour.runtime.encoding.layout import INVALID_ACTION_CODE
from wildfour.runtime.encoding.rewards import write_rewards
from wildfour.runtime.encoding.writers import Int8Array, Int8Matrix, write_observation
from wildfour.runtime.forced_actions import advance_to_choice
from wildfour.runtime.round_loop import BOT_FAULT, DEAL, STOPPED
from wildfour.simulation.slot_loop import (
    SlotLoop,
    SlotParameters,
    SlotVariant,
    get_slot_sights,
    prefetch_slot,
)

# The outcome of a step for one slot.
RUNNING, FINISHED, FORFEITED, TRUNCATED = range(4)


@define_struct
class EnvSlot(RoundState):
    """One environment of a batch."""

    is_episode: bool  # Whether a learner has been asked to act in this round.
    episode_count: int
    seed: int  # Used instead of `BatchParameters.seed` if `has_slot_seeds`.


@define_struct
class BatchParameters(Struct):
    """The parameters that all slots share."""

    seed: int
    has_slot_seeds: bool
    uses_point_rewards: bool
    is_self_play: bool  # Every seat is a learner, and a stopped round is redealt in the same step.


type EnvSlots = Annotated[Sequence[EnvSlot], EnvSlot]


@kernel
def seed_episode(
    parameters: BatchParameters, slot: EnvSlot, sights: Sights, index: int, slot_count: int
) -> None:
    """Seed the next episode of the slot at `index`."""
    seed, game_index = parameters.seed, slot.episode_count * slot_count + index
    if parameters.has_slot_seeds:
        seed, game_index = slot.seed, slot.episode_count
    seed_game(slot, sights, seed, game_index)
    slot.episode_count += 1


@kernel
def reseed_bots(slot: EnvSlot, sights: Sights) -> None:
    """Derive the bots' generators from `slot` alone, because other slots may share `sights`."""
    for seat in range(slot.players):
        stream_index = (slot.action_count + 1) * MAX_PLAYERS + seat
        sights[seat].rng_state = derive_substream(slot.rng_state, stream_index)


@cache
def create_step_loop(variant: SlotVariant) -> SlotLoop:
    specialize_state, specialize_lineup, call_policy = variant

    @nogil_entry_point
    def step_slots(
        batch: BatchParameters,
        learner_decisions: Decisions,
        observations: Int8Matrix,
        masks: Int8Matrix,
        rewards: Annotated[NDArray[np.float32], 2],
        outcomes: Int8Array,
        parameters: SlotParameters,
        slots: EnvSlots,
        lineup: Lineup,
        all_sights: Sights,
        answers: Decisions,
        queries: Decisions,
        query_observations: Int8Matrix,
        query_masks: Int8Matrix,
    ) -> int:
        """The `SlotLoop` of a step, once its first six arguments are bound.

        A slot that adds no query fills its row of those arrays. `rewards` and `outcomes` must be
        zero-filled, and `answers` may alias `learner_decisions`.
        """
        query_count = 0
        for row in range(len(answers)):
            index, seat, action = answers[row].slot_index, answers[row].seat, answers[row].action
            slot = specialize_state(slots[index])
            sights = get_slot_sights(parameters, all_sights, index, slot.players)
            prefetch_slot(slots, answers, row)
            if batch.has_slot_seeds:
                reseed_bots(slot, sights)
            if action == INVALID_ACTION_CODE:
                write_rewards(slot, batch.uses_point_rewards, seat, rewards[index])
                outcomes[index], seat, action = FORFEITED, NOBODY, DEAL
            while batch.is_self_play or outcomes[index] == RUNNING:
                if action == DEAL:
                    seed_episode(batch, slot, sights, index, len(slots))
                    seat, slot.is_episode = roll(slot, slot.players), False
                seat, exit_code = advance_to_choice(
                    slot,
                    specialize_lineup(lineup),
                    sights,
                    parameters.skipping_mask,
                    seat,
                    action,
                    call_policy,
                )
                if exit_code == BOT_FAULT:
                    queries[0].slot_index, queries[0].seat = index, seat
                    return BOT_FAULT
                if exit_code != STOPPED:
                    break
                if slot.is_episode:
                    write_rewards(slot, batch.uses_point_rewards, NOBODY, rewards[index])
                    outcomes[index] = FINISHED if slot.phase == OVER else TRUNCATED
                action = DEAL
            is_running = seat != NOBODY
            if is_running and parameters.policy_mask_sizes[seat]:
                decision, observation = queries[query_count], query_observations[query_count]
                mask = query_masks[query_count][: parameters.policy_mask_sizes[seat]]
                query_count += 1
            else:
                decision, observation = learner_decisions[index], observations[index]
                mask, slot.is_episode = masks[index], True
            decision.slot_index, decision.seat = index, seat
            write_observation(slot, max(seat, 0), is_running, observation, mask)
        return query_count

    return step_slots
