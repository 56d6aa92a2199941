"""The policy that train_policy.py saved, as a bot: --bots examples/trained_bot.py:trained"""

import numpy as np
from policy_network import LAYOUT, WEIGHTS_PATH, choose_best, describe_actions, run_network

from wildfour import bots

weights = dict(np.load(WEIGHTS_PATH))


@bots.from_policy
def trained(observations, masks):
    if observations.shape[1] != LAYOUT.observation_size:
        raise ValueError("This policy needs 2 players, without `deflect` or `multiples`.")
    _, _, features = describe_actions(observations, masks)
    return choose_best(masks, run_network(weights, features))
