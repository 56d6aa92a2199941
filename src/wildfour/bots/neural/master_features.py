"""The inputs of `master`: features of the position, of each colour, and of each candidate action.

No feature identifies a colour, so the network is symmetric in them. Negative values count as 0.
"""

from wildfour.bots.neural import features as base_features
from wildfour.bots.neural.candidates import MAX_CANDIDATES
from wildfour.bots.neural.features import (
    ACTION_CARDS,
    Afterstate,
    Floats,
    Ints,
    compute_afterstate,
    compute_swap_gain,
    count_in_mask,
    get_previous_seat,
    get_target_distance,
    has_point_target,
    store_features,
    to_float,
)
from wildfour.bots.neural.hand_features import (
    HAND_FEATURE_COUNT,
    TRANSFER_CARDS,
    expand_reachable,
    expand_to_colors,
    expand_to_faces,
    sum_points,
    write_hand_features,
)
from wildfour.bots.neural.seat_features import (
    HISTORY_FEATURE_COUNT,
    SEAT_FEATURE_COUNT,
    WILD_BELIEF_FEATURE_COUNT,
    add_history_features,
    estimate_holding,
    get_known_fraction,
    write_seat_features,
    write_wild_belief_features,
)
from wildfour.bots.teamwork import get_harmful_mask, get_min_opponent_size, get_opponent_mask
from wildfour.jit.decorators import kernel, noinline_kernel
from wildfour.jit.intrinsics import LANE_COUNT
from wildfour.jit.stack_alloc import allocate_floats, allocate_ints
from wildfour.kernel.bitset import count_bits, find_lowest_bit, has_bit
from wildfour.kernel.cards import (
    CARD_KIND_COUNT,
    COLOR_COUNT,
    COLOR_MASKS,
    DRAW_TWO,
    DRAW_TWOS,
    NUMBERS,
    REVERSE,
    REVERSES,
    SAME_FACE_MASKS,
    SEVEN,
    SKIP,
    WILD_FOUR,
    WILD_FOUR_FACE,
    WILDS,
    ZERO,
    get_color,
)
from wildfour.kernel.legality import can_challenge, get_matching_mask, is_challengeable_bluff
from wildfour.kernel.moves import ACCEPT, CHALLENGE, DECLINE, MULTIPLE_FLAG, get_choice, get_move
from wildfour.kernel.multiset import CardMultiset, count_cards, count_copies
from wildfour.kernel.partners import get_partner
from wildfour.kernel.rule_options import FOUR_FREE, FOUR_HONEST, SCORING_LOWEST
from wildfour.kernel.sight import Sight, get_unseen_cards, own_hand
from wildfour.kernel.state import DRAWN, PENALTY, Public, seat_after

# The seats that have features: the next, the one after it, the previous, and the partner or leader.
ROLE_COUNT = 4

_RULE_FEATURE_COUNT = 16
_ROUND_FEATURE_COUNT = 16
_ROLE_POSITION_FEATURE_COUNT = SEAT_FEATURE_COUNT + WILD_BELIEF_FEATURE_COUNT
_OWN_SEAT_OFFSET = _RULE_FEATURE_COUNT + _ROUND_FEATURE_COUNT
_ROLES_OFFSET = _OWN_SEAT_OFFSET + SEAT_FEATURE_COUNT
POSITION_FEATURE_COUNT = _ROLES_OFFSET + ROLE_COUNT * _ROLE_POSITION_FEATURE_COUNT

_OWN_COLOR_FEATURE_COUNT = 14
_ROLE_COLOR_FEATURE_COUNT = 10
_HISTORY_OFFSET = _OWN_COLOR_FEATURE_COUNT + ROLE_COUNT * _ROLE_COLOR_FEATURE_COUNT
COLOR_FEATURE_COUNT = _HISTORY_OFFSET + 2 * HISTORY_FEATURE_COUNT  # Of the next seat, and its own.

_MOVE_FEATURE_COUNT = 16
_REPLY_FEATURE_COUNT = 20
ACTION_FEATURE_COUNT = (
    base_features.ACTION_FEATURE_COUNT
    + _MOVE_FEATURE_COUNT
    + _REPLY_FEATURE_COUNT
    + HAND_FEATURE_COUNT
)

# The layout of the feature buffer. The network's vector loads may read LANE_COUNT past the end.
COLORS_OFFSET = POSITION_FEATURE_COUNT
ACTIONS_OFFSET = COLORS_OFFSET + COLOR_COUNT * COLOR_FEATURE_COUNT
FEATURE_BUFFER_SIZE = ACTIONS_OFFSET + MAX_CANDIDATES * ACTION_FEATURE_COUNT + LANE_COUNT


