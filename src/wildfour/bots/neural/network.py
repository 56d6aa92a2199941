"""The forward pass of `expert`'s networks. Each has two hidden ReLU layers."""

from pathlib import Path

import numpy as np

from wildfour.bots.neural.candidates import MAX_CANDIDATES
from wildfour.bots.neural.features import (
    ACTION_FEATURE_COUNT,
    POSITION_FEATURE_COUNT,
    Floats,
    Ints,
    write_features,
)
from wildfour.jit.decorators import kernel
from wildfour.jit.simd import add_scaled
from wildfour.jit.stack_alloc import allocate_floats
from wildfour.kernel.sight import Sight
from wildfour.kernel.state import Public

WEIGHTS_DIRECTORY = Path(__file__).parent / "weights"

# There are three networks, because the strategies differ: with two players an action card keeps
# the turn, and with more players under seven-zero a good hand is soon lost in a swap.
NETWORK_NAMES = ("duel", "crowd", "swaps")
DUEL, CROWD, SWAPS = range(3)

# The flat weights are: first layer, second layer, its bias, output layer.
FIRST_WIDTH, SECOND_WIDTH = 16, 8
SECOND_OFFSET = (POSITION_FEATURE_COUNT + ACTION_FEATURE_COUNT) * FIRST_WIDTH
BIAS_OFFSET = SECOND_OFFSET + FIRST_WIDTH * SECOND_WIDTH
OUTPUT_OFFSET = BIAS_OFFSET + SECOND_WIDTH
FEATURE_BUFFER_SIZE = POSITION_FEATURE_COUNT + MAX_CANDIDATES * ACTION_FEATURE_COUNT


def load_weights(bot_name: str, network_names: tuple[str, ...]) -> Floats:
    """Return a bot's flat weights, with one row for each of `network_names`."""
    paths = [WEIGHTS_DIRECTORY / f"{bot_name}-{name}.npy" for name in network_names]
    return np.stack([np.load(path) for path in paths])


@kernel
def get_network_index(public_state: Public) -> int:
    return DUEL if public_state.players == 2 else SWAPS if public_state.seven_zero else CROWD


@kernel
def score_as_expert(
    public_state: Public,
    sight: Sight,
    weights: Floats,
    actions: Ints,
    action_count: int,
    features: Floats,
    scores: Floats,
) -> None:
    write_features(public_state, sight, actions, action_count, features)
    position_sums, first_layer = allocate_floats(FIRST_WIDTH), allocate_floats(FIRST_WIDTH)
    second_layer = allocate_floats(SECOND_WIDTH)
    for unit in range(FIRST_WIDTH):
        position_sums[unit] = 0
    for row in range(POSITION_FEATURE_COUNT):
        add_scaled(position_sums, weights, row * FIRST_WIDTH, features[row], FIRST_WIDTH)
    for index in range(action_count):
        inputs = features[index * ACTION_FEATURE_COUNT :]
        for unit in range(FIRST_WIDTH):
            first_layer[unit] = position_sums[unit]
        for row in range(POSITION_FEATURE_COUNT, POSITION_FEATURE_COUNT + ACTION_FEATURE_COUNT):
            add_scaled(first_layer, weights, row * FIRST_WIDTH, inputs[row], FIRST_WIDTH)
        for unit in range(SECOND_WIDTH):
            second_layer[unit] = weights[BIAS_OFFSET + unit]
        for row in range(FIRST_WIDTH):
            activation = max(first_layer[row], np.float32(0))
            row_offset = SECOND_OFFSET + row * SECOND_WIDTH
            add_scaled(second_layer, weights, row_offset, activation, SECOND_WIDTH)
        score = np.float32(0)
        for unit in range(SECOND_WIDTH):
            score += max(second_layer[unit], np.float32(0)) * weights[OUTPUT_OFFSET + unit]
        scores[index] = score


@kernel
def find_argmax(scores: Floats, score_count: int) -> int:
    """Return the index of the first maximum of `scores[:score_count]`."""
    best_index = 0
    for index in range(1, score_count):
        best_index = index if scores[index] > scores[best_index] else best_index
    return best_index
