import random
from functools import reduce

from wildfour.kernel import multiset
from wildfour.kernel.cards import CARD_KIND_COUNT, CARD_POINTS, DECK

DECK_CARDS = DECK.tolist()


def create_multiset(cards):
    return tuple(map(int, reduce(multiset.add_card, cards, multiset.EMPTY)))


def test_multiset_operations_match_sorted_list():
    rng = random.Random(1)
    assert create_multiset(DECK_CARDS) == multiset.FULL_DECK
    for card_count in range(1, len(DECK_CARDS)):
        cards = rng.sample(DECK_CARDS, card_count)
        hand, card_mask = create_multiset(cards), rng.getrandbits(CARD_KIND_COUNT)
        assert multiset.list_cards(hand) == sorted(cards)
        assert multiset.sum_points(hand) == CARD_POINTS[cards].sum()
        indexes = range(multiset.count_cards(hand))
        assert sorted(multiset.get_nth_card(hand, index) for index in indexes) == sorted(cards)
        expected_subset = create_multiset(card for card in cards if card_mask >> card & 1)
        assert multiset.filter_cards(hand, card_mask) == expected_subset
        assert multiset.remove_card(hand, cards[0]) == create_multiset(cards[1:])
        assert multiset.count_copies(hand, cards[0]) == cards.count(cards[0])
