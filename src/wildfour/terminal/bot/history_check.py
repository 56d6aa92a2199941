"""Checks on what a server sent. Compiled code reads it without checking any index."""

from collections import Counter
from collections.abc import Sequence

from wildfour.game import events
from wildfour.game.cards import Card
from wildfour.game.events import Event
from wildfour.kernel.cards import COPY_COUNTS, DECK_SIZE
from wildfour.protocol.messages import GameSnapshot

_SEAT_FIELD_NAMES = ("seat", "dealer", "accused", "other", "by", "target")


def is_possible_position(
    game: GameSnapshot, seat: int, hand: Sequence[Card], discards: Sequence[Card]
) -> bool:
    """Return whether the seats exist, and one deck can supply all the cards."""
    seats = range(len(game.counts))
    card_counts = Counter([game.top, *hand, *discards])
    return (
        all(index in seats for index in (seat, game.turn, game.dealer, game.uncalled or 0))
        and (len(game.scores), len(hand), abs(game.direction)) == (len(seats), game.counts[seat], 1)
        and min(game.counts) >= 0
        and sum(game.counts) + len(discards) < DECK_SIZE
        and all(count <= COPY_COUNTS[card.code] for card, count in card_counts.items())
    )


def is_complete_history(round_events: Sequence[Event], final_counts: Sequence[int]) -> bool:
    """Return whether `round_events` start a round and lead to the hand sizes `final_counts`."""
    counts, seats = [0] * len(final_counts), range(len(final_counts))
    revealed_count = 0  # Since the latest play or challenge. Each such card is written to a slot.
    for index, event in enumerate(round_events):
        if isinstance(event, events.RoundStarted) != (index == 0) or any(
            getattr(event, name, 0) not in seats for name in _SEAT_FIELD_NAMES
        ):
            return False
        cards = getattr(event, "cards", getattr(event, "shown", None))
        card_count = max(getattr(event, "count", 0), 0) if cards is None else len(cards)
        match event:
            case events.Dealt(seat) | events.Drew(seat):
                counts[seat] += card_count
            case events.Played(seat):
                counts[seat], revealed_count = counts[seat] - 1, 0
            case events.Challenged():
                revealed_count = card_count
            case events.Received() | events.LeftWith():
                revealed_count += card_count
            case events.Swapped(seat, other):
                counts[seat], counts[other] = counts[other], counts[seat]
            case events.Rotated(direction):
                shift = 1 if direction == 1 else -1  # As `encode_events` reads it.
                counts = [counts[(seat - shift) % len(seats)] for seat in seats]
        if min(counts) < 0 or max(sum(counts), card_count, revealed_count) > DECK_SIZE:
            return False
    return counts == list(final_counts)
