"""The compiled loop that advances a block of games to their next policy decisions."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from wildfour.jit.decorators import nogil_entry_point
from wildfour.jit.structs import Struct, define_struct
from wildfour.kernel.scoring import get_next_dealer
from wildfour.kernel.state import SeatArray
from wildfour.runtime.compiled_driver import Lineup, RoundState, Sights, seed_game
from wildfour.runtime.encoding.actions import Decisions
from wildfour.runtime.encoding.writers import Int8Matrix, write_observation
from wildfour.runtime.forced_actions import advance_to_choice
from wildfour.runtime.round_loop import BOT_FAULT, DEAL, STOPPED
from wildfour.simulation.accumulator import Accumulator, accumulate_round
from wildfour.simulation.slot_loop import (
    SlotLoop,
    SlotParameters,
    SlotVariant,
    get_slot_sights,
    prefetch_slot,
)


@define_struct
class GameSlot(RoundState):
    """One game of a block."""

    bot_rng_states: SeatArray  # Saved between calls, because slots may share their sights.


@define_struct
class BlockParameters(Struct):
    """Slot `n` plays game `first_game_index + n`. Only games in `range(start, stop)` count."""

    seed: int
    first_game_index: int
    start: int
    stop: int


@cache
def create_block_loop(variant: SlotVariant) -> SlotLoop:
    specialize_state, specialize_lineup, call_policy = variant

    @nogil_entry_point
    def advance_games(
        block: BlockParameters,
        accumulator: Accumulator,
        surplus_accumulator: Accumulator,
        parameters: SlotParameters,
        slots: Annotated[Sequence[GameSlot], GameSlot],
        lineup: Lineup,
        all_sights: Sights,
        answers: Decisions,
        queries: Decisions,
        observations: Int8Matrix,
        masks: Int8Matrix,
    ) -> int:
        """The `SlotLoop` of a block, once its first three arguments are bound."""
        query_count = 0
        for row in range(len(answers)):
            slot_index, seat, action = (
                answers[row].slot_index,
                answers[row].seat,
                answers[row].action,
            )
            slot, game_index = (
                specialize_state(slots[slot_index]),
                block.first_game_index + slot_index,
            )
            prefetch_slot(slots, answers, row)
            sights = get_slot_sights(parameters, all_sights, slot_index, slot.players)
            for bot_seat in range(slot.players):
                sights[bot_seat].rng_state = slot.bot_rng_states[bot_seat]
            if action == DEAL:
                seed_game(slot, sights, block.seed, game_index)
                seat = game_index % slot.players
            while True:
                seat, exit_code = advance_to_choice(
                    slot,
                    specialize_lineup(lineup),
                    sights,
                    parameters.skipping_mask,
                    seat,
                    action,
                    call_policy,
                )
                if exit_code != STOPPED:
                    break
                totals = (
                    accumulator if block.start <= game_index < block.stop else surplus_accumulator
                )
                if accumulate_round(totals, slot, game_index, game_index % slot.players):
                    break
                seat, action = get_next_dealer(slot), DEAL
            if exit_code == BOT_FAULT:
                queries[0].slot_index, queries[0].seat = slot_index, seat
                return BOT_FAULT
            if exit_code != STOPPED:
                for bot_seat in range(slot.players):
                    slot.bot_rng_states[bot_seat] = sights[bot_seat].rng_state
                queries[query_count].slot_index, queries[query_count].seat = slot_index, seat
                mask = masks[query_count][: parameters.policy_mask_sizes[seat]]
                write_observation(slot, seat, True, observations[query_count], mask)
                query_count += 1
        return query_count

    return advance_games
