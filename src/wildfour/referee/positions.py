"""Builds a `Round` around the few cards that a dispute names."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from wildfour.game import events
from wildfour.game.actions import Action
from wildfour.game.cards import CARDS, COLORS, Card, Color
from wildfour.game.refusals import explain_unplayable_card
from wildfour.game.round import Round
from wildfour.game.rulebook import describe_option
from wildfour.game.rules import OFFICIAL_RULES, Rules
from wildfour.kernel.cards import COPY_COUNTS
from wildfour.kernel.state import MAX_PLAYERS
from wildfour.language import _, joined, ngettext
from wildfour.referee.disputes import ImpossiblePositionError, PlayedCard

_NUMBER_CARDS = tuple(card for card in CARDS if card.face.isdigit())


class PositionBuilder:
    """Arranges ten seats, so that a stack rarely returns to a seat that has played in it.

    Cards that the dispute does not name are numbers, chosen so as not to affect the ruling.
    """

    def __init__(self, rules: Rules, named_cards: Iterable[Card]) -> None:
        # An arranged position has no deal, and ten seats would limit `hand_size`.
        self.rules = replace(rules, hand_size=OFFICIAL_RULES.hand_size)
        self._named_counts = Counter(named_cards)
        self._next_seats: dict[tuple[PlayedCard, ...], int] = {}  # In turn after each stack.
        for card, count in self._named_counts.items():
            if count > (copy_count := int(COPY_COUNTS[card.code])):
                raise ImpossiblePositionError(
                    ngettext(
                        "{card} is there {total} times, but a deck has only {count}.",
                        "{card} is there {total} times, but a deck has only {count}.",
                        copy_count,
                        card=card.label,
                        total=count,
                    )
                )

    def arrange_round(
        self,
        top: PlayedCard,
        hands: Mapping[int, Sequence[Card]],
        *,
        complete_seats: Collection[int] = (),
        avoided_colors: Mapping[int, Collection[Color]] | None = None,
        draw: Sequence[Card] = (),
    ) -> Round:
        """Return a round with seat 0 in turn.

        Each seat that is not in `complete_seats` gets one more card. That of seat 0 does not
        match `top`, and none has one of its seat's `avoided_colors`.
        """
        color = get_color_in_force(top)
        used_counts = self._named_counts | Counter([top.card, *draw])
        used_counts |= Counter(card for hand in hands.values() for card in hand)
        full_hands = [list(hands.get(seat, ())) for seat in range(MAX_PLAYERS)]
        for seat, hand in enumerate(full_hands):
            if seat in complete_seats:
                continue
            colors = {color, *(avoided_colors or {}).get(seat, ())}
            candidates = (
                card
                for card in _NUMBER_CARDS
                if used_counts[card] < COPY_COUNTS[card.code] and card.face != top.card.face
            )
            hand.append(min(candidates, key=lambda card: (card.color in colors, used_counts[card])))
            used_counts[hand[-1]] += 1
        return Round.arrange(
            full_hands, top=top.card, color=color, draw=draw, rules=self.rules, seed=0
        )

    def find_unnamed_card(self, color: Color, excluded_card: Card | None = None) -> Card:
        """Return a number card of `color` of which the dispute leaves a copy unnamed."""
        cards = (card for card in _NUMBER_CARDS if card.color == color and card != excluded_card)
        return max(cards, key=lambda card: COPY_COUNTS[card.code] - self._named_counts[card])

    def play_pile(
        self,
        pile: Sequence[PlayedCard],
        extra_hands: Mapping[int, Sequence[Card]] | None = None,
        complete_seats: Collection[int] = (),
    ) -> tuple[Round, list[int]]:
        """Play `pile` from seat 0, as one stack. Return the round, and the seat of each play.

        Each new prefix of `pile` needs its own replay: only the kernel knows which seat has to
        hold the next card.
        """
        first_card = pile[0].card
        # A first wild lies on the rarest colour among the named cards, so that it is no bluff.
        base_color = first_card.color or min(COLORS, key=self._count_named_cards)
        base = PlayedCard(self.find_unnamed_card(base_color))
        hands = {seat: list(hand) for seat, hand in (extra_hands or {}).items()}
        avoided_colors: dict[int, list[Color]] = {}
        seats, seat, color = [], 0, base_color
        for played_card in pile:
            seats.append(seat)
            hands.setdefault(seat, []).append(played_card.card)
            if played_card.card.color is None:
                avoided_colors.setdefault(seat, []).append(color)
            prefix, is_last = tuple(pile[: len(seats)]), len(seats) == len(pile)
            if is_last or prefix not in self._next_seats:
                game = self.arrange_round(
                    base,
                    hands,
                    complete_seats=complete_seats if is_last else (),
                    avoided_colors=avoided_colors,
                )
                for index, stacked_card in enumerate(prefix):
                    _play_stacked_card(game, stacked_card, is_first=index == 0)
                self._next_seats.setdefault(prefix, game.turn)
            seat, color = self._next_seats[prefix], get_color_in_force(played_card)
        return game, seats

    def _count_named_cards(self, color: Color) -> int:
        return sum(count for card, count in self._named_counts.items() if card.color == color)


def get_color_in_force(top: PlayedCard) -> Color:
    """Raise ImpossiblePositionError if `top.color` is missing, or contradicts `top.card`."""
    color = top.color or top.card.color
    if color is None:
        message = _("Choose the colour that was named for {card}.", card=top.card.label)
        raise ImpossiblePositionError(message)
    if top.card.color not in (None, color):
        message = _("Only a wild can change the colour in force, not {card}.", card=top.card.label)
        raise ImpossiblePositionError(message)
    return color


def find_play(game: Round, seat: int, card: Card, color: Color | None = None) -> Action | None:
    """Return a legal play of `card` by `seat`, which names `color` if given, or None."""
    plays = (action for action in game.legal(seat) if action.card == card)
    return next((action for action in plays if color is None or action.color == color), None)


def find_draw(history: Iterable[events.Event]) -> events.Drew:
    """Return the first draw. Without one, the disputed cards were no penalty: raise an error."""
    for event in history:
        if isinstance(event, events.Drew):
            return event
    raise ImpossiblePositionError(_("The cards of a penalty start with a +2 or a +4."))


def _play_stacked_card(game: Round, played_card: PlayedCard, *, is_first: bool) -> None:
    card, color = played_card.card, get_color_in_force(played_card)
    if not is_first and not game.pending:
        find_draw(game.latest(None))  # It raises if there was no penalty at all.
        reason = describe_option(game.rules, "stacking").text
    elif action := find_play(game, game.turn, card, None if card.color else color):
        game.act(game.turn, action)
        return
    else:
        reason = explain_unplayable_card(game.view(game.turn), card) or ""
    summary = _("{card} cannot have followed {top}.", card=card.label, top=game.top.label)
    raise ImpossiblePositionError(joined(" ", (summary, reason)))
