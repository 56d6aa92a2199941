"""Sampling of a complete `State` that is consistent with what one seat knows."""

from wildfour.jit.decorators import entry_point, kernel
from wildfour.jit.structs import copy_struct
from wildfour.kernel.bitset import count_bits, find_lowest_bit, has_bit
from wildfour.kernel.cards import ALL_CARDS, SAME_FACE_MASKS
from wildfour.kernel.dice import roll
from wildfour.kernel.legality import get_fitting_mask, get_playable_mask
from wildfour.kernel.memory import get_slot, get_slot_count
from wildfour.kernel.multiset import (
    EMPTY,
    CardMultiset,
    add_card,
    count_cards,
    filter_cards,
    get_first_card,
    get_nth_card,
    remove_card,
)
from wildfour.kernel.piles import add_to_draw_pile, can_draw
from wildfour.kernel.sight import Sight, get_unseen_cards, own_hand
from wildfour.kernel.state import DRAWN, MULTIPLE, Public, State, get_hand, set_hand

# Dealing the narrowest slots first fails only in rare edge cases, where a retry succeeds.
MAX_DEAL_ATTEMPTS = 50


@kernel
def is_drawn_slot(public_state: Public, seat: int, index: int) -> bool:
    """Return whether slot `index` of `seat` holds the card that was just drawn."""
    return (
        public_state.phase == DRAWN
        and seat == public_state.turn
        and index == public_state.sizes[seat] - 1
    )


@kernel
def _must_drawn_card_fit(public_state: Public) -> bool:
    """Return whether a draw that has just ended can have stopped only at a card that fits."""
    return public_state.draw_to_match and can_draw(public_state)


@kernel
def get_candidate_mask(public_state: Public, sight: Sight, seat: int, index: int) -> int:
    """Return a slot's mask, narrowed to playable cards if it ended a `draw_to_match` draw."""
    slot = get_slot(sight, seat, index)
    if _must_drawn_card_fit(public_state) and is_drawn_slot(public_state, seat, index):
        return slot & get_playable_mask(public_state, seat)
    return slot


@kernel
def _assign_card(state: State, sight: Sight, seat: int, index: int, card: int) -> None:
    state.held[seat], state.spare[seat] = add_card(get_hand(state, seat), card)
    if is_drawn_slot(state, seat, index):
        state.drawn = card
    if seat == state.accused and index < sight.accused_size:
        accused_hand = state.challenge_held, state.challenge_spare
        state.challenge_held, state.challenge_spare = add_card(accused_hand, card)


@kernel
def _choose_promised_card(
    public_state: Public, sight: Sight, unseen_cards: CardMultiset
) -> tuple[int, int]:
    """Return a slot index and a card for the next play that a `+` of the seat in turn promised."""
    seat = public_state.turn
    same_number_cards = filter_cards(unseen_cards, SAME_FACE_MASKS[public_state.top])
    # A memory that assumes no voluntary draw may have excluded the number from every slot.
    chosen_index, candidates = get_slot_count(sight, seat) - 1, same_number_cards
    matching_slot_count = 0
    for index in range(get_slot_count(sight, seat)):
        slot_cards = filter_cards(same_number_cards, get_slot(sight, seat, index))
        if slot_cards[0]:  # Reservoir sampling.
            matching_slot_count += 1
            if roll(sight, matching_slot_count) == 0:
                chosen_index, candidates = index, slot_cards
    return chosen_index, get_nth_card(candidates, roll(sight, count_cards(candidates)))


@kernel
def _deal_unseen_cards(state: State, public_state: Public, sight: Sight) -> bool:
    """Deal the other hands, narrowest slots first. Return whether every slot was satisfied."""
    unseen_cards = get_unseen_cards(public_state, sight)
    is_consistent = True
    state.challenge_held, state.challenge_spare = EMPTY
    width_mask = 0  # Bit `n` is set if a slot has `n` candidates.
    for seat in range(public_state.players):
        state.held[seat], state.spare[seat] = EMPTY
        for index in range(0 if seat == sight.seat else get_slot_count(sight, seat)):
            width_mask |= 1 << count_bits(get_candidate_mask(public_state, sight, seat, index))
    promised_index = -1
    if public_state.phase == MULTIPLE and public_state.turn != sight.seat:
        promised_index, card = _choose_promised_card(public_state, sight, unseen_cards)
        _assign_card(state, sight, public_state.turn, promised_index, card)
        unseen_cards = remove_card(unseen_cards, card)
    while width_mask:
        width = find_lowest_bit(width_mask)
        width_mask &= width_mask - 1
        for seat in range(public_state.players):
            for index in range(0 if seat == sight.seat else get_slot_count(sight, seat)):
                candidate_mask = get_candidate_mask(public_state, sight, seat, index)
                is_assigned = index == promised_index and seat == public_state.turn
                if count_bits(candidate_mask) == width and not is_assigned:
                    candidates = filter_cards(unseen_cards, candidate_mask)
                    if not candidates[0]:
                        candidates, is_consistent = unseen_cards, False
                    card = get_nth_card(candidates, roll(sight, count_cards(candidates)))
                    _assign_card(state, sight, seat, index, card)
                    unseen_cards = remove_card(unseen_cards, card)
    state.draw_count = 0
    while unseen_cards[0]:
        card = get_first_card(unseen_cards)
        add_to_draw_pile(state, card)
        unseen_cards = remove_card(unseen_cards, card)
    if state.phase == DRAWN and state.turn != sight.seat and _must_drawn_card_fit(public_state):
        # Under `wild_four=honest`, whether the drawn card fits depends on the rest of the hand.
        fitting_mask = get_fitting_mask(public_state, state.turn, state.held[state.turn])
        is_consistent &= has_bit(fitting_mask, state.drawn)
    return is_consistent


@kernel
def _copy_own_hand(state: State, sight: Sight) -> None:
    """Copy the viewer's hand. In a view of a sample, its own slots may hold several candidates."""
    seat, hand = sight.seat, own_hand(sight)
    hand_size = state.sizes[seat]
    set_hand(state, seat, hand, hand_size)
    if is_drawn_slot(state, seat, hand_size - 1):
        playable_mask = sight.options & ALL_CARDS
        unplayable_mask = hand[0] & ~get_fitting_mask(state, seat, hand[0])
        drawn_slot = get_slot(sight, seat, hand_size - 1)
        state.drawn = find_lowest_bit(
            playable_mask or unplayable_mask & drawn_slot or unplayable_mask
        )
    if seat == state.accused:
        accused_hand = hand
        if hand_size > sight.accused_size:
            accused_hand = EMPTY
            for index in range(sight.accused_size):
                card = find_lowest_bit(hand[0] & get_slot(sight, seat, index) or hand[0])
                accused_hand, hand = add_card(accused_hand, card), remove_card(hand, card)
        state.challenge_held, state.challenge_spare = accused_hand


@entry_point
def sample_state(state: State, public_state: Public, sight: Sight) -> None:
    """Fill `state` with `public_state`, and a random deal that is consistent with `sight`."""
    copy_struct(state, public_state)
    for _ in range(MAX_DEAL_ATTEMPTS):
        if _deal_unseen_cards(state, public_state, sight):
            break
    if sight.seat >= 0:
        _copy_own_hand(state, sight)
