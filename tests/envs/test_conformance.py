"""The environments pass the conformance checks of PettingZoo and Gymnasium."""

from functools import partial

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from wildfour import envs
from wildfour.game.rules import BASE_SWITCHES

pytestmark = pytest.mark.slow

ENV_OPTIONS = [
    {"players": 2},
    {"players": 3, "rules": BASE_SWITCHES, "calls": "manual", "reward": "points"},
    {"players": 10, "rules": "house", "illegal": "forfeit"},
    {"players": 4, "rules": "party+multiples+partners", "calls": "manual", "reward": "points"},
    {"players": 3, "rules": "kids+multiples+scoring=lowest", "reward": "points"},
]


# PettingZoo exempts its own card games from these two warnings, by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", ENV_OPTIONS)
def test_pettingzoo_conformance(options):
    api_test(envs.aec_env(**options), num_cycles=300)
    seed_test(partial(envs.aec_env, **options), num_cycles=100)
    render_test(partial(envs.aec_env, **options))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", ENV_OPTIONS)
def test_gymnasium_conformance(options):
    options = options | {"illegal": "forfeit"}
    opponents = ["casual"] * (options.pop("players") - 1)
    check_env(gymnasium.make("wildfour.envs:Wildfour-v0", opponents=opponents, **options))
