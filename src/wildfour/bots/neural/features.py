"""The input features of `expert`: those of the position, then those of each action.

These are cheap. `master_features` reuses those of an action, and adds more expensive ones.
No feature identifies a colour or a digit, so the networks are symmetric in both.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildfour.bots.bluffing import estimate_challenge_rate
from wildfour.bots.teamwork import get_min_opponent_size
from wildfour.inference.beliefs import count_candidate_slots
from wildfour.jit.decorators import kernel
from wildfour.jit.tuples import store_tuple
from wildfour.kernel.bitset import find_lowest_bit
from wildfour.kernel.cards import (
    CARD_FACES,
    CARD_POINTS,
    COLOR_COUNT,
    COLOR_MASKS,
    DRAW_TWO,
    NUMBERS,
    REVERSE,
    SAME_FACE_MASKS,
    SEVEN,
    SKIP,
    WILD,
    WILD_FACE,
    WILD_FOUR,
    WILD_FOUR_FACE,
    WILDS,
    ZERO,
    get_color,
)
from wildfour.kernel.legality import is_challengeable_bluff
from wildfour.kernel.moves import DRAW, MULTIPLE_FLAG, NAME_COLOR, get_choice, get_move, is_play
from wildfour.kernel.multiset import (
    CardMultiset,
    count_cards,
    count_copies,
    filter_cards,
    remove_card,
)
from wildfour.kernel.partners import get_partner
from wildfour.kernel.rule_options import SCORING_ROUNDS, SCORING_WINNER
from wildfour.kernel.sight import Sight, get_unseen_cards, own_hand
from wildfour.kernel.state import Public, seat_after

type Floats = NDArray[np.float32]
type Ints = NDArray[np.int64]

POSITION_FEATURE_COUNT = 10
ACTION_FEATURE_COUNT = 17

ACTION_CARDS = ((1 << WILD) - 1) & ~NUMBERS  # Skip, Reverse and Draw Two.
NO_FACE = -1


class Afterstate(NamedTuple):
    """The hand, top card and colour after an action, and after the plays that a `+` promises."""

    remaining_hand: CardMultiset
    top: int
    color: int
    face: int  # Of the card played, or NO_FACE.


@kernel
def to_float(condition: bool) -> float:
    return 1.0 if condition else 0.0


@kernel
def count_in_mask(multiset: CardMultiset, card_mask: int) -> int:
    return count_cards(filter_cards(multiset, card_mask))


@kernel
def store_features(features: Floats, start: int, values: tuple[float, ...]) -> int:
    """Copy `values` to `features` at index `start`, and return the next free index."""
    store_tuple(features, start, values)
    return start + len(values)


@kernel
def get_previous_seat(public_state: Public, seat: int) -> int:
    return (seat - public_state.direction + public_state.players) % public_state.players


@kernel
def has_point_target(public_state: Public) -> bool:
    """Return whether the round's points count towards a match."""
    return (public_state.target > 0) & (public_state.scoring != SCORING_ROUNDS)


@kernel
def get_target_distance(public_state: Public, seat: int) -> float:
    """Return the points that `seat` needs to win the match, clipped at 250 and scaled to 0..1."""
    if public_state.scoring != SCORING_WINNER:
        return to_float(has_point_target(public_state))
    return min(max(public_state.target - public_state.scores[seat], 0), 250) * (1 / 250)


@kernel
def find_closing_card(remaining_hand: CardMultiset, card_mask: int) -> int:
    """Return the card of `card_mask` whose colour is longest in `remaining_hand`."""
    closing_card, max_length = 0, -1
    while card_mask:
        card = find_lowest_bit(card_mask)
        card_mask &= card_mask - 1
        length = count_in_mask(remaining_hand, COLOR_MASKS[get_color(card)])
        if length > max_length:
            closing_card, max_length = card, length
    return closing_card


@kernel
def compute_afterstate(public_state: Public, sight: Sight, action: int) -> Afterstate:
    remaining_hand = own_hand(sight)
    top, color, face = public_state.top, public_state.color, NO_FACE
    if is_play(action):
        top = get_move(action)
        remaining_hand = remove_card(remaining_hand, top)
        if action & MULTIPLE_FLAG:
            promised_mask = remaining_hand[0] & SAME_FACE_MASKS[top]
            remaining_hand = filter_cards(remaining_hand, ~promised_mask)
            top = find_closing_card(remaining_hand, promised_mask)
        color, face = get_color(top), CARD_FACES[top]
    if face >= WILD_FACE or get_move(action) == NAME_COLOR:
        color = get_choice(action)
    return Afterstate(remaining_hand, top, color, face)


