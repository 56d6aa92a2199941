"""One update of proximal policy optimization, with a privileged critic and a belief loss."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax

from wildfour.bots.neural.features import Floats
from wildfour.kernel.state import NOBODY
from wildfour.training.batch import (
    ACTION_COUNT,
    CHOSEN_ROW,
    DECISION,
    DECISION_COUNT,
    LOG_PROBABILITY,
    NEXT_DECISION,
    REWARD,
    Indexes,
    TrainingBatch,
)
from wildfour.training.model import Parameters, compute_logits, compute_values, decode_inputs

GAE_LAMBDA = 0.7
CLIP_RANGE = 0.3
BELIEF_COEFFICIENT = 0.03
AVERAGING_RATE = 0.02  # Of the moving average of the parameters, which is what a run exports.
_DOUBLING_COUNT = 6  # An advantage sums 2 ** 6 temporal differences.

# `update_state` applies the learning rate, which follows the clock.
_OPTIMIZER = optax.contrib.muon(learning_rate=1.0, beta=0.9, weight_decay=0.01)


class TrainingState(NamedTuple):
    parameters: Parameters
    average_parameters: Parameters
    optimizer_state: Any


def create_training_state(parameters: Parameters) -> TrainingState:
    return TrainingState(parameters, parameters, _OPTIMIZER.init(parameters))


def compute_advantages(values: jax.Array, rewards: Floats, next_rows: Indexes) -> jax.Array:
    """Return undiscounted generalized advantage estimates, by pointer doubling over `next_rows`."""
    has_next = next_rows != NOBODY
    advantages = jnp.where(has_next, values[next_rows], rewards) - values
    decays = GAE_LAMBDA * has_next
    for _ in range(_DOUBLING_COUNT):
        advantages += decays * advantages[next_rows]
        decays, next_rows = decays * decays[next_rows], next_rows[next_rows]
    return advantages


def compute_log_probabilities(logits: jax.Array, batch: TrainingBatch) -> jax.Array:
    """Return the log-softmax of `logits` over the actions of each decision."""
    segments, segment_count = _get_segments(batch), len(batch.decisions) + 1
    logits -= jax.ops.segment_max(jax.lax.stop_gradient(logits), segments, segment_count)[segments]
    return logits - jnp.log(jax.ops.segment_sum(jnp.exp(logits), segments, segment_count)[segments])


def _get_segments(batch: TrainingBatch) -> jax.Array:
    """Return each action's decision. The unused rows form one last segment."""
    is_used = jnp.arange(len(batch.actions)) < batch.counts[ACTION_COUNT]
    return jnp.where(is_used, batch.actions[:, DECISION], len(batch.decisions))


def _compute_loss(
    parameters: Parameters, batch: TrainingBatch, entropy_coefficient: float
) -> tuple[jax.Array, dict[str, jax.Array]]:
    inputs, capacity = decode_inputs(batch), len(batch.decisions)
    is_used = jnp.arange(capacity) < batch.counts[DECISION_COUNT]

    def compute_mean(terms: jax.Array) -> jax.Array:
        return jnp.sum(terms * is_used) / jnp.maximum(batch.counts[DECISION_COUNT], 1)

    values = compute_values(parameters, inputs)
    fixed_values = jax.lax.stop_gradient(values)
    advantages = compute_advantages(
        fixed_values, batch.outcomes[:, REWARD], batch.decisions[:, NEXT_DECISION]
    )
    logits, belief_errors = compute_logits(parameters, inputs, batch)
    log_probabilities = compute_log_probabilities(logits, batch)
    entropy_terms = -jnp.exp(log_probabilities) * log_probabilities
    entropies = jax.ops.segment_sum(entropy_terms, _get_segments(batch), capacity + 1)[:-1]
    chosen_log_probabilities = log_probabilities[batch.decisions[:, CHOSEN_ROW]]
    log_ratios = (chosen_log_probabilities - batch.outcomes[:, LOG_PROBABILITY]) * is_used
    ratios = jnp.exp(jnp.minimum(log_ratios, 1))
    clipped_ratios = jnp.clip(ratios, 1 - CLIP_RANGE, 1 + CLIP_RANGE)
    metrics = {
        "gain": compute_mean(jnp.minimum(ratios * advantages, clipped_ratios * advantages)),
        "entropy": compute_mean(entropies),
        "value_error": compute_mean((values - fixed_values - advantages) ** 2),
        "belief_error": compute_mean(belief_errors),
        "kl": compute_mean(ratios - 1 - log_ratios),
    }
    loss = metrics["value_error"] + BELIEF_COEFFICIENT * metrics["belief_error"]
    return loss - metrics["gain"] - entropy_coefficient * metrics["entropy"], metrics


@jax.jit
def update_state(
    state: TrainingState, batch: TrainingBatch, learning_rate: float, entropy_coefficient: float
) -> tuple[TrainingState, dict[str, jax.Array]]:
    """Return `state` after one gradient step on `batch`, and the terms of the loss."""
    compute_gradients = jax.grad(_compute_loss, has_aux=True)
    gradients, metrics = compute_gradients(state.parameters, batch, entropy_coefficient)
    updates, optimizer_state = _OPTIMIZER.update(gradients, state.optimizer_state, state.parameters)
    parameters = jax.tree.map(
        lambda value, update: value + learning_rate * update, state.parameters, updates
    )
    average = optax.incremental_update(parameters, state.average_parameters, AVERAGING_RATE)
    return TrainingState(parameters, average, optimizer_state), metrics
