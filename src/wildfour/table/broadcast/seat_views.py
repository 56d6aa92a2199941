"""Builds each seat's private view. Its data comes only from that seat's hand and public state."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from wildfour.game.cards import COLORS, Card, decode_cards
from wildfour.game.refusals import explain_unplayable_card
from wildfour.game.round import Round, View
from wildfour.kernel.cards import WILD_FOUR
from wildfour.kernel.effects import WRONG_CHALLENGE_CARD_COUNT
from wildfour.kernel.legality import is_bluff
from wildfour.kernel.multiset import CardMultiset
from wildfour.kernel.state import MULTIPLE, NOBODY, get_hand
from wildfour.language import _
from wildfour.protocol.messages import HandCard, SeatView
from wildfour.table.broadcast.narration import Narration
from wildfour.table.broadcast.prompts import get_prompt
from wildfour.table.broadcast.serializers import serialize_actions

type _Hand = tuple[HandCard, ...]

_PLAYABLE_HAND_CARDS = {card: HandCard(card, None) for card in Card}
_intern_hand_card = lru_cache(maxsize=1 << 13)(HandCard)  # Many positions give the same reason.


class SeatViewBuilder:
    """The views of one round. It caches the hands of the seats that have no legal action."""

    def __init__(self, game: Round, names: Sequence[str]) -> None:
        self.game, self._state, self._names = game, game.state, names
        self._rule_names = game.rules.names  # A cheaper cache key than `game.rules`.
        self._cards: dict[int, tuple[CardMultiset, tuple[Card, ...]]] = {}  # By seat.
        self._waiting_hands: dict[int, tuple[CardMultiset, object, _Hand]] = {}  # By seat.

    def build_view(self, seat: int, events: Narration, is_automatic: bool = False) -> SeatView:
        state = self._state
        multiset = get_hand(state, seat)
        if seat == state.turn or state.jump_open or state.uncalled != NOBODY:
            return self._build_active_view(seat, multiset, events, is_automatic)
        position_key, cached = self._get_waiting_key(), self._waiting_hands.get(seat)
        if cached is None or cached[0] != multiset or cached[1] != position_key:
            hand = self._serialize_hand(seat, multiset, (), position_key)
            cached = self._waiting_hands[seat] = multiset, position_key, hand
        return SeatView(seat, events, cached[2])

    def _build_active_view(
        self, seat: int, multiset: CardMultiset, events: Narration, is_automatic: bool
    ) -> SeatView:
        game = self.game
        legal_actions, state = game.legal(seat), game.state
        playable_cards = {action.card for action in legal_actions if action.card}
        if seat == state.turn:
            is_drawn_bluff = game.phase == "drawn" and is_bluff(multiset[0], state.color)
            position_key: object = (
                (state.phase, state.top, state.color, state.pending),
                state.penalty_card == WILD_FOUR,
                (bool(playable_cards), "pass" in legal_actions, is_drawn_bluff),
            )
        else:
            position_key = self._get_waiting_key()
        can_challenge = "challenge" in legal_actions
        return SeatView(
            seat=seat,
            events=events,
            hand=self._serialize_hand(seat, multiset, playable_cards, position_key),
            legal=serialize_actions(game, seat, legal_actions),
            bluff_warning=_describe_bluff(game.view(seat)) if "W4" in playable_cards else None,
            automatic=is_automatic,
            challenge_tip=_describe_challenge(game, self._names) if can_challenge else None,
            prompt=get_prompt(game, seat, legal_actions, playable_cards),
        )

    def _get_waiting_key(self) -> object:
        """Return the part of the position that determines the reasons of a seat out of turn."""
        state = self._state
        return state.winner == NOBODY, state.jump_in and (state.top, state.phase == MULTIPLE)

    def _serialize_hand(
        self,
        seat: int,
        multiset: CardMultiset,
        playable_cards: Collection[Card],
        position_key: object,
    ) -> _Hand:
        """The reasons are cached, because computing them dominated a server's CPU time."""
        cached = self._cards.get(seat)
        if cached is None or cached[0] != multiset:
            cached = self._cards[seat] = multiset, decode_cards(multiset)
        cards = cached[1]
        unplayable = _get_unplayable_card_cache(self._rule_names, position_key, len(cards) == 1)
        hand = []
        for card in cards:
            if card in playable_cards:
                hand_card = _PLAYABLE_HAND_CARDS[card]
            elif (cached_card := unplayable.get(card)) is not None:
                hand_card = cached_card
            else:
                reason = explain_unplayable_card(self.game.view(seat), card)
                hand_card = unplayable[card] = _intern_hand_card(card, reason)
            hand.append(hand_card)
        return tuple(hand)


@lru_cache(maxsize=1 << 12)
def _get_unplayable_card_cache(
    rule_names: tuple[str, ...], position_key: object, is_last_card: bool
) -> dict[Card, HandCard]:
    """Return the mutable cache for these arguments, which determine every card's reason."""
    return {}


def _describe_bluff(view: View) -> str | None:
    if not (view.would_bluff and view.color):
        return None
    return _(
        "You hold a {color} card, so this Wild Draw Four is a bluff. "
        "If it is challenged, you draw the cards instead.",
        color=view.color.label,
    )


def _describe_challenge(game: Round, names: Sequence[str]) -> str:
    return _(
        "Think {name} held a {color} card? Challenge! If you are wrong, you take {cards}.",
        name=names[game.state.accused],
        color=COLORS[game.state.accused_color].label,
        cards=game.pending + WRONG_CHALLENGE_CARD_COUNT,
    )
