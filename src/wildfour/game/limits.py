"""Defaults and limits of a match. Commands import this module without loading Numba."""

from typing import Final, Literal

# A score, None for a single round, or AUTO_TARGET for the default of the `scoring` option.
type Target = int | Literal["auto"] | None

AUTO_TARGET: Final = "auto"
DEFAULT_TARGET = 500
MAX_TARGET = 100_000
DEFAULT_ROUND_TARGET = 3
MAX_ROUND_TARGET = 1_000  # Ten players then play fewer rounds than a record can hold.
MAX_DEALT_CARDS = 90
MAX_NAME_LENGTH = 24
