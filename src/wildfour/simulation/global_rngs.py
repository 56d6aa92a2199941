"""The global generators of `random` and `numpy.random`, which users' Python code may draw from."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from wildfour.game.seeds import derive_rng_state

_LOCK = threading.RLock()


def seed_global_rngs(seed: int, purpose: str) -> None:
    global_seed = derive_rng_state(seed, purpose)
    random.seed(global_seed)
    np.random.seed(global_seed % 2**32)


@contextmanager
def preserve_global_rngs() -> Iterator[None]:
    """Lock both generators for one thread, and restore their states on exit."""
    with _LOCK:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)
