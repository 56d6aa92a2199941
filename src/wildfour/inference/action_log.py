"""The latest public actions of each hand in the round, as packed entries of a ring buffer."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import to_int64
from wildfour.kernel.memory import ACTION_LOG_SIZE, Memory, get_slot_count
from wildfour.kernel.moves import MOVE_COUNT, UNO_CALL_FLAG

# Logged for the accused hand, in place of an action, after a challenge.
JUDGED_HONEST, JUDGED_BLUFF = MOVE_COUNT, MOVE_COUNT + 1


@kernel
def log_action(memory: Memory, seat: int, action: int, color: int) -> None:
    """Log `action` of `seat` while `color` is in force. Call it before the slots change."""
    row_index = memory.row_indexes[seat]
    entry = action & (UNO_CALL_FLAG - 1) | (color & 7) << 10
    entry |= get_slot_count(memory, seat) << 13 | memory.drawn_count << 20
    memory.action_log[row_index][memory.logged_counts[row_index] & (ACTION_LOG_SIZE - 1)] = entry
    memory.logged_counts[row_index] += 1


@kernel
def get_logged_count(memory: Memory, seat: int) -> int:
    return min(memory.logged_counts[memory.row_indexes[seat]], ACTION_LOG_SIZE)


@kernel
def get_logged_action(memory: Memory, seat: int, age: int) -> tuple[int, int, int, int]:
    """Return an action, the colour and hand size before it, and the cards drawn in its turn.

    `age` is 0 for the latest entry, and must be less than `get_logged_count`.
    """
    row_index = memory.row_indexes[seat]
    index = (memory.logged_counts[row_index] - 1 - age) & (ACTION_LOG_SIZE - 1)
    entry = to_int64(memory.action_log[row_index][index])
    return entry & (UNO_CALL_FLAG - 1), entry >> 10 & 7, entry >> 13 & 127, entry >> 20
