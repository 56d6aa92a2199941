"""The kernel's three sources of randomness: seeds, secrets and forced draws."""

import hashlib
import secrets
import struct
from collections.abc import Sequence
from numbers import Integral

from wildfour.game.cards import Card
from wildfour.kernel.state import ENTROPY_BUFFER_SIZE, State

SECRET_BYTES = 32

# The entropy buffer is double-buffered: the kernel reads one block while the other is full.
_WORDS_PER_BLOCK = ENTROPY_BUFFER_SIZE // 2
_BLOCK_LAYOUT = struct.Struct(f"<{_WORDS_PER_BLOCK}I")


def generate_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def hash_secret(secret: bytes) -> str:
    """Return the commitment to `secret` that a table publishes before the deal."""
    return hashlib.sha256(secret).hexdigest()


def validate_seed(seed: object) -> int | None:
    if seed is not None and not isinstance(seed, (int, Integral)):
        raise TypeError(f"seed must be a whole number or None, not {seed!r}.")
    return None if seed is None else int(seed)


def derive_rng_state(seed: int | None, purpose: str) -> int:
    """Return a 63-bit generator state from `seed` and `purpose`, or a random one with no `seed`.

    The result is the same on every machine. Changing a `purpose` string changes seeded results.
    """
    if seed is None:
        return secrets.randbits(63)
    digest = hashlib.sha256(f"{validate_seed(seed)} {purpose}".encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 1


def force_draws(state: State, cards: Sequence[Card]) -> None:
    """Make `cards` the next cards drawn, in order."""
    state.forced_draws[: len(cards)] = [card.code for card in reversed(cards)]
    state.forced_draw_count = len(cards)


def refill_entropy(state: State, secret: bytes, block_count: int) -> int:
    """Expand `secret` until the buffer holds enough unread words for any action.

    `block_count` is the number of blocks generated so far. Return the new count.
    """
    while block_count * _WORDS_PER_BLOCK <= state.entropy_read_count + _WORDS_PER_BLOCK:
        block_seed = secret + block_count.to_bytes(8, "little")
        block = hashlib.shake_256(block_seed).digest(_BLOCK_LAYOUT.size)
        start = block_count % 2 * _WORDS_PER_BLOCK
        state.entropy_buffer[start : start + _WORDS_PER_BLOCK] = _BLOCK_LAYOUT.unpack(block)
        block_count += 1
    return block_count
