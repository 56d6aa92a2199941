"""Policy functions for tests."""

import numpy as np


def choose_by_hash(observations, masks):
    """A pure function of each row, whose choice changes with any entry of the observation."""
    hashes = observations.astype(np.int64) @ (np.arange(observations.shape[1]) ** 2 % 251 + 1)
    ranks = hashes % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > ranks[:, None]).argmax(axis=1)


def choose_first(_observations, masks):
    return masks.argmax(axis=1)


def choose_with_global_rng(_observations, masks):
    """Each row's choice depends on its position in the batch, and on all earlier batches."""
    return ((1 + np.random.random(masks.shape)) * masks).argmax(axis=1)


class ViewBot:
    """Hides a policy bot in a Python bot, which is asked for one view at a time."""

    def __init__(self, bot):
        self.choose, self.calls_uno = bot.choose, bot.calls_uno