@kernel
def compute_swap_gain(
    public_state: Public, sight: Sight, action: int, afterstate: Afterstate
) -> float:
    """Return twice the change in 1 / hand size, summed over the team, of a seven-zero transfer."""
    remaining_hand, _, _, face = afterstate
    if not (public_state.seven_zero and remaining_hand[0] and face in (SEVEN, ZERO)):
        return 0.0
    sizes, partner = public_state.sizes, get_partner(public_state, sight.seat)
    given_value = 2 / count_cards(remaining_hand)
    if face == ZERO:
        gain = 2 / sizes[get_previous_seat(public_state, sight.seat)] - given_value
        if public_state.partners:
            gain += 2 / sizes[get_previous_seat(public_state, partner)] - 2 / sizes[partner]
        return gain
    if action & MULTIPLE_FLAG:  # The last 7 will choose the best seat.
        gain = 2 / get_min_opponent_size(public_state, sight.seat) - given_value
        return max(gain, 0.0) if public_state.partners else gain
    return 0.0 if get_choice(action) == partner else 2 / sizes[get_choice(action)] - given_value


@kernel
def is_twin_unseen(public_state: Public, sight: Sight, afterstate: Afterstate) -> bool:
    """Return whether the played card's twin is unseen, which may allow a later jump."""
    return (
        NO_FACE < afterstate.face < WILD_FACE
        and count_copies(get_unseen_cards(public_state, sight), afterstate.top) > 0
    )


@kernel
def compute_position_features(public_state: Public, sight: Sight) -> tuple[float, ...]:
    hand, hand_size = own_hand(sight), public_state.sizes[sight.seat]
    next_seat = seat_after(public_state, sight.seat)
    return (
        1.0,
        1 / hand_size,
        min(hand_size, 16) / 8,
        1 / public_state.sizes[next_seat],
        min(public_state.sizes[next_seat], 16) / 8,
        count_copies(hand, WILD) / 2,
        count_copies(hand, WILD_FOUR) / 2,
        get_target_distance(public_state, sight.seat),
        to_float(public_state.draw_by_choice),
        to_float(public_state.stacking),
    )


@kernel
def compute_action_features(
    public_state: Public, sight: Sight, action: int, afterstate: Afterstate
) -> tuple[float, ...]:
    remaining_hand, top, color, face = afterstate
    next_seat, color_count = seat_after(public_state, sight.seat), 0
    for other_color in range(COLOR_COUNT):
        color_count += remaining_hand[0] & COLOR_MASKS[other_color] != 0
    is_bluff_play = face == WILD_FOUR_FACE and is_challengeable_bluff(public_state, sight.held)
    return (
        to_float(action == DRAW),
        to_float(face == NO_FACE),
        to_float((face == SKIP) | (face == REVERSE)),
        to_float(face == DRAW_TWO),
        to_float(face == WILD_FACE),
        to_float(face == WILD_FOUR_FACE),
        0.25 + estimate_challenge_rate(sight, next_seat) if is_bluff_play else 0.0,
        CARD_POINTS[top] / 32 * to_float((face != NO_FACE) & has_point_target(public_state)),
        compute_swap_gain(public_state, sight, action, afterstate),
        min(count_in_mask(remaining_hand, COLOR_MASKS[color]), 6) / 4,
        count_in_mask(remaining_hand, COLOR_MASKS[color] & ACTION_CARDS) / 2,
        count_in_mask(remaining_hand, SAME_FACE_MASKS[top] & ~COLOR_MASKS[color] & ~WILDS) / 2,
        color_count / 2,
        to_float(public_state.no_action_finish & (remaining_hand[0] & NUMBERS == 0)),
        1 / (1 + count_candidate_slots(sight, next_seat, COLOR_MASKS[color])),
        to_float(color != public_state.color),
        to_float(public_state.jump_in and is_twin_unseen(public_state, sight, afterstate)),
    )


@kernel
def write_features(
    public_state: Public, sight: Sight, actions: Ints, action_count: int, features: Floats
) -> None:
    """Write the position's features to `features`, followed by those of each action."""
    offset = store_features(features, 0, compute_position_features(public_state, sight))
    for index in range(action_count):
        action = actions[index]
        afterstate = compute_afterstate(public_state, sight, action)
        values = compute_action_features(public_state, sight, action, afterstate)
        offset = store_features(features, offset, values)
