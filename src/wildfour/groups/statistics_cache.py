"""Caches groups' statistics, so that an open page can poll without reading the history."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Mapping

from wildfour.groups.matches import MatchSummary
from wildfour.groups.repository import GroupRepository
from wildfour.groups.serializers import GroupStatistics
from wildfour.groups.state import Group
from wildfour.groups.statistics import compute_statistics

_CACHE_SIZE = 500


class StatisticsCache:
    """The key has everything that the result depends on, so no server needs to invalidate it."""

    def __init__(self, repository: GroupRepository) -> None:
        self._repository = repository
        self._entries: OrderedDict[Hashable, GroupStatistics] = OrderedDict()

    async def get_statistics(
        self,
        group: Group,
        history_revision: int,
        month_start: int,
        source: str | None,
        on_miss: Callable[[], None],
    ) -> GroupStatistics:
        """`on_miss` runs before the history is read, and may raise to prevent that."""
        member_ids = group.map_member_ids()
        cache_key = group.id, history_revision, month_start, source, tuple(member_ids.items())
        statistics = self._entries.pop(cache_key, None)
        if statistics is None:
            on_miss()
            matches = await self._repository.read_summaries(group.id)
            statistics = await asyncio.to_thread(
                _compute_periods, matches, member_ids, month_start, source
            )
        self._entries[cache_key] = statistics
        if len(self._entries) > _CACHE_SIZE:
            self._entries.popitem(last=False)
        return statistics


def _compute_periods(
    matches: Iterable[tuple[int, MatchSummary]],
    member_ids: Mapping[int, int],
    month_start: int,
    source: str | None,
) -> GroupStatistics:
    """If `source` is not None, only its matches count."""
    matches = list(matches)
    sources = tuple(sorted({summary.source for _, summary in matches}))
    matches = [match for match in matches if source in (None, match[1].source)]
    month_matches = [summary for played_at, summary in matches if played_at >= month_start]
    return GroupStatistics(
        month=compute_statistics(month_matches, member_ids),
        all_time=compute_statistics([summary for _, summary in matches], member_ids),
        sources=sources,
    )
