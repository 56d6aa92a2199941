"""The draw pile and the discards. `take_card` is the only consumer of randomness in the rules.

No pile is shuffled: each draw selects uniformly from the remaining cards, which is equivalent.
"""

from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import find_lowest_bit, to_int64
from wildfour.kernel.cards import MAX_COPY_COUNT
from wildfour.kernel.dice import generate_word, scale_word
from wildfour.kernel.event_buffer import RESHUFFLED, emit_event
from wildfour.kernel.multiset import EMPTY, add_card, count_copies
from wildfour.kernel.state import (
    ENTROPY_BUFFER_SIZE,
    NOBODY,
    Public,
    State,
    get_discards,
    get_hand,
    set_hand,
)


@kernel
def can_draw(public_state: Public) -> bool:
    return (public_state.draw_count | public_state.discards_held) != 0


@kernel
def discard_card(state: State, card: int) -> None:
    state.discards_held, state.discards_spare = add_card(get_discards(state), card)


@kernel
def add_to_draw_pile(state: State, card: int) -> None:
    state.pile[state.draw_count] = card
    state.draw_count += 1


@kernel
def reshuffle_discards(state: State) -> None:
    """Move the discards under the top card to the draw pile."""
    cards = get_discards(state)
    card_mask = cards[0]
    while card_mask:
        card = find_lowest_bit(card_mask)
        card_mask &= card_mask - 1
        # A constant length avoids a mispredicted branch. The last card has this many copies in
        # the deck, so no surplus copy is written past the end of `pile`.
        for offset in range(MAX_COPY_COUNT):
            state.pile[state.draw_count + offset] = card
        state.draw_count += count_copies(cards, card)
    state.discards_held, state.discards_spare = EMPTY
    emit_event(state, RESHUFFLED, 0, state.draw_count)


@kernel
def _pop_forced_draw(state: State, random_index: int) -> int:
    """Return the index in `pile` of the next forced card, or `random_index` if it is absent."""
    state.forced_draw_count -= 1
    card = state.forced_draws[state.forced_draw_count]
    # Preferring `random_index` keeps the pile's order, so a loaded round continues as the original.
    if state.pile[random_index] != card:
        state.forced_mismatch_count += 1
        for index in range(state.draw_count):
            if state.pile[index] == card:
                return index
    return random_index


@kernel
def take_card(state: State) -> int:
    """Remove and return a card of the draw pile, which must not be empty."""
    if state.uses_entropy_buffer:
        word = to_int64(state.entropy_buffer[state.entropy_read_count & (ENTROPY_BUFFER_SIZE - 1)])
        state.entropy_read_count += 1
    else:
        word = generate_word(state)
    index = scale_word(word, state.draw_count)
    if state.forced_draw_count:
        index = _pop_forced_draw(state, index)
    card = to_int64(state.pile[index])
    state.draw_count -= 1
    state.pile[index] = state.pile[state.draw_count]
    return card


@kernel
def give_card(state: State, seat: int, event_kind: int) -> int:
    """Draw a card into the hand of `seat`, and return it. Requires `can_draw(state)`."""
    if is_unlikely(state.draw_count == 0):
        reshuffle_discards(state)
    card = take_card(state)
    set_hand(state, seat, add_card(get_hand(state, seat), card), state.sizes[seat] + 1)
    state.max_hand_size = max(state.max_hand_size, state.sizes[seat])
    emit_event(state, event_kind, seat, card)
    # A seat whose hand has grown can no longer be caught.
    if state.uncalled == seat:
        state.uncalled = NOBODY
    return card


@kernel
def give_cards(state: State, seat: int, card_count: int, event_kind: int) -> None:
    """Draw `card_count` cards for `seat`. If both piles run out, the remainder is not owed."""
    while card_count and can_draw(state):
        give_card(state, seat, event_kind)
        card_count -= 1
