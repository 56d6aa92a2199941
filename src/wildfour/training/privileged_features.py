"""What only the critic sees: the hidden hands, and who the opponents are. Play has no critic."""

from wildfour.bots.bluffing import ALWAYS, NEVER
from wildfour.bots.neural.features import (
    ACTION_CARDS,
    Floats,
    count_in_mask,
    store_features,
    to_float,
)
from wildfour.bots.neural.hand_features import (
    HAND_FEATURE_COUNT,
    expand_to_faces,
    write_hand_features,
)
from wildfour.bots.neural.master_features import ROLE_COUNT, write_role_seats
from wildfour.jit.decorators import kernel
from wildfour.jit.stack_alloc import allocate_ints
from wildfour.kernel.cards import COLOR_COUNT, COLOR_MASKS, NUMBERS
from wildfour.kernel.legality import can_challenge, is_bluff
from wildfour.kernel.state import PENALTY, get_hand, get_public_state
from wildfour.training.matchup import CASUAL, EXPERT, RANDOM, Matchup

ROLE_COLOR_FEATURE_COUNT = 4
HIDDEN_COLOR_FEATURE_COUNT = ROLE_COUNT * ROLE_COLOR_FEATURE_COUNT
_OPPONENT_FEATURE_COUNT = 8
# The opponent's features, then the hand of each role, then the seat's own, then the colours.
HIDDEN_POSITION_FEATURE_COUNT = _OPPONENT_FEATURE_COUNT + (ROLE_COUNT + 1) * HAND_FEATURE_COUNT
PRIVILEGED_FEATURE_COUNT = HIDDEN_POSITION_FEATURE_COUNT + COLOR_COUNT * HIDDEN_COLOR_FEATURE_COUNT
# The actor learns to predict this many first features: the opponent's, and its two kinds of wild.
PREDICTED_POSITION_FEATURE_COUNT = _OPPONENT_FEATURE_COUNT + 2


@kernel
def write_privileged_features(matchup: Matchup, seat: int, features: Floats) -> None:
    role_seats = allocate_ints(ROLE_COUNT)
    role_count = write_role_seats(get_public_state(matchup), seat, role_seats)
    for index in range(PRIVILEGED_FEATURE_COUNT):
        features[index] = 0
    next_seat, is_pending = role_seats[0], matchup.phase == PENALTY and can_challenge(matchup)
    opponent_values = (
        to_float(is_pending and is_bluff(matchup.challenge_held, matchup.accused_color)),
        to_float(matchup.policies[next_seat] == EXPERT),
        to_float(matchup.policies[next_seat] == CASUAL),
        to_float(matchup.policies[next_seat] == RANDOM),
        to_float(matchup.bluff_settings[next_seat] == NEVER),
        to_float(matchup.bluff_settings[next_seat] == ALWAYS),
        to_float(matchup.challenge_settings[next_seat] == NEVER),
        to_float(matchup.challenge_settings[next_seat] == ALWAYS),
    )
    offset = store_features(features, 0, opponent_values)
    own_features = features[offset + ROLE_COUNT * HAND_FEATURE_COUNT :]
    write_hand_features(get_hand(matchup, seat), matchup.top, matchup.color, own_features)
    linked_mask = expand_to_faces(matchup.held[seat])
    for role in range(role_count):
        hand = get_hand(matchup, role_seats[role])
        role_features = features[offset + role * HAND_FEATURE_COUNT :]
        write_hand_features(hand, matchup.top, matchup.color, role_features)
        for color in range(COLOR_COUNT):
            color_mask = COLOR_MASKS[color]
            values = (
                to_float(hand[0] & color_mask != 0),
                count_in_mask(hand, color_mask & NUMBERS) / 2,
                count_in_mask(hand, color_mask & ACTION_CARDS) * 1.0,
                count_in_mask(hand, color_mask & linked_mask) / 2,
            )
            color_offset = HIDDEN_POSITION_FEATURE_COUNT + color * HIDDEN_COLOR_FEATURE_COUNT
            store_features(features, color_offset + role * ROLE_COLOR_FEATURE_COUNT, values)
