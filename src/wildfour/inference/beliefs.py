"""Estimates about another seat's hand, from the slots in a `Memory`."""

from wildfour.jit.decorators import kernel
from wildfour.kernel.memory import get_slot, get_slot_count
from wildfour.kernel.multiset import CardMultiset, count_cards, filter_cards
from wildfour.kernel.sight import Sight


@kernel
def estimate_void_probability(
    sight: Sight, seat: int, unseen_cards: CardMultiset, card_mask: int
) -> float:
    """Return the probability that `seat` holds none of `card_mask`, assuming independent slots."""
    probability, miss_probability, previous_slot = 1.0, 1.0, 0
    for index in range(get_slot_count(sight, seat)):
        slot = get_slot(sight, seat, index)
        if slot != previous_slot:  # Cards received together have equal, adjacent slots.
            candidates = filter_cards(unseen_cards, slot)
            hit_count = count_cards(filter_cards(candidates, card_mask))
            miss_probability = 1 - hit_count / max(count_cards(candidates), 1)
            previous_slot = slot
        probability *= miss_probability
    return probability


@kernel
def count_candidate_slots(sight: Sight, seat: int, card_mask: int) -> int:
    """Return how many cards of `seat` might be in `card_mask`."""
    slot_count = 0
    for index in range(get_slot_count(sight, seat)):
        slot_count += get_slot(sight, seat, index) & card_mask != 0
    return slot_count
