"""Sets of small integers, stored as the bits of one 64-bit mask."""

import numpy as np

from wildfour.jit.decorators import kernel
from wildfour.jit.lowering import lower_to_popcount, lower_to_trailing_zero_count
from wildfour.jit.selection import lower_to_bit_deposit


@lower_to_popcount
def count_bits(mask: int) -> int:
    return int(mask).bit_count()


@lower_to_trailing_zero_count
def find_lowest_bit(mask: int) -> int:
    return int(mask & -mask).bit_length() - 1


@kernel
def to_int64(value: int) -> int:
    """Convert a narrow or unsigned `value`, which Numba could otherwise promote to a float."""
    return int(np.int64(value))


@kernel
def has_bit(mask: int, index: int) -> bool:
    return (mask >> index) & 1 != 0


@lower_to_bit_deposit
def find_nth_bit(mask: int, rank: int) -> int:
    """Return the index of the set bit of `mask` that has `rank` set bits below it."""
    # Most sets are small, and these three iterations compile without a branch to mispredict.
    for iteration in range(3):
        mask &= mask - (rank > iteration)
    for _ in range(3, rank):
        mask &= mask - 1
    return find_lowest_bit(mask)
