"""The cards that a hand can list, their values, and the number of copies in each deck.

A card is written in the notation (`R7`, `W4`), or as a face without a colour (`7`, `S`).
"""

from collections import Counter
from dataclasses import dataclass

from wildfour.game.cards import CARDS
from wildfour.kernel.cards import COPY_COUNTS
from wildfour.language import _
from wildfour.protocol.pads import DeckName

# The 112-card decks add four wilds: one that shuffles or swaps hands, and three blank ones.
# No online round is played with them, so the kernel has no value for them.
EXTRA_WILD = "WX"
_EXTRA_WILD_POINTS = 40
_EXTRA_WILD_COPY_COUNT = 4


@dataclass(frozen=True)
class CardKind:
    face: str  # The key in `CARD_KINDS` that has no colour.
    label: str
    points: int


def _build_card_kinds() -> dict[str, CardKind]:
    kinds = {}
    for card in CARDS:
        face = card.removeprefix(card.color or "")
        kinds[str(card)] = CardKind(face, card.label, card.points)
        kinds[face] = CardKind(face, card.face, card.points)
    return kinds | {EXTRA_WILD: CardKind(EXTRA_WILD, _("Special wild"), _EXTRA_WILD_POINTS)}


CARD_KINDS = _build_card_kinds()


def count_cards(cards: Counter[str]) -> Counter[str]:
    """Return `cards`, with each coloured card also counted under its face."""
    counts = cards.copy()
    for card, count in cards.items():
        if (face := CARD_KINDS[card].face) != card:
            counts[face] += count
    return counts


_CLASSIC_COUNTS = Counter({str(card): int(COPY_COUNTS[card.code]) for card in CARDS})
_DECK_CARDS: dict[DeckName, Counter[str]] = {
    "classic": _CLASSIC_COUNTS,
    "modern": _CLASSIC_COUNTS + Counter({EXTRA_WILD: _EXTRA_WILD_COPY_COUNT}),
}
DECK_COPY_COUNTS = {deck: count_cards(cards) for deck, cards in _DECK_CARDS.items()}
DECK_POINTS = {
    deck: sum(CARD_KINDS[card].points for card in cards.elements())
    for deck, cards in _DECK_CARDS.items()
}


def list_faces(deck: DeckName) -> list[str]:
    return [*dict.fromkeys(CARD_KINDS[card].face for card in _DECK_CARDS[deck])]
