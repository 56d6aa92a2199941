"""Wildfour plays Uno by the exact rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wildfour.game.actions import Action as Action
    from wildfour.game.cards import Card as Card
    from wildfour.game.cards import Color as Color
    from wildfour.game.errors import IllegalAction as IllegalAction
    from wildfour.game.errors import RecordError as RecordError
    from wildfour.game.match import Match as Match
    from wildfour.game.round import Round as Round
    from wildfour.game.round import View as View
    from wildfour.game.rules import Rules as Rules
    from wildfour.simulation import simulate as simulate

# Exports are imported lazily, so that `wildfour --help` does not import Numba.
_EXPORT_MODULES = {
    "Action": "game.actions",
    "Card": "game.cards",
    "Color": "game.cards",
    "IllegalAction": "game.errors",
    "Match": "game.match",
    "RecordError": "game.errors",
    "Round": "game.round",
    "Rules": "game.rules",
    "View": "game.round",
    "simulate": "simulation",
}
__all__ = list(_EXPORT_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _EXPORT_MODULES:
        raise AttributeError(f"module 'wildfour' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"wildfour.{_EXPORT_MODULES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_EXPORT_MODULES})
