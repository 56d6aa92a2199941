"""The Gymnasium spaces of a layout."""

from typing import Any

import numpy as np
from gymnasium import spaces

from wildfour.runtime.encoding.layout import EnvLayout


def create_observation_space(layout: EnvLayout) -> spaces.Space[Any]:
    return spaces.Box(np.zeros_like(layout.upper_bounds), layout.upper_bounds, dtype=np.int8)


def create_action_space(layout: EnvLayout) -> spaces.Space[Any]:
    return spaces.Discrete(len(layout.actions))


def create_mask_space(layout: EnvLayout) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (len(layout.actions),), np.int8)
