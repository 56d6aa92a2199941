"""The policy and the critic in JAX. `bots.neural.master_network` computes the same policy."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.nn import relu

from wildfour.bots.neural.master_features import (
    COLOR_FEATURE_COUNT,
    COLORS_OFFSET,
    POSITION_FEATURE_COUNT,
)
from wildfour.bots.neural.master_network import COLOR_POOLING_SCALE, LAYER_ROW_COUNTS, WIDTH
from wildfour.kernel.cards import COLOR_COUNT
from wildfour.training.batch import COLOR, DECISION, FEATURE_SCALE, Shorts, TrainingBatch
from wildfour.training.privileged_features import (
    HIDDEN_COLOR_FEATURE_COUNT,
    HIDDEN_POSITION_FEATURE_COUNT,
    PREDICTED_POSITION_FEATURE_COUNT,
    ROLE_COLOR_FEATURE_COUNT,
)

type Parameters = dict[str, jax.Array]

_CRITIC_POSITION_WIDTH = POSITION_FEATURE_COUNT + HIDDEN_POSITION_FEATURE_COUNT
_SHAPES = {
    **{name: (rows, WIDTH) if rows > 1 else (WIDTH,) for name, rows in LAYER_ROW_COUNTS.items()},
    "color_belief": (WIDTH, ROLE_COLOR_FEATURE_COUNT),
    "position_belief": (WIDTH, PREDICTED_POSITION_FEATURE_COUNT),
    "critic_position_to_color": (_CRITIC_POSITION_WIDTH, 48),
    "critic_color": (COLOR_FEATURE_COUNT + HIDDEN_COLOR_FEATURE_COUNT, 48),
    "critic_color_second": (48, 32),
    "critic_first": (_CRITIC_POSITION_WIDTH + 32, 96),
    "critic_second": (96, 48),
    "critic_output": (48,),
}


class Inputs(NamedTuple):
    """The features of a batch's decisions. Those of colours have the colour as their axis 1."""

    position: jax.Array
    colors: jax.Array
    hidden_position: jax.Array
    hidden_colors: jax.Array


def create_parameters(seed: int) -> Parameters:
    rng = np.random.default_rng(seed)
    return {
        name: jnp.asarray(rng.normal(0, shape[0] ** -0.5 if shape[1:] else 0.01, shape), "float32")
        for name, shape in _SHAPES.items()
    }


def export_weights(parameters: Parameters) -> jax.Array:
    """Return the flat weights of the policy, in the layout that `master_network` reads."""
    return jnp.concatenate([parameters[name].ravel() for name in LAYER_ROW_COUNTS])


def decode_features(features: Shorts) -> jax.Array:
    return jnp.asarray(features, jnp.float32) / FEATURE_SCALE


def decode_inputs(batch: TrainingBatch) -> Inputs:
    visible, hidden = map(decode_features, (batch.position_features, batch.privileged_features))
    return Inputs(
        visible[:, :COLORS_OFFSET],
        visible[:, COLORS_OFFSET:].reshape(len(visible), COLOR_COUNT, -1),
        hidden[:, :HIDDEN_POSITION_FEATURE_COUNT],
        hidden[:, HIDDEN_POSITION_FEATURE_COUNT:].reshape(len(hidden), COLOR_COUNT, -1),
    )


def compute_logits(
    parameters: Parameters, inputs: Inputs, batch: TrainingBatch
) -> tuple[jax.Array, jax.Array]:
    """Return each action's logit, and each decision's squared error about the next seat's hand."""
    color_bias = inputs.position @ parameters["position_to_color"]
    encodings = relu(inputs.colors @ parameters["color"] + color_bias[:, None])
    pooled = encodings.sum(axis=1) * COLOR_POOLING_SCALE
    trunk = relu(
        inputs.position @ parameters["position_to_trunk"] + pooled @ parameters["color_to_trunk"]
    )
    context = trunk @ parameters["trunk_to_action"]
    biases = (encodings @ parameters["color_to_action"] + context[:, None]).reshape(-1, WIDTH)
    bias_rows = batch.actions[:, DECISION] * COLOR_COUNT + batch.actions[:, COLOR]
    hidden = relu(decode_features(batch.action_features) @ parameters["action"] + biases[bias_rows])
    hidden = relu(hidden @ parameters["second"] + parameters["second_bias"])
    hidden = relu(hidden @ parameters["third"] + parameters["third_bias"])

    color_errors = (
        encodings @ parameters["color_belief"]
        - inputs.hidden_colors[..., :ROLE_COLOR_FEATURE_COUNT]
    )
    position_errors = (
        trunk @ parameters["position_belief"]
        - inputs.hidden_position[:, :PREDICTED_POSITION_FEATURE_COUNT]
    )
    belief_errors = (color_errors**2).mean(axis=(1, 2)) + (position_errors**2).mean(axis=1)
    return hidden @ parameters["output"], belief_errors


def compute_values(parameters: Parameters, inputs: Inputs) -> jax.Array:
    """Return the critic's estimate of each decision's reward."""
    position = jnp.concatenate([inputs.position, inputs.hidden_position], axis=-1)
    colors = jnp.concatenate([inputs.colors, inputs.hidden_colors], axis=-1)
    color_bias = position @ parameters["critic_position_to_color"]
    encodings = relu(colors @ parameters["critic_color"] + color_bias[:, None])
    pooled = relu(encodings @ parameters["critic_color_second"]).sum(axis=1) * COLOR_POOLING_SCALE
    hidden = relu(jnp.concatenate([position, pooled], axis=-1) @ parameters["critic_first"])
    return relu(hidden @ parameters["critic_second"]) @ parameters["critic_output"]
