"""Seeded results equal those of the release. `scenarios.py` defines what each digest covers."""

import pytest
from compatibility.harness import read_golden_json
from compatibility.scenarios import SCENARIOS, compute_digest

DIGESTS = read_golden_json("digests.json")


@pytest.mark.parametrize("name", DIGESTS)
def test_scenario_digest_matches_release(name):
    assert compute_digest(SCENARIOS[name]()) == DIGESTS[name]
