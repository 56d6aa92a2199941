"""Train a two-player policy with NumPy alone: python examples/train_policy.py [UPDATES]

The method is advantage actor-critic, against `casual`. The weights are saved for trained_bot.py.
"""

import os
import sys

os.environ.setdefault("OMP_NUM_THREADS", "1")  # The matrices are too small to repay threads.

import gymnasium
import numpy as np
from policy_network import (
    ACTION_FEATURE_COUNT,
    STATE_FEATURE_COUNT,
    WEIGHTS_PATH,
    choose_best,
    describe_actions,
    describe_states,
    run_network,
)

DEFAULT_UPDATE_COUNT, REPORT_COUNT = 1000, 10
TABLE_COUNT, STEPS_PER_UPDATE, HIDDEN_SIZE = 512, 8, 32
LEARNING_RATE, GAE_LAMBDA = 0.01, 0.7


class Learner:
    """A network's weights, with the state of their Adam optimizer."""

    def __init__(self, input_size, rng):
        shapes = {"hidden": (input_size, HIDDEN_SIZE), "output": (HIDDEN_SIZE,)}
        self.weights = {
            name: 0.2 * rng.standard_normal(shapes[name], np.float32) for name in shapes
        }
        self.means, self.squares = dict.fromkeys(shapes, 0), dict.fromkeys(shapes, 0)

    def update_weights(self, inputs, output_gradients, learning_rate):
        """Move the output for each row of `inputs` in the direction of `output_gradients`."""
        hidden = np.maximum(inputs @ self.weights["hidden"], 0)
        hidden_gradients = np.outer(output_gradients, self.weights["output"]) * (hidden > 0)
        gradients = {"hidden": inputs.T @ hidden_gradients, "output": output_gradients @ hidden}
        for name, gradient in gradients.items():
            self.means[name] = 0.9 * self.means[name] + 0.1 * gradient
            self.squares[name] = 0.99 * self.squares[name] + 0.01 * gradient**2
            self.weights[name] += (
                learning_rate * self.means[name] / np.sqrt(self.squares[name] + 1e-6)
            )


def sample_actions(weights, observations, masks, rng):
    """Return an action for each table, and the arrays that `update_actor` needs."""
    rows, actions, features = describe_actions(observations, masks)
    logits = run_network(weights, features)
    chosen_actions = choose_best(masks, logits + rng.gumbel(size=len(logits)))
    exponentials = np.exp(logits, dtype=float)
    probabilities = exponentials / np.bincount(rows, exponentials)[rows]
    # The gradient of the chosen action's log-probability, by each legal action's logit.
    logit_gradients = (actions == chosen_actions[rows]) - probabilities
    return chosen_actions, (rows, features, logit_gradients.astype(np.float32))


def estimate_advantages(values, rewards, endings):
    """Return generalized advantage estimates, by step and table. `values` has one more step."""
    advantages = np.zeros_like(values)
    for step in reversed(range(STEPS_PER_UPDATE)):
        future_value = ~endings[step] * (values[step + 1] + GAE_LAMBDA * advantages[step + 1])
        advantages[step] = rewards[step] + future_value - values[step]
    return advantages


def main(update_count):
    env = gymnasium.make_vec(
        "wildfour.envs:Wildfour-v0", TABLE_COUNT, opponents=["casual"], skip_forced=True
    )
    rng, outcomes = np.random.default_rng(1), []
    actor, critic = Learner(ACTION_FEATURE_COUNT, rng), Learner(STATE_FEATURE_COUNT, rng)
    observations, info = env.reset(seed=1)
    for update in range(update_count):
        states, samples, rewards, endings = [describe_states(observations)], [], [], []
        for _ in range(STEPS_PER_UPDATE):
            actions, sample = sample_actions(actor.weights, observations, info["action_mask"], rng)
            observations, step_rewards, terminated, truncated, info = env.step(actions)
            states.append(describe_states(observations))
            samples.append(sample)
            rewards.append(step_rewards)
            endings.append(terminated | truncated)
            outcomes += (step_rewards[terminated] > 0).tolist()

        learning_rate, states = LEARNING_RATE * (1 - update / update_count), np.array(states)
        advantages = estimate_advantages(run_network(critic.weights, states), rewards, endings)
        advantages[1:] *= ~np.array(endings)  # The step after a round's end only deals.
        critic.update_weights(np.concatenate(states), advantages.ravel(), learning_rate)
        actor.update_weights(
            np.concatenate([features for _, features, _ in samples]),
            np.concatenate(
                [
                    advantages[step, rows] * gradients
                    for step, (rows, _, gradients) in enumerate(samples)
                ]
            ),
            learning_rate,
        )
        if (update + 1) % max(update_count // REPORT_COUNT, 1) == 0 and outcomes:
            print(f"Update {update + 1}: won {np.mean(outcomes):.1%} of {len(outcomes):,} rounds")
            outcomes.clear()
    np.savez(WEIGHTS_PATH, **actor.weights)
    print(f"Saved {WEIGHTS_PATH}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else DEFAULT_UPDATE_COUNT)