@kernel
def find_leader(public_state: Public, own_seat: int) -> int:
    """Return the seat with the fewest cards. Ties go to the first in the direction of play."""
    leader_seat = seat = seat_after(public_state, own_seat)
    while seat != own_seat:
        if public_state.sizes[seat] < public_state.sizes[leader_seat]:
            leader_seat = seat
        seat = seat_after(public_state, seat)
    return leader_seat


@kernel
def write_role_seats(public_state: Public, seat: int, role_seats: Ints) -> int:
    """Write the seat of each role, as seen from `seat`. Return the count: 1 with two players."""
    role_seats[0] = seat_after(public_state, seat)
    role_seats[1] = seat_after(public_state, role_seats[0])
    role_seats[2] = get_previous_seat(public_state, seat)
    role_seats[3] = find_leader(public_state, seat)
    if public_state.partners:
        role_seats[3] = get_partner(public_state, seat)
    return 1 if public_state.players == 2 else ROLE_COUNT


@kernel
def _compute_rule_features(public_state: Public) -> tuple[float, ...]:
    return (
        1.0,
        to_float(public_state.stacking),
        to_float(public_state.seven_zero),
        to_float(public_state.jump_in),
        to_float(public_state.draw_to_match),
        to_float(public_state.no_action_finish),
        to_float(public_state.four_on_two),
        to_float(public_state.draw_by_choice),
        to_float(public_state.force_play),
        to_float(public_state.wild_four == FOUR_HONEST),
        to_float(public_state.wild_four == FOUR_FREE),
        to_float(public_state.two_on_four),
        to_float(public_state.deflect),
        to_float(public_state.multiples),
        to_float(public_state.partners),
        to_float(has_point_target(public_state) & (public_state.scoring == SCORING_LOWEST)),
    )


@kernel
def _compute_round_features(
    public_state: Public, sight: Sight, unseen_cards: CardMultiset
) -> tuple[float, ...]:
    min_target_distance, opponent_mask = 1.0, get_opponent_mask(public_state, sight.seat)
    for seat in range(public_state.players):
        if has_bit(opponent_mask, seat):
            min_target_distance = min(min_target_distance, get_target_distance(public_state, seat))
    honest_probability = accused_color_count = 0.0
    if (public_state.phase == PENALTY) & can_challenge(public_state):
        honest_probability, accused_color_count = estimate_holding(
            sight, public_state.accused, unseen_cards, COLOR_MASKS[public_state.accused_color]
        )
    unseen_count = count_cards(unseen_cards) + 1
    return (
        to_float(has_point_target(public_state)),
        min_target_distance,
        to_float(public_state.players == 3),
        to_float(public_state.players == 4),
        (public_state.players - 2) / 8,
        1 / get_min_opponent_size(public_state, sight.seat),
        to_float(public_state.phase == DRAWN),
        to_float(public_state.turn != sight.seat),
        min(public_state.pending, 24) / 6,
        honest_probability,
        accused_color_count,
        count_in_mask(unseen_cards, WILDS) * 10 / (unseen_count + 10),
        count_in_mask(unseen_cards, DRAW_TWOS) * 10 / (unseen_count + 10),
        10 / (public_state.draw_count + 10),
        public_state.draw_count / 100,
        min(sight.reshuffle_count, 2) / 2,
    )


@kernel
def _compute_own_color_features(
    public_state: Public, hand: CardMultiset, unseen_cards: CardMultiset, color: int
) -> tuple[float, ...]:
    color_mask, unseen_count = COLOR_MASKS[color], count_cards(unseen_cards) + 1
    run_mask = expand_reachable(hand[0], color_mask) & ACTION_CARDS
    return (
        to_float(color == public_state.color),
        to_float((color == public_state.accused_color) & (public_state.top == WILD_FOUR)),
        to_float(hand[0] & color_mask != 0),
        count_in_mask(hand, color_mask & NUMBERS) / 2,
        count_in_mask(hand, color_mask & ACTION_CARDS) / 2,
        count_in_mask(hand, color_mask & REVERSES) * 1.0,
        count_in_mask(hand, color_mask & DRAW_TWOS) * 1.0,
        count_in_mask(hand, color_mask & TRANSFER_CARDS) * to_float(public_state.seven_zero),
        count_in_mask(hand, color_mask & expand_to_faces(hand[0] & ~color_mask)) / 2,
        count_bits(hand[1] & color_mask) * 1.0,
        count_in_mask(hand, run_mask) / 2,
        sum_points(hand, color_mask) / 40 * to_float(has_point_target(public_state)),
        count_in_mask(unseen_cards, color_mask) * 4 / unseen_count,
        count_in_mask(unseen_cards, color_mask & ACTION_CARDS) * 10 / (unseen_count + 10),
    )


