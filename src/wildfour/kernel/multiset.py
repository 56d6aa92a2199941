"""An immutable multiset of cards, such as a hand, stored in two masks: `(held, spare)`.

`held` has the bit of each card with at least one copy, so legality is one AND. `spare` has a bit
for each further copy: the card's own bit, and for a wild also the bits 2 and 4 above it.
"""

import numpy as np

from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.decorators import kernel
from wildfour.jit.selection import select
from wildfour.kernel.bitset import count_bits, find_lowest_bit, find_nth_bit, has_bit
from wildfour.kernel.cards import ALL_CARDS, CARD_KIND_COUNT, CARD_POINTS, COPY_COUNTS, WILD, WILDS

type CardMultiset = tuple[int, int]

_SPARE_MASKS = np.array(
    [
        sum(1 << (card + 2 * copy_index) for copy_index in range(COPY_COUNTS[card] - 1))
        for card in range(CARD_KIND_COUNT)
    ]
)

# The spare bits that have another above them: none, except for a wild.
_CARRY_MASKS = _SPARE_MASKS & _SPARE_MASKS >> 2

# Indexed by n: the bits, in either mask, of the cards whose points have bit n set.
_POINT_BIT_MASKS = np.array(
    [
        sum(1 << card | _SPARE_MASKS[card] for card in np.flatnonzero(CARD_POINTS & 1 << exponent))
        for exponent in range(int(CARD_POINTS.max()).bit_length())
    ]
)

EMPTY: CardMultiset = (0, 0)
FULL_DECK: CardMultiset = (ALL_CARDS, int(_SPARE_MASKS.sum()))


@kernel
def add_card(cards: CardMultiset, card: int) -> CardMultiset:
    """Return `cards` with one more copy of `card`."""
    held, spare = cards
    card_bit = 1 << card
    return held | card_bit, spare | held & card_bit | (spare & _CARRY_MASKS[card]) << 2


@kernel
def remove_card(cards: CardMultiset, card: int) -> CardMultiset:
    """Return `cards` with one copy of `card` fewer."""
    held, spare = cards
    remaining_bits = spare >> 2 & _CARRY_MASKS[card]
    return held & (spare | ~(1 << card)), spare & ~_SPARE_MASKS[card] | remaining_bits


@kernel
def filter_cards(cards: CardMultiset, card_mask: int) -> CardMultiset:
    """Return the part of `cards` that is in `card_mask`."""
    wild_mask = card_mask & WILDS
    return cards[0] & card_mask, cards[1] & (card_mask | wild_mask << 2 | wild_mask << 4)


@kernel
def count_cards(cards: CardMultiset) -> int:
    return count_bits(cards[0]) + count_bits(cards[1])


@kernel
def count_copies(cards: CardMultiset, card: int) -> int:
    return has_bit(cards[0], card) + count_bits(cards[1] & _SPARE_MASKS[card])


@kernel
def get_first_card(cards: CardMultiset) -> int:
    return find_lowest_bit(cards[0])


@kernel
def get_card_at_bit(bit_index: int) -> int:
    """Return the card that bit `bit_index` of either mask represents."""
    return WILD + (bit_index & 1) if is_unlikely(bit_index >= WILD) else bit_index


@kernel
def get_nth_card(cards: CardMultiset, index: int) -> int:
    """Return a card of `cards`. Each `index` below its size selects a different physical card."""
    held, spare = cards
    spare_index = index - count_bits(held)
    is_spare = spare_index >= 0
    return get_card_at_bit(
        find_nth_bit(select(is_spare, spare, held), select(is_spare, spare_index, index))
    )


@kernel
def sum_points(cards: CardMultiset) -> int:
    """Return the value of `cards`, without a loop whose length depends on them."""
    points = 0
    for exponent in range(len(_POINT_BIT_MASKS)):
        mask = int(_POINT_BIT_MASKS[exponent])
        points += count_cards((cards[0] & mask, cards[1] & mask)) << exponent
    return points


@kernel
def subtract_cards(cards: CardMultiset, removed: CardMultiset) -> CardMultiset:
    """Return the multiset difference of `cards` and `removed`."""
    # A coloured card has at most two copies, so all of those are subtracted in parallel.
    first_copies, second_copies = filter_cards(removed, ~WILDS & ALL_CARDS)
    cards = cards[0] & ~second_copies & ~(first_copies & ~cards[1]), cards[1] & ~first_copies
    removed = filter_cards(removed, WILDS)
    while removed[0]:
        card = get_first_card(removed)
        cards, removed = remove_card(cards, card), remove_card(removed, card)
    return cards


def list_cards(cards: CardMultiset) -> list[int]:
    """Return `cards` as a sorted list. For Python callers only."""
    card_list = []
    for mask in cards:
        while mask:
            card_list.append(get_card_at_bit(find_lowest_bit(mask)))
            mask &= mask - 1
    return sorted(card_list)
