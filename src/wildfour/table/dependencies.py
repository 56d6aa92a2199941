"""A table's external dependencies, injected so that a test can replace each one."""

import hashlib
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from wildfour import bots
from wildfour.game.round import Round
from wildfour.game.rules import Rules
from wildfour.game.seeds import generate_secret
from wildfour.table.config import TimingConfig

# (player_count, rules, round_number) -> an arranged round, or None for a normal deal.
type RoundArranger = Callable[[int, Rules, int], Round | None]
# (seat, level, seed) -> a bot.
type BotFactory = Callable[[int, str, int], bots.Bot]


class _BufferedSystemRandom(random.SystemRandom):
    """Reads the system's entropy in blocks, because each move samples several delays."""

    def __init__(self) -> None:
        super().__init__()
        self._words: list[int] = []

    def random(self) -> float:
        while True:
            try:
                return (self._words.pop() >> 11) / (1 << 53)  # `pop` is atomic among threads.
            except IndexError:
                self._words = memoryview(self.randbytes(2048)).cast("Q").tolist()


_SYSTEM_RANDOM = _BufferedSystemRandom()  # Shared, because an instance takes several kB.


def create_level_bot(_seat: int, level: str, seed: int) -> bots.Bot:
    """Raise KeyError unless `level` is a level: `bots.make` would also execute a file path."""
    return bots.make(bots.LEVELS[level], seed)


@dataclass(frozen=True, kw_only=True)
class Dependencies:
    timing: TimingConfig = field(default_factory=TimingConfig)
    clock: Callable[[], float] = time.monotonic
    wall_clock: Callable[[], float] = time.time  # For stored deadlines, which outlive `clock`.
    seed: int | None = None  # It determines every card, so it is None at a shared table.
    arrange: RoundArranger | None = None
    make_bot: BotFactory = create_level_bot

    def create_rng(self, purpose: str) -> random.Random:
        """`purpose` is part of the derived seed, so changing it changes seeded results."""
        if self.seed is None:
            return _SYSTEM_RANDOM
        return random.Random(f"{self.seed} {purpose}")

    def generate_next_secret(self, previous_secret: bytes) -> bytes:
        if self.seed is None:
            return generate_secret()
        return hashlib.sha256(f"{self.seed} ".encode() + previous_secret).digest()
