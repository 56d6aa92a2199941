"""Construction of kernel states from Python arguments: empty, or an arranged position."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wildfour.game.cards import CARDS, Card, Color
from wildfour.game.limits import MAX_TARGET, Target
from wildfour.game.rules import Rules
from wildfour.game.seeds import force_draws
from wildfour.game.validation import validate_int
from wildfour.kernel import dealing, event_buffer
from wildfour.kernel.cards import COPY_COUNTS, NO_COLOR, WILD_FOUR
from wildfour.kernel.event_buffer import emit_card_events, emit_event
from wildfour.kernel.multiset import EMPTY, add_card, subtract_cards
from wildfour.kernel.state import DRAWN, MAX_PLAYERS, MIN_PLAYERS, NOBODY, PENALTY, State, get_hand

_REMAINDER = "*"  # Stands for every card that is not listed.
_DRAW_PILE_INDEX = -2  # In a list of the hands, the draw pile and the discards.

type CardList = str | Iterable[str]


def create_empty_state(players: int, rules: Rules, target: Target = None) -> State:
    """Validate the arguments, and return a state that is ready for a deal."""
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, such as Rules(stacking=True), not {rules!r}.")
    player_count = validate_int("players", players, MIN_PLAYERS, MAX_PLAYERS)
    score = rules.resolve_target(target)
    encoded_target = 0 if score is None else validate_int("target", score, 1, MAX_TARGET)
    return _get_template_state(player_count, rules, encoded_target).copy()


@lru_cache(maxsize=256)
def _get_template_state(player_count: int, rules: Rules, target: int) -> State:
    rules.validate_table(player_count, target)
    return State(players=player_count, target=target, **rules.state_fields)


def arrange_cards(
    state: State,
    *,
    hands: Sequence[CardList],
    top: str | None,
    color: str | None,
    draw: CardList,
    discard: CardList,
    dealer: int,
    rng: random.Random,
) -> None:
    """Distribute all 108 cards, and turn up the first card unless `top` is given."""
    token_lists = [_split_tokens(card_list) for card_list in (*hands, draw, discard)]
    top_card = None if top is None else Card.parse(top)
    card_lists = _resolve_card_lists(token_lists, top_card, rng)
    *hand_cards, draw_pile, _discards = card_lists
    if not all(hand_cards):
        raise ValueError(
            f"Every hand needs at least one card: hands[{hand_cards.index([])}] is empty."
        )
    if top_card is None and set(draw_pile) <= {"W4"}:
        raise ValueError(f"Without top, draw needs a card that can be turned up, not {draw_pile}.")
    destinations = [*range(len(hand_cards)), dealing.TO_DRAW_PILE, dealing.TO_DISCARDS]
    placements = [
        (card.code, destination)
        for destination, cards in zip(destinations, card_lists, strict=True)
        for card in cards
    ]
    dealing.arrange_cards(state, dealer, *map(bytes, zip(*placements, strict=True)))
    # Draws are forced down to the last listed card, and random after it.
    draw_tokens = token_lists[_DRAW_PILE_INDEX]
    forced_tokens = draw_tokens[:-1] if draw_tokens[-1:] == [_REMAINDER] else draw_tokens
    force_draws(
        state, draw_pile if _REMAINDER in forced_tokens else draw_pile[: len(forced_tokens)]
    )
    if top_card is not None:
        dealing.set_top_card(state, top_card.code, _resolve_color_code(top_card, color))
    elif color is not None:
        raise ValueError(f"color={color!r} requires a wild as top, but top is None.")
    else:
        dealing.turn_up_first_card(state)


def emit_snapshot_events(state: State) -> None:
    """Replace the event buffer with a deal of the current hands, for a round with no history.

    A card that was just drawn, and cards drawn since a challengeable Wild Draw Four, follow the
    deal as draws, because the rules treat them differently from the rest of their hand.
    """
    hands = [get_hand(state, seat) for seat in range(state.players)]
    is_challengeable = state.phase == PENALTY and state.top == WILD_FOUR
    drawing_seat, draw_kind, drawn_cards = NOBODY, event_buffer.DREW, EMPTY
    if state.phase == DRAWN:
        drawing_seat, drawn_cards = state.turn, add_card(EMPTY, state.drawn)
    elif is_challengeable:
        drawing_seat, draw_kind = state.accused, event_buffer.DREW_CAUGHT
        challenge_hand = state.challenge_held, state.challenge_spare
        drawn_cards = subtract_cards(hands[drawing_seat], challenge_hand)
    state.muted_event_mask = state.event_count = 0
    emit_event(state, event_buffer.STARTED, state.dealer, 0)
    for seat, hand in enumerate(hands):
        dealt_cards = subtract_cards(hand, drawn_cards) if seat == drawing_seat else hand
        emit_card_events(state, event_buffer.DEALT, seat, dealt_cards)
    dealing.set_top_card(state, state.top, state.color)
    if is_challengeable:
        emit_event(state, event_buffer.ACCUSED, state.accused, state.accused_color)
    emit_card_events(state, draw_kind, drawing_seat, drawn_cards)


def _split_tokens(cards: CardList) -> list[str]:
    return cards.replace(",", " ").split() if isinstance(cards, str) else [*map(str, cards)]


def _resolve_card_lists(
    token_lists: list[list[str]], top: Card | None, rng: random.Random
) -> list[list[Card]]:
    """Parse the hands and piles, and insert the unlisted cards at `*` or under the draw pile."""
    remainder_count = sum(tokens.count(_REMAINDER) for tokens in token_lists)
    if remainder_count > 1:
        raise ValueError(f"Only one * can stand for the cards not named, not {remainder_count}.")
    card_lists = [
        [Card.parse(token) for token in tokens if token != _REMAINDER] for tokens in token_lists
    ]
    counts = Counter(card for cards in (*card_lists, [top] if top else []) for card in cards)
    for card, count in counts.items():
        if count > COPY_COUNTS[card.code]:
            raise ValueError(
                f"{card.label} is named {count} times; a deck has {COPY_COUNTS[card.code]}."
            )
    unlisted_cards = [card for card in CARDS for _ in range(COPY_COUNTS[card.code] - counts[card])]
    # Unlike `rng.shuffle`, `rng.random` is stable across Python versions.
    unlisted_cards.sort(key=lambda _: rng.random())
    if not remainder_count:
        card_lists[_DRAW_PILE_INDEX] += unlisted_cards
    for tokens, cards in zip(token_lists, card_lists, strict=True):
        if _REMAINDER in tokens:
            index = tokens.index(_REMAINDER)
            cards[index:index] = unlisted_cards
    return card_lists


def _resolve_color_code(top: Card, color: str | None) -> int:
    named_color = None if color is None else Color.parse(color)
    if top.color and named_color not in (None, top.color):
        raise ValueError(f"top={top!r} sets the colour itself; color={color!r} requires a wild.")
    if top == "W4" and not named_color:
        raise ValueError("top='W4' needs a color, but color is None.")
    current_color = top.color or named_color
    return current_color.code if current_color else NO_COLOR
