"""Updates of `OpponentStats`."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.cards import get_color, is_wild
from wildfour.kernel.memory import (
    COLOR_STAT_COUNT,
    COVERED_OFFSET,
    FOLLOWED_OFFSET,
    NAMED_OFFSET,
    SWITCHED_OFFSET,
    OpponentStats,
)
from wildfour.kernel.moves import get_choice, get_move
from wildfour.kernel.state import MAX_PLAYERS, Public


@kernel
def reset_match_stats(stats: OpponentStats) -> None:
    for seat in range(MAX_PLAYERS):
        stats.fours_judged[seat] = stats.fours_bluffed[seat] = 0
        stats.fours_faced[seat] = stats.fours_challenged[seat] = 0


@kernel
def reset_round_stats(stats: OpponentStats, public_state: Public) -> None:
    """Clear `color_stats`, and also the match's counts if every score is 0."""
    total_score = 0
    for row_index in range(public_state.players):
        total_score += public_state.scores[row_index]
        for stat_index in range(COLOR_STAT_COUNT):
            stats.color_stats[row_index][stat_index] = 0
    if not total_score:
        reset_match_stats(stats)


@kernel
def count_play(stats: OpponentStats, row_index: int, action: int, color: int) -> None:
    """Count `action`, a freely chosen play while `color` was in force."""
    row, card = stats.color_stats[row_index], get_move(action)
    if is_wild(card):
        row[COVERED_OFFSET + color] += 1
        row[NAMED_OFFSET + get_choice(action)] += 1
    else:
        row[(FOLLOWED_OFFSET if get_color(card) == color else SWITCHED_OFFSET) + color] += 1
        row[NAMED_OFFSET + get_color(card)] *= 0.5


@kernel
def decay_color_stats(
    stats: OpponentStats, row_index: int, hand_size: int, added_count: int
) -> None:
    """Scale a row down as `hand_size` cards gain `added_count` that it does not describe."""
    decay_factor = hand_size / max(hand_size + added_count, 1)
    for stat_index in range(COLOR_STAT_COUNT):
        stats.color_stats[row_index][stat_index] *= decay_factor
