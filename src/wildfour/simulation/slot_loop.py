"""What the compiled loops over an array of slots share: that of a batch, and that of a block."""

from collections.abc import Callable, Sequence
from ctypes import sizeof
from typing import Any, NamedTuple

from wildfour.bots import Bot
from wildfour.bots.compiled import CompiledBot
from wildfour.game.rules import OFFICIAL_RULES, Rules
from wildfour.inference.void_tracking import VoidTrackingState
from wildfour.jit.byte_rows import ROW_SIZE
from wildfour.jit.decorators import kernel
from wildfour.jit.intrinsics import CACHE_LINE_BYTES, prefetch_for_write
from wildfour.jit.structs import Struct, define_struct
from wildfour.kernel.state import SeatArray, State
from wildfour.runtime.compiled_driver import (
    Lineup,
    PolicyCaller,
    RoundState,
    Sights,
    call_policy_by_address,
)
from wildfour.runtime.encoding.actions import Decisions
from wildfour.simulation.variants import (
    assume_official_rules,
    assume_plain_lineup,
    create_inlining_caller,
    find_shared_policy,
)

PREFETCH_DISTANCE = 4  # In slots.

# Most steps access a slot up to its events, and from its void counts on.
_EVENTS_OFFSET: int = State.events.offset  # type: ignore[attr-defined]
_VOID_COUNTS_OFFSET, _COUNTERS_OFFSET = sizeof(State), sizeof(VoidTrackingState)

# A compiled loop of (parameters, slots, lineup, sights, answers, queries, observations, masks).
# It applies `answers`, which may alias `queries`. For each slot that reaches a policy bot's
# decision, it fills the next row of the last three arrays, and it returns their row count.
# If a compiled bot fails, it returns BOT_FAULT, with that decision in `queries[0]`.
type SlotLoop = Callable[..., int]


class SlotVariant(NamedTuple):
    """The kernels from which a `SlotLoop` is compiled. Every variant gives the same results."""

    specialize_state: Callable[[Any], Any]  # It returns the slot that it is given.
    specialize_lineup: Callable[[Lineup], Lineup]
    call_policy: PolicyCaller


@define_struct
class SlotParameters(Struct):
    """What a compiled loop over slots needs besides the `Lineup`."""

    sight_stride: int  # Sights per slot; 0 if no bot has memory, so that slots share one set.
    skipping_mask: int  # The seats whose forced actions are applied without asking.
    policy_mask_sizes: SeatArray  # The length of a policy bot's action mask; 0 for other seats.


@kernel
def get_slot_sights(
    parameters: SlotParameters, all_sights: Sights, slot_index: int, player_count: int
) -> Sights:
    offset = slot_index * parameters.sight_stride
    return all_sights[offset : offset + player_count]


@kernel
def prefetch_slot(slots: Sequence[RoundState], answers: Decisions, row: int) -> None:
    """Prefetch the slot of a later row. Thousands of slots exceed the CPU cache."""
    slot = slots[answers[min(row + PREFETCH_DISTANCE, len(answers) - 1)].slot_index]
    for offset in range(0, _EVENTS_OFFSET + CACHE_LINE_BYTES, CACHE_LINE_BYTES):
        prefetch_for_write(slot, offset)
    for offset in range(0, slots[0].players * ROW_SIZE + CACHE_LINE_BYTES, CACHE_LINE_BYTES):
        prefetch_for_write(slot, _VOID_COUNTS_OFFSET + offset)
    for offset in (_COUNTERS_OFFSET, _COUNTERS_OFFSET + CACHE_LINE_BYTES):
        prefetch_for_write(slot, offset)


@kernel
def _assume_nothing[S: Struct](struct: S) -> S:
    return struct


def choose_slot_variant(bots: Sequence[Bot | None], lineup: Lineup, rules: Rules) -> SlotVariant:
    """Return the fastest variant that is valid for these arguments."""
    is_plain = not (lineup.memory_mask or lineup.manual_caller_mask or lineup.needs_validation)
    if not is_plain or rules != OFFICIAL_RULES:
        return SlotVariant(_assume_nothing, _assume_nothing, call_policy_by_address)
    policy = find_shared_policy([bot for bot in bots if isinstance(bot, CompiledBot)])
    call_policy = create_inlining_caller(policy) if policy else call_policy_by_address
    return SlotVariant(assume_official_rules, assume_plain_lineup, call_policy)
