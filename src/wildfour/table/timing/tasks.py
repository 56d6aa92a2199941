"""Scheduled work: a due time on the table's clock, and the function to call then."""

from collections.abc import Callable

type ScheduledTask = tuple[float, Callable[[], None]]


def get_earliest_task(
    first: ScheduledTask | None, second: ScheduledTask | None
) -> ScheduledTask | None:
    return first if not second or (first and first[0] <= second[0]) else second
