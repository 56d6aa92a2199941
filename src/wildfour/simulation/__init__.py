"""Simulations of many rounds or matches between bots, with statistics and reports."""

from wildfour.simulation.comparison import Comparison, compare
from wildfour.simulation.errors import BotError, Interrupted
from wildfour.simulation.results import SimulationResult
from wildfour.simulation.run import play_game, simulate
from wildfour.simulation.tournament.results import Tournament
from wildfour.simulation.tournament.run import run_tournament

__all__ = [
    "BotError",
    "Comparison",
    "Interrupted",
    "SimulationResult",
    "Tournament",
    "compare",
    "play_game",
    "run_tournament",
    "simulate",
]