@kernel
def _write_role_color_features(
    sight: Sight, seat: int, unseen_cards: CardMultiset, color: int, features: Floats
) -> None:
    """Write what `seat` may hold of `color`, and how it has played on it."""
    color_mask = COLOR_MASKS[color]
    linked_mask = expand_to_faces(sight.held & ~color_mask)
    color_stats = sight.color_stats[sight.row_indexes[seat]]
    offset = 0
    for card_mask in (color_mask, color_mask & ACTION_CARDS, color_mask & linked_mask):
        beliefs = estimate_holding(sight, seat, unseen_cards, card_mask)
        offset = store_features(features, offset, beliefs)
    for index in range(4):
        features[offset + index] = min(color_stats[index * COLOR_COUNT + color], 4) / 2


@kernel
def _write_position_features(
    public_state: Public, sight: Sight, unseen_cards: CardMultiset, features: Floats
) -> None:
    """Write the features of the position and of the colours."""
    role_seats = allocate_ints(ROLE_COUNT)
    role_count = write_role_seats(public_state, sight.seat, role_seats)
    for index in range(ACTIONS_OFFSET):
        features[index] = 0
    offset = store_features(features, 0, _compute_rule_features(public_state))
    store_features(features, offset, _compute_round_features(public_state, sight, unseen_cards))
    write_seat_features(public_state, sight, sight.seat, features[_OWN_SEAT_OFFSET:])
    for role in range(role_count):
        role_features = features[_ROLES_OFFSET + role * _ROLE_POSITION_FEATURE_COUNT :]
        write_seat_features(public_state, sight, role_seats[role], role_features)
        write_wild_belief_features(
            sight, role_seats[role], unseen_cards, role_features[SEAT_FEATURE_COUNT:]
        )
    for color in range(COLOR_COUNT):
        values = _compute_own_color_features(public_state, own_hand(sight), unseen_cards, color)
        offset = store_features(features, COLORS_OFFSET + color * COLOR_FEATURE_COUNT, values)
        for role in range(role_count):
            role_features = features[offset + role * _ROLE_COLOR_FEATURE_COUNT :]
            _write_role_color_features(sight, role_seats[role], unseen_cards, color, role_features)
    offset = COLORS_OFFSET + _HISTORY_OFFSET
    for seat in (role_seats[0], sight.seat):
        add_history_features(sight, seat, features[offset:], COLOR_FEATURE_COUNT)
        offset += HISTORY_FEATURE_COUNT


@kernel
def _compute_move_features(
    public_state: Public, sight: Sight, action: int, afterstate: Afterstate
) -> tuple[float, ...]:
    """Return features of the kind of `action`, and of the hand that it would receive."""
    hand, top, _, face = afterstate
    is_transfer = public_state.seven_zero & (hand[0] != 0) & ((face == SEVEN) | (face == ZERO))
    is_swap = is_transfer & (face == SEVEN) & (action & MULTIPLE_FLAG == 0)
    source_seat = get_choice(action) if is_swap else get_previous_seat(public_state, sight.seat)
    is_harmful = public_state.partners and has_bit(
        get_harmful_mask(public_state, sight.seat), get_move(action)
    )
    return (
        to_float(action == CHALLENGE),
        to_float(action == ACCEPT),
        to_float(action == DECLINE),
        to_float(face == REVERSE),
        to_float((face == WILD_FOUR_FACE) & is_challengeable_bluff(public_state, sight.held)),
        to_float(has_bit(hand[0], top)),
        to_float(hand[0] == 0),
        max(public_state.sizes[sight.seat] - count_cards(hand) - 1, 0) / 2,
        to_float(is_harmful),
        to_float(is_transfer),
        to_float(is_transfer) * min(public_state.sizes[source_seat], 24) / 8,
        get_known_fraction(sight, source_seat) if is_transfer else 0.0,
        -compute_swap_gain(public_state, sight, action, afterstate),
        to_float(is_swap & (source_seat == seat_after(public_state, sight.seat))),
        to_float(is_swap & (source_seat == get_previous_seat(public_state, sight.seat))),
        to_float(is_swap & (source_seat == get_partner(public_state, sight.seat))),
    )


