"""The exceptions that stop a simulation or an environment."""

from importlib.util import find_spec
from typing import Any

from wildfour.game.round import Round


class BotError(ValueError):
    """A bot raised or chose an illegal action. `position` is the round at that decision."""

    def __init__(self, bot_name: str, seat: int, reason: str, position: Round) -> None:
        super().__init__(bot_name, seat, reason, position)
        self.bot_name, self.seat, self.reason, self.position = bot_name, seat, reason, position
        self.seed: int | None = None
        self.game_number: int | None = None  # Of the round or match in its run, from 1.

    def __str__(self) -> str:
        view = self.position.view(self.seat)
        unit = "match" if view.target else "round"
        lines = [
            f"{self.bot_name} in seat {self.seat} {self.reason}",
            f"It held {' '.join(view.hand)}, and could choose from {' '.join(view.legal)}.",
            f"The position: {self.position!r}",
        ]
        if self.game_number is not None:
            lines.append(f"This was {unit} {self.game_number} of the run with seed {self.seed}.")
        return "\n".join(lines)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is a partial SimulationResult, Comparison or Tournament."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"\n{self.result}"


class MissingExtraError(ImportError):
    """A feature requires an optional dependency that is not installed."""


def require_extra(extra: str, feature: str, *module_names: str) -> None:
    """Raise MissingExtraError, naming `extra`, unless all of `module_names` are importable."""
    if not all(map(find_spec, module_names)):
        raise MissingExtraError(
            f'{feature} needs the {extra} extra. In Wildfour\'s folder: pip install ".[{extra}]"'
        )
