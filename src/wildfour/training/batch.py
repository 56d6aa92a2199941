"""The arrays that carry the learner's decisions from compiled actors to the optimizer."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wildfour.bots.neural.features import Floats
from wildfour.bots.neural.master_features import ACTION_FEATURE_COUNT, ACTIONS_OFFSET
from wildfour.training.privileged_features import PRIVILEGED_FEATURE_COUNT

type Shorts = NDArray[np.int16]
type Indexes = NDArray[np.int32]

FEATURE_SCALE = 1024  # Features are stored in fixed point.
ACTIONS_PER_DECISION = 4  # The capacity, on average.

# The columns of `TrainingBatch.decisions`: a row of `actions`, and the same seat's next decision
# in the round or else NOBODY.
CHOSEN_ROW, NEXT_DECISION = range(2)
# The columns of `TrainingBatch.outcomes`. Only a seat's last decision in a round has a reward.
LOG_PROBABILITY, REWARD = range(2)
# The columns of `TrainingBatch.actions`.
DECISION, COLOR = range(2)
# The items of `TrainingBatch.counts`: the rows in use, and whether a decision did not fit.
DECISION_COUNT, ACTION_COUNT, IS_FULL = range(3)


class TrainingBatch(NamedTuple):
    """Four arrays with one row per decision, two with one per candidate action, and `counts`."""

    position_features: Shorts
    privileged_features: Shorts
    decisions: Indexes
    outcomes: Floats
    action_features: Shorts
    actions: Indexes
    counts: Indexes

    @classmethod
    def allocate(cls, decision_count: int) -> Self:
        action_count = ACTIONS_PER_DECISION * decision_count
        return cls(
            np.zeros((decision_count, ACTIONS_OFFSET), np.int16),
            np.zeros((decision_count, PRIVILEGED_FEATURE_COUNT), np.int16),
            np.zeros((decision_count, 2), np.int32),
            np.zeros((decision_count, 2), np.float32),
            np.zeros((action_count, ACTION_FEATURE_COUNT), np.int16),
            np.zeros((action_count, 2), np.int32),
            np.zeros(3, np.int32),
        )
