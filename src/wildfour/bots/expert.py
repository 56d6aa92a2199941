"""`expert`: a very small network over its memory of the round, without search."""

from wildfour.bots.bluffing import SETTINGS_BY_NAME
from wildfour.bots.compiled import CompiledBot
from wildfour.bots.neural.expert_policy import choose_expert


class ExpertBot(CompiledBot):
    """`bluff` and `challenge` are each `yes` (a mixed strategy), `no` or `always`."""

    policy = choose_expert
    remembers = True

    def __init__(
        self, seed: int | None = None, *, bluff: str = "yes", challenge: str = "yes"
    ) -> None:
        super().__init__(seed)
        for name, value in (("bluff", bluff), ("challenge", challenge)):
            if value not in SETTINGS_BY_NAME:
                raise ValueError(f"The option {name} is yes, no or always, not {value!r}.")
        self.sight.bluff_setting = SETTINGS_BY_NAME[bluff]
        self.sight.challenge_setting = SETTINGS_BY_NAME[challenge]
