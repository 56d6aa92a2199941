"""Uniform sampling of legal actions from a batch of masks."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wildfour.jit.decorators import entry_point
from wildfour.jit.intrinsics import LANE_COUNT, load_nonzero_mask
from wildfour.jit.selection import select
from wildfour.jit.structs import Struct, define_struct
from wildfour.kernel.bitset import count_bits, find_nth_bit
from wildfour.kernel.dice import roll
from wildfour.runtime.encoding.writers import Int8Matrix


@define_struct
class _Rng(Struct):
    rng_state: int


def random_actions(masks: ArrayLike, rng: np.random.Generator | None = None) -> NDArray[np.int64]:
    """Sample one legal action uniformly from each row of `masks`.

    Without `rng` it draws from `numpy.random`, which a simulation seeds.
    """
    rows = np.asarray(masks)
    if rows.ndim != 2 or rows.shape[1] < LANE_COUNT:
        raise ValueError(f"masks must have one action mask per row, got shape {rows.shape}.")
    byte_rows = np.ascontiguousarray(rows if rows.itemsize == 1 else rows != 0).view(np.int8)
    action_ids = np.empty(len(rows), np.int64)
    seed = int(np.random.randint(2**63, dtype=np.int64) if rng is None else rng.integers(2**63))
    _sample_actions(_Rng(rng_state=seed), byte_rows, action_ids)
    return action_ids


@entry_point
def _sample_actions(rng: _Rng, masks: Int8Matrix, action_ids: NDArray[np.int64]) -> None:
    """Reservoir-sample each row in blocks of LANE_COUNT, its minimum length. Empty rows give -1."""
    for index in range(len(masks)):
        legal_count, action_id = 0, -1
        for offset in range(0, masks.shape[1], LANE_COUNT):
            start = min(offset, masks.shape[1] - LANE_COUNT)  # The last block overlaps another.
            legal_bits = load_nonzero_mask(masks[index], start) & -1 << offset - start
            legal_count += count_bits(legal_bits)
            rank = roll(rng, legal_count)
            is_chosen = rank < count_bits(legal_bits)
            candidate_id = start + find_nth_bit(legal_bits, select(is_chosen, rank, 0))
            action_id = select(is_chosen, candidate_id, action_id)
        action_ids[index] = action_id
