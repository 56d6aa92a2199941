"""The forward pass of `master`'s network. `training.model` computes the same function in batches.

One encoder, shared by the four colours, feeds a trunk. Each action is then scored from its own
features, the trunk, and the encoding of its colour.
"""

from itertools import accumulate

import numpy as np

from wildfour.bots.neural.features import Floats, Ints
from wildfour.bots.neural.master_features import (
    ACTION_FEATURE_COUNT,
    ACTIONS_OFFSET,
    COLOR_FEATURE_COUNT,
    COLORS_OFFSET,
    POSITION_FEATURE_COUNT,
)
from wildfour.jit.decorators import kernel, noinline_kernel
from wildfour.jit.float_masks import load_positive_mask
from wildfour.jit.intrinsics import LANE_COUNT
from wildfour.jit.simd import add_scaled
from wildfour.jit.stack_alloc import allocate_floats
from wildfour.kernel.bitset import find_lowest_bit
from wildfour.kernel.cards import COLOR_COUNT

WIDTH = 64  # Of every hidden layer.
COLOR_POOLING_SCALE = 0.5

# The weights are one matrix with WIDTH columns, which stacks these row counts in this order.
LAYER_ROW_COUNTS = {
    "position_to_color": POSITION_FEATURE_COUNT,
    "color": COLOR_FEATURE_COUNT,
    "position_to_trunk": POSITION_FEATURE_COUNT,
    "color_to_trunk": WIDTH,
    "trunk_to_action": WIDTH,
    "color_to_action": WIDTH,
    "action": ACTION_FEATURE_COUNT,
    "second": WIDTH,
    "third": WIDTH,
    "second_bias": 1,
    "third_bias": 1,
    "output": 1,
}
(
    _POSITION_TO_COLOR,
    _COLOR,
    _POSITION_TO_TRUNK,
    _COLOR_TO_TRUNK,
    _TRUNK_TO_ACTION,
    _COLOR_TO_ACTION,
    _ACTION,
    _SECOND,
    _THIRD,
    _SECOND_BIAS,
    _THIRD_BIAS,
    _OUTPUT,
    WEIGHT_COUNT,
) = accumulate((row_count * WIDTH for row_count in LAYER_ROW_COUNTS.values()), initial=0)
_ENCODINGS_SIZE = COLOR_COUNT * WIDTH


@noinline_kernel
def _apply_layer(
    weights: Floats, inputs: Floats, input_count: int, bias: Floats, outputs: Floats
) -> None:
    """`outputs = bias + relu(inputs[:input_count]) @ weights`, skipping the inactive inputs."""
    sums = allocate_floats(WIDTH)  # A local array stays in registers.
    for unit in range(WIDTH):
        sums[unit] = 0
    add_scaled(sums, bias, 0, np.float32(1), WIDTH)
    for start in range(0, input_count, LANE_COUNT):
        active_mask = load_positive_mask(inputs, start)
        if input_count - start < LANE_COUNT:
            active_mask &= (1 << (input_count - start)) - 1
        while active_mask:
            row = start + find_lowest_bit(active_mask)
            active_mask &= active_mask - 1
            add_scaled(sums, weights, row * WIDTH, inputs[np.uint64(row)], WIDTH)
    for unit in range(WIDTH):
        outputs[unit] = 0
    add_scaled(outputs, sums, 0, np.float32(1), WIDTH)


@kernel
def _encode_position(weights: Floats, features: Floats, encodings: Floats, context: Floats) -> None:
    """Write the four colours' `encodings`, and the trunk's term of the first action layer."""
    zeros, pooled, sums = allocate_floats(WIDTH), allocate_floats(WIDTH), allocate_floats(WIDTH)
    for unit in range(WIDTH):
        zeros[unit] = pooled[unit] = 0
    _apply_layer(weights[_POSITION_TO_COLOR:], features, POSITION_FEATURE_COUNT, zeros, sums)
    for color in range(COLOR_COUNT):
        inputs = features[COLORS_OFFSET + color * COLOR_FEATURE_COUNT :]
        encoding = encodings[color * WIDTH :]
        _apply_layer(weights[_COLOR:], inputs, COLOR_FEATURE_COUNT, sums, encoding)
        for unit in range(WIDTH):
            pooled[unit] += max(encoding[unit], np.float32(0)) * np.float32(COLOR_POOLING_SCALE)
    _apply_layer(weights[_POSITION_TO_TRUNK:], features, POSITION_FEATURE_COUNT, zeros, sums)
    _apply_layer(weights[_COLOR_TO_TRUNK:], pooled, WIDTH, sums, sums)
    _apply_layer(weights[_TRUNK_TO_ACTION:], sums, WIDTH, zeros, context)


@noinline_kernel
def score_actions(
    weights: Floats, features: Floats, action_colors: Ints, action_count: int, scores: Floats
) -> None:
    """Write the logit of each action, from the output of `master_features.write_features`."""
    encodings, context = allocate_floats(_ENCODINGS_SIZE), allocate_floats(WIDTH)
    _encode_position(weights, features, encodings, context)
    for color in range(COLOR_COUNT):  # Each encoding becomes the bias of its colour's actions.
        is_used = False
        for index in range(action_count):
            is_used |= action_colors[index] == color
        if is_used:
            encoding = encodings[color * WIDTH :]
            _apply_layer(weights[_COLOR_TO_ACTION:], encoding, WIDTH, context, encoding)
    hidden = allocate_floats(WIDTH)
    for index in range(action_count):
        inputs = features[ACTIONS_OFFSET + index * ACTION_FEATURE_COUNT :]
        bias = encodings[action_colors[index] * WIDTH :]
        _apply_layer(weights[_ACTION:], inputs, ACTION_FEATURE_COUNT, bias, hidden)
        _apply_layer(weights[_SECOND:], hidden, WIDTH, weights[_SECOND_BIAS:], hidden)
        _apply_layer(weights[_THIRD:], hidden, WIDTH, weights[_THIRD_BIAS:], hidden)
        score = np.float32(0)
        for unit in range(WIDTH):
            score += max(hidden[unit], np.float32(0)) * weights[_OUTPUT + unit]
        scores[index] = score