@kernel
def predict_responder(public_state: Public, own_seat: int, face: int) -> int:
    """Return the other seat that is most likely to act first after a card with `face`."""
    if face == REVERSE:
        return get_previous_seat(public_state, own_seat)
    next_seat = seat_after(public_state, own_seat)
    is_skipping = (face == SKIP) | (face == DRAW_TWO) | (face == WILD_FOUR_FACE)
    is_skipped = is_skipping & (public_state.players > 2)
    return seat_after(public_state, next_seat) if is_skipped else next_seat


@kernel
def _write_reply_features(
    public_state: Public,
    sight: Sight,
    unseen_cards: CardMultiset,
    afterstate: Afterstate,
    block_probabilities: Floats,
    features: Floats,
) -> None:
    """Write features of the responder's replies, and of the plays that may follow them."""
    hand, top, color, face = afterstate
    seat = predict_responder(public_state, sight.seat, face)
    color_mask, matching_mask = COLOR_MASKS[color], get_matching_mask(top, color) & ~WILDS
    answerable_mask = expand_to_colors(hand[0]) | expand_to_faces(hand[0])
    offset = 0
    for card_mask in (
        matching_mask,
        matching_mask & ACTION_CARDS,
        matching_mask & ~color_mask,
        matching_mask & ~answerable_mask,
        ~answerable_mask & (NUMBERS | ACTION_CARDS),
        expand_to_faces(hand[0] & color_mask) & ~color_mask,
    ):
        beliefs = estimate_holding(sight, seat, unseen_cards, card_mask)
        offset = store_features(features, offset, beliefs)
    max_matching_block = max_block = block_sum = 0.0
    held_mask = hand[0] & ~WILDS
    while held_mask:
        card = find_lowest_bit(held_mask)
        held_mask &= held_mask - 1
        probability = float(block_probabilities[card])
        max_matching_block = max(max_matching_block, probability * has_bit(matching_mask, card))
        max_block, block_sum = max(max_block, probability), block_sum + probability
    unseen_count = count_cards(unseen_cards) + 1
    values = (
        max_matching_block,
        max_block,
        block_sum / 2,
        1 / public_state.sizes[seat],
        features[0] / public_state.sizes[seat],
        count_in_mask(unseen_cards, answerable_mask) / unseen_count,
        count_in_mask(unseen_cards, SAME_FACE_MASKS[top] & ~color_mask) * 10 / (unseen_count + 10),
        count_copies(unseen_cards, top) / 2,
    )
    store_features(features, offset, values)


@kernel
def _estimate_block_probabilities(
    sight: Sight, seat: int, unseen_cards: CardMultiset, block_probabilities: Floats
) -> None:
    """Write, for each coloured card held, the probability that `seat` cannot match it."""
    held_mask = sight.held & ~WILDS
    while held_mask:
        card = find_lowest_bit(held_mask)
        held_mask &= held_mask - 1
        matching_mask = get_matching_mask(card, get_color(card)) & ~WILDS
        block_probabilities[card] = estimate_holding(sight, seat, unseen_cards, matching_mask)[0]


@noinline_kernel
def write_features(
    public_state: Public,
    sight: Sight,
    actions: Ints,
    action_count: int,
    features: Floats,
    action_colors: Ints,
) -> None:
    """Fill the buffer `features`, and write the colour that each action concerns."""
    unseen_cards = get_unseen_cards(public_state, sight)
    _write_position_features(public_state, sight, unseen_cards, features)
    block_probabilities = allocate_floats(CARD_KIND_COUNT)
    next_seat = seat_after(public_state, sight.seat)
    _estimate_block_probabilities(sight, next_seat, unseen_cards, block_probabilities)
    for index in range(action_count):
        action, offset = actions[index], ACTIONS_OFFSET + index * ACTION_FEATURE_COUNT
        afterstate = compute_afterstate(public_state, sight, action)
        hand, top, color, _ = afterstate
        action_colors[index] = public_state.accused_color if action == CHALLENGE else color
        values = base_features.compute_action_features(public_state, sight, action, afterstate)
        offset = store_features(features, offset, values)
        move_values = _compute_move_features(public_state, sight, action, afterstate)
        offset = store_features(features, offset, move_values)
        _write_reply_features(
            public_state, sight, unseen_cards, afterstate, block_probabilities, features[offset:]
        )
        write_hand_features(hand, top, color, features[offset + _REPLY_FEATURE_COUNT :])
