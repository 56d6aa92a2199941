"""The broadcaster's caches do not change its updates."""

from copy import copy

import pytest
from support.random_requests import run_random_table

from wildfour.table.broadcast.broadcaster import Broadcaster


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_cached_updates_equal_those_of_an_empty_cache(monkeypatch, seed):
    build_updates, results = Broadcaster.build_updates, []

    def build_updates_twice(broadcaster, notices):
        uncached = copy(broadcaster)
        uncached._template_key = uncached._view_builder = uncached._snapshot = None
        results.append((build_updates(broadcaster, notices), build_updates(uncached, notices)))
        return results[-1][0]

    monkeypatch.setattr(Broadcaster, "build_updates", build_updates_twice)
    run_random_table(seed, step_count=1500)
    assert len(results) > 200
    for actual, expected in results:
        assert actual == expected
