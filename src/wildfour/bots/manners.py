"""Building blocks of compiled policies. Users' Numba bots import them too."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import count_bits, find_lowest_bit, find_nth_bit, has_bit
from wildfour.kernel.cards import ALL_CARDS, WILD_FOUR
from wildfour.kernel.dice import roll
from wildfour.kernel.legality import get_multiple_mask, is_challengeable_bluff
from wildfour.kernel.moves import ACCEPT, CATCH, DECLINE, DRAW, PASS, UNO
from wildfour.kernel.multiset import count_cards, filter_cards, get_nth_card
from wildfour.kernel.sight import Sight, own_hand
from wildfour.kernel.state import Public

CALL_MOVES_MASK = 1 << UNO | 1 << CATCH


@kernel
def honest_plays(table: Public, me: Sight) -> int:
    """Return the mask of the cards that the seat may play without risking a challenge."""
    return me.options & ALL_CARDS & ~(is_challengeable_bluff(table, me.held) << WILD_FOUR)


@kernel
def any_card(me: Sight, cards: int) -> int:
    """Sample a held card from the mask `cards`, uniformly over physical cards."""
    candidates = filter_cards(own_hand(me), cards)
    return get_nth_card(candidates, roll(me, count_cards(candidates)))


@kernel
def get_multiple_plays(public_state: Public, sight: Sight) -> int:
    """Return the mask of the cards that the seat may play with MULTIPLE_FLAG."""
    return get_multiple_mask(public_state, sight.seat, own_hand(sight), sight.options)


@kernel
def sample_bit(sight: Sight, mask: int) -> int:
    """Return the index of a uniformly random set bit of `mask`."""
    return find_nth_bit(mask, roll(sight, count_bits(mask)))


@kernel
def get_call_move(sight: Sight) -> int:
    """Return UNO or CATCH, whichever is legal, or else DECLINE."""
    call_mask = sight.options & CALL_MOVES_MASK
    return find_lowest_bit(call_mask) if call_mask else DECLINE


@kernel
def get_passive_move(sight: Sight) -> int:
    """Return the first legal move of DRAW, PASS and ACCEPT, or else DECLINE."""
    if has_bit(sight.options, DRAW):
        return DRAW
    if has_bit(sight.options, PASS):
        return PASS
    return ACCEPT if has_bit(sight.options, ACCEPT) else DECLINE
