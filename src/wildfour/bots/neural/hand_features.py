"""Features of a known hand: its colours, the faces that link them, and its runs of action cards."""

from wildfour.bots.neural.features import (
    ACTION_CARDS,
    Floats,
    count_in_mask,
    store_features,
    to_float,
)
from wildfour.jit.decorators import kernel, noinline_kernel
from wildfour.kernel.bitset import count_bits, find_lowest_bit, has_bit
from wildfour.kernel.cards import (
    CARD_POINTS,
    COLOR_COUNT,
    COLOR_MASKS,
    DRAW_TWOS,
    FACES_PER_COLOR,
    NUMBERS,
    SAME_FACE_MASKS,
    SEVEN,
    WILD,
    WILD_FOUR,
    WILDS,
    ZERO,
)
from wildfour.kernel.legality import get_matching_mask
from wildfour.kernel.multiset import CardMultiset, count_cards, count_copies

HAND_FEATURE_COUNT = 21

TRANSFER_CARDS = int(SAME_FACE_MASKS[SEVEN] | SAME_FACE_MASKS[ZERO])
_FACE_BITS = (1 << FACES_PER_COLOR) - 1
_COLOR_REPLICATOR = sum(1 << (FACES_PER_COLOR * color) for color in range(COLOR_COUNT))


@kernel
def expand_to_faces(card_mask: int) -> int:
    """Return the mask of the coloured cards that share a face with one of `card_mask`."""
    card_mask &= ~WILDS
    card_mask |= card_mask >> (2 * FACES_PER_COLOR)
    return ((card_mask | card_mask >> FACES_PER_COLOR) & _FACE_BITS) * _COLOR_REPLICATOR


@kernel
def expand_to_colors(card_mask: int) -> int:
    """Return the mask of the cards that share a colour with a card of `card_mask`."""
    color_mask = 0
    for color in range(COLOR_COUNT):
        color_mask |= COLOR_MASKS[color] * (card_mask & COLOR_MASKS[color] != 0)
    return color_mask


@noinline_kernel
def expand_reachable(held_mask: int, reachable_mask: int) -> int:
    """Extend `reachable_mask` by the cards that match its held action cards, transitively.

    With two players an action card keeps the turn, so such a run can be played without a reply.
    """
    run_mask = 0
    while run_mask != held_mask & reachable_mask & ACTION_CARDS:
        run_mask = held_mask & reachable_mask & ACTION_CARDS
        reachable_mask |= expand_to_colors(run_mask) | expand_to_faces(run_mask)
    return reachable_mask


@noinline_kernel
def sum_points(hand: CardMultiset, card_mask: int) -> int:
    """Return the points of the cards of `hand` that are in `card_mask`."""
    points, held_mask = 0, hand[0] & card_mask
    while held_mask:
        card = find_lowest_bit(held_mask)
        held_mask &= held_mask - 1
        points += CARD_POINTS[card] * count_copies(hand, card)
    return points


@noinline_kernel
def write_hand_features(hand: CardMultiset, top: int, color: int, features: Floats) -> None:
    """Write the features of `hand`, relative to `top` and the `color` in force."""
    held_mask, color_mask = hand[0] & ~WILDS, COLOR_MASKS[color]
    max_color_length = singleton_count = max_run_length = 0
    # Faces held in at least one colour, and in at least two, which allow a colour change.
    seen_face_mask = linking_face_mask = 0
    for other_color in range(COLOR_COUNT):
        length = count_in_mask(hand, COLOR_MASKS[other_color])
        max_color_length = max(max_color_length, length)
        singleton_count += length == 1
        face_mask = held_mask >> (FACES_PER_COLOR * other_color) & _FACE_BITS
        linking_face_mask |= seen_face_mask & face_mask
        seen_face_mask |= face_mask
        run_mask = expand_reachable(held_mask, COLOR_MASKS[other_color]) & ACTION_CARDS
        max_run_length = max(max_run_length, count_in_mask(hand, run_mask))
    matching_mask = get_matching_mask(top, color) & ~WILDS
    reachable_mask = expand_reachable(held_mask, matching_mask)
    run_length = count_in_mask(hand, reachable_mask & ACTION_CARDS)
    remaining_count = count_cards(hand) - run_length - count_copies(hand, WILD_FOUR)
    can_finish_run = has_bit(hand[0], WILD_FOUR) | (held_mask & ~reachable_mask == 0)
    values = (
        count_copies(hand, WILD) * 1.0,
        count_copies(hand, WILD_FOUR) * 1.0,
        count_in_mask(hand, DRAW_TWOS) / 2,
        count_in_mask(hand, ACTION_CARDS) / 3,
        sum_points(hand, hand[0]) / 100,
        to_float(held_mask & color_mask != 0),
        to_float(held_mask & matching_mask != 0),
        to_float(held_mask & expand_to_faces(held_mask & color_mask) & ~color_mask != 0),
        max_color_length / 4,
        singleton_count / 2,
        count_bits(linking_face_mask) / 2,
        run_length / 2,
        max_run_length / 2,
        1 / (remaining_count + 1),
        to_float((remaining_count <= 1) & can_finish_run),
        1 / (count_in_mask(hand, NUMBERS) + 1),
        count_bits(seen_face_mask & NUMBERS) / 4,
        to_float(held_mask & NUMBERS & reachable_mask != 0),
        count_in_mask(hand, NUMBERS & ~expand_to_colors(held_mask & ACTION_CARDS)) / 3,
        count_in_mask(hand, ACTION_CARDS & ~expand_to_colors(held_mask & NUMBERS)) / 2,
        count_bits(hand[1] & held_mask) / 2,
    )
    store_features(features, 0, values)
