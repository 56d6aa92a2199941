"""The fast random number generator, SplitMix64: for seeded rounds and bots, never live matches."""

from typing import Protocol

import numpy as np

from wildfour.jit.decorators import kernel

_INCREMENT = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


class HasRngState(Protocol):
    rng_state: int


@kernel
def _mix_bits(value: int) -> int:
    bits = np.uint64(value)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MULTIPLIER
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MULTIPLIER
    return int(np.int64(bits ^ bits >> np.uint64(31)))


@kernel
def derive_substream(rng_state: int, index: int) -> int:
    """Return the initial state of substream `index` of `rng_state`, independent of the others."""
    return _mix_bits(_mix_bits(rng_state) + index * _INCREMENT)


@kernel
def generate_word(generator: HasRngState) -> int:
    """Advance `generator`, and return 32 random bits."""
    generator.rng_state += _INCREMENT
    return _mix_bits(generator.rng_state) & 0xFFFFFFFF


@kernel
def scale_word(word: int, count: int) -> int:
    """Map the 32-bit `word` to an integer in [0, `count`)."""
    return (word * count) >> 32


@kernel
def roll(generator: HasRngState, count: int) -> int:
    """Return a random integer in [0, `count`)."""
    return scale_word(generate_word(generator), count)


@kernel
def fraction(generator: HasRngState) -> float:
    """Return a random float in [0, 1)."""
    return generate_word(generator) / (1 << 32)
