"""Pending decisions, and the conversion of action IDs to the kernel's action codes."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wildfour.jit.decorators import entry_point
from wildfour.jit.selection import select
from wildfour.jit.structs import Struct, define_struct, get_dtype
from wildfour.kernel.state import NOBODY
from wildfour.runtime.encoding.layout import INVALID_ACTION_CODE
from wildfour.runtime.encoding.writers import Int8Matrix
from wildfour.runtime.round_loop import DEAL

NO_ROW = -1


@define_struct
class Decision(Struct):
    """The decision that one slot of a batch is waiting for."""

    slot_index: int
    seat: int  # NOBODY if the slot is waiting for a deal.
    action: int  # The action code, once it is chosen.


type Decisions = Annotated[Sequence[Decision], Decision]


def create_decisions(slot_count: int) -> Any:
    """Return an array of one `Decision` per slot, each of which requests a deal."""
    decisions = np.empty(slot_count, get_dtype(Decision))
    decisions["slot_index"] = np.arange(slot_count)
    decisions["seat"], decisions["action"] = NOBODY, DEAL
    return decisions


def validate_action_ids(actions: ArrayLike, row_count: int) -> NDArray[np.int64]:
    """Return `actions` as a contiguous array of `row_count` integers, or raise."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must have an integer dtype, got {array.dtype}.")
    if array.shape != (row_count,):
        raise ValueError(f"actions must have shape ({row_count},), got {array.shape}.")
    return array.astype(np.int64)


@entry_point
def decode_action_ids(
    decisions: Decisions,
    action_ids: NDArray[np.int64],
    masks: Int8Matrix,
    action_codes: Annotated[NDArray[np.int64], 2],
) -> int:
    """Set each decision's `action`. Return the first row whose ID is masked, or NO_ROW.

    A masked or out-of-range ID gives INVALID_ACTION_CODE. A row with no seat gives DEAL.
    """
    illegal_row = NO_ROW
    for row in range(len(decisions) - 1, -1, -1):
        decision, action_id = decisions[row], action_ids[row]
        is_in_range = 0 <= action_id < masks.shape[1]
        action_id, needs_deal = select(is_in_range, action_id, 0), decision.seat == NOBODY
        action_code = action_codes[max(decision.seat, 0), action_id]
        decision.action = select(needs_deal, DEAL, action_code)
        if not (needs_deal | is_in_range & (masks[row, action_id] != 0)):
            decision.action, illegal_row = INVALID_ACTION_CODE, row
    return illegal_row
