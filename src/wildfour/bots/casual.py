"""The `casual` baseline: plays wilds last, names its longest colour, swaps for the fewest cards."""

from wildfour.bots.compiled import CompiledBot
from wildfour.bots.manners import (
    CALL_MOVES_MASK,
    any_card,
    get_call_move,
    get_multiple_plays,
    get_passive_move,
    honest_plays,
    sample_bit,
)
from wildfour.bots.teamwork import (
    NEARLY_OUT_HAND_SIZE,
    get_harmful_mask,
    get_min_opponent_size,
    get_opponent_mask,
)
from wildfour.jit.branch_hints import is_unlikely
from wildfour.jit.decorators import kernel
from wildfour.kernel.bitset import find_lowest_bit, has_bit
from wildfour.kernel.cards import (
    CARD_FACES,
    CARD_POINTS,
    COLOR_COUNT,
    COLOR_MASKS,
    DECK_SIZE,
    SEVEN,
    WILDS,
    is_wild,
)
from wildfour.kernel.legality import get_choice_mask, get_swap_mask
from wildfour.kernel.moves import DECLINE, MULTIPLE_FLAG, NAME_COLOR, with_choice
from wildfour.kernel.multiset import count_cards, filter_cards
from wildfour.kernel.partners import get_partner
from wildfour.kernel.rule_options import SCORING_LOWEST
from wildfour.kernel.sight import Sight, own_hand
from wildfour.kernel.state import Public


@kernel
def choose_longest_color(sight: Sight) -> int:
    """Return the colour with the most cards in the hand, breaking ties at random."""
    max_length, tied_mask = -1, 0
    for color in range(COLOR_COUNT):
        length = count_cards(filter_cards(own_hand(sight), COLOR_MASKS[color]))
        tied_mask = tied_mask * (length <= max_length) | (length >= max_length) << color
        max_length = max(max_length, length)
    return sample_bit(sight, tied_mask)


@kernel
def choose_smallest_hand(public_state: Public, sight: Sight, seat_mask: int) -> int:
    """Return the seat of `seat_mask` with the fewest cards, breaking ties at random."""
    min_size, tied_mask = DECK_SIZE, 0
    for seat in range(public_state.players):
        if has_bit(seat_mask, seat):
            size = public_state.sizes[seat]
            tied_mask = tied_mask * (size >= min_size) | (size <= min_size) << seat
            min_size = min(min_size, size)
    return sample_bit(sight, tied_mask)


@kernel
def get_dearest_mask(card_mask: int) -> int:
    """Return the cards of `card_mask` that are worth the most points."""
    max_points, tied_mask = -1, 0
    while card_mask:
        card = find_lowest_bit(card_mask)
        card_mask &= card_mask - 1
        points = CARD_POINTS[card]
        tied_mask = tied_mask * (points <= max_points) | (points >= max_points) << card
        max_points = max(max_points, points)
    return tied_mask


@kernel
def postpone_wilds(play_mask: int) -> int:
    """Return `play_mask` without its wilds, unless it holds nothing else."""
    return play_mask & ~WILDS or play_mask


@kernel
def complete_play(public_state: Public, sight: Sight, card: int) -> int:
    """Return the action that plays `card`, with the longest colour or the smallest hand."""
    if is_wild(card):
        return with_choice(card, choose_longest_color(sight))
    seat_mask = get_choice_mask(card, get_swap_mask(public_state, sight.seat))
    if seat_mask:
        return with_choice(card, choose_smallest_hand(public_state, sight, seat_mask))
    return card


@kernel
def choose_swap_seat_for_pair(public_state: Public, sight: Sight) -> int:
    """Return the opponent with the fewest cards, or the partner if the pair would gain nothing."""
    seat = sight.seat
    if get_min_opponent_size(public_state, seat) >= public_state.sizes[seat] - 1:
        return get_partner(public_state, seat)
    return choose_smallest_hand(public_state, sight, get_opponent_mask(public_state, seat))


@kernel
def choose_play_with_options(public_state: Public, sight: Sight, play_mask: int) -> int:
    """Return a play of `play_mask`, or DECLINE, under `partners`, `multiples` or `lowest`."""
    seat = sight.seat
    if public_state.partners:
        harmless_mask = play_mask & ~get_harmful_mask(public_state, seat)
        if not harmless_mask and seat != public_state.turn:
            return DECLINE
        play_mask = harmless_mask or play_mask
    preferred_mask = postpone_wilds(play_mask)
    if public_state.scoring == SCORING_LOWEST:
        is_urgent = get_min_opponent_size(public_state, seat) <= NEARLY_OUT_HAND_SIZE
        preferred_mask = get_dearest_mask(play_mask if is_urgent else preferred_mask)
    card = any_card(sight, preferred_mask)
    if has_bit(get_multiple_plays(public_state, sight), card):
        return card | MULTIPLE_FLAG
    if public_state.partners and CARD_FACES[card] == SEVEN and get_swap_mask(public_state, seat):
        return with_choice(card, choose_swap_seat_for_pair(public_state, sight))
    return complete_play(public_state, sight, card)


@kernel
def choose_casual(table: Public, me: Sight) -> int:
    if me.options & CALL_MOVES_MASK:
        return get_call_move(me)
    play_mask = honest_plays(table, me)
    if play_mask:
        if is_unlikely(table.partners | table.multiples | (table.scoring == SCORING_LOWEST)):
            return choose_play_with_options(table, me, play_mask)
        return complete_play(table, me, any_card(me, postpone_wilds(play_mask)))
    if has_bit(me.options, NAME_COLOR):
        return with_choice(NAME_COLOR, choose_longest_color(me))
    return get_passive_move(me)


class CasualBot(CompiledBot):
    policy = choose_casual
