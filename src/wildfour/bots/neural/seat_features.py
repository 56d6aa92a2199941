"""Features of what a viewer knows about one seat: its hand, its latest actions and its habits."""

from wildfour.bots.bluffing import estimate_challenge_rate
from wildfour.bots.neural.features import (
    ACTION_CARDS,
    Floats,
    get_target_distance,
    has_point_target,
    store_features,
    to_float,
)
from wildfour.inference.action_log import JUDGED_HONEST, get_logged_action, get_logged_count
from wildfour.jit.decorators import kernel, noinline_kernel
from wildfour.kernel.bitset import count_bits, has_bit
from wildfour.kernel.cards import COLOR_COUNT, WILD, WILD_FOUR, get_color, is_wild
from wildfour.kernel.memory import get_slot, get_slot_count
from wildfour.kernel.moves import PASS, get_choice, get_move, is_play
from wildfour.kernel.multiset import CardMultiset, count_cards, filter_cards
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public

SEAT_FEATURE_COUNT = 12
WILD_BELIEF_FEATURE_COUNT = 4

# What an action shows about the colour that was in force, and then about the one that it set.
(
    FOLLOWED_WITH_NUMBER,
    FOLLOWED_WITH_ACTION_CARD,
    SWITCHED_FROM,
    COVERED_WITH_WILD,
    COVERED_WITH_WILD_FOUR,
    PLAYED_DRAWN_CARD,
    PASSED,
    JUDGED,  # Two channels: honest, and bluff.
) = range(8)
SWITCHED_TO_WITH_NUMBER, SWITCHED_TO_WITH_ACTION_CARD, NAMED = range(9, 12)
HISTORY_CHANNEL_COUNT = 12
HISTORY_FEATURE_COUNT = 2 * HISTORY_CHANNEL_COUNT  # A sum, and a sum that favours recent actions.
RECENCY_DECAY = 0.55


@noinline_kernel
def estimate_holding(
    sight: Sight, seat: int, unseen_cards: CardMultiset, card_mask: int
) -> tuple[float, float]:
    """Return the probability that `seat` holds none of `card_mask`, and half the expected count."""
    void_probability, expected_count, hit_probability, previous_slot = 1.0, 0.0, 0.0, 0
    for index in range(get_slot_count(sight, seat)):
        slot = get_slot(sight, seat, index)
        if slot != previous_slot:  # Cards received together have equal, adjacent slots.
            candidates, previous_slot = filter_cards(unseen_cards, slot), slot
            hit_count = count_cards(filter_cards(candidates, card_mask))
            hit_probability = hit_count / max(count_cards(candidates), 1)
        void_probability *= 1 - hit_probability
        expected_count += hit_probability
    return void_probability, expected_count / 2


@kernel
def get_known_fraction(sight: Sight, seat: int) -> float:
    """Return the fraction of the cards of `seat` that the viewer has seen."""
    known_count = 0
    for index in range(get_slot_count(sight, seat)):
        known_count += count_bits(get_slot(sight, seat, index)) == 1
    return known_count / max(get_slot_count(sight, seat), 1)


@noinline_kernel
def write_seat_features(public_state: Public, sight: Sight, seat: int, features: Floats) -> None:
    """Write the public hand size, score and Wild Draw Four statistics of `seat`."""
    hand_size, judged_count = public_state.sizes[seat], sight.fours_judged[seat]
    remaining_points = max(public_state.target - public_state.scores[seat], 0)
    values = (
        1 / hand_size,
        min(hand_size, 24) / 8,
        to_float(hand_size == 1),
        to_float(hand_size == 2),
        to_float(hand_size == 3),
        get_target_distance(public_state, seat),
        to_float(has_point_target(public_state)) * 50 / (remaining_points + 50),
        to_float(has_point_target(public_state)) * min(remaining_points, 500) / 500,
        estimate_challenge_rate(sight, seat),
        sight.fours_faced[seat] / (sight.fours_faced[seat] + 2),
        sight.fours_bluffed[seat] / (judged_count + 1),
        (judged_count - sight.fours_bluffed[seat]) / (judged_count + 1),
    )
    store_features(features, 0, values)


@kernel
def classify_action(action: int, color: int, drawn_count: int) -> tuple[int, int, int]:
    """Return the channel for `color`, the new colour, and its channel or else -1."""
    move = get_move(action)
    if not is_play(action):
        return PASSED if move == PASS else JUDGED + move - JUDGED_HONEST, color, -1
    if is_wild(move):
        channel = COVERED_WITH_WILD + (move == WILD_FOUR)
        return PLAYED_DRAWN_CARD if drawn_count else channel, get_choice(action), NAMED
    if drawn_count:
        return PLAYED_DRAWN_CARD, color, -1
    is_action_card = has_bit(ACTION_CARDS, move)
    if get_color(move) == color:
        return FOLLOWED_WITH_NUMBER + is_action_card, color, -1
    return SWITCHED_FROM, get_color(move), SWITCHED_TO_WITH_NUMBER + is_action_card


@kernel
def _add_evidence(features: Floats, index: int, weight: float, recency: float) -> None:
    features[index] += weight / 2
    features[index + HISTORY_CHANNEL_COUNT] += weight * recency


@noinline_kernel
def add_history_features(sight: Sight, seat: int, features: Floats, color_stride: int) -> None:
    """Add the logged actions of `seat` to `features`, at multiples of `color_stride` by colour.

    An action's weight is the expected fraction of the current hand that was held at the time.
    """
    weight, recency, later_size = 1.0, 1.0, get_slot_count(sight, seat)
    for age in range(get_logged_count(sight, seat)):
        action, color, hand_size, drawn_count = get_logged_action(sight, seat, age)
        weight *= (hand_size - is_play(action)) / max(later_size, 1)
        later_size = hand_size - drawn_count
        channel, new_color, new_channel = classify_action(action, color, drawn_count)
        _add_evidence(features, color % COLOR_COUNT * color_stride + channel, weight, recency)
        if new_channel >= 0:
            _add_evidence(features, new_color * color_stride + new_channel, weight, recency)
        weight *= later_size / max(hand_size - is_play(action), 1) if drawn_count else 1.0
        recency *= RECENCY_DECAY


@kernel
def write_wild_belief_features(
    sight: Sight, seat: int, unseen_cards: CardMultiset, features: Floats
) -> None:
    """Write how likely `seat` is to hold wilds, and how much of its hand is known."""
    wild_void_probability, _ = estimate_holding(sight, seat, unseen_cards, 1 << WILD)
    four_beliefs = estimate_holding(sight, seat, unseen_cards, 1 << WILD_FOUR)
    known_fraction = get_known_fraction(sight, seat)
    offset = store_features(features, 0, (1 - wild_void_probability, known_fraction))
    store_features(features, offset, four_beliefs)
