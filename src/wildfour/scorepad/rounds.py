"""A round as it was entered. Field names are part of the stored format."""

from collections import Counter
from collections.abc import Iterator, Mapping

import msgspec

from wildfour.language import _, ngettext
from wildfour.protocol.pads import MAX_HAND_POINTS, DeckName, HandInput
from wildfour.scorepad.deck import CARD_KINDS, DECK_COPY_COUNTS, DECK_POINTS, count_cards
from wildfour.scorepad.hand_parser import parse_hand
from wildfour.table.errors import RequestError

MAX_HAND_CARDS = 200


class Hand(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    player: int
    cards: tuple[str, ...] = ()  # Keys of `CARD_KINDS`.
    extra_points: int | None = None
    ambiguous_text: str | None = None  # The typed text, if it has another reading.

    @property
    def points(self) -> int:
        return sum(CARD_KINDS[card].points for card in self.cards) + (self.extra_points or 0)


class RoundInput(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    seats: tuple[int, ...]  # The players who were dealt in, in clockwise order.
    winner: int
    hands: tuple[Hand, ...]
    is_confirmed: bool = False

    def list_hand_points(self) -> tuple[int, ...]:
        """Return the points by seat. A hand that was not entered has 0."""
        points = {hand.player: hand.points for hand in self.hands}
        return tuple(points.get(player_id, 0) for player_id in self.seats)


class StoredRound(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    id: int  # The sequence number of the log entry that added it.
    input: RoundInput
    input_seq: int  # The sequence number of the log entry that set `input`.
    input_device: str | None  # The device that entered `input`.
    # By device, the `AddRound.number` of its entry for this round.
    entry_numbers: dict[str, int] = {}
    is_undone: bool = False


class Conflict(msgspec.Struct, frozen=True, gc=False):
    id: int
    round_id: int
    input: RoundInput


def build_hand(hand_input: HandInput, name: str) -> Hand:
    """Raise RequestError if `hand_input`, the hand of the player `name`, is invalid."""
    try:
        typed_hand = parse_hand(hand_input.text)
    except ValueError as error:
        message = _("{name}’s hand: {problem}", name=name, problem=error.args[0])
        raise RequestError("bad_hand", message) from None
    cards = (*(card.strip().upper() for card in hand_input.cards), *typed_hand.cards)
    for card in cards:
        if card not in CARD_KINDS:
            raise RequestError("bad_hand", f"cards contains {card!r}, which is not a card.")
    numbers = [points for points in (hand_input.points, typed_hand.points) if points is not None]
    ambiguous_text = " ".join(hand_input.text.split()) if typed_hand.is_ambiguous else None
    hand = Hand(hand_input.player, cards, sum(numbers) if numbers else None, ambiguous_text)
    if len(cards) > MAX_HAND_CARDS or hand.points > MAX_HAND_POINTS:
        message = _(
            "{name}’s hand is too large: the limit is {cards} cards and {points} points.",
            name=name,
            cards=MAX_HAND_CARDS,
            points=MAX_HAND_POINTS,
        )
        raise RequestError("bad_hand", message)
    return hand


def generate_questions(
    round_input: RoundInput, deck: DeckName, names: Mapping[int, str]
) -> Iterator[str]:
    """Yield a question for each thing that `deck` cannot hold, and each text with two readings."""
    if round_input.is_confirmed:
        return
    hands = round_input.hands
    card_counts = count_cards(Counter(card for hand in hands for card in hand.cards))
    for card, count in card_counts.items():
        if count > (copy_count := DECK_COPY_COUNTS[deck][card]):
            yield _(
                "These hands hold {count} × {card}, but the deck has {most}. Is that right?",
                count=count,
                card=CARD_KINDS[card].label,
                most=copy_count,
            )
    if (total_points := sum(round_input.list_hand_points())) > DECK_POINTS[deck]:
        yield _(
            "These hands add up to {points}, but the whole deck is worth {most}. Is that right?",
            points=total_points,
            most=DECK_POINTS[deck],
        )
    for hand in hands:
        if hand.ambiguous_text:
            yield ngettext(
                "{name}’s “{text}” was counted as {count} point. Is that right?",
                "{name}’s “{text}” was counted as {count} points. Is that right?",
                hand.points,
                name=names[hand.player],
                text=hand.ambiguous_text,
            )
        elif not hand.cards and hand.extra_points is None:
            name = names[hand.player]
            yield _("{name} has no cards, but did not go out. Is that right?", name=name)
