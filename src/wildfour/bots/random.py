"""The `random` baseline: a uniformly random honest card, colour and swap."""

from wildfour.bots.compiled import CompiledBot
from wildfour.bots.manners import (
    CALL_MOVES_MASK,
    any_card,
    get_call_move,
    get_multiple_plays,
    get_passive_move,
    honest_plays,
    sample_bit,
)
from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import has_bit
from wildfour.kernel.legality import get_choice_mask, get_swap_mask
from wildfour.kernel.moves import MULTIPLE_FLAG, NAME_COLOR, with_choice
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public


@kernel
def choose_random(public_state: Public, sight: Sight) -> int:
    if is_unlikely(sight.options & CALL_MOVES_MASK != 0):
        return get_call_move(sight)
    play_mask = honest_plays(public_state, sight)
    if play_mask:
        move = any_card(sight, play_mask)
        has_multiples = is_unlikely(public_state.multiples)
        if has_multiples and has_bit(get_multiple_plays(public_state, sight), move):
            return move | MULTIPLE_FLAG
    elif has_bit(sight.options, NAME_COLOR):
        move = NAME_COLOR
    else:
        return get_passive_move(sight)
    choice_mask = get_choice_mask(move, get_swap_mask(public_state, sight.seat))
    return with_choice(move, sample_bit(sight, choice_mask)) if choice_mask else move


class RandomBot(CompiledBot):
    policy = choose_random
