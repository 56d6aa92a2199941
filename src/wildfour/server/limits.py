"""Size, rate and capacity limits, which docs/operating.md lists, and the rate limiter."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

_HARD_LIMIT_RATIO = 1.25  # Over the soft limit: headroom for guests of tables that exist.
_MIN_HARD_LIMIT_RATIO = 1.1  # The same, if the limit on open files lowers the hard limit.
_SOCKET_SHARE_OF_OPEN_FILES = 0.9


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Times are in seconds. The per-address limits allow for a whole school behind one NAT."""

    # Per connection.
    max_message_bytes: int = 2048
    message_rate: Rate = Rate(60, 20)
    max_rate_violations: int = 200  # Messages over `message_rate`, before it is closed.
    read_timeout: float = 10  # For the hello message, or for a request body.

    # Per address.
    max_connections_per_address: int = 600
    request_rate: Rate = Rate(1200, 40)  # New WebSockets, and HTTP requests that use the database.
    new_table_rate: Rate = Rate(200, 0.1)
    replay_rate: Rate = Rate(120, 1)
    review_rate: Rate = Rate(40, 0.1)  # Cached reviews do not count.
    code_renewal_rate: Rate = Rate(600, 3)
    code_miss_rate: Rate = Rate(20, 1 / 30)  # Lookups of a lobby code that find no table.
    new_group_rate: Rate = Rate(30, 1 / 120)
    group_change_rate: Rate = Rate(300, 1)
    group_history_rate: Rate = Rate(120, 0.5)  # Exports, merges, and standings not in the cache.

    # Per server. Reaching any of the first three rejects only new tables.
    max_live_tables: int = 10_000
    soft_connection_limit: int = 10_000
    max_loop_delay: float = 0.05
    hard_connection_limit: int = 12_500  # Exceeding it rejects new connections too.
    max_pending_reviews: int = 40

    # Per table.
    store_retry_delay: float = 2  # After a failed write, before the table is loaded again.
    idle_timeout: float = 120  # With no connection, before it is evicted from memory.
    code_lifetime: int = 900  # Of a lobby code, after it was last requested.
    group_table_timeout: float = 12 * 3600  # With no entry, before its group gets a new table.
    stalled_match_timeout: float = 900  # The same, for a member with no seat in its match.
    abandoned_retention_days: float = math.inf  # For a table that has finished no match.
    finished_retention_days: float = math.inf  # For any other table, and for replays.

    def with_connection_limit(self, connection_count: int, open_file_limit: float) -> Self:
        """Return limits for `connection_count` connections, or as many as the files allow."""
        hard_limit = int(
            min(connection_count * _HARD_LIMIT_RATIO, open_file_limit * _SOCKET_SHARE_OF_OPEN_FILES)
        )
        soft_limit = max(1, min(connection_count, round(hard_limit / _MIN_HARD_LIMIT_RATIO)))
        return replace(self, soft_connection_limit=soft_limit, hard_connection_limit=hard_limit)


class TokenBucket:
    """A token bucket for each key. The least recently used are evicted, which refills them."""

    _MAX_KEY_COUNT = 50_000

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def try_acquire(self, key: str = "") -> bool:
        """Take one token from the bucket of `key`. Return False if it has none."""
        now, rate = self._clock(), self._rate
        token_count, updated_at = self._buckets.pop(key, (rate.burst, now))
        token_count = min(rate.burst, token_count + (now - updated_at) * rate.per_second)
        is_allowed = token_count >= 1
        self._buckets[key] = token_count - is_allowed, now
        if len(self._buckets) > self._MAX_KEY_COUNT:
            self._buckets.popitem(last=False)
        return is_allowed

    def refund(self, key: str) -> None:
        """Return the token that `try_acquire` took from the bucket of `key`."""
        if key in self._buckets:
            token_count, updated_at = self._buckets[key]
            self._buckets[key] = token_count + 1, updated_at
