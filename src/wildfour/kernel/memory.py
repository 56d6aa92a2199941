"""The struct that stores what one viewer has deduced about every hand. `inference` updates it.

Each card in a hand has a *slot*: the mask of the cards that it might be. A visible card's slot has
one bit. Evidence narrows all the slots that a hand has at the time, so older slots are subsets of
newer ones, and a played card can always be attributed to the narrowest slot that contains it.
"""

from collections.abc import MutableSequence
from ctypes import c_float, c_int32, c_int64
from typing import Annotated

from wildfour.jit.decorators import kernel
from wildfour.jit.structs import IntMatrix, Struct, define_struct
from wildfour.kernel.cards import COLOR_COUNT, DECK_SIZE
from wildfour.kernel.state import MAX_PLAYERS, SeatArray

# Offsets into a row of `color_stats`. Add a colour to index the decayed count of plays that:
FOLLOWED_OFFSET = 0 * COLOR_COUNT  # followed that colour,
SWITCHED_OFFSET = 1 * COLOR_COUNT  # switched from it by matching a face,
COVERED_OFFSET = 2 * COLOR_COUNT  # covered it with a wild,
NAMED_OFFSET = 3 * COLOR_COUNT  # or named it.
COLOR_STAT_COUNT = 4 * COLOR_COUNT

ACTION_LOG_SIZE = 16  # A power of two.


@define_struct
class OpponentStats(Struct):
    """Statistics of observed play. They prove nothing, but are useful features for a bot."""

    # Counts of Wild Draw Fours in the match, by seat.
    fours_judged: SeatArray  # Played by the seat, and challenged.
    fours_bluffed: SeatArray  # Of those, the bluffs.
    fours_faced: SeatArray  # Played against the seat, and not stacked on.
    fours_challenged: SeatArray  # Of those, the ones that it challenged.
    # For the current round, with one row for each hand.
    color_stats: Annotated[
        MutableSequence[MutableSequence[float]], c_float * COLOR_STAT_COUNT * MAX_PLAYERS
    ]


@define_struct
class Memory(OpponentStats):
    """One viewer's knowledge. The caller sets the first two fields, and events set the others."""

    seat: int  # NOBODY for a spectator.
    # Whether to assume that a seat plays when it can. If false, slots reflect only certain facts.
    assumes_no_voluntary_draw: bool
    top: int
    color: int
    drawn_count: int  # Cards drawn in this turn.
    # The cards that this draw excluded. Excluding more from a newer slot would break subset order.
    draw_excluded_mask: int
    accused: int
    accused_color: int
    accused_size: int  # Slots from this index on were added by a catch after the Wild Draw Four.
    shown_seat: int  # The seat whose hand is being revealed, one card an event.
    shown_count: int  # The number of its cards revealed so far.
    played_held: int  # The cards played since the last reshuffle, including the top card.
    played_spare: int
    reshuffle_count: int
    row_indexes: SeatArray  # Hands change seats, so a seat's slots are `slots[row_indexes[seat]]`.
    row_sizes: SeatArray
    logged_counts: SeatArray  # By row, like `action_log`. See `inference.action_log`.
    action_log: Annotated[IntMatrix, c_int32 * ACTION_LOG_SIZE * MAX_PLAYERS]
    slots: Annotated[IntMatrix, c_int64 * DECK_SIZE * MAX_PLAYERS]


@kernel
def get_slot_count(memory: Memory, seat: int) -> int:
    return memory.row_sizes[memory.row_indexes[seat]]


@kernel
def get_slot(memory: Memory, seat: int, index: int) -> int:
    """Return the mask of the cards that card `index` of `seat` might be. Index 0 is the oldest."""
    return memory.slots[memory.row_indexes[seat]][index]


@kernel
def set_slot(memory: Memory, seat: int, index: int, card_mask: int) -> None:
    memory.slots[memory.row_indexes[seat]][index] = card_mask


@kernel
def might_hold(memory: Memory, seat: int) -> int:
    """Return the mask of the cards that `seat` might hold: the union of its slots."""
    card_mask = 0
    for index in range(get_slot_count(memory, seat)):
        card_mask |= get_slot(memory, seat, index)
    return card_mask
