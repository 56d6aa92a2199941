"""Bots. A bot is any object with `choose(view)`."""

from wildfour.bots.evaluation import rollouts
from wildfour.bots.policy import from_policy
from wildfour.bots.registry import LEVELS, NAMES, make
from wildfour.runtime.runner import Bot, choose_next_action, play_round

__all__ = [
    "LEVELS",
    "NAMES",
    "Bot",
    "choose_next_action",
    "from_policy",
    "make",
    "play_round",
    "rollouts",
]
