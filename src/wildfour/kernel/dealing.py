"""The start of a round: a random deal, or an arranged position."""

from wildfour.jit.decorators import entry_point, kernel
from wildfour.kernel import event_buffer
from wildfour.kernel.bitset import to_int64
from wildfour.kernel.cards import (
    CARD_FACES,
    DECK,
    DECK_SIZE,
    DRAW_TWO,
    NO_COLOR,
    REVERSE,
    SKIP,
    WILD,
    WILD_FOUR,
    get_color,
    is_wild,
)
from wildfour.kernel.effects import (
    DRAW_TWO_CARD_COUNT,
    accept_penalty,
    advance_turn,
    reverse_direction,
    skip_turn,
)
from wildfour.kernel.event_buffer import emit_card_events, emit_event
from wildfour.kernel.moves import with_choice
from wildfour.kernel.multiset import EMPTY, add_card
from wildfour.kernel.piles import add_to_draw_pile, discard_card, take_card
from wildfour.kernel.state import NAMING, NOBODY, TURN, State, get_hand, set_hand

# The destinations in `arrange_cards` that are not seats.
TO_DRAW_PILE, TO_DISCARDS = 254, 255


@kernel
def reset_round(state: State, dealer: int) -> None:
    """Remove all cards. The options, scores and sources of randomness are unchanged."""
    state.dealer = state.turn = dealer
    state.direction = 1
    state.phase = TURN
    state.jump_open = False
    state.pending = state.points = state.draw_count = state.event_count = 0
    state.turn_count = state.max_hand_size = 0
    state.uncalled = state.accused = state.winner = NOBODY
    state.accused_color = NO_COLOR
    state.penalty_card = 0
    state.discards_held, state.discards_spare = EMPTY
    for seat in range(state.players):
        set_hand(state, seat, EMPTY, 0)
        state.hand_points[seat] = 0
    emit_event(state, event_buffer.STARTED, dealer, 0)


@entry_point
def turn_up_first_card(state: State) -> None:
    """Turn up a card and apply its effect. The draw pile must hold one other than WILD_FOUR."""
    card = take_card(state)
    while card == WILD_FOUR:
        emit_event(state, event_buffer.PUT_BACK, 0, card)
        add_to_draw_pile(state, card)
        card = take_card(state)
    state.top, state.color = card, get_color(card)
    emit_event(state, event_buffer.TURNED_UP, 0, card)
    if CARD_FACES[card] == REVERSE:
        reverse_direction(state)  # The dealer starts.
        return
    advance_turn(state)
    if CARD_FACES[card] == SKIP:
        skip_turn(state)
    elif CARD_FACES[card] == DRAW_TWO:
        state.pending = DRAW_TWO_CARD_COUNT
        accept_penalty(state)
    elif card == WILD:
        state.phase = NAMING


@entry_point
def deal_round(state: State, dealer: int) -> None:
    """Deal from a full deck: `hand_size` cards to seat 0, then to seat 1, and so on."""
    reset_round(state, dealer)
    for index in range(DECK_SIZE):
        state.pile[index] = DECK[index]
    state.draw_count = DECK_SIZE
    state.max_hand_size = hand_size = to_int64(state.hand_size)
    for seat in range(state.players):
        hand = EMPTY
        for _ in range(hand_size):
            card = take_card(state)
            hand = add_card(hand, card)
            emit_event(state, event_buffer.DEALT, seat, card)
        set_hand(state, seat, hand, hand_size)
    turn_up_first_card(state)


@entry_point
def arrange_cards(state: State, dealer: int, cards: bytes, destinations: bytes) -> None:
    """Move each `cards[i]` to `destinations[i]`: a seat, TO_DRAW_PILE or TO_DISCARDS."""
    reset_round(state, dealer)
    for index in range(len(cards)):
        card, destination = to_int64(cards[index]), to_int64(destinations[index])
        if destination == TO_DRAW_PILE:
            add_to_draw_pile(state, card)
        elif destination == TO_DISCARDS:
            discard_card(state, card)
        else:
            hand = add_card(get_hand(state, destination), card)
            set_hand(state, destination, hand, state.sizes[destination] + 1)
    for seat in range(state.players):
        emit_card_events(state, event_buffer.DEALT, seat, get_hand(state, seat))


@entry_point
def set_top_card(state: State, card: int, color: int) -> None:
    """Make `card` the top card without its effect. With NO_COLOR, the phase becomes NAMING."""
    state.top, state.color = card, color
    if color == NO_COLOR:
        state.phase = NAMING
    has_choice = is_wild(card) and color != NO_COLOR
    emit_event(state, event_buffer.TURNED_UP, 0, with_choice(card, color) if has_choice else card)
